// Trying the game: who plays with which deck, and then the table or the match.

import { change, param, remembered } from "../parts/address.js";
import { button, checkbox, field, fill, h, lasting, select } from "../parts/dom.js";
import { findings, prose } from "../parts/notices.js";
import { players } from "../parts/players.js";
import { call, findingsOf, latest } from "../parts/server.js";
import { botMatch } from "../table/match.js";
import { sandbox } from "../table/sandbox.js";
import { dealt, refresh } from "../table/state.js";

/** @typedef {import("../table/state.js").Table} Table */

const NO_ENGINE =
  "This game has no engine, so there is no bot that knows its rules. An engine is a short Python program, which the command `deckwright new engine` starts for you.";

/** @param {Context} context @param {(table: Table) => void} onDealt @param {boolean} canResume @param {HTMLElement} problems @param {string[]} rivals */
function setUp(context, onDealt, canResume, problems, rivals) {
  const { folder, file, overview } = context;
  const others = folder.files.filter(({ name, isPool }) => !isPool || name === file).map(({ name }) => name);
  const wish = remembered(`table set-up ${file}`, {
    players: 1,
    decks: /** @type {string[]} */ ([]),
    hides: true,
    rival: "",
    illegal: false,
  });
  const isShared = overview.sharesItsDeck;
  const set = (/** @type {Partial<typeof wish>} */ changes) => Object.assign(wish, changes);
  const trying = (/** @type {() => Promise<void>} */ work) => () =>
    work().then(
      () => fill(problems),
      (error) => fill(problems, findings(findingsOf(error))),
    );

  async function deal() {
    const files = Array.from({ length: wish.players }, (_, seat) =>
      others.includes(wish.decks[seat]) && !isShared ? wish.decks[seat] : file,
    );
    const deck = async (/** @type {string} */ each) => ({
      ...(await call("pieces", { file: each })),
      ...(await call("kit", { file: each })),
      file: each,
    });
    onDealt(dealt(await Promise.all(files.map(deck)), wish.hides && files.length > 1));
  }

  /** @param {number} seat */
  function deckOf(seat) {
    const pick = (/** @type {string} */ name) => {
      wish.decks[seat] = name;
    };
    return field(
      `Player ${seat + 1}’s deck`,
      select(others, others.includes(wish.decks[seat]) ? wish.decks[seat] : file, pick),
    );
  }

  /** @param {string} count */
  function seat(count) {
    wish.players = Number(count);
    change({}, true);
  }

  async function start() {
    change({
      match: await call("start_match", {
        files: [file, wish.rival].filter(Boolean),
        illegal: wish.illegal,
        seats: players(context).count,
      }),
    });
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
    field("Players", select([..."123456"], String(wish.players), seat)),
    !isShared && Array.from({ length: wish.players - 1 }, (_, at) => deckOf(at + 1)),
    wish.players > 1 && checkbox("Hide each hand from the other players", wish.hides, (hides) => set({ hides })),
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
          players(context).control,
          field(
            "The bot’s deck",
            select([["", "One of the game’s starters"], ...rivals], wish.rival, (rival) => set({ rival })),
          ),
          checkbox("Play illegal decks too", wish.illegal, (illegal) => set({ illegal })),
          h("div", {}, button("Start the match", trying(start), { class: "primary" })),
        ]
      : h("p", { class: "muted" }, prose(NO_ENGINE)),
  );
  return h("div", { class: "stack narrow" }, h("div", { class: "ways" }, free, bot), problems);
}

/** A kept table gets the cards' newest faces. @param {Table} table */
async function restamp(table) {
  const files = new Set(Object.values(table.zones).flatMap((pieces) => pieces.map(({ file }) => file)));
  for (const file of [...files].filter(Boolean)) {
    /** @type {Pieces | null} */
    const deck = await call("pieces", { file }).catch(() => null);
    if (deck) refresh(table, file, deck.lines);
  }
}

/** @param {Context} context @returns {View} */
export function tableScreen(context) {
  const [element, problems] = [h("div"), lasting(h("div", { role: "alert" }))];
  const newest = latest(context.signal);
  const place = `open table ${context.folder.name}/${context.file}`;
  const undo = remembered(place, { earlier: /** @type {Table[]} */ ([]), ledTo: "" });
  const leave = () => change({ table: "", match: "" });
  /** @type {{id: string, element: HTMLElement, show: () => unknown} | null} */
  let game = null;
  /** @type {string[]} */
  let rivals = [];

  /** Each state that is kept has a mark of its own. @param {Table} table */
  function keep(table) {
    undo.ledTo = crypto.randomUUID();
    localStorage.setItem(place, JSON.stringify({ ...table, mark: undo.ledTo }));
  }

  /** @param {Table} table */
  function onDealt(table) {
    undo.earlier = [];
    keep(table);
    change({ table: "open" });
  }

  /** @param {Table & {mark?: string}} table */
  function openTable(table) {
    // These steps would also undo whatever another tab has played since.
    if (table.mark !== undo.ledTo) undo.earlier = [];
    /** @type {Kit} */
    let kit = { counters: [], boards: [], tokens: [] };
    const { element, show } = sandbox(table, undo.earlier, { keep, leave, kit: () => kit, context, signal: newest() });
    async function catchUp() {
      [kit] = await Promise.all([call("kit", { file: context.file }).catch(() => kit), restamp(table)]);
      show();
    }
    return { element, show: catchUp };
  }

  async function update(filesChanged = false) {
    if (filesChanged && context.overview.hasEngine)
      rivals = await call("rivals", { file: context.file }, { signal: context.signal });
    const kept = localStorage.getItem(place);
    const id = param("match") || (kept && param("table"));
    if (id !== game?.id) {
      newest();
      game = id
        ? { id, ...(param("match") ? botMatch(id, leave, newest()) : openTable(JSON.parse(kept ?? ""))) }
        : null;
    }
    fill(element, game?.element ?? setUp(context, onDealt, Boolean(kept), problems, rivals));
    try {
      await game?.show();
    } catch (error) {
      fill(problems, findings(findingsOf(error)));
      leave();
    }
  }
  /** @param {StorageEvent} event */
  function followOtherTab({ key }) {
    if (key !== place || param("match")) return;
    game = null;
    update();
  }
  addEventListener("storage", followOtherTab, { signal: context.signal });
  return { element, update };
}
