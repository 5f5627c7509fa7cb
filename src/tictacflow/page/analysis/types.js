// What the service sends to the analysis board: see `tictacflow/service/routes/analysis.py`
// and `studies.py`.

/** @import {Labels, Mark, Mistake, Position, Rules, Value, Values} from "../shared/types.js" */

/**
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {string} start Its first position, as text.
 * @property {Mark} first
 * @property {string[]} moves
 * @property {number | null} max_moves
 * @property {Partial<Record<Mark, string>>} names
 * @property {string} played The game without its tree, as a link.
 * @property {boolean} ended
 * @property {string[]} notes
 * @property {Row[]} rows
 * @property {string[]} formats Those that it can be downloaded in.
 * @property {string[]} warnings What of its file was left out.
 */

/**
 * @typedef {{comment?: string, labels?: Record<string, string>, properties?: object}} Notes
 * @typedef {Notes & {move: string, children: Node[]}} Node
 * @typedef {[depth: number, move: string, notes?: Notes]} Row
 */

/**
 * @typedef {object} Kept A study in the browser's storage.
 * @property {string} id
 * @property {Game} game
 * @property {number} changed
 * @property {string} [title]
 * @property {number} [ply] Where it opens, if not at the end.
 * @property {Position} [picture]
 */

/**
 * @typedef {Position & {headline: string, detail: string, link: string, labels: Labels}} Shown
 * @typedef {Value & {variation: string[], text: string}} Line
 * @typedef {Values & {lines: Line[], settled: boolean}} Lines
 * @typedef {Mistake & {better: string, punishment: string[]}} Explained
 * @typedef {{summary: string, scores: number[], mistakes: Explained[], inaccuracies: Explained[]}} Review
 */

export {};
