// The panel for editing, and the switch between editing and playing.

import { byId, enable, field, onChoice, setNumber, setText, showChoice, toast } from "./dom.js";
import { redo, setMap, undo } from "./history.js";
import { resized, sizeOf } from "./map.js";
import { redraw, state, update, updateLive } from "./state.js";

const KEYS = {
  edit: "On the board, the arrow keys choose a cell and Space paints it. W, E, F, Q and A put a wall, an exit, floor, the queen or the army there.",
  play: "Click an outlined cell, or use the arrow keys. Press Space to stay in place. Page Up and Page Down step through the moves.",
};

export function connectEditPanel() {
  onChoice("modes", (mode) => {
    update({ mode });
    updateLive({ isWatching: false });
    byId("board").focus({ preventScroll: true });
  });
  onChoice("brushes", (brush) => update({ brush }));
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("clear").onclick = () => setMap(state.rows.map((row) => row.replaceAll("#", ".")));
  for (const id of ["width", "height"]) {
    byId(id).onchange = resize;
    byId(id).onblur = redraw;
  }
}

function resize() {
  const [width, height] = [field("width"), field("height")];
  if (!width.validity.valid || !height.validity.valid) {
    toast("A map is from 1 to 30 cells wide and high.");
  } else if (width.valueAsNumber * height.valueAsNumber < 3) {
    toast("A map needs at least 3 cells, for the queen, the army and an exit.");
  } else {
    setMap(resized(state.rows, [width.valueAsNumber, height.valueAsNumber]));
  }
}

export function drawEditPanel() {
  document.body.dataset.mode = state.mode;
  showChoice("modes", state.mode);
  byId("edit-panel").hidden = state.mode !== "edit";
  byId("play-panel").hidden = state.mode !== "play";
  setText("keys", KEYS[state.mode]);

  showChoice("brushes", state.brush);
  const [width, height] = sizeOf(state.rows);
  setNumber("width", width);
  setNumber("height", height);
  enable("undo", state.past.length > 0);
  enable("redo", state.future.length > 0);
  enable("clear", String(state.rows).includes("#"));
}
