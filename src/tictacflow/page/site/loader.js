// Loads the service behind the page. It shows itself only if someone must wait, or if it fails.

import { byId, byIdAs, show, write } from "../shared/dom.js";
import { Python } from "./python.js";

const SHOW_AFTER_MILLISECONDS = 600; // A shorter wait is not worth a progress bar.

export class Loader {
  /** @type {Promise<Python> | undefined} */
  #loading;
  /** @type {Python | undefined} */
  #loaded;
  /** @type {number} How much of the download has arrived. */
  #fraction = 0;
  #failure = "";
  #waiting = 0;
  #onReady;

  /** @param {() => void} onReady */
  constructor(onReady) {
    this.#onReady = onReady;
  }

  start() {
    if (this.#loaded?.broken) this.#loading = this.#loaded = undefined;
    this.#loading ??= this.#load();
    return this.#loading;
  }

  /** @param {AbortSignal} [signal] */
  async python(signal) {
    let counted = false;
    const timer = setTimeout(() => {
      counted = true;
      this.#waiting++;
      this.#draw();
    }, SHOW_AFTER_MILLISECONDS);
    const python = await this.start();
    clearTimeout(timer);
    if (counted) this.#waiting--;
    signal?.throwIfAborted();
    return python;
  }

  async #load() {
    while (!this.#loaded) {
      try {
        const python = new Python("service", (fraction) => {
          this.#fraction = fraction;
          this.#draw();
        });
        await python.ready;
        this.#loaded = python;
      } catch (error) {
        this.#failure = error instanceof Error ? error.message : `${error}`;
        this.#draw();
        await new Promise((resolve) => {
          byId("loading-retry").onclick = resolve;
          addEventListener("online", resolve, { once: true });
        });
        this.#failure = "";
        this.#fraction = 0;
      }
      this.#draw();
    }
    this.#onReady();
    return this.#loaded;
  }

  #draw() {
    const bar = byIdAs("loading-progress", HTMLProgressElement);
    if (this.#fraction < 1) bar.value = this.#fraction;
    else bar.removeAttribute("value");
    const step = this.#fraction < 1 ? "Fetching the game, just this once…" : "Starting the game…";
    write("loading-text", this.#failure || step);
    show("loading-progress", !this.#failure);
    show("loading-retry", this.#failure);
    show("loading", !this.#loaded && (this.#failure || this.#waiting));
  }
}
