// A file's cards, as faces or as a table, a page at a time. Cards and Deck both show it.

import { change, param } from "./address.js";
import { closeUp } from "./closeup.js";
import { button, fill, h, lasting, shortcuts } from "./dom.js";
import { face, faceFindings } from "./faces.js";
import { clearFilters, filterBar, query } from "./filters.js";
import { readAs } from "./header.js";
import { emptyState, findings } from "./notices.js";
import { call, latest } from "./server.js";

const PAUSE_MILLISECONDS = 200;

/**
 * What the Deck screen adds.
 * @typedef {object} Picker
 * @property {(card: CardName, change: number, insists?: boolean) => unknown} count
 * @property {(keys: string[]) => Promise<[string, string][]>} objections
 * @property {() => HTMLElement} nothingYet
 */

/** The arrow keys move among the faces. @param {KeyboardEvent} event */
function moveFocus(event) {
  const grid = /** @type {HTMLElement} */ (event.currentTarget);
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const at = [...grid.children].findIndex((tile) => tile.contains(document.activeElement));
  if (!step) return;
  event.preventDefault();
  grid.children[at + step]?.querySelector("button")?.focus();
}

/**
 * @param {Context} context
 * @param {Picker} [picker]
 */
export function cardBrowser(context, picker) {
  const { file, signal } = context;
  const element = h("div", { class: "stack browser" });
  /** @type {CardPage} */
  let page;
  /** @type {Map<string, string>} */
  let objections = new Map();
  /** @type {string | undefined} */
  let commonObjection;
  const showCloseUp = closeUp(context, () => page.cards.map((card) => card.key));
  const newest = latest(signal);
  const focusOn = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null} */ (element.querySelector(selector))?.focus();
  shortcuts(signal, { "/": () => focusOn("[type=search]") });

  /** @param {Card} card */
  const stepper = (card) =>
    picker &&
    h(
      "span",
      { class: `stepper${card.copies ? " held" : ""}`, "data-repeats": true },
      button("−", () => picker.count(card, -1), { "aria-label": `Take out ${card.name}`, disabled: !card.copies }),
      h("b", {}, card.copies),
      button("+", () => picker.count(card, 1), { "aria-label": `Add one ${card.name}` }),
    );

  /** @param {Card} card */
  function tile(card) {
    const look = () => change({ card: card.key });
    const all = [...card.findings, ...faceFindings(file, card)];
    const objection = objections.get(card.key);
    const marks = [all.some(({ severity }) => severity === "error") && "flawed", objection && !card.copies && "barred"];
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key, ctrlKey, metaKey }) => {
      const step = { "+": 1, "=": 1, "-": -1, Delete: -1, Backspace: -1 }[key];
      if (step && !ctrlKey && !metaKey) picker?.count(card, step);
    };
    return h(
      "li",
      { class: ["tile", ...marks].filter(Boolean).join(" "), "data-key": card.key, onkeydown },
      button(face(file, card, { onDrawn: show }), picker ? ({ shiftKey }) => picker.count(card, 1, shiftKey) : look, {
        class: "bare",
        "aria-label": picker ? `Add ${card.name}` : card.name,
        "data-key": card.key,
        "data-repeats": Boolean(picker),
      }),
      h(
        "div",
        { class: "below" },
        picker &&
          h(
            "div",
            { class: "row spread" },
            stepper(card),
            button("Look", look, { class: "quiet", "aria-label": `Look at ${card.name}` }),
          ),
        !picker && card.copies > 1 && h("span", { class: "copies" }, `×${card.copies}`),
        objection && h("p", { class: "objection", title: objection }, h("b", {}, "With one more: "), objection),
        !picker && findings(all, 1),
      ),
    );
  }

  function table() {
    const heading = (/** @type {string[]} */ [name, title]) => {
      const [isSorted, isDown] = [param("sort") === name, Boolean(param("descending"))];
      const sort = () => change({ sort: name, descending: isSorted && !isDown ? "1" : "", page: "" });
      const order = isSorted ? (isDown ? "descending" : "ascending") : null;
      return h("th", { scope: "col", "aria-sort": order }, button(title, sort, { class: "bare" }));
    };
    const row = (/** @type {Card} */ card) =>
      h(
        "tr",
        { "data-key": card.key },
        h("td", {}, stepper(card) ?? card.copies),
        h(
          "th",
          { scope: "row" },
          button(card.name, () => change({ card: card.key }), { class: "bare link" }),
          objections.has(card.key) && h("p", { class: "objection" }, "With one more: ", objections.get(card.key)),
          findings(card.findings, 1),
        ),
        card.values.map((value) => h("td", { class: value.length > 40 ? "long" : null }, h("div", {}, value))),
      );
    const head = h("tr", {}, h("th", { scope: "col" }, "Copies"), [["name", "Name"], ...page.columns].map(heading));
    return h(
      "div",
      { class: "panel scrolls" },
      h("table", {}, h("thead", {}, head), h("tbody", {}, page.cards.map(row))),
    );
  }

  function list() {
    if (!page.all)
      return (
        picker?.nothingYet() ?? emptyState("No cards yet", `Add some to ${file} and save it, or use the Deck screen.`)
      );
    if (!page.found)
      return emptyState("No card matches", "Try fewer words or filters.", button("Show all cards", clearFilters));
    return param("layout") === "table"
      ? table()
      : h("ul", { class: "faces", onkeydown: moveFocus }, page.cards.map(tile));
  }

  function pager() {
    /** @param {string} label @param {number} number */
    const turner = (label, number) => {
      const turn = () => {
        change({ page: String(number) });
        scrollTo(0, 0);
      };
      return button(label, turn, { disabled: number < 1 || number > page.pages });
    };
    const where = `Page ${page.page} of ${page.pages}`;
    return h(
      "nav",
      { class: "row pager", "aria-label": "Pages" },
      turner("← Previous", page.page - 1),
      where,
      turner("Next →", page.page + 1),
    );
  }

  function show() {
    const { hasUnreadTabs, isPool, readAs: reading } = context.overview;
    const readAll = button("Read every tab", () => readAs(file, { ...reading, all_sheets: true }), { class: "chip" });
    fill(
      element,
      page.all > 0 && filterBar(page, !isPool, () => focusOn(".tile button, tbody button")),
      hasUnreadTabs && h("p", { class: "row muted" }, "This workbook has other tabs too.", readAll),
      !picker && findings(page.findings),
      list(),
      page.pages > 1 && pager(),
      commonObjection && h("div", { class: "common-objection" }, h("b", {}, "With one more card: "), commonObjection),
    );
  }

  /** @param {Picker} picker @param {AbortSignal} signal */
  async function showObjections(picker, signal) {
    // Trying every card takes the server a while, which a run of clicks should not have to wait for.
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    if (signal.aborted) return;
    const found = await picker.objections(page.cards.map((card) => card.key));
    if (signal.aborted) return;
    // A reason that holds for most cards, such as a full deck, is given once.
    const isCommon = (/** @type {string} */ reason) =>
      2 * found.filter(([, each]) => each === reason).length > Math.max(page.cards.length, 3);
    commonObjection = found.map(([, each]) => each).find(isCommon);
    objections = new Map(found.filter(([, each]) => each !== commonObjection));
    show();
  }

  async function update() {
    const signal = newest();
    page = await call("cards", { file, query: query(), page: Number(param("page")) || 1 }, { signal });
    show();
    await showCloseUp();
    if (picker) showObjections(picker, signal);
  }

  return { element: lasting(element), update };
}
