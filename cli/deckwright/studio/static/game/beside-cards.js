// What Sources, Columns and Look have in common: real cards beside the controls, and a refusal at its control.

import { button, fileInput, fill, h } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { findings } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, findingsOf, latest } from "../parts/server.js";

/**
 * @param {GameContext} context
 * @param {() => void} redraw Called when a refusal comes or goes.
 */
export function changes({ file }, redraw) {
  /** @type {{where: string, problems: Finding[]} | null} */
  let refused = null;

  /** @param {string} where @param {Finding[]} problems */
  function refuse(where, problems) {
    refused = problems.length ? { where, problems } : null;
    redraw();
  }

  /** Gives undefined if it is refused. @param {string} where @param {string} name @param {object} given */
  async function make(where, name, given) {
    try {
      const answer = await inTurn(name, { file, ...given });
      if (refused) refuse(where, []);
      return answer;
    } catch (error) {
      // A place in the ruleset would be one in a version that has not come to be.
      const isOfRules = (/** @type {Finding} */ { rule }) => rule === "invalid-ruleset" || rule === "formula-error";
      refuse(
        where,
        findingsOf(error).map((found) => (isOfRules(found) ? { ...found, place: null } : found)),
      );
    }
  }

  /** @param {string} where */
  const refusal = (where) =>
    refused?.where === where &&
    h(
      "div",
      { class: "stack tight refusal", role: "alert" },
      refused.problems[0].rule !== "usage" && h("b", {}, "Nothing is changed, because then:"),
      findings(refused.problems),
    );
  return { make, refuse, refusal };
}

/**
 * @param {GameContext} context
 * @param {(card: CardName) => Record<string, unknown>} [attributesOf] For the list item of each card.
 */
export function sampleCards({ file, signal }, attributesOf = () => ({})) {
  const newest = latest(signal);
  const element = h("aside", { class: "samples", "aria-label": "Some of the cards" });
  let [wish, turn] = [{ heading: "", table: "" }, 0];

  /** The cards are to be in a file or tab, and to have a value under a heading. @returns {Promise<CardName[]>} */
  async function update(wanted = wish) {
    if (wanted.table !== wish.table) turn = 0;
    wish = wanted;
    /** @type {{file: string, cards: CardName[], hasMore: boolean}} */
    const shown = await call("sample_cards", { file, ...wish, turn }, { signal: newest() });
    const others = () => {
      turn += 1;
      return update();
    };
    fill(
      element,
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, "As they will print"),
        shown.hasMore && button("Other cards", others, { class: "chip", "data-repeats": true }),
      ),
      h(
        "ul",
        {},
        shown.cards.map((card) => h("li", { "data-key": card.key, ...attributesOf(card) }, face(shown.file, card))),
      ),
      shown.cards.length === 0 && h("p", { class: "muted" }, "There are no cards yet."),
    );
    return shown.cards;
  }
  return { element, update };
}

/** @param {string} title @param {string | false} text @param {import("../parts/dom.js").Child[]} content */
export const section = (title, text, ...content) =>
  h(
    "section",
    { class: "panel stack", "data-key": title },
    h("div", {}, h("h2", {}, title), text && h("p", { class: "muted" }, text)),
    ...content,
  );

/** @param {(files: File[]) => unknown} take */
export const takingDrops = (take) => ({
  ondrop: (/** @type {DragEvent} */ event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    /** @type {Element} */ (event.currentTarget).classList.remove("dropping");
    if (!files.length) return;
    event.preventDefault();
    take(files);
  },
  ondragover: (/** @type {Event} */ event) => /** @type {Element} */ (event.currentTarget).classList.add("dropping"),
  ondragleave: (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.currentTarget).classList.remove("dropping"),
});

/** @param {string} words @param {string} accept @param {(files: File[]) => unknown} take */
export const dropZone = (words, accept, take, multiple = true) =>
  h(
    "label",
    { class: "drop small", ...takingDrops(take) },
    fileInput(take, { multiple, accept, "aria-label": `Add ${words}`, class: "unseen" }),
    h("span", {}, `Drop ${words} here, or `, h("span", { class: "link" }, multiple ? "choose some" : "choose one")),
  );
