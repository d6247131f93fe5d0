// The game itself: where its cards are, what they hold, how they look, its rules and its costs.

import { columnsPart } from "../game/columns.js";
import { costPart } from "../game/cost.js";
import { lookPart } from "../game/look.js";
import { rulesPart } from "../game/rules.js";
import { sourcesPart } from "../game/sources.js";
import { addressOf, change, param } from "../parts/address.js";
import { button, counted, fill, h, input, lasting } from "../parts/dom.js";
import { inTurn } from "../parts/saving.js";
import { call, latest } from "../parts/server.js";

/** @type {Record<string, [string, (context: GameContext) => View]>} */
const PARTS = {
  sources: ["Sources", sourcesPart],
  columns: ["Columns", columnsPart],
  look: ["Look", lookPart],
  rules: ["Rules", rulesPart],
  cost: ["Cost", costPart],
};

/** What the last change has done to the cards and decks. @param {GameStanding} standing */
function tally({ cards, flawed, decks, cardsFile }) {
  const illegal = decks.filter(({ isLegal }) => !isLegal).length;
  const ofCards = flawed ? `${counted(flawed, "card")} of ${cards} not legal` : `${counted(cards, "card")}, all legal`;
  const ofDecks = illegal
    ? `${counted(illegal, "deck")} of ${decks.length} not legal`
    : `${counted(decks.length, "deck")}, all legal`;
  const flaws = `${addressOf("cards", cardsFile)}${flawed ? "&only=findings" : ""}`;
  return h(
    "div",
    { class: "row tally", role: "status" },
    cards > 0 && h("a", { class: `verdict ${flawed ? "illegal" : "legal"}`, href: flaws }, ofCards),
    decks.length > 0 && h("p", { class: `verdict ${illegal ? "illegal" : "legal"}` }, ofDecks),
  );
}

/** @param {GameStanding} standing */
function whereItIsKept({ file, isNew, base, kept }) {
  const what = base ? `house rules for ${base}` : "the game’s rules";
  return h(
    "p",
    { class: "muted" },
    isNew ? `Your first change starts ${file}, with ${what}.` : `${file} holds ${what}.`,
    kept.length > 0 && ` It also has ${kept.join(", ")}, which these screens keep as they are.`,
  );
}

/** @param {Context} context @returns {View} */
export function gameScreen(context) {
  const { file, signal } = context;
  const newest = latest(signal);
  const [top, body] = [h("div", { class: "stack tight" }), h("div")];
  /** @type {Map<string, View>} */
  const made = new Map();

  /** @param {boolean} filesChanged */
  async function update(filesChanged) {
    /** @type {GameStanding} */
    const standing = await call("game_standing", { file }, { signal: newest() });
    const chosen = param("part") in PARTS ? param("part") : Object.keys(PARTS)[0];
    const tabs = Object.entries(PARTS).map(([part, [title]]) =>
      button(title, () => change({ part }), { class: "chip tab", "aria-pressed": part === chosen }),
    );
    const name = (/** @type {string} */ title) => inTurn("name_game", { file, title });
    const title = input(standing.title, name, { class: "game-title", "aria-label": "The game’s name", maxlength: 80 });
    fill(
      top,
      h("div", { class: "row" }, title, tally(standing)),
      whereItIsKept(standing),
      h("div", { class: "row parts" }, tabs),
    );
    const ofGame = Object.assign(context, { standing });
    const view = made.get(chosen) ?? PARTS[chosen]?.[1](ofGame);
    if (!view) return;
    made.set(chosen, view);
    fill(body, lasting(view.element));
    await view.update(filesChanged);
  }
  return { element: h("div", { class: "stack game-screen" }, top, body), update };
}
