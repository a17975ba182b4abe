// Changes to the map, with undo and redo.

/** @import { Work } from "./state.js" */
import { NEW_GAME, state, update, updateLive } from "./state.js";

const MOST_UNDO_STEPS = 300;

/** @returns {Work} */
function currentWork() {
  const { rows, moves, perfect, shownMoves, test } = state;
  return { rows, moves, perfect, shownMoves, test };
}

/**
 * Changes the map, which starts a new game.
 * @param {string[]} rows
 * @param {{ test?: number | null, joinsLastStep?: boolean }} options One undo takes back a change
 * together with those that joined it.
 * @returns {boolean} Whether anything has changed.
 */
export function setMap(rows, { test = state.test, joinsLastStep = false } = {}) {
  if (String(rows) === String(state.rows) && test === state.test) return false;
  const past = joinsLastStep ? state.past : [...state.past, currentWork()].slice(-MOST_UNDO_STEPS);
  restore({ rows, test, ...NEW_GAME }, past, []);
  return true;
}

/** Puts a wholly new map in the place of this one. @param {string[]} rows */
export function openMap(rows) {
  if (setMap(rows, { test: null })) update({ hasHint: false });
}

export function undo() {
  const work = state.past.at(-1);
  if (work) restore(work, state.past.slice(0, -1), [...state.future, currentWork()]);
}

export function redo() {
  const work = state.future.at(-1);
  if (work) restore(work, [...state.past, currentWork()], state.future.slice(0, -1));
}

/** @param {Work} work
 * @param {Work[]} past
 * @param {Work[]} future */
function restore(work, past, future) {
  update({ ...work, past, future });
  updateLive({ isWatching: false });
}
