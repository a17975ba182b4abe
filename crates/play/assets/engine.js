// The server's verdict on the map, and its account of the game on that map.

/** @import { Direction, Side, Step } from "./types.js" */
import { ask } from "./api.js";
import { textOf, withStarts } from "./map.js";
import { Query } from "./query.js";
import { state } from "./state.js";

export const verdict = new Query((/** @type {{ rows: string[] }} */ board) =>
  ask("verdict", board),
);

export const game = new Query(
  (/** @type {{ map: string, moves: Direction[], perfect: Side[] }} */ question) =>
    ask("game", question),
);

/** The number of moves that the board shows. It stays as it is while a reply is awaited. */
let shownMoves = 0;

export function askEngine() {
  verdict.ask({ rows: state.rows });
  const map = textOf(state.rows);
  const isPlayable = state.mode === "play" && String(solvedRows()) === String(state.rows);
  // If you play the army, the queen opens the game.
  /** @type {Side[]} */
  const opener = state.you === "army" ? ["queen"] : [];
  const perfect = state.moves.length + state.perfect.length === 0 ? opener : state.perfect;
  game.ask(isPlayable ? { map, moves: state.moves, perfect } : null, map);
  if (!game.isWaiting || !game.reply) {
    shownMoves = Math.max(0, Math.min(state.shownMoves ?? Infinity, steps().length - 1));
  }
}

/** The rows that the verdict is about, if they are a map. */
function solvedRows() {
  return (verdict.reply?.solution && verdict.answered?.rows) ?? null;
}

/** Every position of the game. There are none while the map is being edited. */
export const steps = () => game.reply ?? [];

export const movesShown = () => shownMoves;

/** The position that the board shows during a game. @returns {Step | undefined} */
export const shownStep = () => steps()[shownMoves];

/** The move that was made from a position. @param {Step} step */
export const playedFrom = (step) => step.moves.find((move) => move.direction === step.played);

/** The text of the map that the overlays and the program look at. During a game, that is the
 * position at the start of the round. It is null if there is no such map. */
export function studiedMap() {
  const rows = solvedRows();
  const start = steps()[shownMoves - (shownMoves % 2)];
  if (!rows || (start && !start.isStart)) return null;
  return textOf(start ? withStarts(rows, start) : rows);
}

/** A sentence on which position is studied, if that is not the map itself. */
export function studiedNote() {
  if (!solvedRows()) return "";
  if (!studiedMap())
    return "This position cannot be written as a map, because a side is on an exit or the queen is caught.";
  return shownMoves === 0 ? "" : `This is for the start of round ${(shownMoves >> 1) + 1}.`;
}
