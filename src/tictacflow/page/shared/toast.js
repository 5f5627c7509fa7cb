// Short messages above any screen. They take room of their own, and so never cover a control.

import { byId, write } from "./dom.js";

const TOAST_MILLISECONDS = 7000;
let timer = 0;

/** @param {string} text */
export function toast(text) {
  write("toast", text);
  byId("toast").onclick = clearToast;
  clearTimeout(timer);
  timer = setTimeout(clearToast, TOAST_MILLISECONDS);
}

export function clearToast() {
  byId("toast").replaceChildren();
}

/**
 * Tell the player what went wrong, unless it is only that they stopped waiting.
 * @param {unknown} error
 */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  toast(error instanceof Error ? error.message : `${error}`);
}

/**
 * Say something that stays true for the rest of the visit, at the top of every screen.
 * @param {string} text
 */
export function warn(text) {
  write("warning", text);
}
