// Opening a file of games as a match.

import { request } from "../backend/api.js";
import { goTo, onPress } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, byIdAs, html } from "../shared/dom.js";
import { keepSeat } from "../shared/storage.js";
import { showError } from "../shared/toast.js";

/**
 * @param {number} limit In bytes.
 * @param {AbortSignal} signal
 */
export function listenToRecords(limit, signal) {
  const picker = byIdAs("record", HTMLInputElement);
  onPress(byId("open"), () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    picker.value = ""; // So that choosing the same file again counts as a change.
    if (!file) return;
    if (file.size > limit) {
      showError(`${file.name} is too large: the limit is ${limit / 1024} KB.`);
      return;
    }
    await openRecord(file, signal).catch((error) => {
      if (!signal.aborted) showError(`${file.name} can’t be opened. ${error.message}`);
    });
  });
}

/**
 * @param {File} body
 * @param {AbortSignal} signal
 */
async function openRecord(body, signal) {
  /** @type {{id: string, token: string, games?: string[]}} */
  let answer = await request("POST", "records", { body, signal });
  if (answer.games) {
    const options = answer.games.map((title, index) => new Option(`${index + 1}. ${title}`));
    const list = html("select", {}, ...options);
    const content = html("label", { class: "field" }, "Game", list);
    const question = "This file holds several games";
    if (!(await askPlayer(question, ["Cancel", "Open"], { signal, content }))) return;
    answer = await request("POST", `records?game=${list.selectedIndex}`, { body, signal });
  }
  keepSeat(answer.id, answer.token);
  await goTo(`match/${answer.id}`);
}
