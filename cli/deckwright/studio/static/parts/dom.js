// Describing elements, and making the page match the description. Text only ever goes in as text.

import { runOnce, whenFree } from "./once.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */

/** Where a node stood among the children that it was given with. @type {WeakMap<Node, string>} */
const places = new WeakMap();
/** @type {WeakMap<Element, Record<string, (argument: any) => unknown>>} */
const handlers = new WeakMap();
/** The attributes that a live element was last described with. @type {WeakMap<Element, Map<string, string>>} */
const described = new WeakMap();
/** The last described value that a text field has taken. @type {WeakMap<Element, string>} */
const taken = new WeakMap();
/** @type {WeakSet<Node>} */
const lastingElements = new WeakSet();
/** A description holds a stand-in for a lasting element, which would else be torn from the page. @type {WeakMap<Node, Node>} */
const standIns = new WeakMap();
/** The field whose text has changed since it was last entered. @type {EventTarget | null} */
let beingTyped = null;

for (const type of ["input", "change", "submit", "focusout"]) {
  addEventListener(
    type,
    ({ target }) => {
      beingTyped = type === "input" ? target : null;
    },
    true,
  );
}

/** @param {Child | Child[]} child @param {string} place @returns {Node[]} */
function nodes(child, place = "") {
  if (Array.isArray(child)) return child.flatMap((each, at) => nodes(each, `${place}.${at}`));
  if (child === false || child == null || child === "") return [];
  let node = child instanceof Node ? child : new Text(String(child));
  if (lastingElements.has(node) && node.isConnected) {
    const standIn = document.createElement("template");
    standIns.set(standIn, node);
    node = standIn;
  }
  places.set(node, place);
  return [node];
}

/** @param {Event} event */
function handle(event) {
  const handler = handlers.get(/** @type {Element} */ (event.currentTarget))?.[event.type];
  if (handler) runOnce(handler, event);
}

/** @param {Element} element @param {Record<string, (argument: any) => unknown>} byType */
function setHandlers(element, byType) {
  handlers.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, handle);
}

/**
 * `onclick` and its like are listeners, `value` is set as typed, and all else is an attribute.
 * An element with `ondraw` looks after its own content: that is called with the live element at every `fill`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  /** @type {Record<string, any>} */
  const byType = {};
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") byType[name.slice(2)] = value;
    else if (name === "value" && value != null) Object.assign(element, { value });
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  setHandlers(element, byType);
  return element;
}

/**
 * Marks an element that its maker holds on to. `fill` puts that very element in, and leaves its content alone.
 * @template {Element} Kind
 * @param {Kind} element
 */
export function lasting(element) {
  lastingElements.add(element);
  return element;
}

/**
 * Makes what `parent` holds match a fresh description, and touches nothing that matches already. So a redraw takes no
 * focus, typed text, selection, scroll, open <details>, drawn face or click in progress.
 *
 * - A child is the same as before if it has the same tag and `data-key` or, with no key, the same place among the
 *   arguments. `false` and `null` keep their place, so write `isShown && h(...)`. Give the items of a list keys.
 * - The live element gets the fresh one's handlers, and the fresh one is thrown away. So a handler reads
 *   `event.currentTarget`, never the element that it was made with, and a description is used once. See `lasting`.
 * - An attribute changes only when its description does. What the user or a script has done to it stays until then.
 * - So does a text field's value, and not while the user is typing there. Text that was refused stays to be mended.
 * - A tick box or a list always shows what is described, as soon as its handler's promise is settled.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  /** @type {Element[]} */
  const toDraw = [];
  matchChildren(parent, nodes(children), toDraw);
  for (const element of toDraw) handlers.get(element)?.draw(element);
  if (!focused || focused === document.activeElement) return;
  // It has gone or moved. The keyboard goes to its like, or else stays in this part of the page.
  const key = CSS.escape(focused.getAttribute("data-key") ?? "");
  const control = ":is(a, button, input, select, summary, textarea):not(:disabled, .skip)";
  const next = parent.querySelector(`${control}[data-key="${key}"]`) ?? parent.querySelector(`${control}:not(input)`);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {Node} node */
function identity(node) {
  const key = node instanceof Element ? node.getAttribute("data-key") : null;
  return `${node.nodeName} ${key === null ? places.get(node) : `key ${key}`}`;
}

