// Deck rules as sentences with blanks, beside every deck with its verdict.

import { addressOf } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, input, inWords } from "../parts/dom.js";
import { findings, prose } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import {
  amountBlank,
  choice,
  conditionOn,
  conditions,
  extend,
  firstCondition,
  likeliest,
  rarest,
  suggestions,
  traitOptions,
  valuesBlank,
  words,
} from "./blanks.js";
import { entries, NEW } from "./entries.js";
import { settingsPanel } from "./settings.js";

/** @typedef {(change: Partial<RuleSentence>, isTyping?: boolean) => unknown} Setter */

/** @type {[string, string][]} */
const FORMS = [
  ["each", "This is true of every card:"],
  ["check", "This is true of the deck:"],
  ["sum", "Add this up over the cards:"],
  ["copies", "Count the cards"],
  ["names", "Count the different cards"],
];
const CLAUSES = { min: "at least", max: "at most", where: "only cards where", per: "separately for each" };

/** @param {RuleSentence} sentence @param {Setter} set */
function bounds({ least, most }, set) {
  const isExact = least && most && (least.setting ?? least.value) === (most.setting ?? most.value);
  const mode = !least ? "most" : !most ? "least" : isExact && !least.isApart ? "exactly" : "between";
  /** @param {string} next */
  function setMode(next) {
    const one = (next === "least" ? (least ?? most) : (most ?? least)) ?? { value: "1" };
    const lower = { value: String(Math.min(1, Number(one.value) || 0)) };
    if (next === "between" && least) return set({ most: { value: String((Number(least.value) || 0) + 1) } });
    const same = { value: one.value, setting: one.setting };
    return set({
      least: next === "most" ? null : next === "between" ? lower : same,
      most: next === "least" ? null : same,
    });
  }
  /** While a range is typed, its ends may meet on the way. @param {Amount | null | undefined} end */
  const apart = (end) => end && { ...end, isApart: mode === "between" };
  /** @type {[string, string][]} */
  const modes = [
    ["most", "at most"],
    ["least", "at least"],
    ["exactly", "exactly"],
    ["between", "from"],
  ];
  return [
    choice(modes, mode, setMode, "Kind of limit", "verb"),
    least &&
      mode !== "exactly" &&
      amountBlank(least, (next, isTyping) => set({ least: apart(next) }, isTyping), "At least"),
    mode === "between" && words("to"),
    most &&
      mode !== "exactly" &&
      amountBlank(most, (next, isTyping) => set({ least: apart(least), most: next }, isTyping), "At most"),
    most &&
      mode === "exactly" &&
      amountBlank(most, (next, isTyping) => set({ least: next, most: next }, isTyping), "Exactly"),
  ];
}

/** @param {Trait} trait */
const isStat = ({ kind, name, cards }) => kind === "number" && (cards > 0 || name !== "cost");

