export const CONFLICT = 409;
export const TOO_MANY = 429;

/** The answer was no, or there was none (status 0). The message is fit to show. */
export class Refusal extends Error {
  /**
   * @param {number} status As in HTTP.
   * @param {string} reason
   * @param {string} [field] The part of a form that is at fault.
   */
  constructor(status, reason, field) {
    super(asSentence(reason));
    this.status = status;
    this.field = field;
  }

  /** Whether asking again might help. */
  get temporary() {
    return this.status === 0 || this.status === TOO_MANY || this.status >= 500;
  }
}

/**
 * @param {string} reason Why a public server said "too many", which ends with how long to wait.
 * @returns {number} In milliseconds.
 */
export function waitNamedIn(reason) {
  return 1000 * Number(reason.replaceAll(",", "").match(/(\d+) second/)?.[1] ?? 0);
}

/** @param {string} text */
export function asSentence(text) {
  const startsWithCell = /^[a-z]\d/.test(text);
  const start = startsWithCell ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?!]$/.test(start) ? start : `${start}.`;
}
