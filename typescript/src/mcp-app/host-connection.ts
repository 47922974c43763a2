// Implements the view's side of the MCP Apps protocol: JSON-RPC 2.0 over postMessage.
// The official App class would add 225 kB to every resource for the few methods used here.

import type { McpUiInitializeRequest, McpUiInitializeResult } from "@modelcontextprotocol/ext-apps";

const PROTOCOL_VERSION = "2026-01-26";
const METHOD_NOT_FOUND = -32601;

interface Message {
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

export type NotificationHandlers = Record<string, (params: never) => void>;

export class HostConnection {
  capabilities: McpUiInitializeResult["hostCapabilities"] = {};
  readonly #pendingRequests = new Map<Message["id"], (response: Message) => void>();
  #lastRequestId = 0;

  constructor(handlers: NotificationHandlers) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data?.jsonrpc !== "2.0") return;
      const { id, method, params }: Message = data;
      if (method === undefined) {
        this.#pendingRequests.get(id)?.(data);
        this.#pendingRequests.delete(id);
      } else if (id === undefined) {
        handlers[method]?.(params as never);
      } else if (method === "ping" || method === "ui/resource-teardown") {
        this.#postMessage({ id, result: {} });
      } else {
        this.#postMessage({ id, error: { code: METHOD_NOT_FOUND, message: `Unsupported method: ${method}` } });
      }
    });
  }

  /** Performs the handshake, and from then on reports the document's height, which the host gives the frame. */
  async initializeView(version: string): Promise<McpUiInitializeResult> {
    const params: McpUiInitializeRequest["params"] = {
      appInfo: { name: "formwright", version },
      appCapabilities: {},
      protocolVersion: PROTOCOL_VERSION,
    };
    const result = await this.sendRequest<McpUiInitializeResult>("ui/initialize", params);
    this.capabilities = result.hostCapabilities;
    this.#postMessage({ method: "ui/notifications/initialized" });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      this.#postMessage({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
    return result;
  }

  /** Rejects on a JSON-RPC error, and on a result with `isError`. */
  async sendRequest<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.#lastRequestId;
    const { result, error } = await new Promise<Message>((resolve) => {
      this.#pendingRequests.set(id, resolve);
      this.#postMessage({ id, method, params });
    });
    const { isError, content } = (result ?? {}) as { isError?: boolean; content?: { text?: string }[] };
    if (error || isError) throw new Error(error?.message ?? content?.[0]?.text ?? `The host rejected ${method}.`);
    return result as Result;
  }

  #postMessage(message: Message): void {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }
}
