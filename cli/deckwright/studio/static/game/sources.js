// Which files and tabs hold the game's cards, and how they are read.

import { addressOf, go } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, select } from "../parts/dom.js";
import { call, inBase64, latest } from "../parts/server.js";
import { changes, dropZone, sampleCards, section } from "./beside-cards.js";
import { googleSheet, HOW_TO_SHARE } from "./google-sheet.js";

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {number} nth Among the entries for that file.
 * @property {{sheets: boolean, shape: string | null, encoding: string | null, from: string | null}} said
 * @property {{cards: number, tabs: [string, number | null][], shape: string | null, encoding: string | null}} reading
 */

const FEW_FILES = 6;
/** @type {Record<string, string>} */
const SHAPES = { rows: "One card a row", columns: "One card a column", lists: "One card a cell" };
/** @type {Record<string, string>} */
const CODE_PAGES = {
  cp1252: "Western European",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp1257: "Baltic",
  cp1258: "Vietnamese",
  cp874: "Thai",
  cp932: "Japanese",
  gb18030: "Simplified Chinese",
  cp950: "Traditional Chinese",
  cp949: "Korean",
  "mac-roman": "An older Mac’s",
};

/** @param {GameContext} context @returns {View} */
export function sourcesPart(context) {
  const newest = latest(context.signal);
  const [controls, cards] = [h("div", { class: "stack" }), sampleCards(context)];
  const { make, refusal } = changes(context, draw);
  const google = googleSheet(context, draw);
  /** @type {{ticked: Source[], others: string[]} | null} */
  let files = null;

  /** @param {Source} source @param {string} key @param {unknown} value */
  const readAs = ({ name, nth }, key, value) => make(`${name} ${nth}`, "read_source_as", { name, nth, key, value });

  /** @param {Source} source */
  async function untick({ name, nth }) {
    const file = await make(`${name} ${nth}`, "untick_source", { name, nth });
    if (file && file !== context.file) go(`game?${new URLSearchParams({ file, part: "sources" })}`, true);
  }

  /** @param {File[]} dropped */
  async function add(dropped) {
    for (const each of dropped) {
      const name = await make("", "add_file", { name: each.name, data: await inBase64(each) });
      if (!name || (await make("", "tick_source", { name })) === undefined) return;
    }
  }

  /** @param {Source} source */
  function tabs(source) {
    const { tabs } = source.reading;
    /** A second click may come before the first has been drawn. @param {[string, number | null]} tab @param {boolean} isTicked */
    async function tick(tab, isTicked) {
      const before = tab[1];
      tab[1] = isTicked ? 0 : null;
      const names = tabs.filter(([, count]) => count !== null).map(([name]) => name);
      if ((await readAs(source, "sheets", names)) !== undefined) return;
      tab[1] = before;
      draw();
    }
    const box = (/** @type {[string, number | null]} */ tab) =>
      checkbox([tab[0], h("small", {}, tab[1] || "")], tab[1] !== null, (is) => tick(tab, is), `tab ${tab[0]}`);
    const guess = button("Let the studio pick them", () => readAs(source, "sheets", null), { class: "bare link" });
    return h(
      "div",
      { class: "field", role: "group", "aria-label": `Tabs of ${source.name}` },
      h("span", {}, "Tabs that hold cards"),
      h("div", { class: "row tick-chips" }, tabs.map(box)),
      h(
        "small",
        {},
        source.said.sheets ? ["Only the ticked tabs are read. ", guess] : "A new tab of cards is read too.",
      ),
    );
  }

  /** @param {Source} source @param {"shape" | "encoding"} key @param {Record<string, string>} words */
  function choice(source, key, words) {
    const [said, now] = [source.said[key], source.reading[key]?.toLowerCase().replace("windows-", "cp") ?? ""];
    const guess = said ? "Guess" : `${words[now] ?? now} (guessed)`;
    const options = Object.entries({ "": guess, ...(said ? { [said]: said } : {}), ...words });
    return select(options, said ?? "", (value) => readAs(source, key, value || null));
  }

  /** @param {Source} source */
  function ticked(source) {
    const { name, nth, said, reading } = source;
    const link = said.from;
    return h(
      "li",
      { class: "stack tight source", "data-key": `${name} ${nth}` },
      h(
        "div",
        { class: "row spread" },
        checkbox(h("b", {}, name), true, () => untick(source), `file ${name}`),
        h("a", { href: addressOf("cards", context.standing.cardsFile) }, counted(reading.cards, "card")),
      ),
      h(
        "div",
        { class: "stack source-details" },
        link &&
          h(
            "div",
            { class: "row" },
            button("Refresh from Google Sheets", () => google.fetchSheet(link), { disabled: google.isRunning() }),
            button("Forget the link", () => readAs(source, "from", null), { class: "quiet", title: link }),
          ),
        reading.tabs.length > 1 && tabs(source),
        (reading.shape || reading.encoding) &&
          h(
            "div",
            { class: "fields" },
            reading.shape && field("How it is laid out", choice(source, "shape", SHAPES)),
            reading.encoding &&
              field("Its alphabet", choice(source, "encoding", CODE_PAGES), "Change this if letters look wrong."),
          ),
      ),
      refusal(`${name} ${nth}`),
    );
  }

  /** @param {string} name */
  const unticked = (name) =>
    h(
      "li",
      { class: "stack tight source", "data-key": `${name} 0` },
      checkbox(name, false, () => make(`${name} 0`, "tick_source", { name }), `file ${name}`),
      refusal(`${name} 0`),
    );

  function draw() {
    if (!files) return;
    const decks = new Set(context.standing.decks.map(({ name }) => name));
    const likely = files.others.filter((name) => !decks.has(name)).slice(0, FEW_FILES);
    const rest = files.others.filter((name) => !likely.includes(name));
    const text = files.ticked.length
      ? "Tick each file that holds cards. Decks take their cards from these."
      : "Each deck has its own cards. To share cards among all the decks, tick the files that hold them.";
    fill(
      controls,
      section(
        "Where the cards are",
        text,
        h("ul", { class: "sources" }, [...files.ticked.map(ticked), ...likely.map(unticked)]),
        rest.length > 0 &&
          h(
            "details",
            {},
            h("summary", { class: "muted" }, `${counted(rest.length, "more file")} in the folder`),
            h("ul", { class: "sources" }, rest.map(unticked)),
          ),
        dropZone("spreadsheets", ".csv,.tsv,.xlsx,.xlsm,.xls,.ods", add),
        refusal(""),
      ),
      section("Add a Google Sheet", `${HOW_TO_SHARE} A copy is kept in the folder.`, google.form(), google.status()),
    );
  }

  async function update() {
    const others = Promise.all([cards.update(), google.refresh()]);
    files = await call("game_sources", { file: context.file }, { signal: newest() });
    draw();
    await others;
  }
  return { element: h("div", { class: "with-side beside-cards" }, controls, cards.element), update };
}
