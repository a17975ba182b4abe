// The card that compares the user's program with perfect play.

/** @import { Answer, Program, Side, WrongStarts } from "./types.js" */
import { ask } from "./api.js";
import { byId, element, fill, onChoice, setText, showChoice } from "./dom.js";
import { studiedMap, studiedNote, verdict } from "./engine.js";
import { SYMBOLS } from "./map.js";
import { Query } from "./query.js";
import { live, state, update } from "./state.js";
import { counted, mark } from "./words.js";

/** The program is run once the map has stayed the same for this long. */
const PAUSE_MILLISECONDS = 120;
/** The server tells this page's questions from those of other tabs by this name. */
const TAB = String(Math.random());

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));

/** @typedef {{ map: string, build: number }} Question */

const answer = new Query(async (/** @type {Question} */ question, isLatest) => {
  /** @type {Answer | null} */
  let reply = null;
  while (!reply) {
    await pause();
    if (!isLatest()) break;
    reply = await ask("answer", { ...question, asker: `${TAB} answer` });
  }
  return reply;
});

/** @type {Query<Question & { side: Side }, WrongStarts>} */
export const wrongStarts = new Query(async (question, isLatest, show) => {
  /** @type {WrongStarts} */
  let found = { wrong: [], tried: 0, total: Infinity };
  await pause();
  while (isLatest() && found.tried < found.total) {
    const { wrong, tried } = found;
    const more = await ask("wrongStarts", { ...question, tried, asker: `${TAB} starts` });
    found = { ...more, wrong: [...wrong, ...more.wrong] };
    show(found);
    if (more.tried === tried) await pause();
  }
  return found;
});

/** The side whose starts are being marked. */
function markedSide() {
  const { isMarking, overlay } = state;
  return isMarking && (overlay === "queen" || overlay === "army") ? overlay : null;
}

export function connectProgram() {
  onChoice("marking", (side) => update({ overlay: side, isMarking: markedSide() !== side }));
}

export function drawProgram() {
  const program = live.status?.program;
  byId("program").hidden = !program;
  if (!program) return;
  const map = verdict.reply?.faults.length === 0 ? studiedMap() : null;
  const question = map && program.stage === "ready" ? { map, build: program.build } : null;
  answer.ask(question);
  askAboutStarts(question);

  const [kind, badge] = badgeOf(program);
  byId("program").dataset.kind = kind;
  byId("program").ariaBusy = String(answer.isWaiting);
  setText("program-name", program.name);
  setText("program-verdict", badge);
  setText(
    "program-settings",
    program.stage === "ready" ? `The program gets one map in each run, with ${program.text}.` : "",
  );
  byId("marking").hidden = program.stage === "failed";
  const note = studiedNote();
  fill("program-answer", [program, answer.reply, answer.error, note, !map], () => [
    ...program.warnings.map((warning) => element("pre", "", warning)),
    ...(program.stage === "failed" ? [element("pre", "", program.text)] : []),
    ...(answer.reply ? comparison(answer.reply) : []),
    element(
      "p",
      "small",
      answer.error || note || (map ? "" : "The program is run only on valid maps."),
    ),
  ]);
  drawMarking();
}

/** @param {Question | null} question */
function askAboutStarts(question) {
  const side = markedSide();
  if (!question || !side) return wrongStarts.ask(null);
  // The side's own start makes no difference, so the marks stay while the user drags it about.
  const others = `${question.build} ${side} ${question.map.replace(SYMBOLS[side], ".")}`;
  if (others !== lastStarts?.others) lastStarts = { others, question: { ...question, side } };
  wrongStarts.ask(lastStarts.question, others);
}

/** @type {{ others: string, question: Question & { side: Side } } | undefined} */
let lastStarts;

/** @param {Program} program */
function badgeOf({ stage }) {
  if (live.isStopped) return ["unknown", "not run"];
  if (stage === "building") return ["unknown", "building…"];
  if (stage === "failed") return ["fault", "✗ cannot be run"];
  if (answer.isWaiting) return ["unknown", "running…"];
  if (!answer.reply) return ["unknown", "not run"];
  const { isRight, verdict: failure, time } = answer.reply;
  return isRight ? ["right", `✓ right, ${time}`] : ["fault", `✗ ${failure}, ${time}`];
}

/** @param {Answer} reply */
function comparison({ given, expected, detail, errors }) {
  const lines = [
    ["Expected", expected],
    ["Given", given || "(no output)"],
    ["Fault", detail],
    ["Standard error", errors],
  ];
  const items = lines.flatMap(([name, text]) =>
    name && text ? [element("dt", "", name), element("dd", "", text)] : [],
  );
  return [element("dl", "", ...items)];
}

function drawMarking() {
  const { reply, error, isWaiting } = wrongStarts;
  showChoice("marking", markedSide());
  byId("marked").hidden = !(reply || error || isWaiting);
  byId("marked").ariaBusy = String(isWaiting);
  fill("marked", [reply, error, isWaiting], () => {
    if (!reply) return [error || "Trying each start…"];
    const { wrong, tried, total } = reply;
    const sofar = tried < total ? ` so far, with ${total - tried} to go…` : ".";
    return wrong.length === 0
      ? [
          `The program is right from ${tried < total ? "" : "all "}${counted(tried, "start")}${sofar}`,
        ]
      : [
          mark("wrong"),
          `The program fails from ${wrong.length} of ${counted(tried, "start")}${sofar}`,
        ];
  });
}
