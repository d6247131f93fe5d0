// A file's cards, as faces or as a table, a page at a time. Cards and Deck both show it.

import { change, param } from "./address.js";
import { closeUp } from "./closeup.js";
import { button, fill, h, shortcuts } from "./dom.js";
import { emptyFrame, faceFindings, showIn } from "./faces.js";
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
  const bar = filterBar(!context.overview.isPool);
  const [general, list, pager] = [h("div"), h("div"), h("nav", { class: "row pager", "aria-label": "Pages" })];
  const common = h("div", { class: "common-objection" });
  const grid = h("ul", { class: "faces", onkeydown: moveFocus });
  /** Kept from one answer to the next, so that a face is not drawn twice. @type {Map<string, ReturnType<typeof tile>>} */
  let tiles = new Map();
  /** @type {Card[]} */
  let cards = [];
  let objections = new Map();
  const showCloseUp = closeUp(context, () => cards.map((card) => card.key));
  const newest = latest(signal);
  shortcuts(signal, { "/": () => bar.search.focus() });
  bar.search.addEventListener("keydown", ({ key }) => key === "ArrowDown" && list.querySelector("button")?.focus());

  /** @param {Card} card */
  const stepper = (card) =>
    picker &&
    h(
      "span",
      { class: `stepper${card.copies ? " held" : ""}` },
      button("−", () => picker.count(card, -1), { "aria-label": `Take out ${card.name}`, disabled: !card.copies }),
      h("b", {}, card.copies),
      button("+", () => picker.count(card, 1), { "aria-label": `Add one ${card.name}` }),
    );

  /** @param {Card} first */
  function tile(first) {
    let card = first;
    const look = () => change({ card: card.key });
    const [frame, below] = [emptyFrame(card.name), h("div", { class: "below" })];
    const main = button(frame, picker ? ({ shiftKey }) => picker.count(card, 1, shiftKey) : look, {
      class: "bare",
      "data-key": card.key,
    });
    const element = h("li", { class: "tile" }, main, below);
    element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      const step = { "+": 1, "=": 1, "-": -1, Delete: -1, Backspace: -1 }[key];
      if (step && !ctrlKey && !metaKey) picker?.count(card, step);
    });
    function annotate() {
      const all = [...card.findings, ...faceFindings(frame)];
      const objection = objections.get(card.key);
      element.className = `tile ${all.some(({ severity }) => severity === "error") ? "flawed" : ""} ${objection && !card.copies ? "barred" : ""}`;
      fill(
        below,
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
      );
    }
    /** @param {Card} next */
    function update(next) {
      card = next;
      main.setAttribute("aria-label", picker ? `Add ${card.name}` : card.name);
      showIn(frame, { file, card, isBack: false, onDrawn: annotate });
      annotate();
    }
    return { element, update, annotate };
  }

  function showFaces() {
    tiles = new Map(cards.map((card) => [card.key, tiles.get(card.key) ?? tile(card)]));
    for (const card of cards) tiles.get(card.key)?.update(card);
    const elements = [...tiles.values()].map(({ element }) => element);
    const isSame = elements.length === grid.children.length && elements.every((each, at) => each === grid.children[at]);
    if (!isSame) fill(grid, elements);
    if (!grid.isConnected) fill(list, grid);
  }

  /** @param {CardPage} page */
  function showTable(page) {
    const heading = (/** @type {string[]} */ [name, title]) => {
      const [isSorted, isDown] = [param("sort") === name, Boolean(param("descending"))];
      const sort = () => change({ sort: name, descending: isSorted && !isDown ? "1" : "", page: "" });
      const order = isSorted ? (isDown ? "descending" : "ascending") : null;
      return h("th", { scope: "col", "aria-sort": order }, button(title, sort, { class: "bare" }));
    };
    const row = (/** @type {Card} */ card) =>
      h(
        "tr",
        {},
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
    fill(
      list,
      h("div", { class: "panel scrolls" }, h("table", {}, h("thead", {}, head), h("tbody", {}, cards.map(row)))),
    );
  }

  /** @param {CardPage} page */
  function show(page) {
    const turnTo = (/** @type {number} */ number) => () => {
      change({ page: String(number) });
      scrollTo(0, 0);
    };
    bar.update(page);
    bar.element.hidden = !page.all;
    const { hasUnreadTabs, readAs: reading } = context.overview;
    const readAll = button("Read every tab", () => readAs(file, { ...reading, all_sheets: true }), { class: "chip" });
    const tabs = hasUnreadTabs && h("p", { class: "row muted" }, "This workbook has other tabs too.", readAll);
    fill(general, tabs, !picker && findings(page.findings));
    fill(
      pager,
      page.pages > 1 && [
        button("← Previous", turnTo(page.page - 1), { disabled: page.page === 1 }),
        `Page ${page.page} of ${page.pages}`,
        button("Next →", turnTo(page.page + 1), { disabled: page.page === page.pages }),
      ],
    );
    if (!page.all)
      fill(
        list,
        picker?.nothingYet() ?? emptyState("No cards yet", `Add some to ${file} and save it, or use the Deck screen.`),
      );
    else if (!page.found)
      fill(list, emptyState("No card matches", "Try fewer words or filters.", button("Show all cards", clearFilters)));
    else if (param("layout") === "table") showTable(page);
    else showFaces();
  }

  async function update() {
    const signal = newest();
    /** @type {CardPage} */
    const page = await call("cards", { file, query: query(), page: Number(param("page")) || 1 }, { signal });
    cards = page.cards;
    show(page);
    await showCloseUp();
    if (!picker) return;
    // Trying every card takes the server a while, which a run of clicks should not have to wait for.
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    if (signal.aborted) return;
    const found = await picker.objections(cards.map((card) => card.key));
    if (signal.aborted) return;
    // A reason that holds for most cards, such as a full deck, is given once.
    const isCommon = (/** @type {string} */ reason) =>
      2 * found.filter(([, each]) => each === reason).length > Math.max(cards.length, 3);
    const reason = found.map(([, each]) => each).find(isCommon);
    objections = new Map(found.filter(([, each]) => each !== reason));
    fill(common, reason && h("p", {}, h("b", {}, "With one more card: "), reason));
    show(page);
  }

  return { element: h("div", { class: "stack browser" }, bar.element, general, list, pager, common), update };
}
