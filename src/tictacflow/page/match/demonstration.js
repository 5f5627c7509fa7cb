// The rule above the board. In a player's first game with vanishing marks it comes with a small
// moving picture: three crosses are played, the oldest turns dotted, and a fourth pushes it out.

import { drawMark, drawThumbnail, placeOf } from "../board/drawing.js";
import { byId, show, write } from "../shared/dom.js";
import { keep, recall } from "../shared/storage.js";

/** @import {View} from "../shared/types.js" */

const SEEN = "seen-vanishing";
const CELLS = ["a1", "c2", "a3", "b1"]; // demonstration.css times them in this order.

export class Demonstration {
  /** @type {number | null} The game that it stays for, so that the board doesn't move in it. */
  #game = null;
  #dotted = false;

  /** @param {View} view */
  constructor({ rules, game }) {
    const fitsPicture = rules.keeps === 3 && rules.width === 3 && rules.height === 3;
    if (fitsPicture && !recall(SEEN)) this.#game = game;
  }

  /**
   * @param {View} view
   * @param {string} rule
   */
  draw(view, rule) {
    const shown = view.game === this.#game;
    const dotted = view.vanishing.length > 0;
    show("demonstration", shown);
    write("rule-text", `${rule}${shown ? " The dotted mark goes next." : ""}`);
    if (!shown) return;
    if (view.ply && !recall(SEEN)) keep(SEEN, true);
    // It plays at the start, and again when the first mark on the real board turns dotted.
    if (!byId("demonstration").firstChild || (dotted && !this.#dotted)) play(view);
    this.#dotted ||= dotted;
  }
}

/** @param {View} view */
function play(view) {
  const empty = { ...view, marks: { X: [], O: [] }, outcome: null };
  const picture = drawThumbnail(view.rules, empty);
  for (const { row, column } of CELLS.map(placeOf)) {
    picture.append(drawMark("X", { x: column * 100, y: row * 100, width: 100, height: 100 }));
  }
  picture.querySelector(".mark")?.classList.add("vanishing");
  byId("demonstration").replaceChildren(picture);
}
