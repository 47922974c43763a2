// Handles the dialog in which a respondent declines an ephemeral form.

import { setText } from "../element/dom.js";
import { postJson } from "./api.js";
import { localizer, pageData } from "./page-data.js";
import { finishForm } from "./submission.js";

export function handleDecline(): void {
  const dialog = document.querySelector("dialog");
  if (!dialog) return;
  document.getElementById("open-decline")!.onclick = () => dialog.showModal();
  document.getElementById("close-decline")!.onclick = () => dialog.close();
  dialog.querySelector("form")!.onsubmit = async (event) => {
    event.preventDefault();
    const reason = dialog.querySelector("textarea")!.value.trim() || undefined;
    const { status, body } = await postJson("cancel", { reason });
    // The form's own URL reports how it ended.
    if ([200, 404, 409].includes(status) && body.status !== "reviewing") finishForm(pageData.id);
    else setText(dialog.querySelector(".error")!, localizer.formatMessage("decline.failed"));
  };
}
