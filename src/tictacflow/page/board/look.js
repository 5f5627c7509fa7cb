// How a board is shown: marks in cells or stones on lines, with move numbers or without.

import { keep, recall } from "../shared/storage.js";

/** @import {Rules} from "../shared/types.js" */

const SMALLEST_FOR_STONES = 9;
/** @type {Record<string, string>} */
const COLOURS = { X: "Black", O: "White" };

export class Look {
  stones = false;
  numbers = false;
  #rules;

  /** @param {Rules} rules Each game remembers its own look. */
  constructor(rules) {
    this.#rules = rules;
    if (this.adjustable) Object.assign(this, { stones: rules.stones }, recall(this.#key));
  }

  /** Stones can't show that they are about to vanish, and a small board has no need of them. */
  get adjustable() {
    const { width, height, keeps } = this.#rules;
    return !keeps && Math.min(width, height) >= SMALLEST_FOR_STONES;
  }

  /** @param {"stones" | "numbers"} option */
  toggle(option) {
    this[option] = !this[option];
    keep(this.#key, { stones: this.stones, numbers: this.numbers });
  }

  /**
   * With stones on the board, call the sides by their colours.
   * @param {string} text
   * @param {string[]} names Players' names, which are left as they are.
   */
  reword(text, names = []) {
    if (!this.stones) return text;
    const kept = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const words = new RegExp([...kept, "\\b[XO]\\b"].join("|"), "g");
    return text.replace(words, (word) => (/^[XO]$/.test(word) ? COLOURS[word] : word));
  }

  get #key() {
    return `look.${this.#rules.name}`;
  }
}
