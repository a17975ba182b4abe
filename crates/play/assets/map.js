// A map as rows of characters, and the edits that can be made to it. Each edit gives new rows.

/** @import { Point, Side } from "./types.js" */

/** The character of each side. @type {Record<Side, string>} */
export const SYMBOLS = { queen: "Q", army: "A" };
/** @type {Side[]} */
export const SIDES = ["queen", "army"];

/** @param {string[]} rows
 * @returns {Point} */
export const sizeOf = (rows) => [rows[0].length, rows.length];

/** The map as a judge's input has it. @param {string[]} rows */
export const textOf = (rows) => `${sizeOf(rows).join(" ")}\n${rows.join("\n")}\n`;

/** @param {Point | null} one
 * @param {Point | null} other */
export const isSameCell = (one, other) => String(one) === String(other);

/** @param {string[]} rows
 * @param {Point} cell */
export const tileAt = (rows, [x, y]) => rows[y][x];

/** @param {string[]} rows
 * @param {string} symbol
 * @returns {Point} */
export function find(rows, symbol) {
  const y = rows.findIndex((row) => row.includes(symbol));
  return [rows[y].indexOf(symbol), y];
}

/** The cell of the board that is nearest to this one.
 * @param {string[]} rows
 * @param {Point} cell
 * @returns {Point} */
export function nearestCell(rows, [x, y]) {
  const [width, height] = sizeOf(rows);
  return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
}

/** @param {string} symbol */
export const isPiece = (symbol) => symbol === "Q" || symbol === "A";

/** Puts a tile on a cell, or moves a side there. A cell that a side stands on stays as it is.
 * @param {string[]} rows
 * @param {Point} cell
 * @param {string} symbol */
export function painted(rows, cell, symbol) {
  if (isPiece(tileAt(rows, cell))) return rows;
  const rest = isPiece(symbol) ? rows.map((row) => row.replace(symbol, ".")) : rows;
  return written(rest, cell, symbol);
}

/** The same walls and exits, with the sides on other cells.
 * @param {string[]} rows
 * @param {Record<Side, Point>} starts */
export function withStarts(rows, { queen, army }) {
  const layout = rows.map((row) => row.replace(/[QA]/g, "."));
  return written(written(layout, queen, "Q"), army, "A");
}

/** @param {string[]} rows
 * @param {Point} cell
 * @param {string} symbol */
function written(rows, [x, y], symbol) {
  return rows.with(y, rows[y].slice(0, x) + symbol + rows[y].slice(x + 1));
}

/** Cuts the map or adds floor, at the right and at the bottom. A side that would be cut off moves
 * to the nearest floor. The new size must have room for both sides.
 * @param {string[]} rows
 * @param {Point} size */
export function resized(rows, [width, height]) {
  let result = Array.from({ length: height }, (_, y) =>
    (rows[y] ?? "").slice(0, width).padEnd(width, "."),
  );
  for (const symbol of Object.values(SYMBOLS)) {
    if (result.some((row) => row.includes(symbol))) continue;
    const [oldX, oldY] = find(rows, symbol);
    const places = result.flatMap((row, y) =>
      [...row].map((tile, x) => ({
        cell: /** @type {Point} */ ([x, y]),
        // Floor is taken before a wall, a wall before an exit, and the other side's cell never.
        cost: 100 * ".#EQA".indexOf(tile) + Math.abs(x - oldX) + Math.abs(y - oldY),
      })),
    );
    result = painted(result, places.sort((a, b) => a.cost - b.cost)[0].cell, symbol);
  }
  return result;
}

/** The cells on a straight way from one cell to another, without the first. A pointer that moves
 * quickly reports only some of them.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]} */
export function cellsBetween([x, y], [toX, toY]) {
  const length = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  return Array.from({ length }, (_, index) => {
    const share = (index + 1) / length;
    return [Math.round(x + share * (toX - x)), Math.round(y + share * (toY - y))];
  });
}
