// The panel's two lists: the best lines, and the moves of the game or of a branch.

import { labelOf } from "../board/drawing.js";
import { byId, html } from "../shared/dom.js";

/** @import {Labels} from "../shared/types.js" */
/** @import {Study} from "./study.js" */
/** @import {Explained, Line} from "./types.js" */

/**
 * Make a list hold so many buttons. Those that it has are kept, and with them the focus.
 * @param {HTMLElement} list
 * @param {number} count
 */
export function buttonsOf(list, count) {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(html("li", {}, html("button")));
  return [...list.querySelectorAll("button")];
}

/**
 * @param {Line[]} lines
 * @param {(moves: string[]) => void} follow
 */
export function drawLines(lines, follow) {
  for (const [index, button] of buttonsOf(byId("lines"), lines.length).entries()) {
    const { value, score, long, text, variation } = lines[index];
    const label = html("span", { class: `value ${value}` }, long);
    label.style.setProperty("--score", `${score}`);
    button.replaceChildren(label, " ", html("span", {}, text));
    button.onclick = () => follow(variation);
  }
}

/**
 * @param {Study} study
 * @param {Explained[]} mistakes The game's.
 * @param {Labels} labels
 * @param {(ply: number) => void} visit
 */
export function drawMoves(study, mistakes, labels, visit) {
  const { line, ply: shownPly, shared } = study;
  const nodes = study.along(line);
  const list = byId("line-moves");
  const buttons = buttonsOf(list, line.length);
  const current = buttons[Math.max(shownPly - 1, 0)];
  for (const [index, button] of buttons.entries()) {
    const [ply, name] = [index + 1, labelOf(line[index], labels)];
    const mistake = mistakes.find((found) => found.ply === ply && ply <= shared);
    const kind = (mistake && "mistake") || (ply > shared && "branch") || "";
    button.textContent = `${name}${mistake?.sign ?? ""}`;
    const isFork = !!nodes[index]?.children.some(({ move }) => move !== line[index]);
    const traits = [isFork && "has alternatives", nodes[ply]?.comment && "has a comment"];
    button.className = kind;
    button.classList.toggle("fork", isFork);
    button.classList.toggle("commented", !!nodes[ply]?.comment);
    button.dataset.ply = `${ply}`;
    button.tabIndex = button === current ? 0 : -1; // One stop for Tab.
    button.setAttribute(
      "aria-label",
      [name, `move ${ply}`, kind, ...traits].filter(Boolean).join(", "),
    );
    button.setAttribute("aria-current", `${ply === shownPly}`);
    button.onclick = () => visit(mistake ? ply - 1 : ply); // A mistake is explained before it.
  }
  if (!current) return;
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
}
