// Follows a small game through the graph that the build wrote: see tools/site/graphs.py.
// It knows no rule. Each move's effect, each ending and each level's choice is looked up.

/** @import {Auto, Mark, View} from "../shared/types.js" */

/**
 * @typedef {{mover_wins: boolean, reason: string, line: string[], headline: string, detail: string}} Ending
 * @typedef {{place: number, title: string, auto?: Record<string, Auto>}} Level
 */

/**
 * @typedef {object} Graph
 * @property {string[]} cells
 * @property {number[][]} symmetries
 * @property {boolean} ordered Whether the order of a side's marks matters.
 * @property {Record<string, string>} positions
 * @property {{goes: number | null, endings: number[] | null}[]} effects
 * @property {Ending[]} endings
 * @property {{repetitions: number, moves: number, games: number}} limits
 * @property {Record<string, Level>} levels
 * @property {number} hint_level
 * @property {{win: number, draw: number, loss: number}} points
 * @property {Record<string, View>} first_views
 * @property {Record<string, Pick<View, "first" | "holders">>} next_games
 * @property {Record<string, string>} sentences
 */

/**
 * @typedef {object} Reached
 * @property {Mark} turn
 * @property {Record<Mark, string[]>} marks
 * @property {string | null} vanished
 * @property {Ending | null} ending
 * @property {string[]} legal
 * @property {string[]} vanishing
 * @property {string[][]} choices For each level, the cells that it may play.
 */

/** @type {Record<Mark, Mark>} */
export const OTHER = { X: "O", O: "X" };

/**
 * @param {Graph} graph
 * @param {Mark} first
 * @param {string[]} moves
 * @returns {Reached | null} Null if the graph can't say where they lead.
 */
export function reach(graph, first, moves) {
  /** @type {Record<Mark, string[]>} */
  const marks = { X: [], O: [] };
  const visits = new Map();
  let [turn, vanished] = [first, /** @type {string | null} */ (null)];
  if (moves.length >= graph.limits.moves) return null;
  for (const [index, cell] of moves.entries()) {
    const found = find(graph, marks, turn);
    const effect = found?.effects[found.legal.indexOf(cell)];
    if (!found || !effect) return null;
    vanished = effect.goes === null ? null : marks[turn].splice(effect.goes, 1)[0];
    marks[turn].push(cell);
    if (!graph.ordered) inBoardOrder(graph, marks[turn]);
    turn = OTHER[turn];
    if (effect.endings) {
      const ending = graph.endings[effect.endings[found.symmetry]];
      const reached = { turn, marks, vanished, ending, legal: [], vanishing: [], choices: [] };
      return index === moves.length - 1 ? reached : null;
    }
    const key = JSON.stringify([marks, turn]);
    visits.set(key, (visits.get(key) ?? 0) + 1);
    if (visits.get(key) >= graph.limits.repetitions) return null;
  }
  const found = find(graph, marks, turn);
  if (!found) return null;
  const { vanishing, choices } = found;
  const legal = inBoardOrder(graph, found.legal);
  return { turn, marks, vanished, ending: null, legal, vanishing, choices };
}

/**
 * Look a position up under each symmetry in turn, and read its row.
 * @param {Graph} graph
 * @param {Record<Mark, string[]>} marks
 * @param {Mark} turn
 */
function find({ cells, symmetries, ordered, positions, effects }, marks, turn) {
  for (const [symmetry, image] of symmetries.entries()) {
    const sides = [turn, OTHER[turn]].map((mark) =>
      marks[mark].map((cell) => image[cells.indexOf(cell)]),
    );
    const key = sides.map((side) => (ordered ? side : side.sort()).join("")).join("/");
    if (!positions[key]) continue;
    const [moves, fading, ...choices] = positions[key].split(" ");
    const empty = [...cells.keys()].filter((number) => !sides.flat().includes(number));
    const legal = empty.map((number) => cells[image.indexOf(number)]);
    /** @param {Mark} mark */
    const fadingOf = (mark) => marks[mark][Number(fading[mark === turn ? 0 : 1])] ?? [];
    return {
      symmetry,
      legal,
      effects: [...moves].map((code) => effects[code.charCodeAt(0) - "0".charCodeAt(0)]),
      vanishing: [fadingOf("X"), fadingOf("O")].flat(),
      choices: choices.map((places) => [...places].map((place) => legal[Number(place)])),
    };
  }
  return null;
}

/**
 * @param {Graph} graph
 * @param {string[]} some
 */
function inBoardOrder({ cells }, some) {
  return some.sort((one, other) => cells.indexOf(one) - cells.indexOf(other));
}
