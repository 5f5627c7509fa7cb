// One lesson of a review: its board, its punishment played out, and trying the move again.

import { request } from "../backend/api.js";
import { celebrate } from "../board/celebration.js";
import { byId, pause } from "../shared/dom.js";

/** @import {Scene} from "../board/board.js" */
/** @import {Look} from "../board/look.js" */
/** @import {Labels, Lesson, Position} from "../shared/types.js" */

const FRAME_MILLISECONDS = 800;

export class LessonOnShow {
  /** @type {"told" | "trying" | "solved"} */
  state = "told";
  #frame = 0;
  #hinted = false;
  /** @type {Position | null} The board after a right answer. */
  #solution = null;
  /** @type {string | null} */
  #tried = null;
  #work = new AbortController();
  #lesson;
  #shown;
  #changed;

  /**
   * @param {Lesson} lesson
   * @param {(spoken?: string) => void} changed
   */
  constructor(lesson, changed) {
    this.#lesson = this.#shown = lesson; // After a wrong try, that has a lesson of its own.
    this.#changed = changed;
    this.sentence = lesson.sentence;
  }

  /** What stands in place of the move's number, once the board has left the game. */
  get headline() {
    if (this.state !== "told") return this.state === "solved" ? "Well done!" : "Your turn";
    if (this.#frame) return "What could follow";
    return this.#tried ? "Your try" : null;
  }

  get canPlayOut() {
    return this.state === "told" && this.#shown.frames.length > 1;
  }

  /** @returns {Omit<Scene, "labels">} */
  get scene() {
    const { position, better } = this.#lesson.retry;
    if (this.state === "trying") {
      return { position, playable: position.legal, suggested: this.#hinted ? better : null };
    }
    if (this.#solution) return { position: this.#solution, playable: [], last: this.#tried };
    const { frames, cells } = this.#shown;
    const frame = frames[this.#frame];
    return { position: frame, playable: [], last: frame.last, marked: this.#frame ? [] : cells };
  }

  close() {
    this.#work.abort();
  }

  /** @param {(cell: string) => string} name */
  async playOut(name) {
    const signal = this.#replaceWork();
    const { frames } = this.#shown;
    for (let frame = this.#frame ? 0 : 1; frame < frames.length && !signal.aborted; frame++) {
      this.#frame = frame;
      this.#changed(name(frames[frame].last ?? ""));
      await pause(FRAME_MILLISECONDS);
    }
  }

  retry() {
    this.#replaceWork();
    [this.state, this.#solution, this.#hinted] = ["trying", null, false];
    this.#tell(this.#lesson.retry.goal);
  }

  /** @param {(cell: string) => string} name */
  hint(name) {
    this.#hinted = true;
    this.#changed(name(this.#lesson.retry.better));
  }

  /**
   * @param {string} cell
   * @param {Labels} labels
   * @param {Look} look
   */
  async attempt(cell, { rows_from_bottom }, { stones }) {
    const body = { ...this.#lesson.retry.game, cell, rows_from_bottom, stones };
    const answer = await request("POST", "analysis/try", { body, signal: this.#replaceWork() });
    [this.#tried, this.#frame] = [cell, 0];
    if (answer.right) [this.state, this.#solution] = ["solved", answer.position];
    else [this.state, this.#shown] = ["told", answer.lesson];
    this.#tell(answer.sentence);
    if (answer.right) celebrate(byId("board"));
  }

  /** @param {string} sentence */
  #tell(sentence) {
    this.sentence = sentence;
    this.#changed(sentence);
  }

  #replaceWork() {
    this.#work.abort();
    this.#work = new AbortController();
    return this.#work.signal;
  }
}
