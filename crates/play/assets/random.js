// The form that draws a random map.

import { ask } from "./api.js";
import { byId, field, setText } from "./dom.js";
import { openMap } from "./history.js";
import { live, state, update } from "./state.js";
import { messageOf } from "./words.js";

let draws = 0;

export function connectRandom() {
  const { families = [], outcomes = [] } = live.status?.choices ?? {};
  const option = (/** @type {string} */ name) => new Option(name, name);
  byId("family").append(...families.map(option));
  byId("outcome").append(new Option("any", ""), ...outcomes.map(option));
  field("family").value = state.wish.family;
  field("outcome").value = state.wish.outcome;
  field("random-width").valueAsNumber = state.wish.width;
  field("random-height").valueAsNumber = state.wish.height;
  byId("random").onsubmit = (event) => {
    event.preventDefault();
    draw();
  };
}

async function draw() {
  const [family, outcome] = [field("family").value, field("outcome").value];
  const [width, height] = ["random-width", "random-height"].map((id) => field(id).valueAsNumber);
  update({ wish: { family, outcome, width, height } });
  const [number, replaced] = [++draws, state.rows];
  const index = Math.floor(Math.random() * 1e6);
  setText("drawn", "Drawing…");
  try {
    const size = `${width}x${height}`;
    const { rows, id } = await ask("random", { family, outcome: outcome || null, size, index });
    if (number !== draws) return;
    // A map that comes late must not replace what the user has done since.
    const isWanted = state.rows === replaced;
    if (isWanted) openMap(rows);
    setText("drawn", isWanted ? `This map's id is ${id}.` : "");
  } catch (error) {
    if (number === draws) setText("drawn", `No map was drawn: ${messageOf(error)}`);
  }
}
