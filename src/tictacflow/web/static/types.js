// The shapes of what the server sends, as `views.py` and `questions.py` build them.

/**
 * @typedef {"X" | "O"} Mark
 * @typedef {"undo" | "draw" | "resign" | "accept" | "decline" | "rematch" | "finish"} Action
 * @typedef {{winner: Mark | null, reason: string, line: string[]}} Outcome
 * @typedef {{cell: string, reason: string}} Hint
 * @typedef {{value: string, moves: number | null, score: number}} Value
 * @typedef {{ply: number, proven: boolean, better: string | null}} Mistake
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {string[]} description
 * @property {boolean} choose_mark
 */

/**
 * @typedef {object} Position
 * @property {Mark} turn
 * @property {Record<Mark, string[]>} marks
 * @property {string[]} vanishing
 * @property {string[]} legal
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} Place
 * @property {number} game Which game of the match, from 0.
 * @property {number} ply How many of its moves are on the board.
 * @property {string[]} moves All the moves of that game.
 * @property {Mark} first
 * @property {Record<Mark, number>} holders The player who has each mark.
 */

/** @typedef {Position & Place} Moment */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} level
 * @property {number} points
 * @property {boolean} online
 * @property {boolean} may_move
 * @property {Action[]} actions
 */

/**
 * @typedef {object} Sitting
 * @property {number} revision
 * @property {Rules} rules
 * @property {"friend" | "computer" | "local"} opponent
 * @property {Player[]} players
 * @property {number[][]} results Both players' points from each finished game.
 * @property {number | null} leader
 * @property {{kind: "draw" | "undo", by: number, declined: boolean} | null} offer
 * @property {boolean} awaits_friend
 * @property {boolean} allows_study
 * @property {boolean} thinking
 * @property {string | null} trouble
 * @property {boolean} finished
 */

/** @typedef {Moment & Sitting} State */

/**
 * @typedef {object} Choices
 * @property {{rules: Rules, sentence: string, picture: Position}[]} presets
 * @property {string[]} levels
 * @property {number} name_length
 * @property {number} record_bytes
 */

export {};
