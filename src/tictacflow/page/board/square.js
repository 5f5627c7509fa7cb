// One cell of the board. It touches the page only where something has changed, so that each
// animation runs once.

import { enable } from "../shared/controls.js";
import { html } from "../shared/dom.js";
import { drawMark, labelOf } from "./drawing.js";

/** @import {Mark} from "../shared/types.js" */
/** @import {Scene} from "./board.js" */
/** @import {Look} from "./look.js" */

export class Square {
  /** @type {Mark | null} */
  #mark = null;
  /** @type {SVGElement | null} */
  #drawn = null;
  #notes = html("span", { class: "notes" });
  #key = "";

  /** @param {string} cell */
  constructor(cell) {
    this.cell = cell;
    this.button = html("button", { class: "cell", value: cell, tabindex: -1 }, this.#notes);
  }

  /**
   * @param {Scene} scene
   * @param {Look} look
   * @param {Mark | null} mark
   * @param {boolean} playable
   */
  draw(scene, look, mark, playable) {
    const { position, labels, moves = [], values = {}, suggested, mistake, pointer } = scene;
    const { cell, button } = this;
    const value = values[cell];
    const traits = {
      vanishing: position.vanishing.includes(cell) && "vanishes next",
      foul: position.fouls?.includes(cell) && "foul",
      last: (scene.last ?? moves.at(-1)) === cell && "last move",
      winning: position.outcome?.line.includes(cell) && "winning line",
      suggested: suggested === cell && "suggested",
      marked: scene.marked?.includes(cell) && "pointed out",
      mistaken: mistake?.cell === cell && "mistake",
      best: value?.best && "best",
      continues: scene.continuations?.includes(cell) && "in the study",
    };
    const badge = mistake?.cell === cell ? mistake.sign : "";
    const text = scene.texts?.[cell] ?? "";
    const number =
      scene.numbers?.[cell] ?? (look.numbers && mark ? moves.lastIndexOf(cell) + 1 : 0);
    const words = [
      labelOf(cell, labels),
      mark ? look.side(mark) : "empty",
      number && `move ${number}`,
      ...Object.values(traits),
    ];
    const name = [...words, text, value?.spoken].filter(Boolean).join(", ");
    const key = `${name} ${playable} ${badge} ${pointer?.cell === cell}`;
    if (key === this.#key) return;
    this.#key = key;
    button.setAttribute("aria-label", name);
    enable(button, playable);
    for (const [trait, has] of Object.entries(traits)) button.classList.toggle(trait, !!has);
    // The style sheet prints the notes, and the cell's name says the same aloud.
    this.#notes.replaceChildren();
    if (number) this.#note(`number ${mark ?? ""}`, `${number}`);
    if (badge) this.#note("verdict", badge);
    if (pointer?.cell === cell) this.#note("pointer", pointer.label, "");
    if (traits.foul) this.#note("forbidden", "");
    else if (value) {
      const label = this.#note(`value ${value.value}`, value.long, value.short);
      label.style.setProperty("--score", `${value.score}`);
    }
    if (text || traits.continues) {
      this.#note(traits.continues ? "continuation" : "text", [...text].slice(0, 2).join(""));
    }
    this.#setMark(mark);
    this.#drawn?.classList.toggle("vanishing", !!traits.vanishing);
  }

  /**
   * @param {string} kind
   * @param {string} long
   */
  #note(kind, long, short = long) {
    const attributes = { class: kind, "data-long": long, "data-short": short };
    return this.#notes.appendChild(html("span", attributes));
  }

  /** @param {Mark | null} mark */
  #setMark(mark) {
    if (mark === this.#mark) return;
    const old = this.#drawn;
    if (old) {
      old.classList.add("leaving");
      Promise.allSettled(old.getAnimations().map((fade) => fade.finished)).then(() => old.remove());
    }
    this.#mark = mark;
    this.#drawn = mark && this.button.insertBefore(drawMark(mark), this.#notes);
  }
}
