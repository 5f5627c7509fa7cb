// Learning from a match: stepping through its games, hints, the value of each cell, and reviews.
// All advice is about the board on show, so a mistake is shown on the board before it was made.

import { showError } from "../shared/toast.js";

/** @import {Hint, Snapshot, Review, Values, View} from "../shared/types.js" */
/** @import {Ask} from "./match.js" */

const EXPLAIN = { explain: true };

export class Study {
  /** Only a player may ask the computer. */
  seated = false;
  showsValues = false;
  /** @type {Snapshot | null} The board on show, if the player has stepped away from the game. */
  #visited = null;
  /** @type {{game: number, ply: number} | null} Where the latest step leads, until it arrives. */
  #target = null;
  /** @type {Hint | null} It lasts only until another board is shown. */
  #hint = null;
  /** @type {Map<string, Values>} */
  #values = new Map();
  /** @type {Map<string, Review>} */
  #reviews = new Map();
  /** These abort when their board or game is no longer on show, which stops the work on it. */
  #boardRequests = new AbortController();
  #gameRequests = new AbortController();
  #fetchingValues = false;
  /** @type {Promise<void> | null} */
  #reviewing = null;
  #view;
  #ask;
  #changed;

  /**
   * @param {View} view
   * @param {Ask} ask
   * @param {AbortSignal} signal
   * @param {(spoken?: string) => void} changed
   */
  constructor(view, ask, signal, changed) {
    this.#view = view;
    this.#ask = ask;
    this.#changed = changed;
    signal.addEventListener("abort", () => {
      this.#boardRequests.abort();
      this.#gameRequests.abort();
    });
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return this.#visited ?? this.#view;
  }

  /** In a game with a friend, only the earlier games may be looked through. */
  get mayStep() {
    return this.#view.allows_study || this.snapshot.game < this.#view.game;
  }

  /** Whether there is a move to give advice about. */
  get advisable() {
    const { allows_study, thinking, swap2 } = this.#view;
    return allows_study && !this.snapshot.outcome && !(!this.#visited && (thinking || swap2));
  }

  get hint() {
    return this.advisable ? this.#hint : null;
  }

  get values() {
    return (this.showsValues && this.advisable && this.#values.get(this.#boardKey)) || null;
  }

  get review() {
    return this.#reviews.get(this.#gameKey) ?? null;
  }

  /** The mistake that was made from the board on show. */
  get mistake() {
    return this.review?.mistakes.find(({ ply }) => ply === this.snapshot.ply + 1) ?? null;
  }

  /** What there is to say about the board on show. */
  get advice() {
    const verdict = this.mistake?.sentence ?? this.hint?.sentence;
    const overall = this.#reviewing ? "Looking for mistakes…" : this.review?.summary;
    return [verdict ?? overall, this.values?.legend].filter(Boolean).join(" ");
  }

  /** Advice names cells, so it holds only for one way of counting rows. */
  get #gameKey() {
    return `${this.#view.labels.rows_from_bottom} ${this.snapshot.game} ${this.snapshot.moves}`;
  }

  get #boardKey() {
    const { game, moves, ply } = this.snapshot;
    return `${this.#view.labels.rows_from_bottom} ${game} ${moves.slice(0, ply)}`;
  }

  /** @param {View} view */
  follow(view) {
    const relabelled = view.labels.rows_from_bottom !== this.#view.labels.rows_from_bottom;
    const stays = view.revision === this.#view.revision && !relabelled;
    if (!stays) this.#target = null;
    this.#show(view, stays ? this.#visited : null);
  }

  /**
   * @param {number} game
   * @param {number} ply
   */
  async visit(game, ply) {
    const target = { game, ply };
    this.#target = target;
    const isLive = game === this.#view.game && ply === this.#view.ply;
    const visited = isLive ? null : await this.#ask("GET", `games/${game}/${ply}`);
    if (this.#target !== target) return; // A later step has overtaken this one.
    this.#target = null;
    this.#show(this.#view, visited);
    this.#changed(`${this.snapshot.last_move} ${this.mistake?.sentence ?? ""}`);
    const mayReview = this.seated && this.#view.allows_study && game < this.#view.results.length;
    if (visited && mayReview) this.#fetchReview().catch(showError);
  }

  /** @param {number} game */
  async visitEnd(game) {
    const { moves } =
      game === this.#view.game ? this.#view : await this.#ask("GET", `games/${game}/0`);
    await this.visit(game, moves.length);
  }

  resume() {
    return this.visitEnd(this.#view.game);
  }

  /** @param {number} plies Back, if negative. */
  async step(plies) {
    const { game, moves } = this.snapshot;
    const { ply } = this.#target?.game === game ? this.#target : this.snapshot;
    await this.visit(game, Math.max(0, Math.min(moves.length, ply + plies)));
  }

  async askForHint() {
    const { game, ply } = this.snapshot;
    this.#hint = await this.#ask(
      "POST",
      `games/${game}/${ply}/hint`,
      {},
      this.#boardRequests.signal,
    );
    this.#changed(this.advice);
  }

  /** Go to the next mistake of the game on show, or round to its first. */
  async nextMistake() {
    const { signal } = this.#boardRequests;
    this.#hint = null;
    await this.#fetchReview();
    if (signal.aborted) return; // The player has moved on meanwhile.
    const mistakes = this.review?.mistakes ?? [];
    const next = mistakes.find(({ ply }) => ply > this.snapshot.ply + 1) ?? mistakes[0];
    if (next) await this.visit(this.snapshot.game, next.ply - 1);
    else this.#changed(this.advice);
  }

  toggleValues() {
    this.showsValues = !this.showsValues;
    this.#fetchValues();
    this.#changed();
  }

  /**
   * @param {View} view
   * @param {Snapshot | null} visited
   */
  #show(view, visited) {
    const [board, game] = [this.#boardKey, this.#gameKey];
    this.#view = view;
    this.#visited = visited;
    if (board !== this.#boardKey) {
      this.#boardRequests.abort();
      this.#boardRequests = new AbortController();
      this.#hint = null;
      this.#fetchingValues = false;
    }
    if (game !== this.#gameKey) {
      this.#gameRequests.abort();
      this.#gameRequests = new AbortController();
      this.#reviewing = null;
    }
    this.#fetchValues();
  }

  /** Have the game on show reviewed, once. */
  async #fetchReview() {
    if (this.review) return;
    const [key, { signal }] = [this.#gameKey, this.#gameRequests];
    this.#reviewing ??= this.#ask("POST", `games/${this.snapshot.game}/review`, EXPLAIN, signal)
      .then((review) => void this.#reviews.set(key, review))
      .finally(() => {
        if (signal.aborted) return;
        this.#reviewing = null;
        this.#changed();
      });
    this.#changed();
    await this.#reviewing;
  }

  async #fetchValues() {
    if (this.#fetchingValues || !this.showsValues || !this.advisable || this.values) return;
    const [{ game, ply }, key, { signal }] = [this.snapshot, this.#boardKey, this.#boardRequests];
    this.#fetchingValues = true;
    try {
      this.#values.set(
        key,
        await this.#ask("POST", `games/${game}/${ply}/values`, EXPLAIN, signal),
      );
    } catch (error) {
      if (signal.aborted) return;
      this.showsValues = false;
      showError(error);
    }
    this.#fetchingValues = false;
    this.#changed();
  }
}
