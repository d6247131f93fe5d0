// What each column of the cards is for, what it is called, and what it may hold.

import { change, param } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, input, select } from "../parts/dom.js";
import { findings, toast } from "../parts/notices.js";
import { call, latest } from "../parts/server.js";
import { changes, sampleCards, section } from "./beside-cards.js";

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} role
 * @property {string | null} suggestion For one that the game does not know.
 * @property {string[]} samples
 * @property {string[]} tables The files or tabs that have it.
 * @property {boolean} isInNoFile
 * @property {boolean} isWithheld
 * @property {string | null} label Null where it can have none; likewise `range` and `values`.
 * @property {(string | null)[] | null} range
 * @property {string[] | null} span The least and the most that the cards have.
 * @property {[string, number][] | null} values
 * @property {string[] | null} allowed
 * @property {Finding[]} findings
 */

// With more, they are shown one file or tab at a time.
const FEW_COLUMNS = 14;
/** Each role's name, and what it does to a card. @type {Record<string, [string, string]>} */
const ROLES = {
  name: ["Name", "At the top of the card. Decks call the card by it."],
  copies: ["Copies", "How many of the card are printed."],
  cost: ["Cost", "In the top corner."],
  resource: ["Part of the cost", "One of several columns, such as Wood and Stone, that are paid together."],
  "type-line": ["Type line", "On the band under the art."],
  stat: ["Stat", "In a box at the foot of the card, with its label and symbol."],
  text: ["Text", "In the text box."],
  labelled: ["Text with a label", "In the text box, after its label in bold."],
  flavor: ["Flavour text", "In italics, at the end of the text box."],
  art: ["Art", "The name of the card’s picture."],
  id: ["Card number", "Small, in the bottom corner. It tells cards of one name apart."],
  "not-printed": ["Not printed", "Kept with the card, and never printed."],
};
/** Those that a column can have, but not be given here. @type {Record<string, [string, string]>} */
const OTHER_ROLES = {
  group: ["Part of a line", "Printed in one line with the columns that belong to it."],
  back: ["Picks the back", "Each value has a back of its own."],
  section: ["Part of the deck", "Which part of a deck the card is in."],
  unknown: ["Choose…", "The game does not know this column, so it is passed over."],
};
const wordsFor = (/** @type {string} */ role) => ROLES[role] ?? OTHER_ROLES[role];

const letters = (/** @type {string} */ text) => text.toLowerCase().replace(/[ _-]/g, "");

/** @param {Column} column */
function limitsInWords({ range, allowed, label, heading }) {
  const [least, most] = range ?? [];
  const bounds = least && most ? `${least} to ${most}` : least ? `at least ${least}` : most && `at most ${most}`;
  const isRelabelled = label && letters(label) !== letters(heading);
  return [isRelabelled && `“${label}”`, bounds, allowed && counted(allowed.length, "value")].filter(Boolean).join(", ");
}

