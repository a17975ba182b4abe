// Making moves, stepping through them, and watching perfect play.

/** @import { Direction, Side } from "./types.js" */
import { toast } from "./dom.js";
import { askEngine, game, movesShown, shownStep, steps, verdict } from "./engine.js";
import { SIDES } from "./map.js";
import { live, state, update, updateLive } from "./state.js";

/** A game that is watched lasts about this long, within the bounds on one move. */
const WATCH_MILLISECONDS = { game: 30_000, fastestMove: 30, slowestMove: 450 };

/** Moves that were typed before the reply to the last one came. @type {Direction[]} */
const typedAhead = [];
let timer = 0;

/** Drops the moves after the position shown, and goes on from there.
 * @param {Direction[]} added
 * @param {Side[]} perfect
 * @param {number | null} shownMoves */
function goOn(added, perfect, shownMoves) {
  const kept = steps().slice(0, movesShown());
  update({ moves: [...kept.flatMap((step) => step.played ?? []), ...added], perfect, shownMoves });
  askEngine();
}

const opponents = () => SIDES.filter((side) => state.you !== "both" && side !== state.you);

/** @param {Direction} direction */
export function makeMove(direction) {
  if (game.isWaiting || verdict.isWaiting) {
    typedAhead.push(direction);
  } else if (shownStep()?.moves.some((move) => move.direction === direction)) {
    updateLive({ isWatching: false });
    goOn([direction], opponents(), null);
  } else if (shownStep()?.moves.length === 0) {
    toast("The game is over. Go back a move, or to the start.");
  }
}

/** @param {Side | "both"} you */
export function chooseSide(you) {
  update({ you });
  updateLive({ isWatching: false });
  if (shownStep()) goOn([], opponents(), null);
}

/** Shows the position after this many moves. @param {number} count */
export function goTo(count) {
  if (steps().length === 0) return;
  updateLive({ isWatching: false });
  update({ shownMoves: Math.max(0, Math.min(count, steps().length - 1)) });
}

/** Starts or pauses perfect play from the position shown. After the end, it starts anew. */
export function toggleWatching() {
  const step = shownStep();
  if (!step) return;
  updateLive({ isWatching: !live.isWatching });
  if (!live.isWatching) return;
  const hasEnded = step.moves.length === 0 || (state.perfect.length === 2 && !step.played);
  if (hasEnded) update({ moves: [], perfect: SIDES, shownMoves: 0 });
  else goOn([], SIDES, movesShown());
}

/** Does what was waiting for a reply or for the clock. */
export function advanceGame() {
  if (game.isWaiting || verdict.isWaiting) return;
  for (const direction of typedAhead.splice(0)) makeMove(direction);
  if (!live.isWatching || timer) return;
  const { game: whole, fastestMove, slowestMove } = WATCH_MILLISECONDS;
  const pause = Math.max(fastestMove, Math.min(whole / steps().length, slowestMove));
  timer = setTimeout(() => {
    timer = 0;
    if (!live.isWatching || game.isWaiting) return;
    update({ shownMoves: movesShown() + 1 });
    updateLive({ isWatching: movesShown() + 2 < steps().length });
  }, pause);
}
