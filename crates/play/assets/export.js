// Copies and downloads the map. The browser writes the files, and the server never does.

import { ask } from "./api.js";
import { byId, element, toast } from "./dom.js";
import { textOf } from "./map.js";
import { live, state } from "./state.js";
import { messageOf } from "./words.js";

/** The map as a whole test, in the dialect of the program or of the tests. */
const testText = () => textOf(state.rows) + (live.status?.terminator ?? "");

export function connectExport() {
  byId("copy").onclick = () =>
    navigator.clipboard.writeText(testText()).then(
      () => toast("The map is copied as text."),
      () => toast("The browser does not allow copying. Choose Paste to see the map's text."),
    );
  byId("download-input").onclick = () => download("map.in", async () => testText());
  byId("download-answer").onclick = () =>
    download("map.out", async () => `${(await solution()).sentence}\n`);
  byId("download-picture").onclick = () =>
    download("map.svg", () => solution().then(() => ask("picture", { map: textOf(state.rows) })));
}

async function solution() {
  const verdict = await ask("verdict", { rows: state.rows });
  if (!verdict.solution) throw new Error(verdict.faults[0].text);
  return verdict.solution;
}

/** @param {string} name
 * @param {() => Promise<string>} contents */
async function download(name, contents) {
  byId("downloads").hidePopover();
  try {
    // With a type of text, a browser might add `.txt` to the name.
    const file = new Blob([await contents()], { type: "application/octet-stream" });
    const href = URL.createObjectURL(file);
    Object.assign(element("a", ""), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast(messageOf(error));
  }
}
