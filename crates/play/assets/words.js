// How values are worded and marked.

/** @import { Direction, Value } from "./types.js" */
import { element } from "./dom.js";

/** @type {Record<Direction, string>} */
export const ARROWS = { up: "↑", left: "←", stay: "•", right: "→", down: "↓" };

/** @param {number} count
 * @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** For example `escape in 3`. @param {{ outcome: string, rounds: Value["rounds"] }} value */
export const valueText = ({ outcome, rounds }) =>
  rounds === null ? outcome : `${outcome} in ${rounds}`;

/** The shape that stands for an outcome, a reason or a territory. @param {string} kind */
export function mark(kind) {
  const shape = element("span", "mark");
  shape.dataset.kind = kind;
  return shape;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
