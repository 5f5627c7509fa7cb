// The socket that keeps a page up to date, and finds its way back after sleep or a restart.

import { asSentence } from "./refusal.js";

/** @import {Subscriber} from "./api.js" */

const PING_MILLISECONDS = 15_000;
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
  #subscriber;

  /**
   * @param {string} id
   * @param {Subscriber} subscriber
   * @param {AbortSignal} signal
   */
  constructor(id, subscriber, signal) {
    this.#address = `${location.origin.replace(/^http/, "ws")}/api/matches/${id}/socket`;
    this.#subscriber = subscriber;
    // After a sleep a socket can look open and be dead, so take a new one without asking.
    addEventListener("online", () => this.#connect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect(), {
      signal,
    });
    signal.addEventListener("abort", () => this.#disconnect());
    this.#connect();
  }

  #connect() {
    this.#disconnect();
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    socket.onopen = () => this.#ping();
    socket.onclose = ({ reason }) => this.#reconnectLater(reason);
    socket.onmessage = ({ data }) => {
      const fresh = !this.#connected;
      this.#connected = true;
      this.#retry = FIRST_RETRY_MILLISECONDS;
      this.#schedule(PING_MILLISECONDS, () => this.#ping());
      this.#subscriber.onView(JSON.parse(data), fresh);
    };
    this.#schedule(SILENCE_MILLISECONDS, () => this.#reconnectLater(""));
  }

  /** The server answers any message, so silence after one means that the line is dead. */
  #ping() {
    this.#socket?.send(this.#subscriber.token() ?? "");
    this.#schedule(SILENCE_MILLISECONDS, () => this.#reconnectLater(""));
  }

  /** @param {string} reason */
  #reconnectLater(reason) {
    this.#disconnect();
    this.#schedule(this.#retry, () => this.#connect());
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MILLISECONDS);
    this.#subscriber.onLost(`${asSentence(reason || "the connection was lost")} Reconnecting…`);
  }

  #disconnect() {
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
  #schedule(milliseconds, next) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(next, milliseconds);
  }
}
