// Everything around the board: the players, the status, the buttons and the list of moves.

import { byId, complain, enable, html, show, write } from "./dom.js";
import { drawMark, MARKS } from "./drawing.js";
import * as words from "./words.js";

/** @import {Study} from "./study.js" */
/** @import {Mistake, State} from "./types.js" */

/** @param {Mistake | null | undefined} mistake */
export function verdictSign(mistake) {
  if (!mistake) return "";
  return mistake.proven ? "?" : "?!";
}

/**
 * @param {State} state
 * @param {Study} study
 * @param {number | null} seat
 */
export function drawPanel(state, study, seat) {
  const [headline, detail] = words.status(state, study.moment, seat);
  write("headline", headline);
  write("detail", detail);
  write("advice", study.advice);
  byId("status").classList.toggle("thinking", state.thinking && study.moment === state);
  document.title = `${headline} · Tic-Tac-Flow`;
  drawPlayers(state, study, seat);
  drawButtons(state, study, seat);
  drawGames(state, study);
  drawMoves(state, study);
}

/**
 * @param {State} state
 * @param {Study} study
 * @param {number | null} seat
 */
function drawPlayers(state, { moment }, seat) {
  for (const mark of MARKS) {
    const number = moment.holders[mark];
    const toMove = !moment.outcome && moment.turn === mark;
    const card = byId(`player-${number}`);
    card.classList.toggle("to-move", toMove);
    if (card.dataset.mark !== mark) {
      card.dataset.mark = mark;
      byId(`mark-${number}`).replaceChildren(drawMark(mark));
      byId(`mark-${number}`).setAttribute("aria-label", mark);
    }
    write(`name-${number}`, words.playerName(state, number));
    write(`about-${number}`, about(state, number, seat));
    write(`points-${number}`, `${state.players[number].points}`);
  }
}

/**
 * @param {State} state
 * @param {number} number
 * @param {number | null} seat
 */
function about(state, number, seat) {
  const { level, online } = state.players[number];
  if (level) return words.capital(level);
  if (state.opponent === "local") return "";
  if (number === seat) return "You";
  if (state.awaits_friend && number === 1) return "Invited";
  return online ? "Online" : "Away";
}

/**
 * @param {State} state
 * @param {Study} study
 * @param {number | null} seat
 */
function drawButtons(state, study, seat) {
  const actions = seat === null ? [] : state.players[seat].actions;
  const { moment } = study;
  const live = moment === state;
  const mayAsk = seat !== null && state.allows_study;
  const ended = moment.game < state.results.length;

  write("offer-text", words.offer(state, seat));
  show("offer", state.offer);
  show("answers", actions.includes("accept"));
  show("in-play", seat !== null && !state.awaits_friend && !state.outcome && live);
  show("after-play", actions.includes("finish"));
  show("rematch", actions.includes("rematch"));
  show("take-back", state.outcome && actions.includes("undo"));
  show("resume", !live && !state.outcome);
  show("another", state.finished);
  show("watching", seat === null && !state.awaits_friend);
  for (const action of /** @type {const} */ (["undo", "draw", "resign"])) {
    enable(byId(action), actions.includes(action));
  }

  show("learning", mayAsk);
  show("hint", !ended);
  enable(byId("hint"), study.advisable);
  show("review", ended && moment.moves.length);
  write("review-text", study.mistakes?.length ? "Next mistake" : "Review");
  byId("values").setAttribute("aria-checked", `${study.showsValues}`);
  show("steps", state.allows_study);
  for (const id of ["first", "back"]) enable(byId(id), moment.ply > 0);
  for (const id of ["forward", "last"]) enable(byId(id), moment.ply < moment.moves.length);
}

/**
 * Fill a list with buttons that each lead to a board. It is rebuilt only if its contents have
 * changed, and then the keyboard's focus stays in it.
 * @param {HTMLElement} list
 * @param {{text: string, label: string, kind: string, visit: () => Promise<void>}[]} entries
 * @param {number} current
 * @param {boolean} enabled
 */
function drawList(list, entries, current, enabled) {
  const hadFocus = list.contains(document.activeElement);
  const key = JSON.stringify(entries);
  if (list.dataset.key !== key) {
    list.dataset.key = key;
    list.replaceChildren(
      ...entries.map(({ text, label, kind, visit }) => {
        const button = html("button", { class: kind, "aria-label": label }, text);
        button.onclick = () => button.matches("[aria-disabled=true]") || visit().catch(complain);
        return html("li", {}, button);
      }),
    );
  }
  const buttons = [...list.querySelectorAll("button")];
  for (const [index, button] of buttons.entries()) {
    enable(button, enabled);
    button.setAttribute("aria-current", `${index === current}`);
  }
  const shown = buttons[Math.max(current, 0)];
  if (hadFocus && !list.contains(document.activeElement)) shown?.focus({ preventScroll: true });
  return { buttons, shown };
}

/**
 * @param {State} state
 * @param {Study} study
 */
function drawGames(state, study) {
  const entries = Array.from({ length: state.game + 1 }, (_, game) => {
    const text = state.results[game]?.join("–") ?? "Now";
    const visit = () => study.visit(game, game === state.game ? state.ply : 0);
    return {
      text,
      label: `Game ${game + 1}, ${text}`,
      kind: game === state.game ? "now" : "",
      visit,
    };
  });
  show("games", state.game > 0);
  drawList(byId("games"), entries, study.moment.game, state.allows_study);
}

/**
 * @param {State} state
 * @param {Study} study
 */
function drawMoves(state, study) {
  const { moment } = study;
  const entries = moment.moves.map((cell, index) => {
    const mistake = study.mistakes?.find(({ ply }) => ply === index + 1);
    const verdict = mistake ? `, ${mistake.proven ? "" : "likely "}mistake` : "";
    const mark = words.markOf(moment, index + 1);
    return {
      text: `${cell}${verdictSign(mistake)}`,
      label: `${cell}, ${mark}, move ${index + 1} of game ${moment.game + 1}${verdict}`,
      kind: mistake ? `${mark} mistake` : mark,
      visit: () => study.visit(moment.game, index + 1),
    };
  });
  const list = byId("moves");
  const { buttons, shown } = drawList(list, entries, moment.ply - 1, state.allows_study);
  for (const button of buttons) button.tabIndex = button === shown ? 0 : -1; // One stop for Tab.
  if (list.contains(document.activeElement)) shown?.focus({ preventScroll: true });
  if (shown) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
  show("moves", entries.length);
  show("no-moves", !entries.length);
}
