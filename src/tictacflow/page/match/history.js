// Looking back: the steps through a game, and the menu's lists of games and moves.

import { labelOf } from "../board/drawing.js";
import { onStepKey } from "../board/keys.js";
import { enable, onPress } from "../shared/controls.js";
import { byId, html, show, times } from "../shared/dom.js";
import { showError } from "../shared/toast.js";

/** @import {Look} from "../board/look.js" */
/** @import {Mark, Snapshot, View} from "../shared/types.js" */
/** @import {Study} from "./study.js" */

const STEPS = { first: -Infinity, back: -1, forward: 1, last: Infinity };

/**
 * @param {Study} study
 * @param {AbortSignal} signal
 */
export function listenToHistory(study, signal) {
  onPress(byId("resume"), () => study.resume());
  for (const [button, plies] of Object.entries(STEPS)) {
    onPress(byId(button), () => void study.step(plies).catch(showError));
  }
  onStepKey((plies) => study.mayStep && study.step(plies).catch(showError), signal);
}

/**
 * @param {View} view
 * @param {Study} study
 * @param {Look} look
 */
export function drawHistory(view, study, look) {
  const { snapshot } = study;
  show("steps", study.isOpen);
  for (const id of ["first", "back"]) enable(byId(id), snapshot.ply > 0);
  for (const id of ["forward", "last"]) enable(byId(id), snapshot.ply < snapshot.moves.length);
  show("history", view.game > 0 || snapshot.moves.length);
  drawGames(view, study);
  drawMoves(view, study, look);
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
        button.onclick = () => button.matches("[aria-disabled=true]") || visit().catch(showError);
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
 * @param {View} view
 * @param {Study} study
 */
function drawGames(view, study) {
  const entries = times(view.game + 1, (game) => {
    const text = view.results[game]?.join("–") ?? "Now";
    const label = `Game ${game + 1}, ${text}`;
    return {
      text,
      label,
      kind: game === view.game ? "now" : "",
      visit: () => study.visitEnd(game),
    };
  });
  show("games", view.game > 0);
  drawList(byId("games"), entries, study.snapshot.game, true);
}

/**
 * @param {View} view
 * @param {Study} study
 * @param {Look} look
 */
function drawMoves(view, study, look) {
  const { snapshot } = study;
  const entries = snapshot.moves.map((move, index) => {
    const ply = index + 1;
    const mistake = study.verdictOn(ply);
    const verdict = mistake ? `, ${mistake.proven ? "" : "likely "}${mistake.grade}` : "";
    const name = labelOf(move, view.labels);
    const mark = markOf(snapshot, ply);
    return {
      text: `${name}${mistake?.sign ?? ""}`,
      label: `${name}, ${look.side(mark)}, move ${ply} of game ${snapshot.game + 1}${verdict}`,
      kind: mistake ? `${mark} mistake` : mark,
      visit: () => study.visit(snapshot.game, ply),
    };
  });
  const list = byId("moves");
  const { buttons, shown } = drawList(list, entries, snapshot.ply - 1, study.mayStep);
  for (const button of buttons) button.tabIndex = button === shown ? 0 : -1; // One stop for Tab.
  if (list.contains(document.activeElement)) shown?.focus({ preventScroll: true });
  show("moves", entries.length);
}

/**
 * The mark that made a move, counted from 1.
 * @param {Snapshot} snapshot
 * @param {number} ply
 * @returns {Mark}
 */
function markOf({ first }, ply) {
  return (first === "X") === (ply % 2 === 1) ? "X" : "O";
}
