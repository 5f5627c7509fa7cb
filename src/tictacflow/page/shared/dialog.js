// A question that must be answered before the page goes on.

import { byId, html } from "./dom.js";

/**
 * The first answer does nothing, and has the focus.
 * @param {string} question
 * @param {string[]} answers
 * @param {{signal: AbortSignal, content?: Node}} options Aborting withdraws the question.
 * @returns {Promise<number>} Which answer was chosen; 0 if the dialog was dismissed.
 */
export function askPlayer(question, answers, { signal, content = new Text() }) {
  const buttons = answers.map((text, index) =>
    html("button", { class: index ? "button primary" : "button" }, text),
  );
  const dialog = html(
    "dialog",
    { "aria-labelledby": "question" },
    html("h2", { id: "question" }, question),
    content,
    html("div", { class: "row" }, ...buttons),
  );
  return new Promise((resolve) => {
    const close = (answer = 0) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    for (const [index, button] of buttons.entries()) button.onclick = () => close(index);
    dialog.onclose = () => close();
    dialog.onkeydown = (event) => event.stopPropagation(); // The board behind must not step.
    signal.addEventListener("abort", () => close(), { once: true });
    byId("screen").appendChild(dialog).showModal();
  });
}
