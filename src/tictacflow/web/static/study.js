// Learning from a match: stepping through its games, hints, the value of each cell, and reviews.

import { complain } from "./dom.js";
import * as words from "./words.js";

/** @import {Hint, Mistake, Moment, State, Value} from "./types.js" */

/** @param {Moment} moment Equal for equal boards, however the player came to them. */
function keyOf(moment) {
  return `${moment.game} ${moment.moves.slice(0, moment.ply)}`;
}

export class Study {
  showsValues = false;
  /** How many questions the computer has yet to answer. */
  waiting = 0;
  /** @type {Moment | null} The board on show, if the player has stepped away from the game. */
  #visited = null;
  /** @type {{game: number, ply: number} | null} Where the latest step leads, until it arrives. */
  #heading = null;
  /** @type {Map<string, Hint>} */
  #hints = new Map();
  /** @type {Map<string, Record<string, Value>>} */
  #values = new Map();
  /** @type {Map<string, Mistake[]>} */
  #reviews = new Map();
  #valuing = false;
  #state;
  #ask;
  #changed;

  /**
   * @param {State} state
   * @param {(method: "GET" | "POST", path: string) => Promise<any>} ask
   * @param {(spoken?: string) => void} changed
   */
  constructor(state, ask, changed) {
    this.#state = state;
    this.#ask = ask;
    this.#changed = changed;
  }

  /** @returns {Moment} */
  get moment() {
    return this.#visited ?? this.#state;
  }

  /** Whether there is a move to give advice about. */
  get advisable() {
    const computersTurn = !this.#visited && this.#state.thinking;
    return this.#state.allows_study && !this.moment.outcome && !computersTurn;
  }

  get hint() {
    return (this.advisable && this.#hints.get(keyOf(this.moment))) || null;
  }

  get values() {
    return (this.showsValues && this.advisable && this.#values.get(keyOf(this.moment))) || {};
  }

  /** The mistakes of the game on show, once it has been reviewed. */
  get mistakes() {
    return this.#reviews.get(`${this.moment.game} ${this.moment.moves}`) ?? null;
  }

  /** The mistake that led to the board on show. */
  get mistake() {
    return this.mistakes?.find(({ ply }) => ply === this.moment.ply) ?? null;
  }

  /** What there is to say about the board on show. */
  get advice() {
    const { hint, mistake, mistakes } = this;
    if (hint) return `Try ${hint.cell}. ${words.sentence(hint.reason)}`;
    if (mistake) return words.mistake(this.moment, mistake);
    if (Object.values(this.values).some(({ value }) => value === "unknown")) {
      return "≈ marks an estimate, from −100 (lost) to +100 (won).";
    }
    return mistakes ? words.reviewSummary(mistakes) : "";
  }

  /** @param {State} state */
  follow(state) {
    if (state.revision !== this.#state.revision) this.#visited = this.#heading = null;
    this.#state = state;
    this.#fetchValues();
  }

  /**
   * @param {number} game
   * @param {number} ply
   */
  async visit(game, ply) {
    const heading = { game, ply };
    this.#heading = heading;
    const isLive = game === this.#state.game && ply === this.#state.ply;
    const visited = isLive ? null : await this.#ask("GET", `games/${game}/${ply}`);
    if (this.#heading !== heading) return; // A later step has overtaken this one.
    const before = this.moment;
    this.#heading = null;
    this.#visited = visited;
    this.#fetchValues();
    const verdict = this.mistake ? words.mistake(this.moment, this.mistake) : "";
    this.#changed(`${words.lastMove(this.#state, before, this.moment)} ${verdict}`);
  }

  /** @param {number} plies Back, if negative. */
  async step(plies) {
    const { game, moves } = this.moment;
    const { ply } = this.#heading?.game === game ? this.#heading : this.moment;
    await this.visit(game, Math.max(0, Math.min(moves.length, ply + plies)));
  }

  async askForHint() {
    const { moment } = this;
    this.#hints.set(keyOf(moment), await this.#consult(`${moment.game}/${moment.ply}/hint`));
    this.#changed(this.advice);
  }

  /** Find the mistakes of the game on show, and go to the next of them. */
  async review() {
    const { game, moves } = this.moment;
    const known = this.mistakes;
    const before = this.moment;
    if (!known) this.#reviews.set(`${game} ${moves}`, await this.#consult(`${game}/review`));
    const later = known?.find(({ ply }) => ply > before.ply);
    const next = later ?? this.mistakes?.[0];
    if (next && keyOf(this.moment) === keyOf(before)) await this.visit(game, next.ply);
    else this.#changed(this.advice);
  }

  toggleValues() {
    this.showsValues = !this.showsValues;
    this.#fetchValues();
    this.#changed();
  }

  /** Ask about one board at a time, so that stepping quickly doesn't fill the server's queue. */
  async #fetchValues() {
    if (this.#valuing) return;
    this.#valuing = true;
    try {
      while (this.showsValues && this.advisable && !this.#values.has(keyOf(this.moment))) {
        const { moment } = this;
        this.#values.set(keyOf(moment), await this.#consult(`${moment.game}/${moment.ply}/values`));
        this.#changed();
      }
    } catch (error) {
      this.showsValues = false;
      this.#changed();
      complain(error);
    } finally {
      this.#valuing = false;
    }
  }

  /** @param {string} path */
  async #consult(path) {
    this.waiting++;
    try {
      return await this.#ask("POST", `games/${path}`);
    } finally {
      this.waiting--;
    }
  }
}
