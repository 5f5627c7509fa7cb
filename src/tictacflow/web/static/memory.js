// What this browser remembers: its seats and its player's last choices.
// Each seat has a key of its own, so that two tabs never overwrite each other's.

const PREFIX = "tictacflow.1.";
const SEAT = `${PREFIX}seat.`;

/** @typedef {{id: string, token: string, visited: number, listed: boolean}} Seat */

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null; // Storage is switched off, or holds something else.
  }
}

/** @param {string} id */
export function tokenFor(id) {
  return /** @type {Seat | null} */ (read(SEAT + id))?.token ?? null;
}

/**
 * Keep a seat. One that isn't `listed` is left off the first page, but its link still works.
 * @param {string} id
 * @param {string} token
 */
export function keepSeat(id, token, listed = true) {
  try {
    localStorage.setItem(SEAT + id, JSON.stringify({ id, token, visited: Date.now(), listed }));
  } catch {
    throw new Error("This browser won't keep your seat. Allow the page to store data, and retry.");
  }
}

/** @returns {Seat[]} The latest first. */
export function listedSeats() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
    const seats = keys.map(read).filter((seat) => seat?.listed);
    return seats.sort((one, other) => other.visited - one.visited);
  } catch {
    return [];
  }
}

/** @returns {Record<string, string>} */
export function lastChoices() {
  return read(`${PREFIX}choices`) ?? {};
}

/** @param {Record<string, string>} choices */
export function keepChoices(choices) {
  localStorage.setItem(`${PREFIX}choices`, JSON.stringify({ ...lastChoices(), ...choices }));
}
