// Runs the pupil's code in a worker of its own, which is thrown away if it has to be stopped.

import { Python } from "../site/python.js";

/** @import {Position} from "../shared/types.js" */

/**
 * @typedef {object} Shown As `tictacflow/browser/workshop.py` writes it.
 * @property {string} [headline] Without one, it only reports on a bot that is still running.
 * @property {string} [detail]
 * @property {"right" | "wrong"} [tone]
 * @property {(Position & {moves?: string[]}) | null} [position]
 * @property {string[]} [playable]
 * @property {string | null} [mistake]
 * @property {string[]} [right]
 * @property {number} [passed] How many levels.
 * @property {number | null} [line]
 * @property {string} [error]
 * @property {string} [printed] Since the last report.
 * @property {string | null} [printed_here] On the board that is shown.
 */

// A running bot is heard from several times a second, unless it catches the error that stops it.
const SILENCE_MILLISECONDS = 15_000;
const STOPPED = { headline: "Stopped." };
const STUCK = { headline: "Your bot got stuck, and was stopped." };
const CRASHED = {
  headline: "Your bot brought Python down.",
  detail: "It may have used all the memory, or called itself without end.",
};

export class Runner {
  /** @type {Python | undefined} */
  #python;
  /** @type {Shown} What to say if the worker ends. */
  #ending = CRASHED;

  /** Start Python, which runs none of the pupil's code yet. */
  prepare() {
    if (!this.#python || this.#python.broken) {
      this.#python = new Python("workshop");
      this.#python.ready.catch(() => {}); // The next task hears of it, or starts another.
    }
    return this.#python;
  }

  /**
   * @param {string[]} task Its name, its argument and the code.
   * @param {(shown: Shown) => void} onReport
   * @returns {Promise<Shown>}
   */
  async run(task, onReport) {
    const python = this.prepare();
    let [watchdog, line, hasStarted] = [0, 0, false];
    const hear = (/** @type {Shown} */ report) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => this.stop(STUCK), SILENCE_MILLISECONDS);
      line = report.line ?? line;
      onReport(report);
    };
    this.#ending = CRASHED;
    try {
      await python.ready;
      hasStarted = true;
      hear({ headline: "Running…" });
      return await python.call("workshop", task, hear);
    } catch (error) {
      if (!hasStarted && this.#ending === CRASHED) throw error;
      const detail = line ? `It was at line ${line}.` : "";
      return { detail, ...this.#ending, line, tone: "wrong" };
    } finally {
      clearTimeout(watchdog);
    }
  }

  /** @param {Shown} ending */
  stop(ending = STOPPED) {
    this.#ending = ending;
    this.#python?.end();
  }
}
