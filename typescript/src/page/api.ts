// Sends the page's requests to the form server.

import { stringifyExactJson } from "../element/exact-json.js";
import type { FieldError, FileValue, UploadHandler } from "../store/index.js";
import { pageData } from "./page-data.js";

const RESPONSE_TIMEOUT_MS = 20_000;

export interface ApiResponse {
  /** 0 if the response is not the form server's own: none came, or a tunnel or a captive portal sent it. */
  status: number;
  body: { error?: string; code?: string; status?: string; fields?: (Omit<FieldError, "path"> & { fieldId: string })[] };
  retryAfterMs: number;
}

// XMLHttpRequest, because fetch cannot report an upload's progress.
function sendRequest(
  action: string,
  body: string | File,
  headers: Record<string, string>,
  configure: (request: XMLHttpRequest) => void,
): Promise<ApiResponse> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", `../api/forms/${pageData.id}/${action}`);
    request.responseType = "json";
    for (const header of Object.entries(headers)) request.setRequestHeader(...header);
    request.onloadend = () => {
      const { response } = request;
      // A proxy may strip the header, so the keys that only the form server sends also identify it.
      const isOwn =
        response &&
        (request.getResponseHeader("X-Formwright") || response.ok || response.fields || response.kind === "remote");
      // A proxy's own size limit will not pass on a retry either.
      const isConclusive = isOwn || request.status === 413;
      const retryAfterMs = 1000 * Number(request.getResponseHeader("Retry-After")) || 0;
      resolve({ status: isConclusive ? request.status : 0, body: response ?? {}, retryAfterMs });
    };
    configure(request);
    request.send(body);
  });
}

export const postJson = (action: string, body: unknown, headers: Record<string, string> = {}): Promise<ApiResponse> =>
  sendRequest(action, stringifyExactJson(body), { "Content-Type": "application/json", ...headers }, (request) => {
    request.timeout = RESPONSE_TIMEOUT_MS;
  });

export const uploadFile: UploadHandler = async (file, { path, signal, onProgress }) => {
  const query = new URLSearchParams({ field: path, name: file.name });
  const headers = { "Content-Type": file.type || "application/octet-stream" };
  const { status, body } = await sendRequest(`files?${query}`, file, headers, (request) => {
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    signal.onabort = () => request.abort();
  });
  if (status === 200) return body as FileValue;
  const error = body.fields?.[0];
  throw Object.assign(new Error(error?.message ?? body.error ?? `The upload failed with status ${status}.`), {
    code: error?.code ?? body.code,
    isForRespondent: true,
  });
};
