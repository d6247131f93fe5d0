// What matches between bots show: how decks fare against each other, and what each card is worth.

import { acceptButton } from "../cards/actions.js";
import { change, remembered } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, percent, select, signed } from "../parts/dom.js";
import { followJob } from "../parts/jobs.js";
import { findings, outOfDate, prose } from "../parts/notices.js";
import { players } from "../parts/players.js";
import { call } from "../parts/server.js";
import { axisOver, figures, table, whisker } from "./figures.js";

/** @typedef {import("../parts/dom.js").Child} Child */

/**
 * A job that runs when asked, for a number of players that the game allows.
 * @param {Context} context
 * @param {{name: string, about: string, label: string, controls: () => Child, given: () => object}} form
 * @param {(result: any) => Child} report
 * @returns {View}
 */
function onRequest(context, { name, about, label, controls, given }, report) {
  const [form, found] = [h("section", { class: "panel stack" }), h("div", { class: "stack" })];
  const job = followJob(context, name, show);
  /** @type {JobOutcome | null} */
  let shown = null;

  function show() {
    const start = button(label, () => job.start({ ...given(), seats: players(context).count }), {
      class: "primary",
      disabled: job.isRunning(),
    });
    fill(
      form,
      h("p", { class: "muted" }, about),
      h("div", { class: "row controls" }, [controls()].flat(2), players(context).control, start),
      h("div", { role: "status" }, job.status()),
    );
    // A long report is not drawn again for every step of the next run.
    if (shown === job.outcome()) return;
    shown = job.outcome();
    const changed = shown.isOutOfDate && outOfDate(`The cards have changed since. Press “${label}” again.`);
    fill(
      found,
      changed,
      Boolean(shown.result) && h("div", { class: `stack${changed ? " stale" : ""}` }, report(shown.result)),
    );
  }
  return { element: h("div", { class: "stack" }, form, found), update: job.refresh };
}

/** @param {HTMLElement} rows @param {string} method @param {{notes: string[], findings: Finding[]}} result */
const panel = (rows, method, { notes, findings: found }) =>
  h(
    "section",
    { class: "panel stack tight" },
    rows,
    h(
      "small",
      {},
      `${method} `,
      notes.map((note) => prose(`${note} `)),
    ),
    findings(found),
  );

/** @param {Simulated} result */
function standingsReport(result) {
  const axis = axisOver(result.standings.flatMap(([, , interval]) => interval));
  const rows = result.standings.map(([label, rate, interval]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td", {}, percent(rate)),
      h("td", {}, whisker(axis, rate, interval, percent)),
    ),
  );
  const method = `${result.games.toLocaleString("en")} matches, with seed ${result.seed}. Seat 1 starts, and a shared win is divided. ${result.endings}`;
  return panel(table(["Who", "Wins", "Likely range"], rows), method, result);
}

/** @param {Simulated} result */
function matchupReport(result) {
  const { matches, seed } = result;
  if (!matches.length) return standingsReport(result);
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
  return panel(table(["Deck", "Wins", "Against", "Likely range", "First player wins", "Turns"], rows), note, result);
}

/** @param {Context} context */
export function matchups(context) {
  const wish = remembered(`matchups ${context.file}`, { files: [context.file], games: "200", illegal: false });
  let names = [context.file];
  const box = (/** @type {string} */ name) =>
    checkbox(name, wish.files.includes(name), (is) => {
      wish.files = [...wish.files.filter((each) => each !== name), ...(is ? [name] : [])];
    });
  const controls = () => [
    h("div", { class: "row decks", role: "group", "aria-label": "Decks" }, names.map(box)),
    field(
      "Matches for each line-up",
      select(["200", "1000", "5000"], wish.games, (games) => Object.assign(wish, { games })),
    ),
    checkbox("Play illegal decks too", wish.illegal, (illegal) => Object.assign(wish, { illegal })),
  ];
  const given = () => {
    const files = wish.files.filter((name) => names.includes(name));
    return { files: files.length ? files : [context.file], games: Number(wish.games), illegal: wish.illegal };
  };
  const about =
    "Bots play each of the ticked decks against each other one. A single deck serves every seat, which shows what each seat is worth.";
  const view = onRequest(
    context,
    { name: "matchups", about, label: "Play the matches", controls, given },
    matchupReport,
  );
  /** @param {boolean} filesChanged */
  async function update(filesChanged) {
    if (filesChanged) names = await call("rivals", { file: context.file }, { signal: context.signal });
    await view.update(filesChanged);
  }
  return { ...view, update };
}

/** @param {Measured} result @param {string} file */
function effectReport(result, file) {
  const { cards, beyond, games, seed, first } = result;
  const axis = axisOver([...cards, ...beyond].flatMap(({ interval }) => interval ?? []));
  const points = (/** @type {number} */ share) => signed(Math.round(1000 * share) / 10);
  const rows = cards.map(({ card, key, cost, effect, interval, verdict, advice, suggestion }) =>
    h(
      "tr",
      { class: verdict },
      h(
        "th",
        { scope: "row" },
        button(card, () => change({ card: key }), { class: "bare link" }),
      ),
      h("td", {}, cost),
      h("td", {}, effect !== null && points(effect)),
      h("td", {}, effect !== null && interval && whisker(axis, effect, interval, points)),
      h("td", { class: "standing" }, verdict),
      h(
        "td",
        { class: "muted" },
        prose(advice ?? ""),
        " ",
        suggestion && acceptButton(file, { key, name: card }, suggestion),
      ),
    ),
  );
  const others = beyond.map(({ label, effect, interval, verdict }) =>
    h(
      "tr",
      { class: verdict },
      h("th", { scope: "row" }, label),
      h("td", {}),
      h("td", {}, points(effect)),
      h("td", {}, whisker(axis, effect, interval, points)),
      h("td", { class: "standing" }, verdict),
      h("td", {}),
    ),
  );
  const tally = (/** @type {string} */ wanted) =>
    counted(cards.filter(({ verdict }) => verdict === wanted).length, "card");
  return [
    figures([
      [tally("strong"), "too strong"],
      [tally("weak"), "too weak"],
      first === null ? [tally("unknown"), "not judged"] : [percent(first), "of matches go to the first player"],
    ]),
    panel(
      table(
        ["Card", "Cost", "Points of win rate", "Likely range", "Verdict", "Advice"],
        result.cardsLead ? [...rows, ...others] : [...others, ...rows],
      ),
      `${result.meaning} ${games.toLocaleString("en")} matches, with seed ${seed}.`,
      result,
    ),
  ];
}

/** @param {Context} context */
export function effects(context) {
  const wish = remembered(`effects ${context.file}`, { games: "" });
  const controls = () =>
    field(
      "Matches",
      select([["", "Enough for this game"], "500", "2000", "10000"], wish.games, (games) =>
        Object.assign(wish, { games }),
      ),
    );
  const given = () => ({ games: Number(wish.games) || null });
  const about =
    "Bots play many matches in which chance decides who has each card, to measure what each card adds to the chance of winning. It can take some minutes.";
  return onRequest(context, { name: "effects", about, label: "Measure the cards", controls, given }, (result) =>
    effectReport(result, context.file),
  );
}
