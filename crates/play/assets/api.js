// Asks the server, and notices when it has stopped.

/** @import { Replies } from "./types.js" */
import { live, updateLive } from "./state.js";

const POLL_MILLISECONDS = 500;

/**
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {object} question
 * @returns {Promise<Replies[Name]>}
 */
export async function ask(name, question) {
  const request = { method: "POST", body: JSON.stringify(question) };
  const response = await fetch(`api/${name}`, request).catch(() => null);
  // A server that refuses our token is a later one on the same port.
  if (!response || response.status === 403) {
    if (!live.isStopped) updateLive({ isStopped: true });
    throw new Error("The server has stopped.");
  }
  if (live.isStopped) updateLive({ isStopped: false, reconnections: live.reconnections + 1 });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Keeps the status up to date from now on. The promise is kept once it has first been asked for. */
export async function followStatus() {
  const status = await ask("status", {}).catch(() => live.status);
  if (JSON.stringify(status) !== JSON.stringify(live.status)) updateLive({ status });
  setTimeout(followStatus, POLL_MILLISECONDS);
}
