// All that the user has chosen. Each change redraws the page from this state.

/** @import { Direction, Point, Side, Status } from "./types.js" */

/**
 * @typedef {object} Work A map and the game on it, which undo brings back together.
 * @property {string[]} rows
 * @property {Direction[]} moves The moves of both sides, in turn.
 * @property {Side[]} perfect The sides for which perfect play goes on after those moves.
 * @property {number | null} shownMoves How many moves the board shows. Null stands for all.
 * @property {number | null} test The number of the listed map that this one came from.
 */

/** @type {Omit<Work, "rows" | "test">} */
export const NEW_GAME = { moves: [], perfect: [], shownMoves: null };

/** What a reload keeps. The first map is the smallest fork. */
export const state = {
  .../** @type {Work} */ ({ rows: ["E..Q", ".#E.", ".AEE"], test: null, ...NEW_GAME }),
  /** @type {Work[]} */
  past: [],
  /** @type {Work[]} */
  future: [],
  /** @type {"edit" | "play"} */
  mode: "edit",
  /** The character that a click puts on a cell. */
  brush: "#",
  /** @type {Side | "both"} */
  you: "queen",
  /** @type {"none" | "territories" | Side | "walls"} */
  overlay: "none",
  /** Whether an overlay of starts also marks those from which the program is wrong. */
  isMarking: false,
  /** The number of the first map in the list. */
  listStart: 0,
  /** What the last random map was asked to be. */
  wish: { family: "mixed", outcome: "", width: 16, height: 12 },
  hasHint: false,
};

/** What a reload forgets. */
export const live = {
  /** @type {Status | null} */
  status: null,
  isStopped: false,
  /** The number of times that the server has come back. */
  reconnections: 0,
  isWatching: false,
  /** The cell that the keys act on. @type {Point} */
  cursor: [0, 0],
  /** The cell that the caption describes. @type {Point | null} */
  pointed: null,
};

/** @type {(() => void)[]} */
const views = [];
let isRedrawDue = false;

/** @param {(() => void)[]} added */
export function addViews(...added) {
  views.push(...added);
  redraw();
}

export function redraw() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  queueMicrotask(() => {
    isRedrawDue = false;
    for (const view of views) view();
  });
}

/** @param {Partial<typeof state>} change */
export function update(change) {
  Object.assign(state, change);
  redraw();
}

/** @param {Partial<typeof live>} change */
export function updateLive(change) {
  Object.assign(live, change);
  redraw();
}
