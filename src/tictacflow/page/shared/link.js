// A link, with the means to pass it on.

import { onPress } from "./controls.js";
import { html } from "./dom.js";

/**
 * @param {string} link
 * @param {string} label
 */
export function drawLink(link, label) {
  const field = html("input", { "aria-label": label, readonly: "", value: link });
  const copy = html("button", { type: "button", class: "button primary" }, "Copy");
  const outcome = html("p", { role: "status" });
  const row = html("div", { class: "row" }, field, copy);
  field.addEventListener("focus", () => field.select());
  onPress(copy, async () => {
    outcome.textContent = (await copyFrom(field)) ? "Copied." : "It is selected: now copy it.";
  });
  if ("share" in navigator) {
    const share = row.appendChild(html("button", { class: "button primary" }, "Send"));
    onPress(share, () => navigator.share({ url: link }));
  }
  return html("div", { class: "link" }, row, outcome);
}

/** @param {HTMLInputElement} field */
async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`, but the old way still works.
    field.select();
    return document.execCommand("copy");
  }
}
