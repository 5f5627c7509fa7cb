// This browser's matches, as cards that lead to them.

import { Refusal, request } from "../backend/api.js";
import { drawThumbnail } from "../board/drawing.js";
import { moveFocus, onPress } from "../shared/controls.js";
import { html, icon } from "../shared/dom.js";
import { keepSeat, seats } from "../shared/storage.js";

/** @import {Seat} from "../shared/storage.js" */
/** @import {SeatedView} from "../shared/types.js" */

const NOT_FOUND = 404;
const CARD_PIXELS = 340;
const MOST_CARDS = 3;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Fill a list with a row of the latest unfinished matches. Blank cards hold their places at once,
 * so that nothing on the page moves when they arrive.
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
export async function listLatest(list, signal) {
  const candidates = seats().filter((seat) => seat.listed);
  const room = Math.max(1, Math.min(MOST_CARDS, Math.floor(innerWidth / CARD_PIXELS)));
  const blanks = candidates.slice(0, room).map(() => list.appendChild(html("li")));
  try {
    for (const seat of candidates) {
      if (!blanks.length) break;
      const view = await viewFrom(seat, signal);
      if (view && !view.finished) blanks.shift()?.replaceWith(drawCard(seat, view));
    }
  } finally {
    for (const blank of blanks) blank.remove();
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
    return view.empty ? null : view;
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
    html("span", {}, DATE.format(view.updated ? view.updated * 1000 : seat.visited)),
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
