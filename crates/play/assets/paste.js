// Opens a map from its text.

import { ask } from "./api.js";
import { byId, field, setText, toast } from "./dom.js";
import { openMap } from "./history.js";
import { isInForm } from "./keyboard.js";
import { textOf } from "./map.js";
import { state } from "./state.js";
import { messageOf } from "./words.js";

/** Longer text is refused here, because the server hangs up on a request that is too large. */
const MOST_CHARACTERS = 80_000;

const dialog = /** @type {HTMLDialogElement} */ (byId("paste"));
const box = field("text");

export function connectPaste() {
  byId("open-paste").onclick = () => {
    show(textOf(state.rows), "");
    box.select();
  };
  byId("load").onclick = () => load(box.value);
  byId("cancel").onclick = () => dialog.close();
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !isInForm(target)) load(text);
  });
}

/** @param {string} text
 * @param {string} fault */
function show(text, fault) {
  box.value = text;
  setText("paste-fault", fault);
  dialog.showModal();
  box.focus();
}

/** Opens the text's first map, or shows the text with its fault selected. @param {string} text */
async function load(text) {
  try {
    if (text.length > MOST_CHARACTERS) {
      throw new Error("This text is too long. Save it, and open it with: maltius play FILE");
    }
    const read = await ask("read", { text });
    if ("cause" in read) {
      show(text, `Line ${read.line}, column ${read.column}: ${read.cause}`);
      const linesBefore = box.value.split("\n").slice(0, read.line - 1);
      const start = linesBefore.reduce((sum, line) => sum + line.length + 1, read.column - 1);
      box.setSelectionRange(start, start + 1);
      return;
    }
    dialog.close();
    openMap(read.rows);
    if (read.count > 1) toast(`The text holds ${read.count} maps. This is the first.`);
  } catch (error) {
    show(text, messageOf(error));
  }
}
