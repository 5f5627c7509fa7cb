// Games that travel: as a link that holds every move, or as a record.
//
// To play by message, each friend opens the other's link as a new match, moves, and sends the link
// of that. `received.ID` is how far the game had come when it arrived.

import { newKey, Refusal, request } from "../backend/api.js";
import { askPlayer } from "../shared/dialog.js";
import { html } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { keep, keepSeat, recall, tokenFor } from "../shared/storage.js";

/** @import {View} from "../shared/types.js" */

const LONGEST_LINK = 100_000;

/**
 * Make a match of a link, and put the match's address in its place.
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
  history.replaceState(null, "", `#match/${id}`);
  return id;
}

/**
 * @param {string} id
 * @param {View} view
 */
export function hasMoveToSend(id, view) {
  const received = recall(`received.${id}`);
  return received !== null && received !== progressOf(view);
}

/**
 * @param {string} id
 * @param {string} game As a link holds it.
 * @param {AbortSignal} signal
 */
export async function shareLink(id, game, signal) {
  const byMessage = recall(`received.${id}`) !== null;
  const token = tokenFor(id);
  if (byMessage && token) keepSeat(id, token, false); // The answer will come as a new match.
  const link = new URL(`#game/${game}`, location.href).href;
  const about = "Whoever opens it sees this board, and can play on and send a link back.";
  const content = html("div", {}, html("p", {}, about), drawLink(link, "Link to this game"));
  await askPlayer(byMessage ? "Send this link" : "A link to this game", ["Done"], {
    signal,
    content,
  });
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
