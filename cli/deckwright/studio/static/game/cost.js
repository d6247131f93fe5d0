// The price list, beside every card's cost, term by term.

import { change, param } from "../parts/address.js";
import { button, counted, figure, fill, h, lasting, signed } from "../parts/dom.js";
import { dialog, findings, prose, slowly } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import {
  amountBlank,
  choice,
  conditions,
  extend,
  firstCondition,
  likeliest,
  suggestions,
  traitOptions,
  typed,
  words,
} from "./blanks.js";
import { costTable } from "./cost-table.js";
import { entries, NEW } from "./entries.js";
import { settingsPanel } from "./settings.js";

/** @typedef {(change: Partial<TermSentence>, isTyping?: boolean) => unknown} Setter */

/** @param {TermSentence} sentence @param {Setter} set @param {Trait[]} traits */
function sentenceBlanks(sentence, set, traits) {
  const { kind, price = { value: "1" }, stat = "", mark, where = [] } = sentence;
  const setWhere = (/** @type {Condition[]} */ next, isTyping = false) => set({ where: next }, isTyping);
  const stats = (/** @type {Trait["kind"][]} */ ...kinds) =>
    choice(
      traitOptions(traits, (each) => kinds.includes(each.kind), stat),
      stat,
      (next) => set({ stat: next }),
      "What is priced",
    );
  const setSide = (/** @type {string} */ next) =>
    set({
      kind: next,
      mark: next === "point" ? null : (mark ?? { value: "1" }),
      goes_both_ways: sentence.goes_both_ways ?? true,
    });
  const other = kind === "above" ? "below" : "above";
  /** @type {[string, string][]} */
  const ways = [
    ["both", `and as much off for each ${other}`],
    ["one", `and nothing for those ${other}`],
  ];
  /** @type {Record<string, () => import("../parts/dom.js").Child[]>} */
  const middles = {
    flat: () => [!where.length && words("to start with")],
    item: () => [words("for each of its"), stats("list")],
    clause: () => [
      words("for each"),
      typed(sentence.wording ?? "", (wording, isTyping) => set({ wording }, isTyping), "The words", {
        placeholder: "Deal N damage",
      }),
      words("in its"),
      stats("text", "list"),
      /\bN\b/.test(sentence.wording ?? "") && words("times the N"),
    ],
    point: () => [words("for each point of"), stats("number"), extend("above or below", () => setSide("above"))],
    mark: () => [
      words("for each point of"),
      stats("number"),
      choice(
        [
          ["above", "above"],
          ["below", "below"],
          ["point", "(all of them)"],
        ],
        kind,
        setSide,
        "Above or below",
        "verb",
      ),
      mark && amountBlank(mark, (next, isTyping) => set({ mark: next }, isTyping), "The mark"),
      choice(
        ways,
        sentence.goes_both_ways ? "both" : "one",
        (way) => set({ goes_both_ways: way === "both" }),
        "On the other side",
        "verb aside",
      ),
    ],
  };
  return [
    amountBlank(price, (next, isTyping) => set({ price: next }, isTyping), "Price"),
    ...(middles[kind] ?? middles.mark)(),
    conditions("if its", where, traits, setWhere),
    extend(where.length ? "and" : "only if", () => setWhere([...where, firstCondition(traits)])),
  ];
}

/** @param {Trait[]} traits @param {GameCosts["rows"]} rows @returns {[string, string, TermSentence | false | undefined][]} */
function kinds(traits, rows) {
  const unpriced = traits.filter(({ name }) => !rows.some(({ sentence }) => sentence.stat === name));
  const stat = (likeliest(unpriced, "number") ?? likeliest(traits, "number"))?.name;
  const [list, text] = [likeliest(traits, "list"), likeliest(traits, "text")];
  const price = { value: "1" };
  return [
    ["A starting cost", "6 to start with", { kind: "flat", price }],
    ["For each point", "2 for each point of attack", !!stat && { kind: "point", price, stat }],
    [
      "Above or below",
      "2 for each point of health above 3",
      !!stat && { kind: "above", price, stat, mark: price, goes_both_ways: true },
    ],
    [
      "If it has…",
      "2 if it has Flying",
      { kind: "flat", price, where: [firstCondition(traits.filter(({ kind }) => !list || kind === "list"))] },
    ],
    ["For each of a list", "1 for each keyword", list && { kind: "item", price, stat: list.name }],
    [
      "For words in its text",
      "1 for each “Draw N cards”",
      !!text?.cards && { kind: "clause", price, stat: text.name, wording: "" },
    ],
    ["Something else", "Any price, as a formula", { kind: "formula", formula: "" }],
  ];
}

/** Works a price list out from the costs that the cards have, and offers it. @param {Context} context @param {GameCosts} game */
async function offerFit({ file, signal }, { group, target, rows }) {
  const status = h("div");
  const { element, body, closed } = dialog("Prices from your cards", lasting(status));
  /** @type {Fit | null} */
  const fit = await slowly(status, "fit", { file, target }, AbortSignal.any([signal, closed]));
  if (!fit) return;
  const terms = fit.groups.flatMap((each) => each.terms);
  const formulas = Object.fromEntries(terms.map(({ name, formula }) => [name, formula]));
  const worth = Object.fromEntries(fit.worths.map((each) => [each.resource, each.worth]));
  const take = () => inTurn("take_terms", { file, group, formulas, worth }).then(() => element.close());
  const lines = terms.map(({ name, weight, meaning }) =>
    h("tr", {}, h("th", { scope: "row" }, signed(weight)), h("td", {}, meaning || name)),
  );
  fill(
    body,
    fit.groups.map(({ caveat }) => caveat && h("p", { class: "muted" }, prose(caveat))),
    terms.length > 0 && [
      h(
        "p",
        {},
        `These come closest to the ${fit.target} of ${counted(fit.cards, "card")}. They usually miss by ${figure(fit.error ?? 0)}.`,
      ),
      fit.worths.length > 0 &&
        h(
          "p",
          {},
          `Resources count as: ${fit.worths.map((each) => `${each.resource} ${figure(each.worth)}`).join(", ")}.`,
        ),
      h("table", { class: "fitted" }, h("tbody", {}, lines)),
      h(
        "div",
        { class: "row" },
        button(rows.length ? "Replace my price list" : "Start from these", take, { class: "primary" }),
      ),
    ],
  );
}

