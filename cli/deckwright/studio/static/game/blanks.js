// The blanks of a sentence: an amount, a stat, some values, and conditions on a card.

import { button, controlOf, datalist, h, input, inWords, select } from "../parts/dom.js";

const MOST_IN_A_LIST = 40;

/** @type {Record<Trait["kind"], [string, string][]>} */
const VERBS = {
  number: [
    [">=", "is at least"],
    ["<=", "is at most"],
    ["==", "is exactly"],
    [">", "is more than"],
    ["<", "is less than"],
    ["filled", "is filled in"],
    ["blank", "is blank"],
  ],
  flag: [
    ["filled", "is yes"],
    ["blank", "is no"],
  ],
  list: [
    ["has", "has"],
    ["lacks", "does not have"],
    ["filled", "has anything"],
    ["blank", "is blank"],
  ],
  word: [
    ["is", "is"],
    ["is not", "is not"],
    ["has", "contains"],
    ["lacks", "does not contain"],
    ["filled", "is filled in"],
    ["blank", "is blank"],
  ],
  text: [
    ["has", "contains"],
    ["lacks", "does not contain"],
    ["is", "is"],
    ["is not", "is not"],
    ["filled", "is filled in"],
    ["blank", "is blank"],
  ],
};

/** @param {string | number} one @param {string | number} other */
const isAlike = (one, other) => String(one).toLowerCase() === String(other).toLowerCase();

const listId = (/** @type {string} */ name) => `choices-${encodeURIComponent(name)}`;

/** @param {string} text */
export const words = (text) => h("span", { class: "words" }, text);

/**
 * A list that is only as wide as what is chosen, so that the sentence reads on.
 * @param {[string, string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} onchoose
 * @param {string} label
 */
export function choice(options, value, onchoose, label, kind = "") {
  const shown = options.find(([each]) => each === value)?.[1] ?? value;
  return h(
    "span",
    { class: `choice ${kind}`, "data-key": label },
    h("span", { "aria-hidden": true }, shown),
    select(options, value, onchoose, { "aria-label": label }),
  );
}

/**
 * @param {string} text
 * @param {(text: string, isTyping?: boolean) => unknown} set
 * @param {string} label
 * @param {Record<string, unknown>} [attributes]
 */
export function typed(text, set, label, attributes = {}) {
  const oninput = (/** @type {Event} */ event) => set(controlOf(event).value, true);
  const size = Math.max(2, (text || String(attributes.placeholder ?? "")).length);
  return input(text, set, { class: "blank", "aria-label": label, autocomplete: "off", size, oninput, ...attributes });
}

/**
 * One that is a setting says so, since all else that reads the setting changes with it.
 * @param {Amount} amount
 * @param {(amount: Amount, isTyping?: boolean) => unknown} set
 * @param {string} label
 */
export function amountBlank(amount, set, label) {
  const { value, setting } = amount;
  const attributes = { class: "blank amount", placeholder: setting ? "no limit" : null };
  return h(
    "span",
    { class: "with-setting", "data-key": label },
    typed(value, (text, isTyping) => set({ value: text, setting }, isTyping), label, attributes),
    setting && h("small", { title: "A setting. Whatever else uses it changes too." }, inWords(setting).toLowerCase()),
  );
}

/**
 * @param {Trait[]} traits
 * @param {(trait: Trait) => boolean} fits
 * @param {string} chosen
 * @returns {[string, string][]}
 */
export const traitOptions = (traits, fits, chosen = "") =>
  traits.filter((each) => each.name === chosen || fits(each)).map(({ name, title }) => [name, title]);

/** Those that some card has come first. @param {Trait[]} traits @param {Trait["kind"][]} kinds */
export function likeliest(traits, ...kinds) {
  const fitting = kinds.flatMap((kind) => traits.filter((each) => each.kind === kind && each.name !== "name"));
  return fitting.find(({ cards }) => cards > 0) ?? fitting[0];
}

/**
 * Each chosen value, and a way to add one more.
 * @param {(string | number)[]} values
 * @param {Trait} trait
 * @param {(values: any[]) => unknown} set
 * @param {string} joint
 */
export function valuesBlank(values, trait, set, joint = "or") {
  const others = trait.choices.filter((each) => !values.includes(each));
  const noun = trait.name === "name" ? "card" : trait.title;
  const isShort = trait.choices.length > 0 && trait.choices.length <= MOST_IN_A_LIST;
  /** @type {[string, string][]} */
  const options = others.map((each, at) => [String(at), String(each)]);
  const tags = values.map((value, place) => {
    const swap = (/** @type {string} */ at) => set(values.with(place, others[+at]));
    const cross = button("×", () => set(values.toSpliced(place, 1)), {
      class: "bare",
      "aria-label": `Take out ${value}`,
    });
    if (isShort && values.length === 1 && trait.name !== "name")
      return choice([["", String(value)], ...options], "", swap, `Which ${noun}`);
    const isGone = trait.name === "name" && trait.cards > 0 && !trait.choices.some((each) => isAlike(each, value));
    return h(
      "span",
      { class: "tag", "data-key": `value ${value}` },
      value,
      isGone && h("small", {}, "no such card"),
      cross,
    );
  });
  /** @param {Event} event */
  function onchange(event) {
    const field = controlOf(event);
    const text = field.value.trim();
    field.value = "";
    const known = trait.choices.find((each) => isAlike(each, text));
    return text && set([...new Set([...values, known ?? text])]);
  }
  const list = listId(trait.name);
  const prompt = values.length ? `${joint}…` : `choose a ${noun}…`;
  const more = !isShort
    ? h("input", { class: "blank", list, placeholder: prompt, "aria-label": `Add a ${noun}`, size: 14, onchange })
    : others.length > 0 &&
      choice([["", prompt], ...options], "", (at) => set([...values, others[+at]]), `Add a ${noun}`, "more");
  return [...tags, more];
}

