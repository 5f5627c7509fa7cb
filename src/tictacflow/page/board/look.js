// How a board is shown: marks in cells or stones on lines, with move numbers or without.

import { keep, recall } from "../shared/storage.js";

/** @import {Mark, Rules} from "../shared/types.js" */

export class Look {
  /** A request that is answered with sentences passes this on, as `stones`. */
  stones = false;
  numbers = false;
  #rules;

  /** @param {Rules} rules Each game remembers its own look. */
  constructor(rules) {
    this.#rules = rules;
    if (this.adjustable) Object.assign(this, { stones: rules.stones }, recall(this.#key));
  }

  get adjustable() {
    return this.#rules.allows_stones;
  }

  /** @param {"stones" | "numbers"} option */
  toggle(option) {
    this[option] = !this[option];
    keep(this.#key, { stones: this.stones, numbers: this.numbers });
  }

  /** @param {Mark} mark What its side is called: with stones on the board, by its colour. */
  side(mark) {
    return this.stones ? this.#rules.colours[mark] : mark;
  }

  /**
   * Of an answer that is worded for both looks, the one for this look.
   * @template {object} T
   * @param {T & {with_stones?: Partial<T>}} answer
   * @returns {T}
   */
  worded(answer) {
    return this.stones ? { ...answer, ...answer.with_stones } : answer;
  }

  get #key() {
    return `look.${this.#rules.name}`;
  }
}