/** @param {GameContext} context @returns {View} */
export function costPart(context) {
  const { file } = context;
  const element = h("div", { class: "with-side cost-part" });
  /** @type {GameCosts} */
  let game;
  /** @type {ReturnType<typeof entries<TermSentence, TermTrial>>} */
  const list = entries(context, {
    noun: "term",
    group: () => game.group,
    formulasOf: (/** @type {TermSentence} */ { formula = "" }) => [formula],
    asFormula: (/** @type {TermEntry} */ { formula }) => ({ kind: "formula", formula }),
    reload,
    redraw,
  });
  const [settings, table] = [settingsPanel(context, redraw), costTable(context, redraw)];
  const traits = () => game.traits.filter(({ name }) => name !== game.target && name !== "cost");

  /** @param {string} name */
  function effect(name) {
    const amounts = (list.trial() ?? game).cards.map(({ terms }) => terms[name]).filter(Boolean);
    const ends = [
      ...new Set([Math.min, Math.max].map((pick) => amounts.reduce((one, other) => pick(one, other), amounts[0]))),
    ];
    if (!amounts.length) return game.cards.length > 0 && "Adds nothing to any card";
    return `${ends.map((each) => signed(each)).join(" to ")} on ${counted(amounts.length, "card")}`;
  }

  /** @param {string} name @param {TermEntry} [entry] */
  const describe = (name, entry) => (/** @type {TermSentence} */ sentence, /** @type {Setter} */ set) => ({
    blanks:
      sentence.kind === "formula"
        ? [
            list.formulas.field(name, "Formula", sentence.formula ?? "", game.words, (formula, isTyping) =>
              set({ formula }, isTyping),
            ),
          ]
        : sentenceBlanks(sentence, set, traits()),
    effect: effect(entry ? name : (list.trial()?.name ?? "")),
  });

  /** Whether the list sets the costs or only advises, and what each would mean for these cards. */
  function use() {
    const { group, used, canMove, hasWritten, cards } = game;
    const differing = cards.filter(
      ({ written, total }) => written !== null && total !== null && written !== total,
    ).length;
    const wrong = canMove && differing ? ` That is ${counted(differing, "card")} now.` : "";
    const standing = hasWritten ? "The costs you wrote stand" : "The cards have no cost";
    const uses = {
      estimate: [
        "Only advise",
        `${!canMove && used.includes("cost") ? "The costs stay as they are" : standing}, and the list says what each card should cost.`,
      ],
      cost: [
        "Set the costs",
        hasWritten
          ? `A card whose written cost differs from the list is not legal.${wrong}`
          : "Each card costs what the list comes to. That is printed on it, and counts in the rules.",
      ],
    };
    const options = Object.entries(uses).map(([each, [title, meaning]]) => {
      const choose = () =>
        canMove && used.length ? inTurn("move_terms", { file, group: each }) : change({ list: each });
      const radio = h("input", { type: "radio", name: "use", checked: each === group, onchange: choose });
      return h("label", { "data-key": each }, radio, h("b", {}, title), h("small", {}, meaning));
    });
    return h(
      "fieldset",
      { class: "uses" },
      h("legend", {}, h("h3", {}, canMove ? "The price list is to" : "Show the price list that is to")),
      options,
    );
  }

  function redraw() {
    if (!game) return;
    const canFit = game.cards.some(({ written }) => typeof written === "number");
    const offer = () => offerFit({ ...context, file: context.standing.cardsFile }, game);
    const fitting = (/** @type {string} */ kind) => button("Work the prices out from my cards", offer, { class: kind });
    fill(
      element,
      h(
        "div",
        { class: "stack entries" },
        use(),
        game.rows.length > 0 &&
          h(
            "ul",
            { class: "stack tight" },
            game.rows.map((entry) => list.row(entry, describe(entry.name, entry))),
          ),
        canFit &&
          !game.rows.length &&
          h(
            "div",
            { class: "row" },
            h("p", { class: "lead" }, "Start from the costs that you have written:"),
            fitting("primary"),
          ),
        list.adding(kinds(traits(), game.rows), describe(NEW), "price"),
        canFit && game.rows.length > 0 && h("div", { class: "row" }, fitting("")),
        settings(game.settings),
        h("div", { hidden: true }, suggestions(game.traits)),
      ),
      h(
        "aside",
        { class: `panel stack tight${list.trial() ? " trying" : ""}`, "aria-label": "Costs" },
        findings((list.trial() ?? game).faults, 1),
        ...table.draw(game, list.trial()),
      ),
    );
  }

  async function reload() {
    const group = ["cost", "estimate"].includes(param("list")) ? param("list") : null;
    const before = game;
    game = await inTurn("game_costs", { file, group });
    table.follow(before, game);
    redraw();
  }
  return { element, update: () => reload().then(() => list.follow(game.rows)) };
}
