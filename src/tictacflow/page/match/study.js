// Learning from a match: stepping through its games, hints, the value of each cell, and reviews.
// All advice is about the board on show, and a mistake is told of just after it was made.

import { showError } from "../shared/toast.js";
import { LessonOnShow } from "./lesson.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Look} from "../board/look.js" */
/** @import {Hint, Snapshot, Review, Values, View} from "../shared/types.js" */
/** @import {Ask} from "./match.js" */

export class Study {
  /** Only a player may ask the computer. */
  seated = false;
  showsValues = false;
  /** @type {LessonOnShow | null} */
  lesson = null;
  /** @type {number | null} Which of the review's pages is on show: see `#pages`. */
  #page = null;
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
  #look;
  #changed;

  /**
   * @param {View} view
   * @param {Ask} ask
   * @param {Look} look
   * @param {AbortSignal} signal
   * @param {(spoken?: string) => void} changed
   */
  constructor(view, ask, look, signal, changed) {
    this.#view = view;
    this.#ask = ask;
    this.#look = look;
    this.#changed = changed;
    signal.addEventListener("abort", () => {
      this.#boardRequests.abort();
      this.#gameRequests.abort();
      this.lesson?.close();
    });
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return this.#visited ?? this.#view;
  }

  /** Whether the player has left the game to look back or to learn. */
  get isOpen() {
    return !!this.#visited || this.showsReview;
  }

  get showsReview() {
    return this.#page !== null;
  }

  get hasMoreToReview() {
    return this.showsReview ? this.#pages.length > 1 : this.snapshot.moves.length > 0;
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

  /** @param {number} ply The move of the game on show, from 1. */
  verdictOn(ply) {
    const { mistakes = [], inaccuracies = [] } = this.review ?? {};
    return [...mistakes, ...inaccuracies].find((found) => found.ply === ply) ?? null;
  }

  /** The mistake that led to the board on show, for one who has stepped there. */
  get mistake() {
    return this.#visited && !this.showsReview ? this.verdictOn(this.snapshot.ply) : null;
  }

  /** What there is to say about the board on show. */
  get advice() {
    if (this.showsReview) return this.lesson?.sentence ?? this.review?.summary ?? "";
    const waiting = this.#reviewing && "Looking for mistakes…";
    return this.hint?.sentence ?? this.mistake?.sentence ?? waiting ?? this.values?.legend ?? "";
  }

  /** A review's lessons, and null for its summary, in the order that they are shown. */
  get #pages() {
    const { lessons = [], opens_with_lesson } = this.review ?? {};
    return opens_with_lesson ? [...lessons, null] : [null, ...lessons];
  }

  get #explained() {
    return { explain: true, stones: this.#look.stones };
  }

  /** Advice names cells and sides, so it holds only for one way of calling them. */
  get #naming() {
    return `${this.#view.labels.rows_from_bottom} ${this.#look.stones}`;
  }

  get #gameKey() {
    const { game, moves } = this.snapshot;
    return `${this.#naming} ${game} ${moves} ${this.#view.results[game]}`;
  }

  get #boardKey() {
    const { game, moves, ply } = this.snapshot;
    return `${this.#naming} ${game} ${moves.slice(0, ply)}`;
  }

  /**
   * @param {boolean} mayMove
   * @returns {Scene}
   */
  scene(mayMove) {
    if (this.lesson) return this.lesson.scene;
    const { snapshot, mistake, values, hint } = this;
    return {
      position: snapshot,
      playable: mayMove && !this.isOpen ? snapshot.legal : [],
      moves: snapshot.moves.slice(0, snapshot.ply),
      values: values?.cells,
      suggested: hint?.cell ?? mistake?.better,
      mistake,
    };
  }

  /** @param {View} view */
  follow(view) {
    const relabelled = view.labels.rows_from_bottom !== this.#view.labels.rows_from_bottom;
    const stays = view.revision === this.#view.revision && !relabelled;
    if (!stays) this.#target = null;
    if (!stays) this.#leaveReview();
    this.#show(view, stays ? this.#visited : null);
  }

  /**
   * @param {number} game
   * @param {number} ply
   */
  async visit(game, ply, showsVerdict = true) {
    const target = { game, ply };
    this.#target = target;
    const isLive = game === this.#view.game && ply === this.#view.ply;
    // The game's latest board is the game itself again, unless there is a verdict to show on it.
    const isGame = isLive && !(showsVerdict && this.snapshot.game === game && this.verdictOn(ply));
    const visited = isGame ? null : await this.#ask("GET", `games/${game}/${ply}`);
    if (this.#target !== target) return; // A later step has overtaken this one.
    this.#target = null;
    this.#leaveReview();
    this.#show(this.#view, visited);
    this.#changed(`${this.#look.worded(this.snapshot).last_move} ${this.mistake?.sentence ?? ""}`);
    const mayReview = this.seated && this.#view.allows_study && game < this.#view.results.length;
    if (visited && mayReview) this.#fetchReview().catch(showError);
  }

  /** @param {number} game */
  async visitEnd(game) {
    const { moves } =
      game === this.#view.game ? this.#view : await this.#ask("GET", `games/${game}/0`);
    await this.visit(game, moves.length, false);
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
      this.#explained,
      this.#boardRequests.signal,
    );
    this.#changed(this.advice);
  }

  /** Show the next page of the review of the game on show, or go round to its first. */
  async reviewNext() {
    const { signal } = this.#boardRequests;
    this.#hint = null;
    await this.#fetchReview();
    if (signal.aborted) return; // The player has moved on meanwhile.
    const page = ((this.#page ?? -1) + 1) % this.#pages.length;
    const [lesson, { game, moves }] = [this.#pages[page], this.snapshot];
    const ply = lesson?.ply ?? moves.length;
    await this.visit(game, ply);
    if (this.snapshot.ply !== ply || !this.review) return;
    this.#page = page;
    this.lesson = lesson && new LessonOnShow(lesson, this.#changed);
    this.#changed(this.advice);
  }

  /** What was said called the sides by their other names. */
  lookChanged() {
    this.#hint = this.#reviewing = null;
    this.#leaveReview();
    for (const requests of [this.#boardRequests, this.#gameRequests]) requests.abort();
    [this.#boardRequests, this.#gameRequests] = [new AbortController(), new AbortController()];
    this.#fetchingValues = false;
    this.#fetchValues();
  }

  #leaveReview() {
    this.lesson?.close();
    this.lesson = this.#page = null;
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
    this.#reviewing ??= this.#ask(
      "POST",
      `games/${this.snapshot.game}/review`,
      this.#explained,
      signal,
    )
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
        await this.#ask("POST", `games/${game}/${ply}/values`, this.#explained, signal),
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
