// Building a deck: the cards to choose from, and beside them the deck and how it stands.

import { cardBrowser } from "../cards/browser.js";
import { cardForm } from "../cards/form.js";
import { copyList, newDeck, pasteList, propose } from "../deck/dialogs.js";
import { choices, deckList } from "../deck/list.js";
import { curve, meters, oddsPanel, verdict } from "../deck/standing.js";
import { change, param } from "../parts/address.js";
import { button, fill, h } from "../parts/dom.js";
import { readAs } from "../parts/header.js";
import { emptyState, findings, toast } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call } from "../parts/server.js";

/** @param {Context} context @returns {View} */
function noDeck({ file, overview }) {
  const element = emptyState(
    file === "." ? "These are the game’s cards" : `${file} holds cards to build decks from`,
    "A deck picks some of them, in a small file of its own. The cards themselves are not changed.",
    button("Start a deck from these cards", () => newDeck(file), { class: "primary" }),
    !overview.isWorkbook &&
      file !== "." &&
      button("It is a deck: edit it", () => readAs(file, { ...overview.readAs, is_pool: false })),
  );
  return { element, update() {} };
}

/** @param {Context} context @returns {View} */
export function deckScreen(context) {
  const { file, overview, signal } = context;
  if (overview.isPool || overview.isWorkbook) return noDeck(context);
  /** @type {DeckState} */
  let state;
  const [top, rules, list, charts] = [1, 2, 3, 4].map(() => h("div", { class: "stack" }));
  const [status, summary] = [h("div", { role: "status" }), h("div", { class: "deck-summary" })];
  const odds = oddsPanel(context);
  const section = () => state.sections.find(({ name }) => name === param("to"))?.name ?? "main";
  /** @param {Line} [line] */
  const invent = (line) => cardForm(file, line);

  /** @type {Edit} */
  async function edit(name, given = {}) {
    state = await inTurn(name, name === "accept" ? given : { file, ...given });
    show();
    return state;
  }

  /** @param {CardName} card @param {number} by @param {string} [where] @param {boolean} [insists] */
  async function count({ key, name }, by, where, insists = false) {
    const holders = state.sections
      .filter(({ lines }) => lines.some((line) => line.key === key && line.count))
      .map((each) => each.name);
    const given = {
      key,
      change: by,
      section: where ?? (by > 0 || holders.includes(section()) ? section() : (holders[0] ?? "main")),
    };
    const { refusal } = await edit("count", { ...given, insists });
    const insist = button("Add it anyway", () => edit("count", { ...given, insists: true }));
    if (refusal) toast(h("p", {}, h("b", {}, `${name} is not added. With it: `), refusal.message), insist);
  }

  function show() {
    fill(
      top,
      h(
        "div",
        { class: "row title" },
        h("h2", {}, state.title),
        button("New deck", () => newDeck(file), { class: "quiet" }),
      ),
    );
    fill(status, verdict(state));
    fill(
      summary,
      verdict(state),
      button("Show the deck", () => top.scrollIntoView({ block: "start" })),
    );
    fill(
      rules,
      choices(state, edit),
      meters(state.meters),
      h(
        "div",
        { class: "row tools" },
        state.canInvent && button("New card", () => invent(), { class: "primary" }),
        !state.isLegal && button("Fix", () => propose(file, "fix", edit)),
        button("Fill the rest", () => propose(file, "fill", edit)),
        button("Paste", () => pasteList(file, section(), edit)),
        button("Copy", () => copyList(file)),
      ),
      findings(state.findings, 2),
    );
    const target = (/** @type {string} */ to) => change({ to }, true);
    fill(list, deckList(state, { section: section(), target, count, invent, edit }));
    fill(charts, curve(state.curve));
    odds.update(state);
  }

  const browser = cardBrowser(context, {
    count: (card, by, insists) => count(card, by, undefined, insists),
    objections: (keys) => call("objections", { file, keys, section: section() }, { signal }),
    nothingYet: () =>
      emptyState(
        "No cards yet",
        "Make one up, paste a list, or let the solver fill the deck.",
        button("Make a card", () => invent(), { class: "primary" }),
      ),
  });
  // A finding that comes or goes must not move another card's buttons under the pointer.
  list.addEventListener("pointerenter", () => rules.style.setProperty("height", `${rules.offsetHeight}px`));
  list.addEventListener("pointerleave", () => rules.style.removeProperty("height"));
  rules.classList.add("rules");
  const side = h(
    "aside",
    { class: "panel stack deck", "aria-label": "The deck" },
    top,
    status,
    rules,
    charts,
    list,
    odds.element,
  );
  return {
    element: h("div", { class: "with-side" }, browser.element, side, summary),
    async update() {
      await edit("deck");
      await browser.update();
    },
  };
}
