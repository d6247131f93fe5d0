// An action happens once, however eagerly it is asked for. A control with `data-repeats`, such as +, counts each time.

const DOUBLE_KEY_MILLISECONDS = 400;

/** Elements whose handler is still waiting, each with what to do after. @type {WeakMap<Element, () => void>} */
const busy = new WeakMap();
/** @type {Element | null} */
let lastClicked = null;
/** @type {EventTarget | null} */
let lastPressed = null;
/** @type {{key: string, control: Element | null, at: number} | null} */
let lastKey = null;

const repeats = (/** @type {Element} */ control) => Boolean(control.closest("[data-repeats]"));

/** At once or, if its handler is waiting, after that and in place of any earlier. @param {Element} element @param {() => void} work */
export const whenFree = (element, work) => (busy.has(element) ? busy.set(element, work) : work());

/**
 * Runs a handler. Until its promise is settled, the element takes no second click or submit.
 * @param {(event: Event) => unknown} handler
 * @param {Event} event
 */
export async function runOnce(handler, event) {
  const element = /** @type {Element} */ (event.currentTarget);
  if (event.type === "submit") event.preventDefault();
  const isAction = ["click", "submit"].includes(event.type) && !repeats(element);
  if (isAction && busy.has(element)) return;
  const outcome = handler(event);
  if (!(outcome instanceof Promise) || !(isAction || event.type === "change")) return outcome;
  busy.set(element, () => {});
  await outcome.finally(() => {
    busy.get(element)?.();
    busy.delete(element);
  });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The first of a pair may have put another control in its place, so these look at the whole page.

/** A second press neither moves the focus nor closes the dialog that the first has opened. @param {MouseEvent} event */
function guardPress(event) {
  if (event.detail <= 1) lastPressed = event.target;
  else if (event.target !== lastPressed) swallow(event);
}

/** @param {MouseEvent} event */
function guardClick(event) {
  if (!event.detail) return;
  const control = /** @type {Element} */ (event.target).closest("button, a");
  if (event.detail === 1) lastClicked = control;
  else if (control && !(control === lastClicked && repeats(control))) swallow(event);
}

/** @param {KeyboardEvent} event */
function guardKey(event) {
  const pressable = { Enter: "button, a, input", " ": "button" }[event.key];
  const control = pressable ? /** @type {Element} */ (event.target).closest(pressable) : null;
  const before = lastKey;
  const isSecond = before?.key === event.key && (event.repeat || event.timeStamp - before.at < DOUBLE_KEY_MILLISECONDS);
  if (isSecond && control && !(control === before.control && repeats(control))) return swallow(event);
  lastKey = { key: event.key, control, at: event.timeStamp };
}

addEventListener("mousedown", guardPress, true);
addEventListener("click", guardClick, true);
addEventListener("keydown", guardKey, true);
for (const type of ["pointerdown", "input"]) {
  addEventListener(type, () => {
    lastKey = null;
  });
}
