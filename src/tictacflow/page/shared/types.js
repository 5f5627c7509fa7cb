// The shapes of what the service sends: see `tictacflow/service/session/views.py`.
// Cells are named with row 1 at the top. Sentences are ready to show.

/**
 * @typedef {"X" | "O"} Mark
 * @typedef {{winner: Mark | null, reason: string, line: string[]}} Outcome
 * @typedef {{columns: string[], rows: string[], rows_from_bottom: boolean}} Labels
 * @typedef {{cell: string, sentence: string}} Hint
 * @typedef {{legend: string, cells: Record<string, Value>}} Values
 * @typedef {{now: string, next: string, change: string}} Auto As a level, for this game and the next.
 */

/**
 * @typedef {object} Review
 * @property {string} summary
 * @property {boolean} opens_with_lesson
 * @property {Lesson[]} lessons
 * @property {Mistake[]} mistakes
 * @property {Mistake[]} inaccuracies
 */

/**
 * @typedef {object} Lesson
 * @property {number} number The move that it is about.
 * @property {number} ply How many moves are on its board.
 * @property {string} sentence
 * @property {string[]} cells Those to point out.
 * @property {(Position & {last: string | null})[]} frames Its board, and then the punishment.
 * @property {{goal: string, position: Position, better: string, game: object}} retry
 */

/**
 * @typedef {object} Value
 * @property {string} value
 * @property {number} score
 * @property {string} long
 * @property {string} short For a small cell.
 * @property {string} spoken
 * @property {boolean} best
 */

/**
 * @typedef {object} Mistake
 * @property {number} ply
 * @property {string} cell
 * @property {boolean} proven
 * @property {string} grade
 * @property {string | null} better
 * @property {string} sign
 * @property {string} sentence
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {string} sentence
 * @property {string[]} description
 * @property {string | null} note
 * @property {boolean} choose_mark
 * @property {number} keeps How many marks a player keeps, or 0 where none vanish.
 * @property {{label: string, sentence: string} | null} vanishing_tip
 * @property {boolean} allows_pass
 * @property {boolean} allows_stones
 * @property {boolean} stones Whether it is usually shown with stones.
 * @property {Record<Mark, string>} colours What the sides are then called.
 */

/**
 * @typedef {object} Position
 * @property {Mark} turn
 * @property {Record<Mark, string[]>} marks
 * @property {string[]} vanishing
 * @property {string[]} legal
 * @property {string[]} fouls
 * @property {string | null} foul_question
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} GameContext
 * @property {number} game Which game of the match, from 0.
 * @property {number} ply How many of its moves are on the board.
 * @property {string[]} moves All the moves of that game.
 * @property {Mark} first
 * @property {Record<Mark, number>} holders The player who has each mark.
 * @property {string} headline
 * @property {string} detail
 * @property {string} last_move
 * @property {string | null} vanished The cell that the last move emptied.
 * @property {string | null} link
 * @property {Labels} labels
 */

/** @typedef {Position & GameContext} Snapshot One game of a match, after one of its moves. */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} title
 * @property {string | null} level
 * @property {string | null} level_title
 * @property {number} points
 * @property {boolean} online
 * @property {boolean} may_move
 * @property {string[]} actions
 * @property {string} headline
 * @property {string} offer_text
 */

/**
 * @typedef {object} Match
 * @property {number} revision
 * @property {Rules} rules
 * @property {"friend" | "computer" | "local"} opponent
 * @property {Player[]} players
 * @property {number} mover
 * @property {boolean} swap2 Whether its opening is being played.
 * @property {true} [suggests_swap2] Where the computer is proven to win the game.
 * @property {number[][]} results Both players' points from each finished game.
 * @property {{kind: "draw" | "undo", by: number, declined: boolean} | null} offer
 * @property {string} offer_text
 * @property {string | null} pass_question
 * @property {{seat: number, link: string, unsent: boolean}} [message] Only in a match by message.
 * @property {Record<string, string>} action_titles
 * @property {string[][]} undone The steps of each undo that can be redone.
 * @property {Auto | null} auto
 * @property {boolean} usual_setup
 * @property {string} news
 * @property {string} spoken
 * @property {boolean} awaits_friend
 * @property {boolean} allows_study
 * @property {boolean} thinking
 * @property {string | null} trouble
 * @property {boolean} finished
 * @property {boolean} empty
 * @property {number | null} updated In seconds since 1970.
 */

/** @typedef {Snapshot & Match} View */
/** @typedef {View & {seat: number | null}} SeatedView A spectator has no seat. */

/**
 * @typedef {{name: string, title: string, sentence: string}} Option
 * @typedef {{rules: Rules, title: string, sentence: string}} Variant
 * @typedef {{rules: Rules, sentence: string, picture: Position, variants?: Variant[]}} Preset
 */

/**
 * @typedef {object} Choices
 * @property {Preset[]} presets
 * @property {Option[]} level_choices
 * @property {Option} auto
 * @property {Option[]} ladder Levels 1 to 10.
 * @property {Option[]} styles
 * @property {Option} swap2
 * @property {number} name_length
 * @property {number} record_bytes
 */

export {};
