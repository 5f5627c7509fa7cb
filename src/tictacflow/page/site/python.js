// The page's end of a worker that runs Python: see worker.js for the other end.

import { Refusal } from "../backend/refusal.js";
import { FOLDER } from "./build.js";

// Pyodide doesn't report every failure, so a download or a start that never ends counts as one.
const STALLED_MILLISECONDS = 45_000;
const STARTING_MILLISECONDS = 150_000;
const FAILURE =
  "The game couldn’t be loaded. It needs a recent browser, and a connection the first time.";
// An iPad calls itself a Mac, but no Mac has a touch screen.
const IS_IOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/**
 * @typedef {object} Call
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(update: any) => void} [onUpdate]
 */

export class Python {
  /** Whether it has failed for good, so that a new one is needed. */
  broken = false;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #count = 0;
  #watchdog = 0;
  #worker = new Worker(`${FOLDER}runtime/worker.js`, { type: "module" });

  /**
   * @param {"service" | "computer" | "workshop"} role
   * @param {(fraction: number) => void} [onProgress]
   */
  constructor(role, onProgress) {
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.end();
    const watch = (fraction = 0) => {
      const timeout = fraction < 1 ? STALLED_MILLISECONDS : STARTING_MILLISECONDS;
      clearTimeout(this.#watchdog);
      this.#watchdog = setTimeout(() => this.end(), timeout);
    };
    watch();
    /** @type {Promise<void>} */
    this.ready = this.call("start", [role, IS_IOS], (fraction) => {
      watch(fraction);
      onProgress?.(fraction);
    }).then(() => clearTimeout(this.#watchdog));
  }

  /**
   * @param {string} name A function in worker.js.
   * @param {unknown[]} values
   * @param {(update: any) => void} [onUpdate]
   * @returns {Promise<any>}
   */
  call(name, values, onUpdate) {
    return new Promise((resolve, reject) => {
      if (this.broken) throw new Refusal(0, FAILURE);
      this.#calls.set(++this.#count, { resolve, reject, onUpdate });
      this.#worker.postMessage({ number: this.#count, name, values });
    });
  }

  /** Call this before work that reads a file. */
  async addDecoders() {
    if (!(await this.call("addDecoders", []))) throw new Refusal(0, FAILURE);
  }

  /** @param {{number: number, result?: unknown, update?: unknown, failed?: boolean}} message */
  #receive({ number, result, update, failed }) {
    const call = this.#calls.get(number);
    if (failed) return this.end();
    if (update !== undefined) return call?.onUpdate?.(update);
    this.#calls.delete(number);
    call?.resolve(result);
  }

  /** End the worker, whatever it is doing. Every call that waits for it fails. */
  end() {
    this.broken = true;
    this.#worker.terminate();
    clearTimeout(this.#watchdog);
    for (const { reject } of this.#calls.values()) {
      reject(new Refusal(0, FAILURE));
    }
    this.#calls.clear();
  }
}
