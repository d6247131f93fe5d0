// The deck's own cards, section by section, and its choices.

import { change } from "../parts/address.js";
import { button, field, h, input, select } from "../parts/dom.js";

/**
 * @typedef {object} Actions
 * @property {string} section Where new cards go.
 * @property {(section: string) => unknown} target
 * @property {(card: CardName, by: number, section: string) => unknown} count
 * @property {(line: Line) => unknown} invent
 * @property {Edit} edit
 */

/** @param {DeckState} state @param {Edit} edit */
export function choices(state, edit) {
  const controls = state.choices.map(({ name, title, options, value }) => {
    const choose = (/** @type {string} */ chosen) => chosen && edit("choose", { name, value: chosen });
    /** @type {[string, string][]} */
    const unchosen = value ? [] : [["", "Choose…"]];
    return field(title, options.length ? select([...unchosen, ...options], value, choose) : input(value, choose));
  });
  return controls.length > 0 && h("div", { class: "fields" }, controls);
}

/** @param {DeckState} state @param {Actions} actions */
export function deckList(state, { section: chosen, target, count, invent, edit }) {
  const hasSections = state.sections.length > 1;

  /** @param {Line} line @param {string} section */
  function row(line, section) {
    const where = hasSections ? ` (${section})` : "";
    const move = () => edit("move", { key: line.key, source: section, target: chosen });
    return h(
      "li",
      { class: line.isFlawed ? "flawed" : line.count ? null : "muted", "data-key": line.key },
      h("b", {}, line.count),
      button(line.name, () => change({ card: line.key }), { class: "bare name", "data-key": `${line.key} ${section}` }),
      h(
        "span",
        { class: "actions" },
        line.isOwn && button("Edit", () => invent(line), { "aria-label": `Edit ${line.name}` }),
        section !== chosen &&
          line.count > 0 &&
          button("Move", move, { "aria-label": `Move one ${line.name} to ${chosen}`, title: `Move one to ${chosen}` }),
        button("−", () => count(line, -1, section), {
          "aria-label": `One fewer ${line.name}${where}`,
          "aria-disabled": !line.count,
          "data-repeats": true,
        }),
        button("+", () => count(line, 1, section), {
          "aria-label": `One more ${line.name}${where}`,
          "data-repeats": true,
        }),
      ),
      line.cost && h("span", { class: "cost", title: "Cost" }, line.cost),
    );
  }

  return state.sections.map(({ name, title, lines }) => {
    const size = lines.reduce((sum, line) => sum + line.count, 0);
    const isChosen = name === chosen;
    const aim = { class: "chip", "aria-pressed": isChosen, "aria-label": `Add cards to ${title}` };
    return h(
      "section",
      { "aria-label": title },
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, `${hasSections ? title : "Cards"} · ${size}`),
        hasSections && button(isChosen ? "Adding here" : "Add here", () => target(name), aim),
      ),
      h(
        "ul",
        { class: "lines" },
        lines.map((line) => row(line, name)),
      ),
      !size && isChosen && h("p", { class: "muted" }, "Click a card to add it."),
    );
  });
}