/** @param {RuleSentence} sentence @param {Setter} set @param {Trait[]} traits */
function sentenceBlanks(sentence, set, traits) {
  const { kind, stat = "", must = [], where = [], names = [] } = sentence;
  const setWhere = (/** @type {Condition[]} */ next, isTyping = false) => set({ where: next }, isTyping);
  const which = conditions("where", where, traits, setWhere);
  const narrow = extend(where.length ? "and" : "only some cards", () => setWhere([...where, firstCondition(traits)]));
  if (kind === "count") {
    const setCounts = (/** @type {string} */ counts) => set({ counts });
    const plural = (sentence.most ?? sentence.least)?.value === "1" ? "" : "s";
    const nouns = choice(
      [
        ["copies", `card${plural}`],
        ["names", `different card${plural}`],
      ],
      sentence.counts ?? "copies",
      setCounts,
      "What is counted",
      "verb",
    );
    return [words("A deck has"), bounds(sentence, set), nouns, which, narrow];
  }
  if (kind === "copies") {
    const limits = traitOptions(traits, (each) => isStat(each) && each.name !== "cost", stat);
    const likely = limits.find(([name]) => /limit|max|cop/.test(name)) ?? limits[0];
    const own = [
      words(sentence.most ? "or as many as its" : "as its"),
      choice(limits, stat, (next) => set({ stat: next }), "The card’s own limit"),
      words("says"),
      button("×", () => set({ stat: "", most: sentence.most ?? { value: "3" } }), {
        class: "quiet cross",
        "aria-label": "No limit of its own",
      }),
    ];
    const most =
      sentence.most && amountBlank(sentence.most, (next, isTyping) => set({ most: next }, isTyping), "At most");
    return [
      words("A deck has"),
      sentence.least ? bounds(sentence, set) : [words(most ? "at most" : "as many"), most],
      words(`${sentence.most?.value === "1" ? "copy" : "copies"} of a card${stat && most && !where.length ? "," : ""}`),
      which,
      stat && own,
      !stat && likely && extend("or its own limit", () => set({ stat: likely[0] })),
      narrow,
    ];
  }
  if (kind === "total") {
    const stats = choice(traitOptions(traits, isStat, stat), stat, (next) => set({ stat: next }), "What is added up");
    return [words("The"), stats, words("of a deck’s cards"), which, words("adds up to"), bounds(sentence, set), narrow];
  }
  if (kind === "each") {
    const setMust = (/** @type {Condition[]} */ next, isTyping = false) => set({ must: next }, isTyping);
    return [
      words(where.length ? "For every card" : "Every card’s"),
      which,
      where.length > 0 && words("its"),
      conditions("", must, traits, setMust, 1),
      narrow,
    ];
  }
  const cards = /** @type {Trait} */ (traits.find(({ name }) => name === "name"));
  return [words("These cards are banned:"), valuesBlank(names, cards, (next) => set({ names: next }), "and")];
}

/** @param {Trait[]} traits @returns {[string, string, RuleSentence | false | undefined][]} */
function kinds(traits) {
  const stat = likeliest(traits, "number");
  const [one, which] = [{ value: "1" }, [firstCondition(traits)]];
  return [
    ["Deck size", "A deck has 40 to 60 cards", { kind: "count", least: { value: "40" }, most: { value: "60" } }],
    ["Copies", "At most 3 copies of a card", { kind: "copies", most: { value: "3" } }],
    ["A budget", "Costs add up to at most 18", stat && { kind: "total", stat: stat.name, most: { value: "18" } }],
    ["Every card", "Every card costs at least 1", { kind: "each", must: stat ? [conditionOn(stat)] : which }],
    [
      "Only so many",
      "At most 2 Legendary cards",
      { kind: "count", most: { value: "2" }, where: [rarest(traits, /rar/)] },
    ],
    ["A must-have", "Exactly 1 Leader", { kind: "count", least: one, most: one, where: [rarest(traits, /typ|kind/)] }],
    ["Banned cards", "These cards are banned", { kind: "banned", names: [] }],
    ["Something else", "Any rule, as a formula", { kind: "formula", formulas: { each: "" } }],
  ];
}

/** @param {DeckStanding} deck @param {DeckStanding} now @param {string[]} rules @param {string[]} openable */
function deckVerdict(deck, now, rules, openable) {
  const { name, isLegal, totals } = deck;
  const said = [...deck.findings, ...deck.warnings.filter(({ rule }) => rules.includes(rule))];
  const verdict = `${isLegal === now.isLegal ? "" : "Would be "}${isLegal ? "legal" : "not legal"}`;
  const figures = Object.entries(totals).map(([rule, total]) =>
    h(
      "li",
      { class: said.some((found) => found.rule === rule) ? "error" : "kept" },
      `${inWords(rule)} `,
      h("b", {}, +total.toFixed(2)),
    ),
  );
  return h(
    "li",
    { class: "stack tight", "data-key": name, role: "group", "aria-label": name },
    h(
      "div",
      { class: "row spread" },
      openable.includes(name) ? h("a", { href: addressOf("deck", name) }, name) : h("b", {}, name),
      h("span", { class: `verdict ${isLegal ? "legal" : "illegal"}` }, inWords(verdict)),
    ),
    figures.length > 0 && h("ul", { class: "totals" }, figures),
    findings(said.map((found) => ({ ...found, hint: null, place: null }))),
  );
}

