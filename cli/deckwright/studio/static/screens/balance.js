// Whether the game is fair: the cost fit for any game, and matches for one with an engine.

import { costFit } from "../balance/fit.js";
import { effects, matchups } from "../balance/matches.js";
import { closeUp } from "../cards/closeup.js";
import { change, param } from "../parts/address.js";
import { button, fill, h, lasting } from "../parts/dom.js";
import { emptyState } from "../parts/notices.js";

/** @type {Record<string, [string, (context: Context) => View]>} */
const PARTS = { "": ["Cost fit", costFit], matchups: ["Match-ups", matchups], effects: ["Card effects", effects] };
const NO_ENGINE =
  "Bots can only play a game whose rules someone has written as a program. “Cost fit” and the open table on “Table” work for any game.";

/** @param {Context} context @returns {View} */
export function balanceScreen(context) {
  const [tabs, body] = [h("div", { class: "row" }), h("div")];
  const showCloseUp = closeUp(context);
  /** A part goes on working while another is looked at. @type {Map<string, View>} */
  const made = new Map();
  const upToDate = new Set();

  /** @param {boolean} filesChanged */
  async function update(filesChanged) {
    const chosen = param("part") in PARTS ? param("part") : "";
    fill(
      tabs,
      Object.entries(PARTS).map(([part, [title]]) =>
        button(title, () => change({ part }), { class: "chip tab", "aria-pressed": part === chosen }),
      ),
    );
    if (chosen && !context.overview.hasEngine) return fill(body, emptyState("This game has no engine", NO_ENGINE));
    const view = made.get(chosen) ?? PARTS[chosen][1](context);
    made.set(chosen, view);
    fill(body, lasting(view.element));
    if (filesChanged) upToDate.clear();
    const isStale = !upToDate.has(chosen);
    upToDate.add(chosen);
    await Promise.all([showCloseUp(), view.update(isStale)]);
  }
  return { element: h("div", { class: "stack balance" }, tabs, body), update };
}
