// The panel for playing: the legal moves, the slider and the list of moves.

/** @import { Direction, Step } from "./types.js" */
import {
  byId,
  element,
  enable,
  field,
  fill,
  listButton,
  onChoice,
  setText,
  showChoice,
  showCurrent,
} from "./dom.js";
import { game, movesShown, playedFrom, shownStep, steps } from "./engine.js";
import { chooseSide, goTo, makeMove, toggleWatching } from "./game.js";
import { live, state } from "./state.js";
import { ARROWS, mark, valueText } from "./words.js";

const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(ARROWS));

export function connectGamePanel() {
  const button = (/** @type {Direction} */ value) =>
    Object.assign(element("button", ""), { id: `move-${value}`, value });
  byId("pad").append(...DIRECTIONS.map(button));
  onChoice("pad", makeMove);
  onChoice("sides", chooseSide);
  onChoice("move-list", (count) => goTo(Number(count)));
  byId("to-start").onclick = () => goTo(0);
  byId("back").onclick = () => goTo(movesShown() - 1);
  byId("forward").onclick = () => goTo(movesShown() + 1);
  byId("to-end").onclick = () => goTo(Infinity);
  byId("watch").onclick = toggleWatching;
  byId("slider").oninput = () => goTo(field("slider").valueAsNumber);
}

export function drawGamePanel() {
  const [step, shown, made] = [shownStep(), movesShown(), Math.max(0, steps().length - 1)];
  showChoice("sides", state.you);
  for (const direction of DIRECTIONS) drawMove(direction, step);

  for (const id of ["to-start", "back"]) enable(id, shown > 0);
  for (const id of ["to-end", "forward"]) enable(id, shown < made);
  enable("watch", step !== undefined);
  setText("watch", live.isWatching ? "Pause" : "Watch perfect play");
  byId("timeline").hidden = byId("move-list").hidden = made === 0;
  Object.assign(field("slider"), { max: made, value: shown });
  setText("round", `Round ${Math.ceil(shown / 2)} of ${Math.ceil(made / 2)}`);

  fill("move-list", [game.reply], () =>
    Array.from({ length: Math.ceil(made / 2) }, (_, round) => {
      const moves = [2 * round, 2 * round + 1].filter((index) => index < made).map(listedMove);
      return element("li", "", element("span", "small", `${round + 1}`), ...moves);
    }),
  );
  showCurrent("move-list", shown);
}

/** @param {Direction} direction
 * @param {Step | undefined} step */
function drawMove(direction, step) {
  const id = `move-${direction}`;
  const move = step?.moves.find((legal) => legal.direction === direction);
  enable(id, move !== undefined);
  byId(id).dataset.kind = move?.outcome ?? "";
  byId(id).classList.toggle("best", move?.isBest ?? false);
  fill(id, [move], () => [
    element("span", "small", `${ARROWS[direction]} ${direction}${move?.isBest ? " · best" : ""}`),
    move ? element("span", "value", mark(move.outcome), valueText(move)) : "",
  ]);
}

/** The button for the move with this index, which shows the position after it. @param {number} index */
function listedMove(index) {
  const step = steps()[index];
  const move = playedFrom(step);
  if (!move) return "";
  const name = `${step.turn === "queen" ? "Q" : "A"} ${ARROWS[move.direction]} ${move.direction}`;
  const button = listButton(index + 1, name);
  button.title = valueText(move);
  if (move.outcome !== step.outcome) {
    button.append(element("strong", "mistake", `?? loses the ${step.outcome}`));
  }
  return button;
}