/** @param {GameContext} context @returns {View} */
export function rulesPart(context) {
  const { file } = context;
  const element = h("div", { class: "with-side rules-part" });
  /** @type {GameRules} */
  let game;
  /** @type {ReturnType<typeof entries<RuleSentence, RuleTrial>>} */
  const list = entries(context, {
    noun: "rule",
    group: () => "rules",
    formulasOf: (/** @type {RuleSentence} */ { formulas = {}, when = "" }) => [...Object.values(formulas), when],
    asFormula: (/** @type {RuleEntry} */ { formulas, sentence: { sections, when, is_warning, message } }) => ({
      kind: "formula",
      formulas,
      sections,
      when,
      is_warning,
      message,
    }),
    reload,
    redraw,
  });
  const settings = settingsPanel(context, redraw);

  const decks = () =>
    context.standing.decks.map((now) => list.trial()?.decks.find(({ name }) => name === now.name) ?? now);

  /** Where its formula fails, on any card or else in a deck. @param {string} name */
  function faultsOf(name) {
    const isOf = (/** @type {Finding} */ { rule, message }) =>
      rule === "formula-error" && message.includes(`rule ${name} cannot`);
    const onCards = (list.trial() ?? game).faults.filter(isOf);
    return onCards.length ? onCards : decks().flatMap((deck) => deck.findings.filter(isOf));
  }

  /** How many decks and cards break a rule. @param {string} name */
  function effect(name) {
    if (faultsOf(name).length) return h("span", { class: "badge bad" }, "Cannot be worked out");
    const broken = decks().filter((deck) => deck.broken.includes(name)).length;
    const cards = Number((list.trial() ?? game).breakers[name]) || 0;
    const culprits = [broken && counted(broken, "deck"), cards && counted(cards, "card")].filter(Boolean);
    if (!culprits.length) return decks().length > 0 && h("span", { class: "badge good" }, "No deck breaks it");
    const text = `Broken by ${culprits.join(" and ")}`;
    const flawed = `${addressOf("cards", context.standing.cardsFile)}&only=findings`;
    return cards && !list.trial()
      ? h("a", { class: "badge bad", href: flawed }, text)
      : h("span", { class: "badge bad" }, text);
  }

  /** @param {string} name @param {RuleSentence} sentence @param {Setter} set */
  function formulaBlanks(name, { formulas = {} }, set) {
    const form = formulas.count ?? FORMS.find(([key]) => key in formulas)?.[0] ?? "each";
    const has = (/** @type {string} */ each) =>
      each === "check" ? [] : each === "each" ? ["where"] : Object.keys(CLAUSES);
    /** @param {string} next */
    function setForm(next) {
      const kept = Object.entries(formulas).filter(([key]) => has(next).includes(key));
      const head = ["copies", "names"].includes(next) ? { count: next } : { [next]: formulas[form] ?? "" };
      return set({ formulas: { ...head, ...Object.fromEntries(kept) } });
    }
    const blank = (/** @type {string} */ key, /** @type {string} */ label) =>
      list.formulas.field(`${name} ${key}`, label, formulas[key], game.words, (text, isTyping) =>
        set({ formulas: { ...formulas, [key]: text } }, isTyping),
      );
    const clauses = Object.entries(CLAUSES).filter(([key]) => has(form).includes(key));
    return [
      choice(FORMS, form, setForm, "Kind of rule", "verb"),
      form in formulas && blank(form, "Formula"),
      clauses.map(
        ([key, label]) =>
          key in formulas && h("div", { class: "clause", "data-key": key }, words(label), blank(key, inWords(label))),
      ),
      clauses.map(
        ([key, label]) =>
          !(key in formulas) && extend(label, () => set({ formulas: { ...formulas, [key]: "" } }, true)),
      ),
    ];
  }

  /** @param {string} name @param {RuleEntry} [entry] */
  const describe = (name, entry) => (/** @type {RuleSentence} */ sentence, /** @type {Setter} */ set) => {
    const { kind, sections = [], when = "", is_warning = false, message = "" } = sentence;
    const parts = [...new Set(["", ...game.sections, sections.join("\n")])];
    /** @type {[string, string][]} */
    const places = parts.map((each) => [
      each,
      each ? `in its ${each.replaceAll("\n", " and ")} section` : "in any section",
    ]);
    const known = entry ? name : (list.trial()?.name ?? "");
    const faults = faultsOf(known).map((found) => ({ ...found, place: null }));
    const setPlace = (/** @type {string} */ next) => set({ sections: next ? next.split("\n") : [] });
    const setWhen = (/** @type {string} */ text, isTyping = false) => set({ when: text }, isTyping);
    return {
      blanks: [
        ...(kind === "formula" ? formulaBlanks(name, sentence, set) : sentenceBlanks(sentence, set, game.traits)),
        (game.sections.length > 1 || sections.length > 0) &&
          !sentence.formulas?.check &&
          choice(places, sections.join("\n"), setPlace, "Section", "verb"),
        (when || entry?.sentence.when) &&
          h(
            "div",
            { class: "clause" },
            words("only for a deck where"),
            list.formulas.field(`${name} when`, "Only for a deck where", when, game.words, setWhen),
          ),
        entry?.oncePerName &&
          h("p", { class: "remark" }, prose("It is added once for each name, and `copies` is that name’s count.")),
        entry?.description && h("p", { class: "remark" }, prose(entry.description)),
        faults.length > 0 && h("div", { class: "remark" }, findings(faults, 1)),
      ],
      effect: [effect(known), is_warning && h("span", { class: "badge warn" }, "only warns")],
      more: [
        field(
          "What to say when it is broken",
          input(message, (text) => set({ message: text }), { placeholder: "The usual words" }),
          "It may use {card}, {actual} and {limit}.",
        ),
        entry?.hint && h("small", {}, "Its hint is kept: ", prose(entry.hint)),
        checkbox("Only warn: the deck stays legal", is_warning, (next) => set({ is_warning: next })),
      ],
    };
  };

  function redraw() {
    if (!game) return;
    const now = context.standing.decks;
    const rules = [...game.rows.map(({ name }) => name), list.trial()?.name ?? NEW];
    const verdicts = decks().map((deck, at) =>
      deckVerdict(
        deck,
        now[at],
        rules,
        context.folder.files.map(({ name }) => name),
      ),
    );
    const start = h("a", { href: addressOf("deck", context.standing.cardsFile) }, "Start a deck");
    fill(
      element,
      h(
        "div",
        { class: "stack entries" },
        game.rows.length > 0
          ? h(
              "ul",
              { class: "stack tight" },
              game.rows.map((entry) => list.row(entry, describe(entry.name, entry))),
            )
          : h(
              "p",
              { class: "lead" },
              "There are no rules yet, so any deck is legal. Pick a sentence and fill in its blanks.",
            ),
        list.adding(kinds(game.traits), describe(NEW), "rule"),
        settings(game.settings),
        h("div", { hidden: true }, suggestions(game.traits)),
      ),
      h(
        "aside",
        { class: `panel stack${list.trial() ? " trying" : ""}`, "aria-label": "Decks" },
        h("h3", {}, list.trial() ? "The decks, with this change" : "The decks"),
        now.length
          ? h("ul", { class: "deck-verdicts" }, verdicts)
          : h("p", { class: "muted" }, "Each deck of this folder shows here, with its verdict. ", start, "."),
      ),
    );
  }

  async function reload() {
    game = await inTurn("game_rules", { file });
    redraw();
  }
  async function update() {
    // The decks' verdicts have come already.
    redraw();
    await reload();
    await list.follow(game.rows);
  }
  return { element, update };
}
