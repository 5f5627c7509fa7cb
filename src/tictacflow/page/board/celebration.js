// Confetti for a win.

import { html, times } from "../shared/dom.js";
import { playSound } from "../shared/sounds.js";

const PIECES = 44;

/** @param {HTMLElement} board */
export function celebrate(board) {
  playSound("win");
  const pieces = times(PIECES, () => {
    const piece = html("i");
    for (const name of ["--across", "--up", "--spin"]) {
      piece.style.setProperty(name, Math.random().toFixed(2));
    }
    return piece;
  });
  const confetti = html("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
  const { x, y, width, height } = board.getBoundingClientRect();
  confetti.style.setProperty("--origin", `${x + width / 2}px ${y + height / 2}px`);
  document.body.append(confetti);
  const falls = confetti.getAnimations({ subtree: true }).map((fall) => fall.finished);
  Promise.allSettled(falls).then(() => confetti.remove()); // With reduced motion, at once.
}
