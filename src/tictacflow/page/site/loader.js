// Loads the service behind the page. It shows itself only if someone must wait for it.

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
  #hasLoaded = false;
  #waiting = new Set();
  #retry = () => {};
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

  /** Whether Python has started, now or earlier. */
  get hasLoaded() {
    return this.#hasLoaded;
  }

  /** @param {AbortSignal} [signal] */
  async python(signal) {
    signal?.throwIfAborted();
    this.#retry(); // If the download failed while nobody needed it, it may work now.
    const waiter = {};
    const timer = setTimeout(() => {
      this.#waiting.add(waiter);
      this.#draw();
    }, SHOW_AFTER_MILLISECONDS);
    const stopWaiting = () => {
      clearTimeout(timer);
      if (this.#waiting.delete(waiter)) this.#draw();
    };
    signal?.addEventListener("abort", stopWaiting);
    const python = await this.start();
    signal?.removeEventListener("abort", stopWaiting);
    stopWaiting();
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
        this.#hasLoaded = true;
      } catch (error) {
        this.#failure = error instanceof Error ? error.message : `${error}`;
        this.#draw();
        await new Promise((resolve) => {
          this.#retry = () => resolve(null);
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
    show("loading", !this.#loaded && this.#waiting.size);
  }
}
