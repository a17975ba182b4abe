// The overlays that show why a game ends as it does, and their legend.

import { ask } from "./api.js";
import { byId, element, fill, onChoice, showChoice } from "./dom.js";
import { studiedMap, studiedNote } from "./engine.js";
import { sizeOf } from "./map.js";
import { Query } from "./query.js";
import { state, update } from "./state.js";
import { mark } from "./words.js";

const TERRITORIES = { queen: "the queen's", army: "the army's" };
const REASONS = {
  race: "escape by a race",
  fork: "escape by a fork",
  cornered: "catch",
  standoff: "draw",
};
const MEANINGS = {
  territories: "Each side's territory is the cells that it reaches first.",
  queen: "Each cell shows the outcome and its rounds if the queen starts there.",
  army: "Each cell shows the outcome and its rounds if the army starts there.",
  walls: "Adding or removing a wall on a marked cell gives the outcome shown.",
};

export const overlay = new Query((/** @type {{ map: string, overlay: string }} */ question) =>
  ask("overlay", question),
);

export function connectOverlays() {
  onChoice("overlays", (chosen) => update({ overlay: chosen, isMarking: false }));
}

export function drawOverlays() {
  const [name, map, note] = [state.overlay, studiedMap(), studiedNote()];
  const subject = `${name} ${sizeOf(state.rows)}`;
  overlay.ask(name !== "none" && map ? { map, overlay: name } : null, subject);
  showChoice("overlays", name);
  byId("board").dataset.overlay = name;
  byId("legend").ariaBusy = String(overlay.isWaiting);

  const marks = overlay.reply;
  fill("legend", [name, marks, note], () => {
    if (name === "none") return [];
    if (!marks) return [element("p", "small", note)];
    const isEmpty = name === "walls" && marks.length === 0;
    const meaning = isEmpty ? "No single wall changes the outcome." : MEANINGS[name];
    const keys = Object.entries(name === "territories" ? TERRITORIES : REASONS).flatMap(
      ([kind, text]) => {
        const count = marks.filter((it) => it.kind === kind).length;
        return count > 0 ? [element("span", "value", mark(kind), `${text} (${count})`)] : [];
      },
    );
    const faint = marks.some((it) => it.isInvalid)
      ? "A faint mark means that the changed map would not be valid."
      : "";
    return [element("p", "keys", ...keys), element("p", "small", `${meaning} ${faint} ${note}`)];
  });
}
