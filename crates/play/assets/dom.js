// Small helpers for the document. Text always goes in as text, and never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The input, button or other form field with this id. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Shows a number in an input, unless the user is typing there.
 * @param {string} id
 * @param {number | null} number */
export function setNumber(id, number) {
  if (document.activeElement !== field(id)) field(id).value = String(number ?? "");
}

/** @type {Map<string, unknown[]>} */
const builtFrom = new Map();

/**
 * Builds an element's children again if one of their sources has changed. Children that stay keep
 * the focus, a selection and a click that is under way.
 * @param {string} id
 * @param {unknown[]} sources
 * @param {() => (Node | string)[]} build
 */
export function fill(id, sources, build) {
  if (builtFrom.get(id)?.every((source, index) => source === sources[index])) return;
  builtFrom.set(id, sources);
  byId(id).replaceChildren(...build());
}

/** Calls `choose` with the value of any button that is pressed inside an element.
 * @param {string} id
 * @param {(value: any) => void} choose */
export function onChoice(id, choose) {
  byId(id).addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button) choose(button.value);
  });
}

/** Shows which button of a group is chosen.
 * @param {string} id
 * @param {string | null} value */
export function showChoice(id, value) {
  for (const button of byId(id).querySelectorAll("button")) {
    button.ariaPressed = String(button.value === value);
  }
}

/** Marks the current button of a long list, and scrolls the list to it. Only that button is a stop
 * of the Tab key.
 * @param {string} id
 * @param {number | null} value */
export function showCurrent(id, value) {
  const list = byId(id);
  const old = list.querySelector("[aria-current]");
  const current = list.querySelector(`button[value="${value}"]`);
  if (old === current) return;
  old?.removeAttribute("aria-current");
  old?.setAttribute("tabindex", "-1");
  if (!(current instanceof HTMLElement)) return;
  current.ariaCurrent = "true";
  current.tabIndex = 0;
  const lowest = current.offsetTop + current.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), current.offsetTop);
}

/** A button of a long list.
 * @param {number} value
 * @param {(Node | string)[]} children */
export function listButton(value, ...children) {
  return Object.assign(element("button", "", ...children), { value: String(value), tabIndex: -1 });
}

/** A disabled button would lose the focus, so this only marks it. Its action must do no harm.
 * @param {string} id
 * @param {boolean} isEnabled */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = String(!isEnabled);
}

let toastTimer = 0;

/** Shows a message for a few seconds. @param {string} text */
export function toast(text) {
  setText("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText("toast", ""), 4000);
}
