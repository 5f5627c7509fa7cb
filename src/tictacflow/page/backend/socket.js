// The socket that keeps a page up to date, and finds its way back after sleep or a restart.

import { asSentence, TOO_MANY, waitNamedIn } from "./refusal.js";

/** @import {Subscriber} from "./api.js" */

// A ping and the silence after it add up to under five seconds, in which a dead line is noticed.
const PING_MILLISECONDS = 2_000;
const SILENCE_MILLISECONDS = 2_500;
const HIDDEN_PING_MILLISECONDS = 30_000;
const CONNECTING_MILLISECONDS = 5_000;
const REFUSED = 4000; // A refused socket closes with this code plus the HTTP status.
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
    this.#address = new URL(`api/matches/${id}/socket`, location.href).href.replace(/^http/, "ws");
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
    socket.onopen = () => socket.send(this.#subscriber.token() ?? "");
    socket.onclose = ({ code, reason }) => this.#reconnectLater(reason, code);
    socket.onmessage = ({ data }) => {
      const fresh = !this.#connected;
      this.#connected = true;
      this.#retry = FIRST_RETRY_MILLISECONDS;
      const quiet = document.hidden ? HIDDEN_PING_MILLISECONDS : PING_MILLISECONDS;
      this.#schedule(quiet, () => this.#ping());
      if (data !== "pong") this.#subscriber.onView(JSON.parse(data), fresh);
    };
    this.#schedule(CONNECTING_MILLISECONDS, () => this.#reconnectLater(""));
  }

  #ping() {
    this.#socket?.send("ping");
    this.#schedule(SILENCE_MILLISECONDS, () => this.#reconnectLater(""));
  }

  /** @param {string} reason */
  #reconnectLater(reason, code = 0) {
    this.#disconnect();
    const mustWait = code === REFUSED + TOO_MANY;
    if (mustWait) this.#retry = Math.max(waitNamedIn(reason), LONGEST_RETRY_MILLISECONDS);
    this.#schedule(this.#retry, () => this.#connect());
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MILLISECONDS);
    const cause = asSentence(reason || "the connection was lost");
    this.#subscriber.onLost(mustWait ? cause : `${cause} Reconnecting…`);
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
