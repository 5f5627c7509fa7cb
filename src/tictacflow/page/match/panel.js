// What stands next to the board: the players, the status, and the buttons that change the match.

import { drawMark, MARKS } from "../board/drawing.js";
import { enable } from "../shared/controls.js";
import { byId, capitalise, html, show, write } from "../shared/dom.js";

/** @import {Snapshot, View} from "../shared/types.js" */
/** @import {Look} from "../board/look.js" */

export const OPENING_ACTIONS = ["play_x", "play_o", "place_two"];

/**
 * @param {View} view
 * @param {Snapshot} snapshot The board on show: `view` itself, unless the player has stepped back.
 * @param {number | null} seat
 * @param {Look} look
 */
export function drawPanel(view, snapshot, seat, look) {
  // A player is addressed as "you", and a spectator is told of both players by name.
  const texts = seat === null ? view : view.players[seat];
  const actions = seat === null ? [] : view.players[seat].actions;
  const live = snapshot === view;
  const headline = live ? texts.headline : snapshot.headline;
  write("headline", headline);
  write("detail", look.worded(snapshot).detail);
  write("offer-text", texts.offer_text);
  write("news", look.worded(view).news);
  byId("status").classList.toggle("thinking", view.thinking && live);
  document.title = `${actions.includes("accept") ? texts.offer_text : headline} · Tic-Tac-Flow`;
  drawPlayers(view, snapshot, seat, look);
  drawButtons(view, live, actions, look);
  show("offer", texts.offer_text);
  show("watching", seat === null && !view.awaits_friend);
}

/**
 * @param {View} view
 * @param {Snapshot} snapshot
 * @param {number | null} seat
 * @param {Look} look
 */
function drawPlayers(view, snapshot, seat, look) {
  const mover = snapshot === view ? view.mover : snapshot.holders[snapshot.turn];
  for (const mark of MARKS) {
    const number = snapshot.holders[mark];
    const card = byId(`player-${number}`);
    card.classList.toggle("to-move", !snapshot.outcome && number === mover);
    card.classList.toggle("undecided", snapshot === view && view.swap2);
    if (card.dataset.mark !== mark) {
      card.dataset.mark = mark;
      byId(`mark-${number}`).replaceChildren(drawMark(mark));
    }
    byId(`mark-${number}`).setAttribute("aria-label", look.side(mark));
    drawName(byId(`name-${number}`), view.players[number].title);
    write(`about-${number}`, statusOf(view, number, seat));
    write(`points-${number}`, `${view.players[number].points}`);
  }
}

/**
 * A name that is too long is cut short, but not the "(2)" that tells it from an equal one.
 * @param {HTMLElement} element
 * @param {string} name
 */
function drawName(element, name) {
  if (element.title === name) return;
  const [start, end = ""] = name.split(/(?= \(\d\)$)/);
  element.title = name;
  element.replaceChildren(html("bdi", {}, start), end);
}

/**
 * @param {View} view
 * @param {number} number
 * @param {number | null} seat
 */
function statusOf(view, number, seat) {
  const { level, online } = view.players[number];
  if (level) return capitalise(level);
  if (view.opponent === "local") return "";
  if (number === seat) return "You";
  if (view.awaits_friend && number === 1) return "Invited";
  return online ? "Online" : "Away";
}

/**
 * Nothing that changes the match is offered while another board is on show.
 * @param {View} view
 * @param {boolean} live
 * @param {string[]} actions
 * @param {Look} look
 */
function drawButtons(view, live, actions, look) {
  const may = (/** @type {string} */ action) => actions.includes(action);
  const playing = live && actions.length && !view.outcome && !view.finished;
  show("resume", !live);
  show("answers", may("accept"));
  show("in-play", playing && !view.awaits_friend && !may("accept"));
  for (const action of ["undo", "draw", "pass", "resign"]) enable(byId(action), may(action));
  show("pass", view.rules.allows_pass || may("pass"));

  show("opening", live && may("play_x"));
  for (const action of OPENING_ACTIONS) {
    show(action, may(action));
    write(action, look.worded(view).action_titles[action] ?? "");
  }

  show("after-play", live && (may("finish") || may("rematch") || view.finished));
  for (const action of ["rematch", "finish", "reopen"]) show(action, may(action));
  show("take-back", view.outcome && may("undo"));
  show("another", view.finished);
}
