// What this browser remembers: its seats and its player's choices.
// Each has a key of its own, so that two tabs never overwrite each other's.

import { warn } from "./toast.js";

const PREFIX = "tictacflow.1."; // The number is the version of the format.
const SEAT = "seat.";

/** @typedef {{id: string, token: string, visited: number, listed: boolean}} Seat */

/** @type {Map<string, any>} What the browser refused to store. It lasts as long as the tab. */
const unsaved = new Map();

export function warnOfStorage() {
  warn("This browser’s storage is blocked or full, so your matches last only until you leave.");
}

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null; // Storage is switched off, or holds something else.
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    warnOfStorage();
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Storage is switched off, so it holds nothing.
  }
}

/** @param {string} start */
export function keysUnder(start) {
  return [...new Set([...storedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

function storedKeys() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} id */
export function tokenFor(id) {
  return /** @type {Seat | null} */ (recall(SEAT + id))?.token ?? null;
}

/**
 * Keep a seat. One that isn't `listed` is shown only among the earlier matches.
 * @param {string} id
 * @param {string} token
 */
export function keepSeat(id, token, listed = true, visited = Date.now()) {
  keep(SEAT + id, { id, token, visited, listed });
}

/** @param {string} id */
export function forgetSeat(id) {
  forget(SEAT + id);
}

/** @returns {Seat[]} The latest first. */
export function seats() {
  const found = keysUnder(SEAT).map(recall);
  return found.filter((seat) => seat?.token).sort((one, other) => other.visited - one.visited);
}

/**
 * Where the level `auto` was left in a game.
 * @param {string} game
 * @returns {string | null}
 */
export function autoLevelIn(game) {
  return recall(`auto.${game}`);
}

/**
 * @param {string} game
 * @param {string} level
 */
export function keepAutoLevel(game, level) {
  keep(`auto.${game}`, level);
}

/** @returns {Record<string, string>} */
export function lastChoices() {
  return recall("choices") ?? {};
}

/** @param {Record<string, string>} choices */
export function keepChoices(choices) {
  keep("choices", { ...lastChoices(), ...choices });
}
