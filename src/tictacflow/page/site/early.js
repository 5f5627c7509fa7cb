// Answers what it can while Python is loading, and notes each step for Python to catch up with.
//
// `early.ID` holds a match's latest view, and the steps that Python has yet to hear of. The views
// of the latest matches are kept after that too, so that the next visit can show them at once.

import { forget, keep, keysUnder, recall, seats } from "../shared/storage.js";
import { FOLDER, games } from "./build.js";
import { computersMove, firstView, hintFor, nextView } from "./early-match.js";
import { gunzip } from "./gunzip.js";

/** @import {View} from "../shared/types.js" */
/** @import {Step} from "./early-match.js" */
/** @import {Graph} from "./graph.js" */

/** @typedef {{version: string, view: View, steps: (Step | {create: object})[]}} Kept */

const EARLY = "early.";
const MATCHES_KEPT = 5;
const ID_LENGTH = 12;

export class Early {
  /** @type {Map<string, Promise<Blob | null>>} */
  #files = new Map();
  /** @type {Map<string, Promise<Graph | null> | undefined>} Each is read when it is first needed. */
  #graphs = new Map();
  #isOver;
  #onChange;

  /**
   * @param {() => boolean} isOver Whether Python has taken over.
   * @param {(id: string, view: View) => void} onChange
   */
  constructor(isOver, onChange) {
    this.#isOver = isOver;
    this.#onChange = onChange;
  }

  start() {
    for (const game of games) {
      const file = fetch(`${FOLDER}graphs/${game}.bin`).then((response) => response.blob());
      this.#files.set(
        game,
        file.catch(() => null),
      );
    }
  }

  /**
   * @param {string} path
   * @param {any} body
   * @returns {Promise<object | null>} Null if only Python can answer.
   */
  async answer(path, body) {
    if (this.#isOver()) return null;
    if (path === "matches") return this.#create(body);
    const [, id, route] = path.match(/^matches\/([^/]+)\/?(.*)/) ?? [];
    const view = viewOf(id);
    if (!view) return null;
    const seat = view.players.findIndex(({ level }) => !level);
    if (!route) return { ...view, seat };
    const graph = await this.#graphFor(view.rules.name);
    if (!graph) return null;
    if (route === `games/${view.game}/${view.ply}/hint`) return hintFor(graph, view);
    if (route !== "actions" && !(route === "moves" && view.players[seat].may_move)) return null;
    const { revision, cell, action } = body;
    return this.#take(graph, id, { revision, cell, action, seat });
  }

  /**
   * Make the computer's move, if the graph has it.
   * @param {string} id
   * @param {View} view
   */
  async reply(id, view) {
    const graph = await this.#graphFor(view.rules.name);
    const cell = graph && computersMove(graph, view);
    return cell && this.#take(graph, id, { revision: view.revision, cell });
  }

  /** @param {string} game */
  async #graphFor(game) {
    if (!this.#graphs.has(game)) {
      const read = this.#files.get(game)?.then((file) => file && gunzip(file).json());
      this.#graphs.set(
        game,
        read?.catch(() => null),
      );
    }
    const graph = await this.#graphs.get(game);
    return graph && !this.#isOver() ? graph : null;
  }

  /** @param {Record<string, string>} body Its key becomes the seat's token, as in the service. */
  async #create(body) {
    const graph = await this.#graphFor(body.game);
    const view = graph && firstView(graph, body);
    if (!view) return null;
    const id = body.key.slice(0, ID_LENGTH);
    store(id, view, [{ create: body }]);
    return { id, token: body.key };
  }

  /**
   * @param {Graph} graph
   * @param {string} id
   * @param {Step} step
   */
  #take(graph, id, step) {
    const before = viewOf(id);
    const view = before && nextView(graph, before, step);
    if (!view) return null;
    store(id, view, [...stepsOf(id), step]);
    this.#onChange(id, view);
    return view;
  }
}

/** The ids of the matches that have a view or steps here. */
export function keptMatches() {
  return keysUnder(EARLY).map((key) => key.slice(EARLY.length));
}

/**
 * @param {string} id
 * @returns {Kept["steps"]} Those that Python has yet to make.
 */
export function stepsOf(id) {
  return recall(EARLY + id)?.steps ?? [];
}

/**
 * @param {string} id
 * @param {number} count How many of its steps Python has made. Another tab may have added more.
 */
export function dropSteps(id, count) {
  const steps = stepsOf(id).slice(count);
  if (steps.length) keep(EARLY + id, { ...recall(EARLY + id), steps });
  else forget(EARLY + id);
}

/**
 * Keep a view that Python gave, if its match is among the latest.
 * @param {string} id
 * @param {View} view
 */
export function keepView(id, view) {
  if (!stepsOf(id).length) store(id, view, []);
  const latest = seats().slice(0, MATCHES_KEPT);
  for (const other of keptMatches()) {
    if (!stepsOf(other).length && !latest.some((seat) => seat.id === other)) forget(EARLY + other);
  }
}

/**
 * @param {string} id
 * @returns {View | null} Another version's view may have another shape, so it is never used.
 * Nor is that of a match by message, which only Python can play.
 */
function viewOf(id) {
  const kept = recall(EARLY + id);
  return kept?.version === FOLDER && !kept.view.message ? kept.view : null;
}

/**
 * @param {string} id
 * @param {View} view
 * @param {Kept["steps"]} steps
 */
function store(id, view, steps) {
  keep(EARLY + id, { version: FOLDER, view, steps });
}
