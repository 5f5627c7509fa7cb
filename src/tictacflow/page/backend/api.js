// Every request of the page goes through here, to the server or to Python in a worker.

import { backend } from "./chosen.js";

export { Refusal } from "./refusal.js";
export { backend };

/** @import {View} from "../shared/types.js" */

/**
 * @typedef {object} Options
 * @property {string | null} [token]
 * @property {object} [body] JSON, or a file. With a `key` from `newKey`, it is safe to send again.
 * @property {AbortSignal} [signal] Aborting also stops the computer's work on the request.
 */

/**
 * @typedef {object} Subscriber
 * @property {() => string | null} token
 * @property {(view: View, fresh: boolean) => void} onView A `fresh` view follows a reconnection.
 * @property {(reason: string) => void} onLost
 */

/**
 * @typedef {object} Backend
 * @property {boolean} hasServer Whether two devices can play live.
 * @property {() => void} start
 * @property {(method: string, path: string, options: Options) => Promise<any>} request
 * @property {(id: string, subscriber: Subscriber, signal: AbortSignal) => void} follow
 * @property {() => void} betweenGames Says that the page could now be replaced without harm.
 */

/**
 * Ask the service. A download comes as `{filename, text}`, and a "no" is thrown as a `Refusal`.
 * Once its signal has aborted, a request never answers: it throws an AbortError.
 * @param {"GET" | "POST"} method
 * @param {string} path What follows `api/`.
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  try {
    return await backend.request(method, path, options);
  } finally {
    options.signal?.throwIfAborted();
  }
}

/** Random text by which the service knows a request that it has seen before. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
