// The button that opens a file of games.

import { openFile } from "../analysis/opening.js";
import { onPress } from "../shared/controls.js";
import { byId, byIdAs } from "../shared/dom.js";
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
      showError(`${file.name} is too large: the limit is ${limit / 1e6} MB.`);
      return;
    }
    await openFile(file, signal).catch((error) => {
      if (!signal.aborted) showError(`${file.name} can’t be opened. ${error.message}`);
    });
  });
}
