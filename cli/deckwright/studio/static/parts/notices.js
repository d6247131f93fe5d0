// Telling the user things: findings, toasts, dialogs, progress and empty states.

import { button, counted, fill, h } from "./dom.js";
import { call, findingsOf } from "./server.js";

const TOAST_MILLISECONDS = 7000;
const FEW_FINDINGS = 3;

/** @param {string} text Messages put code in backticks. */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** @param {string | null} file */
async function saveInUtf8(file) {
  await call("save_in_utf8", { file });
  toast(`${file} is in UTF-8 now. Make the change again.`);
}

/** @param {Finding} found */
export const finding = (found) =>
  h(
    "li",
    { class: `finding ${found.severity}` },
    h("span", { class: "unseen" }, `${found.severity}: `),
    prose(found.message),
    found.hint && h("span", { class: "hint" }, " ", prose(found.hint)),
    found.place && h("span", { class: "place" }, found.place),
    found.rule === "code-page" && button("Save it as UTF-8", () => saveInUtf8(found.place)),
  );

/** @param {Finding[]} all The first few show, and the others fold away. */
export function findings(all, shown = FEW_FINDINGS) {
  const list = (/** @type {Finding[]} */ some) => h("ul", { class: "findings" }, some.map(finding));
  const rest = all.slice(shown);
  const more = rest.length > 0 && h("details", {}, h("summary", {}, counted(rest.length, "more finding")), list(rest));
  return all.length > 0 && h("div", { class: "stack tight" }, list(all.slice(0, shown)), more);
}

let toastTimer = 0;

/** @param {import("./dom.js").Child[]} content */
export function toast(...content) {
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const hide = () => toasts.togglePopover(false);
  hide();
  toasts.showPopover();
  fill(toasts, h("div", { class: "toast", onclick: hide }, ...content));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hide, TOAST_MILLISECONDS);
}

/**
 * A click outside closes it only until something has been typed or chosen in it. Redraw it with `fill(body, ...)`.
 * `closed` is aborted when it closes.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 */
export function dialog(title, ...content) {
  const close = button("×", () => element.close(), { class: "quiet close", "aria-label": "Close" });
  const heading = h("h2", {}, title);
  const body = h("div", { class: "stack" });
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, heading, body, close);
  const closing = new AbortController();
  element.addEventListener("close", () => closing.abort());
  let holdsWork = false;
  element.addEventListener("input", () => {
    holdsWork = true;
  });
  element.addEventListener("mousedown", (event) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (event.target !== element || (x >= left && x <= right && y >= top && y <= bottom)) return;
    if (holdsWork) event.preventDefault();
    else element.close();
  });
  fill(body, ...content);
  document.body.append(element);
  element.showModal();
  return { element, body, heading, closed: closing.signal };
}

/**
 * A form that stays open, with the reason, while it is refused.
 * @param {string} title
 * @param {string} label
 * @param {(redraw: () => void) => import("./dom.js").Child[]} content
 * @param {() => Promise<unknown>} act
 */
export function formDialog(title, label, content, act) {
  const { element, body } = dialog(title);
  /** @type {Finding[]} */
  let problems = [];
  const onsubmit = () =>
    act().then(
      () => element.close(),
      (error) => {
        problems = findingsOf(error);
        redraw();
      },
    );
  function redraw() {
    const submit = h("div", { class: "row" }, h("button", { class: "primary" }, label));
    const status = h("div", { role: "alert" }, findings(problems));
    fill(body, h("form", { class: "stack", onsubmit }, ...content(redraw), status, submit));
  }
  redraw();
  /** @type {HTMLElement | null} */ (body.querySelector("input, textarea"))?.focus();
}

/**
 * @param {string} title
 * @param {string} text
 * @param {import("./dom.js").Child[]} actions
 */
export const emptyState = (title, text, ...actions) =>
  h("section", { class: "empty" }, h("h2", {}, title), h("p", {}, prose(text)), h("div", { class: "row" }, ...actions));

/** @param {string} text What no longer matches the cards, and what to do. */
export const outOfDate = (text) =>
  h("p", { class: "finding warning", "data-key": "out of date" }, h("b", {}, "Out of date. "), text);

/** @param {Step | null} step @param {() => unknown} stop */
export const progress = (step, stop) =>
  h(
    "div",
    { class: "working", "data-key": "working" },
    h("progress", { "aria-label": "Progress", max: step && (step.total || 1), value: step?.done }),
    h("span", { class: "muted" }, step ? [step.activity, step.subject].filter(Boolean).join(": ") : "Starting…"),
    button("Stop", stop),
  );

/**
 * Runs a task that is of use only while it is waited for, with its progress and a way to stop it in `place`.
 * If it fails, `place` says why. For one that should outlast the screen, see jobs.js.
 * @param {HTMLElement} place
 * @param {string} name
 * @param {object} given
 * @param {AbortSignal} signal
 * @returns {Promise<any>} Null if it failed or was stopped.
 */
export async function slowly(place, name, given, signal) {
  const stop = new AbortController();
  const onStep = (/** @type {Step | null} */ step) =>
    fill(
      place,
      progress(step, () => stop.abort()),
    );
  onStep(null);
  try {
    const result = await call(name, given, { signal: AbortSignal.any([signal, stop.signal]), onStep });
    fill(place);
    return result;
  } catch (error) {
    if (!signal.aborted)
      fill(place, stop.signal.aborted ? h("p", { class: "muted" }, "Stopped.") : findings(findingsOf(error)));
    return null;
  }
}
