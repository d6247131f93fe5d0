// Making elements. Text only ever goes in as text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(2)
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * `onclick` and its like are listeners, `value` is set as typed, and all else is an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "style") element.style.cssText = String(value ?? "");
    else if (name === "value") Object.assign(element, { value });
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces what an element holds. The keyboard stays on the control with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (!key) return;
  const same = parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  const next = same ?? parent.querySelector("[data-key]:not(:disabled)");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : null);
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * @param {(string | [string, string])[]} options Each a value, or a value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 * @param {Record<string, unknown>} [attributes]
 */
export function select(options, value, onchange, attributes = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const element = h(
    "select",
    { "data-key": attributes["aria-label"], ...attributes },
    pairs.map(([each, label]) => h("option", { value: each, selected: each === value }, label)),
  );
  element.addEventListener("change", () => onchange(element.value));
  return element;
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 */
export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string | null} [help]
 */
export function field(label, control, help) {
  control.setAttribute("aria-label", label);
  control.dataset.key = label;
  return h("label", { class: "field" }, h("span", {}, label), control, help && h("small", {}, help));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * Keys that work anywhere on a screen, except while typing or in a dialog. `mod+` is Ctrl or Command.
 * @param {AbortSignal} signal
 * @param {Record<string, () => unknown>} actions
 */
export function shortcuts(signal, actions) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const hasModifier = event.ctrlKey || event.metaKey;
    const name = `${hasModifier ? `mod+${event.shiftKey ? "shift+" : ""}` : ""}${event.key?.toLowerCase()}`;
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (!actions[name] || event.altKey || document.querySelector("dialog[open]")) return;
    if (isTyping && name !== "mod+s") return;
    event.preventDefault();
    actions[name]();
  };
  document.addEventListener("keydown", listener, { signal });
}
