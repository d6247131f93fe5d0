// Starting a design, and saying which cards have it.

import { dropZone, takingDrops } from "../game/beside-cards.js";
import { firstCondition, suggestions } from "../game/blanks.js";
import { formulaFields } from "../game/formula.js";
import { change } from "../parts/address.js";
import { button, counted, fill, h } from "../parts/dom.js";
import { dialog, findings } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, findingsOf } from "../parts/server.js";
import { testOfCards } from "./controls.js";
import { glyph } from "./glyphs.js";
import { pickPicture, uploaded } from "./palette.js";

/** @typedef {"all" | "some" | "back" | "none"} Side */

/** @param {DesignUse[]} uses @returns {Side} */
export const sideOf = ([use]) => (!use ? "none" : use.is_back ? "back" : use.where ? "some" : "all");

/**
 * The ways to start one.
 * @param {Context} context
 * @param {Side} side
 * @param {string} shown The design that can be copied, if any.
 * @param {(name: string) => unknown} [then]
 */
export function starts({ file }, side, shown, then) {
  /** @param {object} given */
  async function start(given) {
    const name = await inTurn("start_design", { file, side, ...given });
    for (const open of document.querySelectorAll("dialog")) open.close();
    change({ design: name, on: "" });
    await then?.(name);
  }
  const framed = (/** @type {Picture} */ { name }) => start({ frame: name });
  const take = async (/** @type {File[]} */ [first]) => first && framed(await uploaded(file, "", first));
  /** @param {string} sign @param {string} title @param {string} text @param {() => unknown} onclick */
  const way = (sign, title, text, onclick) =>
    button([glyph(sign), h("b", {}, title), h("small", {}, text)], onclick, { "aria-label": title });
  return h(
    "div",
    { class: "stack starts", ...takingDrops(take) },
    h(
      "div",
      { class: "start-ways" },
      side === "back"
        ? way("icon", "From the game’s name", "With its colour and its symbol.", () => start({}))
        : way("column", "From my columns", "A finished card with every column on it, to change as you like.", () =>
            start({}),
          ),
      way(
        "image",
        "From a picture",
        side === "back"
          ? "It covers the whole back."
          : "A frame of your own. The art, name and text go in its window and panels.",
        () => pickPicture(file, "", framed),
      ),
      shown
        ? way("duplicate", "From this design", `A copy of ${shown}.`, () => start({ copy_of: shown }))
        : way("group", "From nothing", "A blank card, to drag each box on to.", () => start({ is_blank: true })),
    ),
    dropZone("a frame", "image/*", take, false),
  );
}

/** @param {Context} context @param {DesignChoices} choices @param {string} design @param {Side} [first] */
export function useDialog(context, choices, design, first) {
  const { file } = context;
  const uses = choices.designs.find(({ name }) => name === design)?.uses ?? [];
  const { element, body } = dialog(`Which cards have ${design}?`);
  const formulas = formulaFields(context, draw);
  let side = first ?? sideOf(uses);
  /** @type {Condition[] | string} */
  let where = uses[0]?.where ? (uses[0].conditions ?? uses[0].where) : [firstCondition(choices.traits)];
  /** @type {{formula: string, cards: number, of: number} | null} */
  let picked = null;
  /** @type {Finding[]} */
  let problems = [];

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    problems = await work().then(() => [], findingsOf);
    problems = problems.map((found) => ({ ...found, place: null }));
    draw();
  }
  /** @param {Condition[] | string} test */
  function setWhere(test) {
    where = test;
    draw();
    return attempt(async () => {
      picked = await call("cards_where", { file, where });
    });
  }
  const use = () => attempt(() => inTurn("use_design", { file, design, side, where }).then(() => element.close()));

  /** @param {Side} name @param {string} title */
  function option(name, title) {
    function onchange() {
      side = name;
      draw();
    }
    return h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "side", checked: side === name, onchange }),
      title,
    );
  }

  function draw() {
    const [all, formula] = typeof where === "string" ? [null, where] : [where, ""];
    const test = { lead: "its", all, formula, first: "a condition" };
    fill(
      body,
      h(
        "div",
        { class: "stack tight" },
        option("all", "Every card that has no design of its own"),
        option("some", "Only a card where…"),
        side === "some" &&
          h(
            "div",
            { class: "stack tight which" },
            testOfCards(choices, formulas, test, setWhere, () => setWhere(picked?.formula ?? "")),
            picked && h("small", { role: "status" }, `That is ${picked.cards} of ${counted(picked.of, "card")}.`),
          ),
        option("back", "The back of every card"),
        option("none", "No card, for now"),
      ),
      uses.length > 1 &&
        h(
          "p",
          { class: "finding warning" },
          `The game names it in ${uses.length} places. This takes the place of them all.`,
        ),
      findings(problems),
      h("div", {}, button("Use it", use, { class: "primary" })),
      suggestions(choices.traits),
    );
  }
  setWhere(where);
}
