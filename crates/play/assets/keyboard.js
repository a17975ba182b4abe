// What the keys do.

/** @import { Direction, Point } from "./types.js" */
import { byId } from "./dom.js";
import { movesShown } from "./engine.js";
import { goTo, makeMove } from "./game.js";
import { redo, setMap, undo } from "./history.js";
import { nearestCell, painted } from "./map.js";
import { brushFor } from "./pointer.js";
import { live, state, updateLive } from "./state.js";
import { stepThroughTests } from "./tests.js";

/** @type {Record<string, [Direction, Point]>} */
const ARROW_KEYS = {
  ArrowUp: ["up", [0, -1]],
  ArrowDown: ["down", [0, 1]],
  ArrowLeft: ["left", [-1, 0]],
  ArrowRight: ["right", [1, 0]],
};

/** The character that each key puts on the cursor's cell. @type {Record<string, string>} */
const TILE_KEYS = { w: "#", "#": "#", e: "E", f: ".", ".": ".", delete: ".", q: "Q", a: "A" };

export function connectKeyboard() {
  addEventListener("keydown", (event) => {
    const action = isInForm(event.target) ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  byId("board").onfocus = () => {
    const isByKey = byId("board").matches(":focus-visible") && state.mode === "edit";
    if (isByKey) updateLive({ pointed: nearestCell(state.rows, live.cursor) });
  };
}

/** Whether keys and pasted text belong to the element that has the focus.
 * @param {EventTarget | null} target */
export function isInForm(target) {
  return target instanceof Element && target.closest("input, dialog, [popover]") !== null;
}

/** @param {KeyboardEvent} event
 * @returns {(() => void) | undefined} */
function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  // Some layouts type a bracket with Ctrl and Alt together.
  if ((key === "[" || key === "]") && !metaKey) return () => stepThroughTests(key === "[" ? -1 : 1);
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  const isOnBoard = target === byId("board") || target === document.body;
  if (state.mode === "play") return playAction(key, isOnBoard);
  return isOnBoard ? editAction(key) : undefined;
}

/** @param {string} key
 * @param {boolean} isOnBoard */
function playAction(key, isOnBoard) {
  if (key in ARROW_KEYS) return () => makeMove(ARROW_KEYS[key][0]);
  if (key === " " && isOnBoard) return () => makeMove("stay");
  const counts = { Home: 0, PageUp: movesShown() - 1, PageDown: movesShown() + 1, End: Infinity };
  const count = new Map(Object.entries(counts)).get(key);
  return count === undefined ? undefined : () => goTo(count);
}

/** @param {string} key */
function editAction(key) {
  const [x, y] = nearestCell(state.rows, live.cursor);
  const [right, down] = ARROW_KEYS[key]?.[1] ?? [0, 0];
  const cell = nearestCell(state.rows, [x + right, y + down]);
  const symbol = key === " " || key === "Enter" ? brushFor(cell) : TILE_KEYS[key.toLowerCase()];
  if (!symbol && !(key in ARROW_KEYS)) return undefined;
  return () => {
    byId("board").focus();
    updateLive({ cursor: cell, pointed: cell });
    if (symbol) setMap(painted(state.rows, cell, symbol));
  };
}
