// Saying what a stat is: for a new game, and for a new column.

import { addressOf, go, remembered } from "../parts/address.js";
import { button, controlOf, field, h, select } from "../parts/dom.js";
import { formDialog } from "../parts/notices.js";
import { call } from "../parts/server.js";

/** @type {[string, string][]} */
const KINDS = [
  ["number", "A number"],
  ["choice", "One of a list"],
  ["words", "Words"],
  ["flag", "Yes or no"],
];

/** Follows every key, so that a redraw or a reload loses nothing. @template {object} Held @param {Held} held @param {keyof Held} name @param {Record<string, unknown>} attributes */
const boundInput = (held, name, attributes) =>
  h("input", {
    ...attributes,
    autocomplete: "off",
    value: held[name],
    oninput: (/** @type {Event} */ event) => Object.assign(held, { [name]: controlOf(event).value }),
  });

/** @param {Stat} stat @param {string} label @param {() => void} redraw @param {string} [placeholder] */
function statControls(stat, label, redraw, placeholder) {
  const choose = (/** @type {string} */ kind) => Object.assign(stat, { kind }) && redraw();
  return [
    boundInput(stat, "title", { "aria-label": label, placeholder }),
    select(KINDS, stat.kind, choose, { "aria-label": `${label} holds` }),
    stat.kind === "choice" &&
      boundInput(stat, "values", {
        "aria-label": `${label} values`,
        placeholder: "Fire, Water, Forest",
        class: "values",
      }),
  ];
}

/** @returns {Stat} */
const blankStat = (title = "") => ({ title, kind: "number", values: "" });

/** @param {(stat: Stat) => Promise<unknown>} add */
export function columnDialog(add) {
  const stat = blankStat();
  const content = (/** @type {() => void} */ redraw) => [
    h("div", { class: "stat" }, statControls(stat, "Column", redraw, "Its name")),
    h("p", { class: "muted" }, "Flavor, Notes, Image, Id and Cost have their usual meanings."),
  ];
  formDialog("A new column", "Add the column", content, () => add(stat));
}

export function newGameDialog() {
  const wish = remembered("new game", { title: "", stats: [blankStat("Cost"), blankStat(), blankStat()] });
  /** @param {() => void} redraw */
  function content(redraw) {
    const row = (/** @type {Stat} */ stat, /** @type {number} */ at) =>
      h(
        "li",
        { class: "stat" },
        statControls(stat, `Stat ${at + 1}`, redraw, ["Cost", "Attack", "Health"][at]),
        button("×", () => wish.stats.splice(at, 1) && redraw(), {
          class: "quiet",
          "aria-label": `Take out stat ${at + 1}`,
        }),
      );
    function addOne() {
      wish.stats.push(blankStat());
      redraw();
      /** @type {HTMLElement} */ (document.querySelector(".stat:last-child input")).focus();
    }
    return [
      field("The game’s name", boundInput(wish, "title", { required: true })),
      h(
        "div",
        { class: "field" },
        h("span", {}, "What each card has, beside its name and its text"),
        h("ul", { class: "stack tight" }, wish.stats.map(row)),
        h("div", {}, button("+ Another stat", addOne, { class: "quiet" })),
      ),
    ];
  }
  formDialog("A new game", "Start, and type the first card", content, async () => {
    const sheet = await call("add_game", wish);
    go(`${addressOf("cards", sheet)}&layout=table`);
  });
}
