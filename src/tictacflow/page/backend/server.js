// The backend of `tictacflow web`: requests over HTTP, tried again when no answer comes.

import { pause } from "../shared/dom.js";
import { Refusal } from "./refusal.js";
import { Socket } from "./socket.js";

/** @import {Backend, Options} from "./api.js" */

// How long each try waits for its answer. What can't be sent twice has one long try.
const TRIES_MILLISECONDS = [4000, 8000, 16_000];
const ONLY_TRY_MILLISECONDS = 120_000;
const PAUSE_MILLISECONDS = 700;

/** @type {Backend} */
export const backend = {
  hasServer: true,
  start() {},
  betweenGames() {},
  follow: (id, subscriber, signal) => new Socket(id, subscriber, signal),

  async request(method, path, options) {
    const repeatable = method === "GET" || "key" in (options.body ?? {});
    const tries = repeatable ? TRIES_MILLISECONDS : [ONLY_TRY_MILLISECONDS];
    for (const timeout of tries.slice(0, -1)) {
      try {
        return await send(method, path, options, timeout);
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 0)) throw error;
        await pause(PAUSE_MILLISECONDS);
      }
    }
    return send(method, path, options, tries[tries.length - 1]);
  },
};

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @param {number} timeout
 */
async function send(method, path, { token, body, signal }, timeout) {
  signal?.throwIfAborted();
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, timeout);
  signal?.addEventListener("abort", giveUp);
  try {
    const init = { method, headers, body: sent, signal: attempt.signal };
    return await read(await fetch(`api/${path}`, init));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(0, "The server can’t be reached. Is it still running?");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** @param {Response} response */
async function read(response) {
  const filename = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (filename) return { filename, text: await response.text() };
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => null);
  const reason = answer?.message ?? answer?.detail ?? "The server is too busy to answer.";
  throw new Refusal(response.status, reason, answer?.field);
}
