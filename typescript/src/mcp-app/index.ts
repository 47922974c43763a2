// Hosts the element in an MCP client's conversation. The validator script that follows this one calls `startApp`.

import type { McpUiHostContext, McpUiToolResultNotification } from "@modelcontextprotocol/ext-apps";
import { defineFormElement, type ElementSurface } from "../element/index.js";
import * as runtime from "../runtime/index.js";
import css from "./app.css";
import { FormApp } from "./form-app.js";
import { HostConnection } from "./host-connection.js";

function applyHostContext({ theme, locale }: McpUiHostContext): void {
  if (theme) document.documentElement.style.colorScheme = theme;
  if (locale) document.documentElement.lang = locale;
}

async function startApp(surface: ElementSurface, version: string): Promise<void> {
  defineFormElement(surface);
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  const container = document.body.appendChild(document.createElement("main"));
  const host = new HostConnection({
    "ui/notifications/host-context-changed": applyHostContext,
    "ui/notifications/tool-result": ({ structuredContent }: McpUiToolResultNotification["params"]) => {
      const { status, form_id, form_url } = (structuredContent ?? {}) as Record<string, string | undefined>;
      // Any other result, such as an error for the model, leaves the frame empty.
      if (status === "pending" && form_id) new FormApp(host, container, form_id, form_url).loadForm();
    },
  });
  applyHostContext((await host.initializeView(version)).hostContext);
}

Object.assign(globalThis, { formwright: { runtime, startApp } });
