// Keeps the state over a reload, and the map in the page's address.

import { ask } from "./api.js";
import { toast } from "./dom.js";
import { openMap } from "./history.js";
import { state, update } from "./state.js";
import { messageOf } from "./words.js";

// Each run of the server has its own path, and so starts afresh.
const KEY = location.pathname;
// Browsers refuse to change the address very often.
const PAUSE_MILLISECONDS = 350;

/** The end of the address as this page last wrote it. Any other was typed by the user. */
let written = "";
let isSaveDue = false;

/** Takes up the state from before a reload, and says whether there was any. */
export function restoreState() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    if (saved === null) return false;
    written = saved.written;
    update(saved.state);
    return true;
  } catch {
    return false; // The browser allows no storage, so only the address keeps the map.
  }
}

/** Opens the map in the address, if the user has put one there. */
export async function readAddress() {
  if (location.hash === "" || location.hash === written) return;
  try {
    const rows = decodeURIComponent(location.hash.slice(1)).replaceAll("X", "#").split("/");
    const read = await ask("read", { text: rows.join("\n") });
    if ("cause" in read) throw new Error(read.cause);
    openMap(read.rows);
  } catch (error) {
    toast(`The address holds no map: ${messageOf(error)}`);
  }
}

export function saveSoon() {
  if (isSaveDue) return;
  isSaveDue = true;
  setTimeout(() => {
    isSaveDue = false;
    const hash = `#${state.rows.join("/").replaceAll("#", "X")}`;
    if (hash !== written) {
      written = hash;
      history.replaceState(null, "", hash);
    }
    save();
  }, PAUSE_MILLISECONDS);
}

function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ state, written }));
  } catch {
    // The browser allows no storage, so only the address keeps the map.
  }
}

export function connectStorage() {
  addEventListener("pagehide", save);
  addEventListener("hashchange", readAddress);
}
