// Starts the page. Events change the state, and each change draws every part of the page again.

import { followStatus } from "./api.js";
import { connectBoard, drawBoard } from "./board.js";
import { byId, setText } from "./dom.js";
import { connectEditPanel, drawEditPanel } from "./edit-panel.js";
import { askEngine } from "./engine.js";
import { connectExport } from "./export.js";
import { advanceGame } from "./game.js";
import { connectGamePanel, drawGamePanel } from "./game-panel.js";
import { connectKeyboard } from "./keyboard.js";
import { connectOverlays, drawOverlays } from "./overlays.js";
import { connectPaste } from "./paste.js";
import { connectPointer } from "./pointer.js";
import { connectProgram, drawProgram } from "./program.js";
import { connectRandom } from "./random.js";
import { addViews, live, state, update } from "./state.js";
import { connectStorage, readAddress, restoreState, saveSoon } from "./storage.js";
import { connectTests, drawTests, openTest } from "./tests.js";
import { drawVerdict } from "./verdict.js";

const HINTS = {
  edit: "Drag the queen or click a cell to see the outcome change, then choose Play and try to escape.",
  play: "Click an outlined cell to move there, and see how perfect play answers you.",
};

function drawBanners() {
  setText("hint", HINTS[state.mode]);
  byId("stopped").hidden = !live.isStopped;
  byId("hint").hidden = !state.hasHint || live.isStopped;
}

await followStatus();
const isReload = restoreState();
if (!isReload) {
  const tests = live.status?.tests;
  if (tests) await openTest(tests.first);
  update({ hasHint: !tests });
}
await readAddress();
if (!isReload) update({ past: [] });

connectBoard();
connectEditPanel();
connectExport();
connectGamePanel();
connectKeyboard();
connectOverlays();
connectPaste();
connectPointer();
connectProgram();
connectRandom();
connectStorage();
connectTests();

byId("main").hidden = false;
// Each view reads the queries of those before it, so the board comes after all that mark it.
addViews(
  askEngine,
  advanceGame,
  drawBanners,
  drawVerdict,
  drawEditPanel,
  drawGamePanel,
  drawOverlays,
  drawProgram,
  drawTests,
  drawBoard,
  saveSoon,
);
