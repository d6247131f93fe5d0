// The cost fit: a formula worked out from the cards themselves, and the cards that disagree with it.

import { acceptButton } from "../cards/actions.js";
import { change, param } from "../parts/address.js";
import { button, counted, field, fill, h, select } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { emptyState, findings, prose, slowly } from "../parts/notices.js";
import { call, latest } from "../parts/server.js";
import { axisOver, figures, round, scatter, signed, table, whisker } from "./figures.js";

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

/** @param {string} file @param {Fit} fit */
function report(file, { target, cards, accused, error, baseline, groups, dots, doubted, unjudged, leftOut }) {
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
  if (!dots.length) return h("section", { class: "panel stack" }, groups.map(formula));
  return [
    figures([
      [error === null ? "–" : `± ${round(error)}`, "usual error, on cards left out of the fit"],
      [baseline === null ? "–" : `± ${round(baseline)}`, `if every card had the middle ${target}`],
      [`${accused} of ${cards}`, "cards are out of line"],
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
    unjudged > 0 &&
      h(
        "p",
        { class: "muted" },
        `Not judged, for having something that the formula does not price: ${counted(unjudged, "card")}.`,
      ),
    h(
      "div",
      { class: "ways" },
      h("section", { class: "panel" }, scatter(dots, target)),
      h("section", { class: "panel stack" }, groups.map(formula)),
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
