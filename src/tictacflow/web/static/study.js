// Learning from a match: stepping through its games, hints, the value of each cell, and reviews.

import { complain } from "./dom.js";
import * as words from "./words.js";

/** @import {Hint, Mistake, Moment, State, Value} from "./types.js" */

/** @param {Moment} moment Equal for equal boards, however the player came to them. */
function keyOf(moment) {
  return `${moment.game} ${moment.moves.slice(0, moment.ply)}`;
}

/** @param {Moment} moment */
function gameKeyOf(moment) {
  return `${moment.game} ${moment.moves}`;
}

export class Study {
  /** Only a player may ask the computer. */
  seated = false;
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
  /** @type {Map<string, Promise<Mistake[]>>} */
  #reviewing = new Map();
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
    return this.#reviews.get(gameKeyOf(this.moment)) ?? null;
  }

  /** The mistake that led to the board on show. */
  get mistake() {
    return this.mistakes?.find(({ ply }) => ply === this.moment.ply) ?? null;
  }

  /** What there is to say about the board on show. */
  get advice() {
    const { hint, mistake, mistakes } = this;
    if (hint) return `${hint.cell} ${hint.reason}.`;
    if (mistake) return words.mistake(this.moment, mistake);
    const values = Object.values(this.values);
    if (values.length) return words.valueLegend(this.moment, values);
    if (this.#reviewing.has(gameKeyOf(this.moment))) return "Looking for mistakes…";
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
    if (visited && this.seated && game < this.#state.results.length) this.#review().catch(complain);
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

  /** Go to the next mistake of the game on show, or round to its first. */
  async nextMistake() {
    const from = this.moment;
    await this.#review();
    if (keyOf(this.moment) !== keyOf(from)) return; // The player has moved on meanwhile.
    const next = this.mistakes?.find(({ ply }) => ply > from.ply) ?? this.mistakes?.[0];
    if (next) await this.visit(from.game, next.ply);
    else this.#changed(this.advice);
  }

  toggleValues() {
    this.showsValues = !this.showsValues;
    this.#fetchValues();
    this.#changed();
  }

  /** Have the game on show reviewed, once. */
  async #review() {
    if (this.mistakes) return;
    const key = gameKeyOf(this.moment);
    const asked = this.#reviewing.get(key) ?? this.#consult(`${this.moment.game}/review`);
    this.#reviewing.set(key, asked);
    this.#changed();
    try {
      this.#reviews.set(key, await asked);
    } finally {
      this.#reviewing.delete(key);
      this.#changed();
    }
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
