// This browser's matches, as cards that lead to them.

import { Refusal, request } from "../backend/api.js";
import { drawThumbnail } from "../board/drawing.js";
import { moveFocus, onPress } from "../shared/controls.js";
import { dateAndTime, html, icon } from "../shared/dom.js";
import { keepSeat, seats } from "../shared/storage.js";

/** @import {Seat} from "../shared/storage.js" */
/** @import {SeatedView} from "../shared/types.js" */

const NOT_FOUND = 404;

/**
 * Fill a list with the latest match that can be carried on. A blank card holds its place at once,
 * so that nothing on the page moves when it arrives.
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
export async function listLatest(list, signal) {
  const candidates = seats().filter((seat) => seat.listed);
  const blank = list.appendChild(html("li"));
  list.hidden = !candidates.length;
  try {
    for (const seat of candidates) {
      const view = await viewFrom(seat, signal);
      if (view && !view.finished) return blank.replaceWith(drawCard(seat, view));
    }
  } finally {
    list.hidden = blank.isConnected;
  }
}

/**
 * @param {Seat} seat
 * @param {AbortSignal} signal
 * @returns {Promise<SeatedView | null>} Null if there is nothing to show.
 */
export async function viewFrom({ id, token }, signal) {
  try {
    const view = await request("GET", `matches/${id}`, { token, signal });
    return view.empty || view.seat === null ? null : view;
  } catch (error) {
    // The seat is kept: its match may be in a database that the server is given again.
    if (error instanceof Refusal && error.status === NOT_FOUND) return null;
    throw error;
  }
}

/**
 * @param {Seat} seat
 * @param {SeatedView} view
 */
export function drawCard(seat, view) {
  const [first, second] = view.players.map(({ title }) => title);
  const score = view.players.map(({ points }) => points).join("–");
  const { headline } = view.players[view.seat ?? 0];
  const link = html(
    "a",
    { href: `#match/${seat.id}` },
    drawThumbnail(view.rules, view),
    html("strong", {}, html("bdi", {}, first), " v ", html("bdi", {}, second)),
    html("span", {}, `${view.rules.title} · ${score} · ${headline}`),
    html("time", {}, dateAndTime(view.updated ? view.updated * 1000 : seat.visited)),
  );
  const card = html("li", {}, link);
  if (seat.listed && !view.finished) offerToPutAway(card, seat, `${first} v ${second}`);
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {Seat} seat
 * @param {string} names
 */
function offerToPutAway(card, { id, token, visited }, names) {
  const label = `Put away ${names}`;
  const putAway = html("button", { class: "remove", "aria-label": label, title: label });
  const bringBack = html("button", { class: "button" }, icon("undo"), "Bring back");
  const shown = [...card.children, putAway];
  putAway.append(icon("close"));
  card.append(putAway);
  onPress(putAway, () => {
    keepSeat(id, token, false, visited);
    card.replaceChildren(html("p", {}, "Put away with your earlier matches."), bringBack);
    moveFocus(bringBack);
  });
  onPress(bringBack, () => {
    keepSeat(id, token, true, visited);
    card.replaceChildren(...shown);
    moveFocus(putAway);
  });
}
