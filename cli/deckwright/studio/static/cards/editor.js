// The cell that is being typed in, with the values that its column allows.

import { h } from "../parts/dom.js";

/**
 * @typedef {object} Editing
 * @property {string} text
 * @property {string} was What the card had when the typing began.
 * @property {boolean} isQuick It began with a letter, so the arrows leave the cell, as in a spreadsheet.
 * @property {string | null} picked The allowed value that Enter would take.
 */

const YES_OR_NO = new Map([
  ["true", "Yes"],
  ["false", "No"],
]);

/** @param {TableColumn} column @param {string} text */
export const labelOf = (column, text) => (column.options.includes("true") && YES_OR_NO.get(text.toLowerCase())) || text;

/** The first allowed value that starts so. @param {TableColumn} column @param {string} text */
export function likeliest(column, text) {
  const typed = text.trim().toLowerCase();
  const labels = column.options.map((option) => labelOf(column, option).toLowerCase());
  const at = labels.includes(typed) ? labels.indexOf(typed) : labels.findIndex((label) => label.startsWith(typed));
  return (typed && column.options[at]) || null;
}

/** The table scrolls, and would cut the list off. @param {HTMLElement} list */
export function placeOptions(list) {
  const { left, top, bottom } = /** @type {HTMLElement} */ (list.parentElement).getBoundingClientRect();
  const fitsBelow = bottom + list.offsetHeight < innerHeight;
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 8)}px`;
  list.style.top = `${fitsBelow ? bottom : top - list.offsetHeight}px`;
  list.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {TableColumn} column @param {Editing} editing @param {{redraw: () => void, pick: (value: string) => void}} on */
export function editor(column, editing, on) {
  /** @param {Event} event */
  function oninput({ currentTarget }) {
    editing.text = /** @type {HTMLTextAreaElement} */ (currentTarget).value;
    editing.picked = likeliest(column, editing.text);
    if (column.options.length || column.is_prose) on.redraw();
  }
  /** @param {string} value */
  const option = (value) =>
    h(
      "li",
      {
        role: "option",
        "aria-selected": value === editing.picked,
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
        onclick: (/** @type {Event} */ event) => {
          event.stopPropagation();
          on.pick(value);
        },
      },
      labelOf(column, value),
    );
  return [
    h("textarea", {
      "aria-label": column.title,
      rows: 1,
      value: editing.text,
      spellcheck: String(column.is_prose),
      oninput,
    }),
    column.options.length > 0 &&
      h(
        "ul",
        { class: "options", role: "listbox", "aria-label": `${column.title} values` },
        column.options.map(option),
      ),
  ];
}
