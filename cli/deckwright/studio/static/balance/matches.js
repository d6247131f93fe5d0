// What matches between bots show: how decks fare against each other, and what each card is worth.

import { change } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, percent, select } from "../parts/dom.js";
import { findings, prose, slowly } from "../parts/notices.js";
import { latest } from "../parts/server.js";
import { axisOver, figures, signed, table, whisker } from "./figures.js";

/**
 * A job that runs when asked. Its last result survives a reload.
 * @param {Context} context
 * @param {{name: string, about: string, label: string, controls: HTMLElement[], given: () => object}} job
 * @param {(result: any) => import("../parts/dom.js").Child} report
 * @returns {View}
 */
function onRequest({ file, signal }, { name, about, label, controls, given }, report) {
  const [status, result] = [h("div", { role: "status" }), h("div", { class: "stack" })];
  const [place, newest] = [`${location.pathname} ${name} ${file}`, latest(signal)];
  const kept = sessionStorage.getItem(place);
  if (kept) fill(result, h("p", { class: "muted" }, "From the last run."), report(JSON.parse(kept)));

  async function run() {
    const found = await slowly(status, name, given(), newest());
    if (!found) return;
    sessionStorage.setItem(place, JSON.stringify(found));
    fill(result, report(found));
  }
  const form = h(
    "section",
    { class: "panel stack" },
    h("p", { class: "muted" }, about),
    h("div", { class: "row controls" }, controls, button(label, run, { class: "primary" })),
    status,
  );
  return { element: h("div", { class: "stack" }, form, result), update() {} };
}

/** @param {{matches: Matchup[], seed: number, findings: Finding[]}} result */
function matchupReport({ matches, seed, findings: found }) {
  const rows = matches.map(({ names, win_rate, rival_win_rate, interval, first_player_win_rate, mean_turns }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, names[0]),
      h(
        "td",
        {},
        h(
          "div",
          { class: "versus", style: `--won: ${win_rate}; --lost: ${rival_win_rate}` },
          h("b", {}, percent(win_rate)),
          h("b", {}, percent(rival_win_rate)),
        ),
      ),
      h("th", { scope: "row" }, names[1]),
      h("td", {}, interval.map(percent).join(" to ")),
      h("td", {}, percent(first_player_win_rate)),
      h("td", {}, mean_turns.toFixed(1)),
    ),
  );
  const note = `${matches[0].games.toLocaleString("en")} matches for each pair, with seed ${seed}. The range holds the first deck’s true rate 95 times in 100.`;
  return h(
    "section",
    { class: "panel stack tight" },
    table(["Deck", "Wins", "Against", "Likely range", "First player wins", "Turns"], rows),
    h("small", {}, note),
    findings(found),
  );
}

/** @param {Context} context */
export function matchups(context) {
  const names = context.folder.files
    .filter(({ name, isPool }) => !isPool || name === context.file)
    .map(({ name }) => name);
  const files = new Set([context.file]);
  const games = select(["200", "1000", "5000"], "200", () => {});
  const illegal = checkbox("Play illegal decks too", false, () => {});
  const boxes = names.map((name) =>
    checkbox(name, files.has(name), (is) => (is ? files.add(name) : files.delete(name))),
  );
  const controls = [
    h("div", { class: "row decks", role: "group", "aria-label": "Decks" }, boxes),
    field("Matches for each pair", games),
    illegal,
  ];
  const given = () => ({
    files: files.size ? [...files] : [context.file],
    games: Number(games.value),
    illegal: illegal.querySelector("input")?.checked,
  });
  const about =
    "Bots play each of the ticked decks against each other one. A single deck plays against itself, which shows what going first is worth.";
  return onRequest(context, { name: "matchups", about, label: "Play the matches", controls, given }, matchupReport);
}

/** @param {{cards: CardEffect[], games: number, seed: number, first: number | null, findings: Finding[], notes: string[]}} result */
function effectReport({ cards, games, seed, first, findings: found, notes }) {
  const axis = axisOver(cards.flatMap(({ interval }) => interval ?? []));
  const rows = cards.map(({ card, key, cost, effect, interval, verdict, advice }) =>
    h(
      "tr",
      { class: verdict },
      h(
        "th",
        { scope: "row" },
        button(card, () => change({ card: key }), { class: "bare link" }),
      ),
      h("td", {}, cost),
      h("td", {}, effect !== null && signed(Math.round(1000 * effect) / 10)),
      h("td", {}, effect !== null && interval && whisker(axis, effect, interval)),
      h("td", { class: "standing" }, verdict),
      h("td", { class: "muted" }, prose(advice ?? "")),
    ),
  );
  const tally = (/** @type {string} */ wanted) =>
    counted(cards.filter(({ verdict }) => verdict === wanted).length, "card");
  return [
    figures([
      [tally("strong"), "too strong"],
      [tally("weak"), "too weak"],
      [first === null ? "–" : percent(first), "of matches go to the first player"],
    ]),
    h(
      "section",
      { class: "panel stack tight" },
      table(["Card", "Cost", "Points of win rate", "Likely range", "Verdict", "Advice"], rows),
      h(
        "small",
        {},
        `${games.toLocaleString("en")} matches, with seed ${seed}. `,
        notes.map((note) => prose(`${note} `)),
      ),
      findings(found),
    ),
  ];
}

/** @param {Context} context */
export function effects(context) {
  const games = select([["", "Enough for this game"], "500", "2000", "10000"], "", () => {});
  const given = () => ({ file: context.file, games: Number(games.value) || null });
  const about =
    "Bots play random legal decks of these cards, to measure what each card adds to the chance of winning. It can take some minutes.";
  return onRequest(
    context,
    { name: "effects", about, label: "Measure the cards", controls: [field("Matches", games)], given },
    effectReport,
  );
}
