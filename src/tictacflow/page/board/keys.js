// The arrow keys that step through a game, in a match and on the analysis board.

/** @type {Record<string, number>} */
const PLIES = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * The keys are left to whatever has a use of its own for them: the board, a field or a dialog.
 * @param {(plies: number) => unknown} step
 * @param {AbortSignal} signal
 */
export function onStepKey(step, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const typing = event.target instanceof HTMLInputElement;
    const taken = typing || event.defaultPrevented || event.altKey || event.metaKey;
    if (taken || document.querySelector("dialog[open]")) return;
    if (PLIES[event.key]) step(PLIES[event.key]);
  };
  addEventListener("keydown", listener, { signal });
}
