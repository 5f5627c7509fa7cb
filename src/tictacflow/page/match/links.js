// Games that travel: as a link that holds every move, or as a record.

import { newKey, Refusal, request } from "../backend/api.js";
import { askPlayer } from "../shared/dialog.js";
import { html } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { keep, keepSeat, recall } from "../shared/storage.js";

/** @import {View} from "../shared/types.js" */

const LONGEST_LINK = 100_000;

/**
 * Make a match, side by side, of a link to one game.
 * @param {string} link
 * @param {AbortSignal} signal
 * @returns {Promise<string>} Its id.
 */
export async function openLink(link, signal) {
  if (link.length > LONGEST_LINK) throw new Refusal(413, "This link is too long to hold a game.");
  const { id, token } = await request("POST", "links", { body: { link, key: newKey() }, signal });
  /** @type {View} */
  const view = await request("GET", `matches/${id}`, { token, signal });
  keepSeat(id, token);
  keep(`received.${id}`, progressOf(view));
  return id;
}

/**
 * Whether a game that came as a link has been played on, so that its sender may want an answer.
 * @param {string} id
 * @param {View} view
 */
export function hasMovedSinceLink(id, view) {
  const received = recall(`received.${id}`);
  return received !== null && received !== progressOf(view);
}

/** @param {string} link As the service wrote it. */
export function addressOf(link) {
  return `${location.origin}${location.pathname}#game/${link}`;
}

/**
 * @param {string} link
 * @param {AbortSignal} signal
 */
export async function shareLink(link, signal) {
  const about = html("p", {}, "Whoever opens it sees this board, and can play on.");
  const content = html("div", {}, about, drawLink(addressOf(link), "Link to this game"));
  await askPlayer("A link to this game", ["Done"], { signal, content });
}

/** @param {{filename: string, text: string}} record */
export function download({ filename, text }) {
  const file = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  html("a", { href: file, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(file), 60_000);
}

/** @param {View} view */
function progressOf({ game, ply }) {
  return `${game} ${ply}`;
}
