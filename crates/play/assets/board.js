// Draws the board: its cells with their marks, the two sides, and the caption below it.

/** @import { Point, Side } from "./types.js" */
import { byId, element, fill, setText } from "./dom.js";
import { movesShown, shownStep, steps, verdict } from "./engine.js";
import { find, isSameCell, nearestCell, SIDES, SYMBOLS, sizeOf, tileAt } from "./map.js";
import { overlay } from "./overlays.js";
import { wrongStarts } from "./program.js";
import { live, state } from "./state.js";
import { valueText } from "./words.js";

/** Cells that are at least this many pixels wide have room for words. */
const LARGE_CELL = 56;
/** Cells that are at least this many pixels wide have room for a number. */
const MEDIUM_CELL = 34;

/** @type {Record<string, string>} */
const TILES = { "#": "wall", E: "exit" };

/**
 * @typedef {object} Look What a cell shows. The style sheet draws it from these data attributes.
 * @property {string} tile
 * @property {string} [kind] The overlay's mark.
 * @property {string} [rounds] The overlay's number.
 * @property {string} [faint] It is there if the mark is about a map that is not valid.
 * @property {string} [move] The outcome of the legal move that leads here.
 * @property {string} [value] That move's value in words.
 * @property {string} [flag] Whether the cell is a `fault` of the map, or a `wrong` start.
 */

/** The look of each cell as it was last drawn. @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

export function connectBoard() {
  // The cursor is as large as a cell.
  new ResizeObserver(([{ contentRect }]) => {
    const cell = contentRect.width;
    byId("board").dataset.cells =
      cell >= LARGE_CELL ? "large" : cell >= MEDIUM_CELL ? "medium" : "small";
  }).observe(byId("cursor"));
}

export function drawBoard() {
  const [width, height] = sizeOf(state.rows);
  byId("board-box").style.setProperty("--width", String(width));
  byId("board-box").style.setProperty("--height", String(height));
  fill("columns", [width, height], () => numbers(width));
  fill("rows", [width, height], () => numbers(height));
  fill("cells", [width, height], () =>
    Array.from({ length: width * height }, () => element("div", "cell")),
  );

  const cells = describeCells();
  cells.forEach(({ look }, index) => {
    drawCell(/** @type {HTMLElement} */ (byId("cells").children[index]), look);
  });
  drawSides();
  place(byId("cursor"), nearestCell(state.rows, live.cursor));
  drawCallout();

  const [x, y] = live.pointed ?? [width, height];
  setText("caption", x < width && y < height ? caption([x, y], cells[y * width + x].notes) : "");
}

/** Labels for the columns or the rows. A long side has only every fifth. @param {number} count */
function numbers(count) {
  return Array.from({ length: count }, (_, index) => {
    const isShown = Math.max(...sizeOf(state.rows)) <= 16 || index === 0 || index % 5 === 4;
    return element("span", "", isShown ? String(index + 1) : "");
  });
}

/** The look of each cell in reading order, with a sentence on each thing that it shows. */
function describeCells() {
  const [width, height] = sizeOf(state.rows);
  const cells = [...state.rows.join("")].map((symbol) => ({
    look: /** @type {Look} */ ({ tile: TILES[symbol] ?? "floor" }),
    notes: /** @type {string[]} */ ([]),
  }));
  /** @type {(cell: Point, look: Partial<Look>, note: string) => void} */
  const add = ([x, y], look, note) => {
    // A reply may still be about the board as it was before a change of size.
    if (x >= width || y >= height) return;
    Object.assign(cells[y * width + x].look, look);
    cells[y * width + x].notes.push(note);
  };
  for (const { cell, kind, rounds, isInvalid, text } of overlay.reply ?? []) {
    const look = { kind, rounds: String(rounds ?? "") };
    if (isInvalid) add(cell, { ...look, faint: "" }, `${text} That map is not valid.`);
    else add(cell, look, text);
  }
  for (const { cell, text } of wrongStarts.reply?.wrong ?? []) add(cell, { flag: "wrong" }, text);
  for (const { cell, text } of verdict.reply?.faults ?? []) {
    if (cell) add(cell, { flag: "fault" }, text);
  }
  for (const move of live.isWatching ? [] : (shownStep()?.moves ?? [])) {
    const value = valueText(move);
    const note = `${move.direction === "stay" ? "Staying" : "Moving"} here: ${value}.`;
    add(move.to, { move: move.outcome, value }, note);
  }
  return cells;
}

/** @param {HTMLElement} cell
 * @param {Look} look */
function drawCell(cell, look) {
  const key = JSON.stringify(look);
  if (drawn.get(cell) === key) return;
  drawn.set(cell, key);
  for (const name of Object.keys(cell.dataset)) delete cell.dataset[name];
  Object.assign(cell.dataset, look);
  const parts = [];
  if (look.tile === "exit") parts.push(element("span", "letter", "E"));
  if (look.kind) parts.push(element("span", "mark"), element("span", "rounds", look.rounds ?? ""));
  if (look.move) {
    const target = element(
      "span",
      "target",
      element("span", "mark"),
      element("b", "", look.value ?? ""),
    );
    target.dataset.kind = look.move;
    parts.push(target);
  }
  if (look.flag) parts.push(element("span", "flag", look.flag === "fault" ? "!" : ""));
  cell.replaceChildren(...parts);
}

/** Where the board shows a side. @param {Side} side */
const cellOf = (side) => shownStep()?.[side] ?? find(state.rows, SYMBOLS[side]);

function drawSides() {
  const step = shownStep();
  byId("trails").setAttribute("viewBox", `-0.5 -0.5 ${sizeOf(state.rows).join(" ")}`);
  for (const side of SIDES) {
    place(byId(side), cellOf(side));
    byId(side).classList.toggle("to-move", step?.turn === side && step.moves.length > 0);
    const trail = steps().slice(0, movesShown() + 1);
    byId(`${side}-trail`).setAttribute("points", trail.map((it) => it[side]).join(" "));
  }
  byId("board").classList.toggle("caught", isSameCell(cellOf("queen"), cellOf("army")));
}

/** @param {HTMLElement} thing
 * @param {Point} cell */
function place(thing, [x, y]) {
  thing.style.setProperty("--x", String(x));
  thing.style.setProperty("--y", String(y));
}

/** Says at its cell why the map is not valid. Further faults only get their flags. */
function drawCallout() {
  const fault = state.mode === "edit" ? verdict.reply?.faults[0] : undefined;
  byId("callout").hidden = !fault?.cell;
  if (!fault?.cell) return;
  setText("callout", fault.text);
  place(byId("callout"), fault.cell);
}

/** @param {Point} cell
 * @param {string[]} notes */
function caption(cell, notes) {
  const side = SIDES.find((it) => isSameCell(cellOf(it), cell));
  const name = side ? `the ${side}` : (TILES[tileAt(state.rows, cell)] ?? "floor");
  return [`(${cell[0] + 1}, ${cell[1] + 1}): ${name}.`, ...notes].join(" ");
}
