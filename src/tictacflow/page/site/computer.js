// Gives the computer's worker one job at a time, the quickest kinds first.
//
// A worker that is thinking reads no messages, and shared memory needs headers that a file host
// won't send. So each job gets a blob's address, and is told to stop by that address being revoked.

import { Python } from "./python.js";

const LANES = ["quick", "search", "long"];

/**
 * @typedef {{pickle: string, lane: string, match_id: string | null, readsFile?: boolean}} Job
 * @typedef {{job: Job, resolve: (result: string) => void, reject: (error: unknown) => void}} Task
 */

export class Computer {
  /** Whether its worker has started. */
  isWarm = false;
  /** @type {Python | undefined} */
  #python;
  /** @type {Task[]} Those not yet answered, in the order that they are to be run. */
  #tasks = [];
  /** @type {{task: Task, keepAliveUrl: string, stopped: boolean} | undefined} */
  #running;

  start() {
    if (!this.#python || this.#python.broken) {
      this.#python = new Python("computer");
      this.#python.ready.then(
        () => (this.isWarm = true),
        () => {}, // The next job hears of it, or starts another.
      );
    }
    return this.#python;
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  run(job, signal) {
    /** @type {() => void} */
    let cancel;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const task = { job, resolve, reject };
      cancel = () => {
        this.#remove(task);
        if (this.#running?.task === task) this.#stop();
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", cancel);
      this.#tasks.push(task);
      this.#tasks.sort((one, other) => LANES.indexOf(one.job.lane) - LANES.indexOf(other.job.lane));
      // A review gives way to a move or a hint, and starts again after it.
      if (this.#running?.task.job.lane === "long" && job.lane !== "long") this.#stop();
      this.#runNext();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  async #runNext() {
    const [task] = this.#tasks;
    if (this.#running || !task) return;
    const running = {
      task,
      keepAliveUrl: URL.createObjectURL(new Blob(["go on"])),
      stopped: false,
    };
    this.#running = running;
    try {
      const python = this.start();
      await python.ready;
      if (task.job.readsFile) await python.addDecoders();
      if (running.stopped) return;
      const result = await python.call("think", [task.job.pickle, running.keepAliveUrl]);
      if (running.stopped) return;
      this.#remove(task);
      task.resolve(result);
    } catch (error) {
      this.#remove(task);
      task.reject(error);
    } finally {
      URL.revokeObjectURL(running.keepAliveUrl);
      this.#running = undefined;
      this.#runNext();
    }
  }

  #stop() {
    if (!this.#running) return;
    this.#running.stopped = true;
    URL.revokeObjectURL(this.#running.keepAliveUrl);
  }

  /** @param {Task} task */
  #remove(task) {
    this.#tasks = this.#tasks.filter((other) => other !== task);
  }
}