/** @param {GameContext} context @returns {View} */
export function columnsPart(context) {
  const newest = latest(context.signal);
  const [controls, cards] = [h("div", { class: "stack" }), sampleCards(context)];
  const { make, refusal } = changes(context, draw);
  /** @type {{columns: Column[], tables: string[], isGuessed: boolean, hasOwnFace: boolean, gone: string[]}} */
  let game = { columns: [], tables: [], isGuessed: false, hasOwnFace: false, gone: [] };
  /** The column that was changed last, which the cards are picked to show. */
  let touched = "";

  function table() {
    if (game.tables.length < 2 || game.columns.length <= FEW_COLUMNS) return "";
    return game.tables.includes(param("table")) ? param("table") : game.tables[0];
  }

  /** @param {string} name */
  function tableChip(name) {
    const needsCare = game.columns.some((it) => it.tables.includes(name) && (it.suggestion || it.findings.length));
    const attributes = { class: "chip", "aria-pressed": name === table(), "data-key": name };
    return button(needsCare ? `${name} •` : name, () => change({ table: name, column: "" }), attributes);
  }

  /** @param {string} heading @param {string} role */
  async function setRole(heading, role) {
    touched = heading;
    /** @type {[string, string][] | undefined} */
    const displaced = await make(heading, "set_role", { heading, role });
    const told = displaced?.map(([other, now]) => `${other} had that role, and is now “${wordsFor(now)[0]}”.`);
    if (told?.length) toast(told.join(" "));
  }

  /** @param {Column} column */
  function allowedValues(column) {
    const { heading, allowed } = column;
    const counts = new Map(column.values?.map(([value, count]) => [value.toLowerCase(), count]));
    const isAllowed = (/** @type {string} */ value) => allowed?.some((it) => it.toLowerCase() === value.toLowerCase());
    const used = column.values?.map(([value]) => value) ?? [];
    const all = [...used, ...(allowed ?? []).filter((value) => !counts.has(value.toLowerCase()))];
    /** A second click may come before the first has been drawn. @param {string[] | null} values */
    async function allow(values) {
      const before = column.allowed;
      column.allowed = values;
      if ((await make(heading, "set_allowed", { heading, values })) !== undefined) return;
      column.allowed = before;
      draw();
    }
    const without = (/** @type {string} */ value) =>
      (column.allowed ?? []).filter((it) => it.toLowerCase() !== value.toLowerCase());
    const tick = (/** @type {string} */ value) =>
      checkbox(
        [value, h("small", {}, counts.get(value.toLowerCase()) ?? 0)],
        Boolean(isAllowed(value)),
        (isTicked) => allow([...without(value), ...(isTicked ? [value] : [])]),
        `allow ${value}`,
      );
    /** @param {Event} event */
    function add({ currentTarget }) {
      const form = /** @type {HTMLFormElement} */ (currentTarget);
      const value = String(new FormData(form).get("value")).trim();
      form.reset();
      return value && allow([...without(value), value]);
    }
    const another = h(
      "form",
      { class: "row", onsubmit: add },
      h("input", { name: "value", placeholder: "Another value", "aria-label": "Another value", maxlength: 200 }),
      h("button", {}, "Allow it"),
    );
    return h(
      "div",
      { class: "stack tight" },
      all.length > 0 && checkbox("Only these values", Boolean(allowed), (isTicked) => allow(isTicked ? used : null)),
      allowed
        ? h("div", { class: "row tick-chips" }, all.map(tick))
        : h("small", {}, "Any value is allowed. With a list, a mistyped one is caught."),
      (allowed || all.length === 0) && another,
    );
  }

  /** @param {Column} column */
  function details(column) {
    const { heading, role, label, range, span, values } = column;
    /** @param {string} title @param {"minimum" | "maximum"} bound @param {number} at */
    const limit = (title, bound, at) =>
      field(
        title,
        input(range?.[at] ?? "", (text) => make(heading, "set_bound", { heading, bound, text }), {
          inputmode: "decimal",
          placeholder: "No limit",
        }),
        span && `The ${at ? "highest" : "lowest"} now is ${span[at]}.`,
      );
    const relabel = (/** @type {string} */ label) => make(heading, "set_label", { heading, label });
    return h(
      "div",
      { class: "stack column-details" },
      h(
        "p",
        { class: "muted" },
        wordsFor(role)[1],
        table() && column.tables.length > 1 && ` It is one column in ${column.tables.join(", ")}.`,
      ),
      (label !== null || range) &&
        h(
          "div",
          { class: "fields" },
          label !== null && field("Label", input(label, relabel, { maxlength: 60 })),
          range && [limit("At least", "minimum", 0), limit("At most", "maximum", 1)],
        ),
      values && allowedValues(column),
    );
  }

  /** @param {Column} column */
  function row(column) {
    const { heading, role, suggestion, samples } = column;
    const isOpen = param("column") === heading;
    const roles = Object.entries({ ...(role in ROLES ? {} : { [role]: OTHER_ROLES[role] }), ...ROLES });
    const nothing = column.isInNoFile ? "No card has it yet" : "Empty";
    const opener = button(
      [
        h("b", {}, heading, h("small", {}, limitsInWords(column))),
        h(
          "span",
          { class: "sample-values" },
          samples.length ? samples.map((text) => h("span", {}, text)) : h("i", {}, nothing),
        ),
      ],
      () => change({ column: isOpen ? "" : heading }),
      { class: "bare opener", "aria-expanded": isOpen, "aria-label": `More on ${heading}` },
    );
    const chooser = select(
      roles.map(([each, [title]]) => [each, title]),
      role,
      (chosen) => setRole(heading, chosen),
      { "aria-label": `Role of ${heading}` },
    );
    return h(
      "li",
      { class: "stack tight", "data-role": role, "data-key": heading },
      h("div", { class: "column-head" }, opener, chooser),
      suggestion &&
        h(
          "div",
          { class: "row spread finding warning" },
          "This column is new to the game.",
          button(`Use as “${wordsFor(suggestion)[0]}”`, () => setRole(heading, suggestion), { class: "chip" }),
        ),
      column.isWithheld && h("small", {}, "It is hidden in your spreadsheet, and prints once you show it there."),
      isOpen && details(column),
      refusal(heading),
      findings(column.findings, 2),
    );
  }

  function draw() {
    const text = game.isGuessed
      ? "What each column is for has been guessed. Correct any that is wrong, and the others stay as they are."
      : "Say what each column is for.";
    fill(
      controls,
      section(
        "Your columns",
        `${text} Open one to change its label, or to limit what it may hold.`,
        table() &&
          h("div", { class: "row", role: "group", "aria-label": "Show the columns of" }, game.tables.map(tableChip)),
        h(
          "ul",
          { class: "columns" },
          game.columns.filter((it) => !table() || it.isInNoFile || it.tables.includes(table())).map(row),
        ),
      ),
      game.hasOwnFace &&
        h(
          "p",
          { class: "muted" },
          "This game has a face of its own, which draws some columns in its own way whatever their role.",
        ),
      game.gone.length > 0 &&
        h("p", { class: "muted" }, `The game remembers a role for ${game.gone.join(", ")}, which no file has now.`),
    );
  }

  async function update() {
    game = await call("game_columns", { file: context.file }, { signal: newest() });
    draw();
    await cards.update({ heading: param("column") || touched, table: table() });
  }
  return { element: h("div", { class: "with-side beside-cards" }, controls, cards.element), update };
}