/** What each trait's typed blanks suggest. @param {Trait[]} traits */
export const suggestions = (traits) => traits.map(({ name, choices }) => datalist(listId(name), choices));

/** @param {Trait} trait @returns {Condition} */
export const conditionOn = (trait) => ({
  trait: trait.name,
  verb: VERBS[trait.kind][0][0],
  values: trait.choices.slice(0, 1),
  amount: trait.kind === "number" ? { value: "1" } : null,
});

/** @param {Trait[]} traits */
export const firstCondition = (traits) =>
  conditionOn(likeliest(traits, "word", "list", "flag", "number", "text") ?? traits[0]);

/** The rarest value of the column with such a name, or else of the first. @param {Trait[]} traits @param {RegExp} name */
export function rarest(traits, name) {
  const trait = traits.find((each) => each.kind === "word" && name.test(each.name)) ?? likeliest(traits, "word");
  return trait ? { ...conditionOn(trait), values: trait.choices.slice(-1) } : firstCondition(traits);
}

/**
 * @param {Condition} condition
 * @param {Trait[]} traits
 * @param {(condition: Condition, isTyping?: boolean) => unknown} set
 * @param {string} place
 */
function conditionBlanks(condition, traits, set, place) {
  const { verb, values, amount } = condition;
  const named = (/** @type {string} */ name) => traits.find((each) => each.name === name) ?? traits[0];
  const trait = named(condition.trait);
  /** @param {string} next */
  function setVerb(next) {
    const compares = /[<=>]/.test(next);
    const kept = (values.length ? values : trait.choices).slice(
      0,
      next.startsWith("is") && values.length ? undefined : 1,
    );
    const isBare = compares || ["filled", "blank"].includes(next);
    return set({
      ...condition,
      verb: next,
      values: isBare ? [] : kept,
      amount: compares ? (amount ?? { value: "1" }) : null,
    });
  }
  const one = String(values[0] ?? "");
  const known = [...new Set([...trait.choices, ...values])];
  const setOne = (/** @type {string} */ text, isTyping = false) =>
    set({ ...condition, values: [known.find((each) => String(each) === text) ?? text] }, isTyping);
  const verbs = VERBS[trait.kind].filter(
    ([each]) => trait.kind === "list" || !trait.is_mixed || !/has|lacks/.test(each),
  );
  const options = traitOptions(traits, ({ name, cards }) => cards > 0 || !["cost", "text"].includes(name), trait.name);
  return [
    choice(options, trait.name, (name) => set(conditionOn(named(name))), `${place}: column`),
    choice(verbs, verb, setVerb, `${place}: test`, "verb"),
    amount &&
      amountBlank(amount, (next, isTyping) => set({ ...condition, amount: next }, isTyping), `${place}: number`),
    amount && condition.blank_is_zero && words("(a blank is 0)"),
    ...(verb.startsWith("is") ? valuesBlank(values, trait, (next) => set({ ...condition, values: next })) : []),
    /has|lacks/.test(verb) &&
      (trait.kind === "list" && trait.choices.length
        ? choice(
            known.map((each) => [String(each), String(each)]),
            one,
            setOne,
            `${place}: value`,
          )
        : typed(one, setOne, `${place}: words`, { placeholder: "these words" })),
  ];
}

/**
 * Conditions that must all hold, after a word such as "where".
 * @param {string} lead
 * @param {Condition[]} all
 * @param {Trait[]} traits
 * @param {(all: Condition[], isTyping?: boolean) => unknown} set
 * @param {number} fewest
 */
export function conditions(lead, all, traits, set, fewest = 0) {
  return all.map((condition, at) => {
    const place = `${inWords(lead || "must")} ${at + 1}`;
    const remove = () => set(all.toSpliced(at, 1));
    return h(
      "span",
      { class: "condition", "data-key": place },
      (at > 0 || lead) && words(at ? "and" : lead),
      conditionBlanks(condition, traits, (next, isTyping) => set(all.with(at, next), isTyping), place),
      all.length > fewest && button("×", remove, { class: "quiet cross", "aria-label": `${place}: take it out` }),
    );
  });
}

/** A quiet way to make a sentence longer. @param {string} label @param {() => unknown} onclick */
export const extend = (label, onclick) => button(`+ ${label}`, onclick, { class: "quiet extend" });
