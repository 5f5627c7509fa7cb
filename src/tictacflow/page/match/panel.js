// What stands next to the board: the players, the score, and what there is to say.

import { drawMark, MARKS } from "../board/drawing.js";
import { byId, html, show, write } from "../shared/dom.js";

/** @import {Look} from "../board/look.js" */
/** @import {Snapshot, View} from "../shared/types.js" */
/** @import {Study} from "./study.js" */

/**
 * @param {View} view
 * @param {Study} study
 * @param {number | null} seat
 * @param {Look} look
 * @param {string} [tip] For a newcomer.
 */
export function drawPanel(view, study, seat, look, tip) {
  // A player is addressed as "you", and a spectator is told of both players by name.
  const reader = seat ?? view.message?.seat;
  const texts = reader === undefined ? view : view.players[reader];
  const { snapshot, lesson, advice, isOpen } = study;
  const live = snapshot === view;
  const headline = lesson?.headline ?? (live ? texts.headline : snapshot.headline);
  const news = isOpen ? "" : `${look.worded(view).news} ${view.auto?.change ?? ""}`.trim();
  const isStart = live && view.ply < 2 && !view.swap2 && !view.outcome;
  const detail = tip ?? (isStart ? view.rules.sentence : look.worded(snapshot).detail);
  write("headline", headline);
  write("detail", detail);
  write("advice", advice);
  write("offer", texts.offer_text);
  write("news", news);
  // There is room for one thing at a time, and the board shows most of what the detail says.
  show("detail", view.swap2 || !(advice || texts.offer_text || (news && !view.outcome)));
  show("latest-news", !study.hint && (news || (!isOpen && view.undone.length)));
  show("watching", seat === null && !view.awaits_friend);
  show("players", !isOpen);
  byId("status").classList.toggle("thinking", view.thinking && live);
  const mustAnswer = seat !== null && view.players[seat].actions.includes("accept");
  document.title = `${mustAnswer ? texts.offer_text : headline} · Tic-Tac-Flow`;
  drawPlayers(view, snapshot, seat, look);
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
    card.classList.toggle("winner", snapshot.outcome?.winner === mark);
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
  const { level_title, online } = view.players[number];
  if (level_title) return level_title;
  if (view.opponent === "local") return "";
  if (number === seat) return "You";
  if (view.message) return number === view.message.seat ? "You" : "By message";
  if (view.awaits_friend && number === 1) return "Invited";
  return online ? "Online" : "Away";
}
