// The socket that keeps a page up to date, and finds its way back after sleep or a restart.

import { sentence } from "./refusal.js";

/** @import {Follower} from "./api.js" */

const PULSE_MILLISECONDS = 15_000;
const SILENCE_MILLISECONDS = 5_000;
const FIRST_RETRY_MILLISECONDS = 250;
const LONGEST_RETRY_MILLISECONDS = 3_000;

export class Socket {
  #connected = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #retry = FIRST_RETRY_MILLISECONDS;
  #address;
  #follower;

  /**
   * @param {string} id
   * @param {Follower} follower
   * @param {AbortSignal} signal
   */
  constructor(id, follower, signal) {
    this.#address = `${location.origin.replace(/^http/, "ws")}/api/matches/${id}/socket`;
    this.#follower = follower;
    // After a sleep a socket can look open and be dead, so take a new one without asking.
    addEventListener("online", () => this.#connect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect(), {
      signal,
    });
    signal.addEventListener("abort", () => this.#hangUp());
    this.#connect();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    socket.onopen = () => this.#pulse();
    socket.onclose = ({ reason }) => this.#lose(reason);
    socket.onmessage = ({ data }) => {
      const fresh = !this.#connected;
      this.#connected = true;
      this.#retry = FIRST_RETRY_MILLISECONDS;
      this.#after(PULSE_MILLISECONDS, () => this.#pulse());
      this.#follower.heard(JSON.parse(data), fresh);
    };
    this.#after(SILENCE_MILLISECONDS, () => this.#lose(""));
  }

  /** The server answers any message, so silence after one means that the line is dead. */
  #pulse() {
    this.#socket?.send(this.#follower.token() ?? "");
    this.#after(SILENCE_MILLISECONDS, () => this.#lose(""));
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#hangUp();
    this.#after(this.#retry, () => this.#connect());
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MILLISECONDS);
    this.#follower.lost(`${sentence(reason || "the connection was lost")} Reconnecting…`);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#connected = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} next Replaces whatever was due.
   */
  #after(milliseconds, next) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(next, milliseconds);
  }
}
