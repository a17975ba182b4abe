// The card that says how the game ends, and why.

/** @import { Step } from "./types.js" */
import { byId, setText } from "./dom.js";
import { game, movesShown, playedFrom, shownStep, steps, verdict } from "./engine.js";
import { counted } from "./words.js";

/** @typedef {{ kind: string, headline: string, why: string }} Card */

export function drawVerdict() {
  const step = shownStep();
  const { kind, headline, why } = step && movesShown() > 0 ? ofGame(step) : ofMap();
  byId("verdict").dataset.kind = byId("verdict-mark").dataset.kind = kind;
  byId("verdict").ariaBusy = String(verdict.isWaiting || game.isWaiting);
  setText("headline", headline);
  setText("why", why);
}

/** @returns {Card} */
function ofMap() {
  if (!verdict.reply) {
    const headline = verdict.error ? "The outcome is not known" : "";
    return { kind: "unknown", headline, why: verdict.error };
  }
  const { solution, faults } = verdict.reply;
  if (!solution) return { kind: "fault", headline: "This is not a map yet", why: faults[0].text };
  if (faults.length === 0) return { kind: solution.reason, ...solution };
  const exits = faults.length === 1 ? "the marked exit" : `${faults.length} marked exits`;
  const why = `This map is not valid, because the queen or the army cannot reach ${exits}. No judge would send it.`;
  return { kind: solution.reason, headline: solution.headline, why };
}

/** @param {Step} step
 * @returns {Card} */
function ofGame(step) {
  const rounds = counted(step.rounds ?? 0, "round");
  const lastRound = Math.ceil(movesShown() / 2);
  const isOver = step.moves.length === 0;
  const headline = {
    escape: isOver
      ? `The queen has escaped in round ${lastRound}`
      : `From here, the queen escapes in ${rounds}`,
    catch: isOver
      ? `The queen was caught in round ${lastRound}`
      : `From here, the army catches her in ${rounds}`,
    draw: "From here, it is a draw",
  }[step.outcome];
  const next = isOver ? "The game is over." : `It is the ${step.turn}'s turn.`;
  const repeat = step.isRepeat ? "The game has been in this position before." : "";
  return { kind: step.outcome, headline, why: [onLastMistake(), repeat, next].join(" ").trim() };
}

/** A sentence on the last move so far that threw a result away. */
function onLastMistake() {
  const index = steps()
    .slice(0, movesShown())
    .findLastIndex((step) => playedFrom(step)?.outcome !== step.outcome);
  if (index < 0) return "No move has changed the outcome.";
  const { turn, played, outcome } = steps()[index];
  const move = played === "stay" ? "staying" : `going ${played}`;
  return `In round ${(index >> 1) + 1}, the ${turn} threw away the ${outcome} by ${move}.`;
}
