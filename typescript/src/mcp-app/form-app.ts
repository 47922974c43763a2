// Loads, submits and declines one form through the server's tools, and passes the outcome to the model.

import en from "../../../templates/web/locales/mcp-app/en.json" with { type: "json" };
import fr from "../../../templates/web/locales/mcp-app/fr.json" with { type: "json" };
import { parseExactJson, type SubmitDetail, stringifyExactJson } from "../element/index.js";
import { Localizer } from "../element/localizer.js";
import type { Answers, FieldError, Form, SubmitResult } from "../store/index.js";
import type { HostConnection } from "./host-connection.js";

const POLL_INTERVAL_MS = 3000;

/** What the server's app tools return. */
interface FormDescription {
  status: "pending" | "submitted" | "cancelled" | "closed" | "expired";
  persistent?: boolean;
  /** The JSON text of `{form, initialAnswers}`. */
  view?: string;
  maxUploadBytes?: number;
  /** The content blocks for the model, with secrets masked. Present once the form has ended. */
  result?: { type: string }[];
  fields?: (Omit<FieldError, "path"> & { fieldId: string })[];
  /** Whether the form had ended before this call. */
  conflict?: boolean;
}

export class FormApp {
  readonly #host: HostConnection;
  readonly #container: HTMLElement;
  readonly #formId: string;
  readonly #formUrl?: string;
  readonly #localizer = /^fr\b/i.test(document.documentElement.lang)
    ? new Localizer("fr", fr)
    : new Localizer("en", en);
  readonly #notice = Object.assign(document.createElement("p"), { role: "status" });
  /** Makes a repeated submit, after a lost response, succeed instead of conflicting with the first. */
  readonly #submitKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #pollTimer?: number;
  #hasEnded = false;

  constructor(host: HostConnection, container: HTMLElement, formId: string, formUrl?: string) {
    this.#host = host;
    this.#container = container;
    this.#formId = formId;
    this.#formUrl = formUrl;
  }

  /** Shows the server's current state, since the tool result is stale when a conversation is reopened. */
  async loadForm(): Promise<void> {
    try {
      const description = await this.#callTool("get_app_form");
      if (!description.persistent) this.#renderForm(description);
    } catch (error) {
      this.#notice.textContent = this.#describeFailure(error);
      this.#container.replaceChildren(this.#createFooter(this.#createButton("retry", () => this.loadForm())));
    }
  }

  #renderForm({ status, view, maxUploadBytes }: FormDescription): void {
    const isPending = status === "pending";
    const hasForm = view && (isPending || status === "submitted");
    const buttons = isPending ? [this.#createButton("decline", () => this.#declineForm())] : [];
    if (isPending && this.#formUrl) buttons.push(this.#createButton("open", () => this.#openInBrowser()));
    this.#notice.textContent = hasForm ? "" : this.#localizer.formatMessage(`status.${status}`);
    this.#container.replaceChildren(this.#createFooter(...buttons));
    if (!hasForm) return;

    const { form, initialAnswers } = parseExactJson(view) as { form: Form; initialAnswers: Answers | null };
    const element = document.createElement("formwright-form");
    Object.assign(element, { form, initialAnswers, maxUploadBytes, compact: true, readOnly: !isPending });
    element.addEventListener("formwright-submit", ({ detail }) => detail.waitUntil(this.#submitAnswers(detail)));
    this.#container.prepend(element);
  }

  async #submitAnswers({ data, respondent }: SubmitDetail): Promise<SubmitResult> {
    try {
      const submission = stringifyExactJson({ answers: data, respondent });
      const description = await this.#callTool("submit_app_form", { submission, key: this.#submitKey });
      if (description.fields)
        return { errors: description.fields.map(({ fieldId, ...error }) => ({ ...error, path: fieldId })) };
      await this.#finishForm(description);
    } catch (error) {
      return { message: this.#describeFailure(error) };
    }
  }

  async #declineForm(): Promise<void> {
    await this.#finishForm(await this.#callTool("decline_app_form"));
  }

  async #openInBrowser(): Promise<void> {
    await this.#host.sendRequest("ui/open-link", { url: this.#formUrl });
    // Only the app can start the model's next turn, so it watches for a submission on the page.
    this.#pollTimer ??= setInterval(async () => {
      const description = await this.#callTool("get_app_form").catch(() => undefined);
      if (description && description.status !== "pending") await this.#finishForm(description);
    }, POLL_INTERVAL_MS);
  }

  async #finishForm(description: FormDescription): Promise<void> {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    clearInterval(this.#pollTimer);
    this.#renderForm(description);
    if (description.conflict) this.#notice.textContent = this.#localizer.formatMessage("conflict");

    const { status, result = [] } = description;
    const text = this.#localizer.formatMessage(status === "submitted" ? "message.submitted" : "message.unanswered");
    const acceptsImages = this.#host.capabilities.message?.image;
    const content = [{ type: "text", text }, ...result.filter(({ type }) => type === "text" || acceptsImages)];
    try {
      await this.#host.sendRequest("ui/message", { role: "user", content });
    } catch {
      this.#notice.textContent = this.#localizer.formatMessage("undelivered");
      // If this fails too, the model reads the stored answers with a tool once the respondent writes.
      await this.#host.sendRequest("ui/update-model-context", { content }).catch(() => {});
    }
  }

  async #callTool(name: string, toolArguments: object = {}): Promise<FormDescription> {
    const params = { name, arguments: { form_id: this.#formId, ...toolArguments } };
    const result = await this.#host.sendRequest<{ structuredContent: FormDescription }>("tools/call", params);
    return result.structuredContent;
  }

  #createButton(messageKey: string, action: () => Promise<void>): HTMLElement {
    return Object.assign(document.createElement("button"), {
      textContent: this.#localizer.formatMessage(messageKey),
      onclick: () =>
        action().catch((error) => {
          this.#notice.textContent = this.#describeFailure(error);
        }),
    });
  }

  #createFooter(...buttons: HTMLElement[]): HTMLElement {
    const footer = document.createElement("footer");
    footer.append(this.#notice, ...buttons);
    return footer;
  }

  #describeFailure(error: unknown): string {
    return this.#localizer.formatMessage("failed", { message: (error as Error).message });
  }
}
