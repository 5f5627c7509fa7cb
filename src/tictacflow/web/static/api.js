// Requests to the server.

import { sentence } from "./words.js";

/** The server said no, or couldn't be reached (status 0). The message is fit to show. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(sentence(reason));
    this.status = status;
  }
}

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {{token?: string | null, body?: object}} options
 * @returns {Promise<any>}
 */
export async function request(method, path, { token, body } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`/api/${path}`, { method, headers, body: sent }).catch(() => {
    throw new Refusal(0, "the server can't be reached: is it still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Refusal(response.status, answer?.detail ?? "the server is too busy to answer");
}
