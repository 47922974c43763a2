// Submits the answers, retries after a transient failure, and reports the outcome.

import { readDraft, removeDraft, updateDraft } from "../element/draft-storage.js";
import type { FormElement, SubmitDetail } from "../element/form-element.js";
import type { SubmitRejection } from "../store/index.js";
import { type ApiResponse, postJson } from "./api.js";
import { localizer, pageData } from "./page-data.js";

const MAX_RETRY_DELAY_MS = 15_000;
const MESSAGE_KEYS: Record<number, string> = {
  404: "send.gone",
  409: "send.taken",
  410: "send.gone",
  413: "send.large",
};

const isTransient = (status: number): boolean => !status || status >= 500 || status === 408 || status === 429;

/** Leaves the page for `url`. The promise never settles, so that the form stays busy until then. */
export function finishForm(url: string): Promise<never> {
  removeDraft(pageData.id);
  location.replace(url);
  return new Promise(() => {});
}

export function handleSubmissions(element: FormElement): void {
  let retryTimer: number | undefined;
  let failureCount = 0;
  /** Identifies this response to the server, so that sending it again stores it once. */
  let submitKey: string | null | undefined;

  function setSubmitKey(key: string | null): void {
    submitKey = key;
    updateDraft(pageData.id, { submitKey });
  }

  /** An answer that is being changed must not be sent without the respondent's knowledge. */
  function cancelRetry(): void {
    if (retryTimer === undefined) return;
    clearTimeout(retryTimer);
    retryTimer = element.notice = undefined;
    failureCount = 0;
    element.store?.setErrors([]);
  }

  function scheduleRetry({ status, retryAfterMs }: ApiResponse): SubmitRejection {
    const isReviewing = status === 202;
    const delayMs = Math.max(isReviewing ? 0 : 1000 * 2 ** failureCount++, retryAfterMs);
    retryTimer = setTimeout(() => element.submit(), Math.min(delayMs, MAX_RETRY_DELAY_MS));
    element.notice = isReviewing ? localizer.formatMessage("send.reviewing") : undefined;
    return { message: isReviewing ? "" : localizer.formatMessage("send.retrying") };
  }

  function describeRejection({ status, body }: ApiResponse): SubmitRejection {
    if (body.fields?.length)
      return { errors: body.fields.map(({ fieldId, ...error }) => ({ ...error, path: fieldId })) };
    let key = body.status === "reviewing" ? "send.locked" : (MESSAGE_KEYS[status] ?? "send.refused");
    if (pageData.isPersistent && body.status === "submitted") {
      // An attempt that seemed to fail was stored, and the answers have changed since.
      setSubmitKey(null);
      key = "send.earlier";
    }
    return { message: localizer.formatMessage(key, { message: body.error ?? status }) };
  }

  async function sendAnswers({ data, respondent }: SubmitDetail): Promise<SubmitRejection> {
    clearTimeout(retryTimer);
    setSubmitKey(
      submitKey ?? readDraft(pageData.id)?.submitKey ?? crypto.getRandomValues(new Uint32Array(4)).join("-"),
    );
    const response = await postJson("submit", { answers: data, respondent }, { "Idempotency-Key": submitKey! });
    if (response.status === 200) return finishForm(`${pageData.id}/thanks`);
    if (response.status === 202 || isTransient(response.status)) return scheduleRetry(response);
    cancelRetry();
    return describeRejection(response);
  }

  element.addEventListener("formwright-submit", ({ detail }) => detail.waitUntil(sendAnswers(detail)));
  element.addEventListener("formwright-change", cancelRetry);
  element.addEventListener("formwright-step", cancelRetry);
}
