// What a mouse, a pen or a finger does on the board.

/** @import { Point } from "./types.js" */
import { byId, toast } from "./dom.js";
import { shownStep } from "./engine.js";
import { makeMove } from "./game.js";
import { setMap } from "./history.js";
import { cellsBetween, isPiece, isSameCell, nearestCell, painted, sizeOf, tileAt } from "./map.js";
import { live, state, updateLive } from "./state.js";

/** The press that is under way, with the character that it paints or drags.
 * @type {{ symbol: string, last: Point, hasChanged: boolean } | null} */
let stroke = null;

export function connectPointer() {
  const board = byId("board");
  board.onpointerdown = press;
  board.onpointermove = move;
  board.onpointerup = release;
  board.onpointercancel = () => {
    stroke = null;
  };
  board.onpointerleave = ({ pointerType }) => {
    if (pointerType !== "touch") updateLive({ pointed: null });
  };
  board.oncontextmenu = () => state.mode !== "edit";
}

/** What the brush puts on a cell. Painting a wall or an exit a second time takes it away.
 * @param {Point} cell */
export function brushFor(cell) {
  return tileAt(state.rows, cell) === state.brush ? "." : state.brush;
}

/** The cell under the pointer, which may be beyond the board.
 * @param {PointerEvent} event
 * @returns {Point} */
function cellUnder({ clientX, clientY }) {
  const box = byId("cells").getBoundingClientRect();
  const side = box.width / sizeOf(state.rows)[0];
  return [Math.floor((clientX - box.left) / side), Math.floor((clientY - box.top) / side)];
}

/** @param {PointerEvent} event */
function press(event) {
  if (!event.isPrimary || event.button === 1) return;
  const cell = nearestCell(state.rows, cellUnder(event));
  const tile = tileAt(state.rows, cell);
  const symbol = isPiece(tile) ? tile : event.button === 2 ? "." : brushFor(cell);
  stroke = { symbol, last: cell, hasChanged: false };
  byId("board").setPointerCapture(event.pointerId);
  updateLive({ cursor: cell, pointed: cell });
  if (state.mode === "edit") paint([cell]);
}

/** @param {PointerEvent} event */
function move(event) {
  const cell = nearestCell(state.rows, cellUnder(event));
  if (!event.isPrimary || isSameCell(cell, live.pointed)) return;
  updateLive({ pointed: cell });
  if (!stroke || state.mode !== "edit") return;
  // A side that is dragged passes over walls and exits, and leaves them as they are.
  if (!isPiece(stroke.symbol)) paint(cellsBetween(stroke.last, cell));
  else if (tileAt(state.rows, cell) === ".") paint([cell]);
  stroke.last = cell;
}

/** @param {Point[]} cells */
function paint(cells) {
  if (!stroke) return;
  const { symbol, hasChanged } = stroke;
  const rows = cells.reduce((sofar, cell) => painted(sofar, cell, symbol), state.rows);
  if (setMap(rows, { joinsLastStep: hasChanged })) stroke.hasChanged = true;
}

/** In a game, a click on a cell makes the move that leads there. So does dragging a side there.
 * @param {PointerEvent} event */
function release(event) {
  const step = shownStep();
  if (stroke && step && event.button === 0) {
    const legal = step.moves.find(({ to }) => isSameCell(to, cellUnder(event)));
    if (legal || step.moves.length === 0) makeMove(legal?.direction ?? "stay");
    else toast(`The ${step.turn} can go only to an outlined cell. To change the map, choose Edit.`);
  }
  stroke = null;
}
