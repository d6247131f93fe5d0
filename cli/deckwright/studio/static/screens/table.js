// Trying the game: who plays with which deck, and then the table or the match.

import { change, param } from "../parts/address.js";
import { button, checkbox, field, fill, h, select } from "../parts/dom.js";
import { findings } from "../parts/notices.js";
import { call, findingsOf, latest } from "../parts/server.js";
import { botMatch } from "../table/match.js";
import { sandbox } from "../table/sandbox.js";
import { dealt } from "../table/state.js";

/** @typedef {import("../table/state.js").Table} Table */

/** @param {Context} context @param {(table: Table) => void} onDealt @param {boolean} canResume */
function setUp({ folder, file, overview }, onDealt, canResume) {
  const others = folder.files.filter(({ name, isPool }) => !isPool || name === file).map(({ name }) => name);
  const problems = h("div", { role: "alert" });
  const wish = { second: "", hides: true, rival: "", illegal: false };
  const set = (/** @type {Partial<typeof wish>} */ changes) => Object.assign(wish, changes);
  const trying = (/** @type {() => Promise<void>} */ work) => () =>
    work().catch((error) => fill(problems, findings(findingsOf(error))));

  async function deal() {
    const files = [file, wish.second].filter(Boolean);
    const decks = await Promise.all(
      files.map(async (each) => ({ ...(await call("pieces", { file: each })), file: each })),
    );
    onDealt(dealt(decks, wish.hides && files.length > 1));
  }

  async function start() {
    change({ match: await call("start_match", { files: [file, wish.rival].filter(Boolean), illegal: wish.illegal }) });
  }

  const free = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "An open table"),
    h(
      "p",
      { class: "muted" },
      `Shuffle ${overview.title}, draw a hand, and move the cards as you like. The table keeps no rules, so it suits any game.`,
    ),
    field(
      "A second deck",
      select([["", "None: play alone"], ...others], "", (second) => set({ second })),
    ),
    checkbox("Hide each hand from the other player", true, (hides) => set({ hides })),
    h(
      "div",
      { class: "row" },
      button("Shuffle and deal", trying(deal), { class: "primary" }),
      canResume && button("Go back to the last game", () => change({ table: "open" })),
    ),
  );
  const bot = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Against the bot"),
    overview.hasEngine
      ? [
          h(
            "p",
            { class: "muted" },
            `A whole match by the rules of ${overview.game}. You choose among the legal moves.`,
          ),
          field(
            "The bot’s deck",
            select([["", "One of the game’s starters"], ...others], "", (rival) => set({ rival })),
          ),
          checkbox("Play illegal decks too", false, (illegal) => set({ illegal })),
          h("div", {}, button("Start the match", trying(start), { class: "primary" })),
        ]
      : h("p", { class: "muted" }, "This game has no engine, so there is no bot that knows its rules."),
  );
  return h("div", { class: "stack narrow" }, h("div", { class: "ways" }, free, bot), problems);
}

/** A kept table gets the cards' newest faces. @param {Table} table */
async function restamp(table) {
  for (const [seat, { file }] of table.seats.entries()) {
    /** @type {Pieces | null} */
    const deck = await call("pieces", { file }).catch(() => null);
    const stamps = new Map(deck?.lines.map(({ key, stamp }) => [key, stamp]));
    for (const { card } of Object.values(table.zones)
      .flat()
      .filter((piece) => piece.seat === seat)) {
      card.stamp = stamps.get(card.key) ?? card.stamp;
    }
  }
}

/** @param {Context} context @returns {View} */
export function tableScreen(context) {
  const element = h("div");
  const newest = latest(context.signal);
  const place = `table ${context.folder.name}/${context.file}`;
  const keep = (/** @type {Table} */ table) => localStorage.setItem(place, JSON.stringify(table));
  const leave = () => change({ table: "", match: "" });
  /** @type {{table: Table, earlier: Table[]} | null} */
  let game = null;

  async function update() {
    const signal = newest();
    const kept = localStorage.getItem(place);
    if (param("match")) {
      const match = await botMatch(param("match"), leave).catch(findingsOf);
      return Array.isArray(match) ? leave() : fill(element, match);
    }
    if (param("table") && kept) {
      game ??= { table: JSON.parse(kept), earlier: [] };
      await restamp(game.table);
      return signal.aborted ? undefined : fill(element, sandbox(game.table, game.earlier, { keep, leave, signal }));
    }
    /** @param {Table} table */
    const onDealt = (table) => {
      game = { table, earlier: [] };
      keep(table);
      change({ table: "open" });
    };
    fill(element, setUp(context, onDealt, Boolean(kept)));
  }
  return { element, update };
}
