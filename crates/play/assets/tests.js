// The list of the maps in the user's file, folder or package.

/** @import { Listed } from "./types.js" */
import { ask } from "./api.js";
import {
  byId,
  element,
  enable,
  field,
  fill,
  listButton,
  onChoice,
  setNumber,
  setText,
  showCurrent,
  toast,
} from "./dom.js";
import { setMap } from "./history.js";
import { sizeOf } from "./map.js";
import { Query } from "./query.js";
import { live, redraw, state, update } from "./state.js";
import { mark, messageOf, valueText } from "./words.js";

/** The list shows this many maps at a time. */
const PAGE_LENGTH = 100;
const OUTCOMES = { race: "escape", fork: "escape", cornered: "catch", standoff: "draw" };

const page = new Query((/** @type {{ from: number, count: number }} */ range) =>
  ask("tests", range),
);

/** The map that is being fetched, with the rows that it is to replace.
 * @type {{ number: number, replaced: string[] } | null} */
let wanted = null;

const testCount = () => live.status?.tests?.count ?? 0;

/** Opens the map with this number. @param {number} number */
export async function openTest(number) {
  if (!(number >= 0 && number < testCount())) return;
  const own = { number, replaced: state.rows };
  wanted = own;
  try {
    const [{ rows }] = await ask("tests", { from: number, count: 1 });
    if (wanted !== own || state.rows !== own.replaced) return;
    setMap(rows, { test: number });
    update({ listStart: number - (number % PAGE_LENGTH) });
  } catch (error) {
    toast(messageOf(error));
  } finally {
    if (wanted === own) wanted = null;
  }
}

/** @param {number} offset */
export const stepThroughTests = (offset) =>
  openTest((wanted?.number ?? state.test ?? -offset) + offset);

export function connectTests() {
  onChoice("test-list", (number) => openTest(Number(number)));
  byId("previous-test").onclick = () => stepThroughTests(-1);
  byId("next-test").onclick = () => stepThroughTests(1);
  byId("test-number").onblur = redraw;
  byId("test-number").onchange = () => {
    if (field("test-number").reportValidity()) openTest(field("test-number").valueAsNumber);
  };
}

export function drawTests() {
  const tests = live.status?.tests;
  byId("tests").hidden = !tests;
  if (!tests) return;
  const { listStart, test } = state;
  page.ask({ from: listStart, count: PAGE_LENGTH });
  setText("tests-name", tests.name);
  byId("browse").hidden = tests.count === 1;
  field("test-number").max = String(tests.count - 1);
  setNumber("test-number", test);
  setText("last-test", `of 0 to ${tests.count - 1}`);
  enable("previous-test", test !== 0);
  enable("next-test", test !== tests.count - 1);

  const listed = page.reply ?? [];
  fill("test-list", [page.reply], () => {
    const [before, after] = [(listed[0]?.number ?? 0) - 1, (listed.at(-1)?.number ?? Infinity) + 1];
    return [
      before >= 0 ? listButton(before, "Earlier maps…") : "",
      ...listed.map(item),
      after < tests.count ? listButton(after, "Later maps…") : "",
    ];
  });
  showCurrent("test-list", test);
  const original = listed.find(({ number }) => number === test)?.rows ?? state.rows;
  byId("test-list").classList.toggle("edited", String(original) !== String(state.rows));
}

/** @param {Listed} listed */
function item({ number, file, part, purpose, rows, reason, rounds, wrongAnswer }) {
  const shortName = file.split("/").slice(-2).join("/");
  const place = part === null ? shortName : `${shortName}, map ${part}`;
  const isOnlyFile = file === live.status?.tests?.name;
  const value = valueText({ outcome: OUTCOMES[reason], rounds });
  const button = listButton(
    number,
    element("span", "name", isOnlyFile ? `Map ${number}` : place),
    element(
      "span",
      "value",
      mark(reason),
      `${value}${reason === "fork" ? " by a fork" : ""}`,
      element("span", "small", sizeOf(rows).join("×")),
    ),
    element("span", part ? "small repeated" : "small", purpose ?? ""),
  );
  button.title = file;
  if (wrongAnswer !== null) {
    button.append(
      element("span", "fault", `Its answer file is wrong: ${wrongAnswer || "(no line)"}`),
    );
  }
  return button;
}
