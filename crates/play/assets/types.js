// The types that the modules share. The replies are those of the server's `api` module.

/** @typedef {[number, number]} Point A cell's column and row, from 0. */
/** @typedef {"queen" | "army"} Side */
/** @typedef {"escape" | "catch" | "draw"} Outcome */
/** @typedef {"race" | "fork" | "cornered" | "standoff"} Reason */
/** @typedef {"stay" | "up" | "down" | "left" | "right"} Direction */
/** @typedef {{ outcome: Outcome, rounds: number | null }} Value */
/** @typedef {Value & { direction: Direction, to: Point, isBest: boolean }} Move */

/**
 * @typedef {object} Position
 * @property {Point} queen
 * @property {Point} army
 * @property {Side} turn
 * @property {boolean} isStart Whether a map could start with this position.
 * @property {boolean} isRepeat Whether the game has been here before.
 * @property {Move[]} moves The legal moves. There are none once the game is over.
 * @property {Direction | null} played The move that was made from here.
 */
/** @typedef {Position & Value} Step */

/**
 * @typedef {object} Verdict
 * @property {{ reason: Reason, headline: string, why: string, sentence: string } | null} solution
 * @property {{ cell: Point | null, text: string }[]} faults
 */

/**
 * @typedef {object} Mark What an overlay shows on one cell.
 * @property {Point} cell
 * @property {Side | Reason} kind
 * @property {number | null} rounds
 * @property {boolean} isInvalid Whether the mark is about a changed map that is not valid.
 * @property {string} text
 */

/**
 * @typedef {object} Program
 * @property {string} name
 * @property {number} build A number that changes with each build.
 * @property {"building" | "failed" | "ready"} stage
 * @property {string} text The settings of a program that is ready, or why its build failed.
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Status
 * @property {{ name: string, count: number, first: number } | null} tests
 * @property {Program | null} program
 * @property {string} terminator The text after the last map of a test.
 * @property {{ families: string[], outcomes: string[] }} choices
 */

/**
 * @typedef {object} Listed One map of the user's file, folder or package.
 * @property {number} number
 * @property {string} file
 * @property {number | null} part The map's index in its file, if the file holds several.
 * @property {string | null} purpose
 * @property {string[]} rows
 * @property {Reason} reason
 * @property {number | null} rounds
 * @property {string | null} wrongAnswer What the answer file says, if that is wrong.
 */

/**
 * @typedef {object} Answer What the user's program did on one map.
 * @property {boolean} isRight
 * @property {string} verdict
 * @property {string} expected
 * @property {string} given
 * @property {string | null} detail
 * @property {string} errors
 * @property {string} time
 */

/** @typedef {{ wrong: { cell: Point, text: string }[], tried: number, total: number }} WrongStarts */

/**
 * @typedef {object} Replies The reply to each question, by the question's name.
 * @property {Status} status
 * @property {Listed[]} tests
 * @property {Verdict} verdict
 * @property {Mark[]} overlay
 * @property {Step[]} game
 * @property {{ rows: string[], count: number } | { line: number, column: number, cause: string }} read
 * @property {{ rows: string[], id: string }} random
 * @property {string} picture
 * @property {Answer | null} answer The reply is null if the run was cancelled.
 * @property {WrongStarts} wrongStarts
 */

export {};
