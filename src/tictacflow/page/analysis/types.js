// What the service sends to the analysis board: see `tictacflow/service/analysis_routes.py`.

/** @import {Labels, Mark, Mistake, Position, Rules, Value, Values} from "../shared/types.js" */

/**
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {string} start Its first position, as text.
 * @property {Mark} first
 * @property {string[]} moves
 * @property {number | null} max_moves
 * @property {string} players
 */

/**
 * @typedef {Position & {headline: string, detail: string, link: string, labels: Labels}} Shown
 * @typedef {Value & {variation: string[], text: string}} Line
 * @typedef {Values & {lines: Line[], settled: boolean}} Lines
 * @typedef {Mistake & {punishment: string[]}} Explained
 * @typedef {{summary: string, scores: number[], mistakes: Explained[]}} Review
 */

export {};
