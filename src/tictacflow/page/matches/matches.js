// The list of every match that this browser has a seat in.

import { drawStudies } from "../analysis/cards.js";
import { byId, show } from "../shared/dom.js";
import { seats } from "../shared/storage.js";
import { showError } from "../shared/toast.js";
import { drawCard, viewFrom } from "./cards.js";

/**
 * @param {string} _argument
 * @param {AbortSignal} signal
 */
export async function open(_argument, signal) {
  document.title = "Your matches · Tic-Tac-Flow";
  fill(signal).catch(showError); // There may be hundreds, so each is shown as it comes.
}

/** @param {AbortSignal} signal */
async function fill(signal) {
  const studies = await drawStudies();
  signal.throwIfAborted();
  byId("studies-list").append(...studies);
  show("studies", studies.length);
  const unfinishedFirst = seats().sort((one, other) => Number(other.listed) - Number(one.listed));
  for (const seat of unfinishedFirst) {
    const view = await viewFrom(seat, signal);
    if (!view) continue;
    const section = seat.listed && !view.finished && !view.outcome ? "going" : "earlier";
    byId(`${section}-list`).append(drawCard(seat, view));
    show(section, true);
  }
  show("none", byId("going").hidden && byId("earlier").hidden && !studies.length);
}
