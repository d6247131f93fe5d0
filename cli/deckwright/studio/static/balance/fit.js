// The cost fit: a formula worked out from the cards themselves, and the cards that disagree with it.

import { acceptButton } from "../cards/actions.js";
import { change, param } from "../parts/address.js";
import { button, counted, field, figure, fill, h, select, signed } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { emptyState, findings, prose, slowly } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, latest } from "../parts/server.js";
import { axisOver, figures, scatter, table, whisker } from "./figures.js";

/** @param {FitGroup} group */
function formula({ name, cards, caveat, terms }) {
  const axis = axisOver(terms.flatMap(({ interval }) => interval));
  const rows = terms.map((term) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", title: term.formula }, term.meaning || term.name),
      h("td", {}, signed(term.weight)),
      h("td", {}, whisker(axis, term.weight, term.interval)),
      h("td", {}, term.cards),
    ),
  );
  return h(
    "div",
    { class: "stack tight" },
    h("h3", {}, name ? `${name} · ${counted(cards, "card")}` : "The formula"),
    caveat && h("p", { class: "muted" }, prose(caveat)),
    terms.length > 0 && table(["For", "Add", "Likely range", "Cards"], rows),
  );
}

/** @param {Fit["worths"]} worths */
function resources(worths) {
  const axis = axisOver(worths.flatMap(({ interval }) => interval));
  const rows = worths.map(({ resource, worth, interval, cards }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, resource),
      h("td", {}, figure(worth)),
      h("td", {}, whisker(axis, worth, interval)),
      h("td", {}, cards),
    ),
  );
  return h(
    "div",
    { class: "stack tight" },
    h("h3", {}, "What each resource is worth"),
    table(["Resource", "Worth", "Likely range", "Cards"], rows),
  );
}

/** @param {Mention} card */
const mention = ({ key, name, detail }) =>
  h(
    "span",
    { class: "mention" },
    button(name, () => change({ card: key }), { class: "bare" }),
    ` (${detail})`,
  );

/** @param {string} file @param {Fit["budgets"][0]} budget */
function budget(file, { words, rule: { each, where }, isRule, breaches }) {
  const message = `{card} is off the budget: ${words.replace(/ on (?:all|[\d,]+ of the) .*/, "")} on the others.`;
  const sentence = { kind: "formula", formulas: { each, where }, is_warning: true, message };
  return h(
    "li",
    { class: "row spread", "data-key": words },
    h(
      "p",
      {},
      words,
      breaches.flatMap((card, at) => [at ? ", " : ", but not on ", mention(card)]),
      ".",
    ),
    isRule
      ? h("span", { class: "muted" }, "It is a rule")
      : button("Make it a rule", () => inTurn("change_rule", { file, sentence })),
  );
}

/** @param {string} title @param {string[]} headings @param {CardPair[]} pairs */
const pairList = (title, headings, pairs) =>
  pairs.length > 0 &&
  h(
    "section",
    { class: "panel stack tight pairs" },
    h("h3", {}, title),
    table(
      [...headings, "How that differs"],
      pairs.map(({ cards, differences }) =>
        h(
          "tr",
          {},
          cards.map((card) => h("td", {}, mention(card))),
          h("td", {}, differences),
        ),
      ),
    ),
  );

/** What needs no formula. @param {string} file @param {Fit} fit */
const comparisons = (file, { budgets, outclassed, alike }) => [
  budgets.length > 0 &&
    h(
      "section",
      { class: "panel stack tight budgets" },
      h("h3", {}, "Budgets"),
      h(
        "ul",
        { class: "stack tight" },
        budgets.map((each) => budget(file, each)),
      ),
    ),
  pairList("Outclassed cards", ["Card", "No worse in anything, and costs less"], outclassed),
  pairList("Most alike, but for what they cost", ["Card", "Beside"], alike),
];

/** @param {string} file @param {Fit} fit */
function report(file, fit) {
  const { target, judged, accused, error, baseline, groups, dots, doubted, leftOut, worths } = fit;
  const summary = h("p", { class: "summary" }, fit.summary);
  const tile = (/** @type {Fit["doubted"][0]} */ card) =>
    h(
      "li",
      { "data-key": card.key },
      button(face(file, card), () => change({ card: card.key }), { class: "bare", "aria-label": card.name }),
      h("p", { class: `standing ${card.verdict}` }, card.standing),
      h("small", {}, card.working),
      card.unpriced.length > 0 && h("p", { class: "unpriced" }, h("b", {}, "Not priced: "), card.unpriced.join("; ")),
      card.suggestion && acceptButton(file, card, card.suggestion),
    );
  const prices = [worths.length > 0 && resources(worths), ...groups.map(formula)];
  if (!dots.length) {
    const reasons = [...groups.map(({ name, caveat }) => (name ? `${name}: ${caveat}` : caveat)), ...fit.advice];
    return [
      h(
        "section",
        { class: "panel stack tight" },
        summary,
        reasons.map((line) => line && h("p", { class: "muted" }, prose(line))),
        prices[0],
      ),
      ...comparisons(file, fit),
    ];
  }
  return [
    summary,
    figures([
      [error === null ? "–" : `± ${figure(error)}`, "usual error, on cards left out of the fit"],
      [baseline === null ? "–" : `± ${figure(baseline)}`, `if every card had the middle ${target}`],
      [`${accused} of ${judged}`, "judged cards are out of line"],
    ]),
    leftOut.length > 0 &&
      h("div", { class: "stack tight" }, h("b", {}, "Left out until it is mended:"), findings(leftOut, 2)),
    doubted.length > 0 &&
      h(
        "section",
        { class: "stack tight" },
        h("h3", {}, "Worth a second look"),
        h("ul", { class: "faces small doubted" }, doubted.map(tile)),
      ),
    ...comparisons(file, fit),
    h(
      "div",
      { class: "ways" },
      h("section", { class: "panel" }, scatter(dots, target)),
      h("section", { class: "panel stack" }, prices),
    ),
  ];
}

/** @param {Context} context @returns {View} */
export function costFit({ file, signal }) {
  const [controls, status, result] = [
    h("div", { class: "row controls" }),
    h("div", { role: "status" }),
    h("div", { class: "stack" }),
  ];
  const newest = latest(signal);
  let asked = "";

  /** @param {boolean} filesChanged */
  async function update(filesChanged) {
    const wish = JSON.stringify([param("target"), param("by")]);
    if (wish === asked && !filesChanged) return;
    asked = wish;
    const signal = newest();
    /** @type {{targets: [string, string][], groups: [string, string][], usual: string}} */
    const { targets, groups, usual } = await call("fit_fields", { file }, { signal });
    if (!targets.length)
      return fill(
        result,
        emptyState(
          "There is nothing to estimate",
          "Give the cards a column of numbers, such as Cost, and a formula for it is worked out here.",
        ),
      );
    const target = param("target") || (targets.find(([name]) => name === usual) ?? targets[0])[0];
    fill(
      controls,
      field(
        "Estimate",
        select(targets, target, (chosen) => change({ target: chosen })),
      ),
      field(
        "Separately for each",
        select([["", "No groups"], ...groups], param("by"), (by) => change({ by })),
      ),
      h("p", { class: "muted" }, "This shows how well each card agrees with the others, not how strong it is in play."),
    );
    const fit = await slowly(status, "fit", { file, target, by: param("by") || null }, signal);
    if (!signal.aborted) fill(result, fit && report(file, fit));
  }
  return { element: h("div", { class: "stack" }, controls, status, result), update };
}