/** @param {Element} parent @param {Node[]} fresh @param {Element[]} toDraw */
function matchChildren(parent, fresh, toDraw) {
  /** @type {Map<string, Node[]>} */
  const unmatched = new Map();
  for (const node of parent.childNodes) {
    if (!lastingElements.has(node)) unmatched.set(identity(node), [...(unmatched.get(identity(node)) ?? []), node]);
  }
  const wanted = fresh.map((node) => {
    const live = standIns.has(node) || lastingElements.has(node) ? null : unmatched.get(identity(node))?.shift();
    return live ? match(live, node, toDraw) : adopt(node, toDraw);
  });
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of wanted) {
    // To move an element is to take its focus and its click, so the others move round it.
    const isInUse = node instanceof Element && (node.contains(document.activeElement) || node.matches(":active"));
    const isAhead = () => next && next.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (node === next || (isInUse && node.parentNode === parent && isAhead())) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const attributesOf = (/** @type {Element} */ element) =>
  new Map(element.getAttributeNames().map((name) => [name, element.getAttribute(name) ?? ""]));

/** @param {Node} node @returns {node is HTMLInputElement | HTMLTextAreaElement} */
const isTextField = (node) =>
  node instanceof HTMLTextAreaElement ||
  (node instanceof HTMLInputElement && !["checkbox", "radio", "file"].includes(node.type));

/** A fresh node goes live as it is. @param {Node} node @param {Element[]} toDraw @returns {Node} */
function adopt(node, toDraw) {
  if (!(node instanceof Element) || standIns.has(node) || described.has(node)) return standIns.get(node) ?? node;
  described.set(node, attributesOf(node));
  if (isTextField(node)) taken.set(node, node.value);
  if (handlers.get(node)?.draw) toDraw.push(node);
  for (const child of [...node.children]) {
    const live = adopt(child, toDraw);
    if (live !== child) child.replaceWith(live);
  }
  return node;
}

/** @param {Node} live @param {Node} fresh Of the same kind. @param {Element[]} toDraw */
function match(live, fresh, toDraw) {
  if (!(live instanceof Element && fresh instanceof Element)) {
    if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
    return live;
  }
  const [before, now] = [described.get(live) ?? attributesOf(live), attributesOf(fresh)];
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of before.keys()) if (!now.has(name)) live.removeAttribute(name);
  for (const [name, text] of now) if (before.get(name) !== text) live.setAttribute(name, text);
  described.set(live, now);
  setHandlers(live, handlers.get(fresh) ?? {});
  if (handlers.get(live)?.draw) toDraw.push(live);
  else matchChildren(live, [...fresh.childNodes], toDraw);
  if (isTextField(live)) matchText(live, value);
  else if (live instanceof HTMLInputElement) whenFree(live, () => Object.assign(live, { checked }));
  else if (live instanceof HTMLSelectElement)
    whenFree(live, () => live.value === value || Object.assign(live, { value }));
  return live;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} live @param {string} value */
function matchText(live, value) {
  if (live.value !== value && (live === beingTyped || value === taken.get(live))) return;
  if (live.value !== value) live.value = value;
  // Once the screen has heard what was typed, it may change it.
  if (live === beingTyped && !live.validity.badInput) beingTyped = null;
  taken.set(live, value);
}

export const controlOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * It acts once for a double click, and not again while `onclick`'s promise is pending, unless it has `data-repeats`.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : null);
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * @param {string | number} value
 * @param {(value: string) => unknown} onenter Called at Enter, or when the field is left with other text.
 * @param {Record<string, unknown>} [attributes]
 */
export function input(value, onenter, attributes = {}) {
  const onchange = (/** @type {Event} */ event) => onenter(controlOf(event).value);
  return h("input", { "data-key": attributes["aria-label"], ...attributes, value, onchange });
}

/**
 * @param {(string | [string, string])[]} options Each a value, or a value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} onchoose
 * @param {Record<string, unknown>} [attributes]
 */
export function select(options, value, onchoose, attributes = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const onchange = (/** @type {Event} */ event) => onchoose(controlOf(event).value);
  const element = h(
    "select",
    { "data-key": attributes["aria-label"], ...attributes, onchange },
    pairs.map(([each, label]) => h("option", { value: each, "data-key": each }, label)),
  );
  if (pairs.some(([each]) => each === value)) element.value = value;
  return element;
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} ontick
 * @param {string} [key] If the label is not plain text, or is not the only one.
 */
export function checkbox(label, checked, ontick, key = typeof label === "string" ? label : undefined) {
  const onchange = (/** @type {Event} */ event) => ontick(controlOf(event).checked);
  const box = h("input", { type: "checkbox", checked, onchange, "data-key": key });
  return h("label", { class: "check", "data-key": key }, box, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string | null} [help]
 */
export function field(label, control, help) {
  control.setAttribute("aria-label", label);
  control.dataset.key = label;
  return h("label", { class: "field", "data-key": label }, h("span", {}, label), control, help && h("small", {}, help));
}

/** What a text field suggests. It may have every card, so it is filled only when that changes. @param {string} id @param {(string | number)[]} values */
export function datalist(id, values) {
  const options = () => values.map((each) => h("option", {}, each));
  const ondraw = (/** @type {Element} */ list) => list.firstChild || fill(list, options());
  return h("datalist", { id, "data-key": [id, ...values].join("\n"), ondraw });
}

/** @param {(files: File[]) => unknown} take @param {Record<string, unknown>} attributes */
export function fileInput(take, attributes) {
  /** @param {Event} event */
  function onchange(event) {
    const files = [...(controlOf(event).files ?? [])];
    // Choosing the same file again, once it is mended, would else be no change.
    controlOf(event).value = "";
    return files.length > 0 && take(files);
  }
  return h("input", { type: "file", ...attributes, onchange });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** To two places, with a true minus. @param {number} number */
export const figure = (number) => String(Math.round(100 * number) / 100).replace("-", "−");
export const signed = (/** @type {number} */ number) => (number > 0 ? "+" : "") + figure(number);

/** A name from the ruleset, as words. @param {string} name */
export const inWords = (name) => name.replace(/[_-]+/g, " ").replace(/^./, (first) => first.toUpperCase());

export const pause = (/** @type {number} */ milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * Keys that work anywhere on a screen, and but for saving, not while typing or in a dialog. `mod+` is Ctrl or Command.
 * @param {AbortSignal} signal
 * @param {Record<string, () => unknown>} actions
 */
export function shortcuts(signal, actions) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const hasModifier = event.ctrlKey || event.metaKey;
    const name = `${hasModifier ? `mod+${event.shiftKey ? "shift+" : ""}` : ""}${event.key?.toLowerCase()}`;
    const fields = hasModifier ? "input:not([type=checkbox]), textarea" : "input, textarea, select";
    const isTyping = event.target instanceof Element && event.target.matches(fields);
    if (!actions[name] || event.altKey) return;
    if ((isTyping || document.querySelector("dialog[open]")) && name !== "mod+s") return;
    event.preventDefault();
    actions[name]();
  };
  document.addEventListener("keydown", listener, { signal });
}
