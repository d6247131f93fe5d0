// A file's cards, as faces or as a table, a page at a time. Cards and Deck both show it.

import { change, param } from "../parts/address.js";
import { button, counted, fill, h, lasting, pause, shortcuts } from "../parts/dom.js";
import { allFindings, face } from "../parts/faces.js";
import { emptyState, findings } from "../parts/notices.js";
import { call, findingsOf, latest } from "../parts/server.js";
import { followEstimates } from "./actions.js";
import { closeUp } from "./closeup.js";
import { clearFilters, filterBar, query } from "./filters.js";
import { cardGrid } from "./grid.js";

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
  const estimates = followEstimates(context, () => {
    show();
    grid?.draw();
    showCloseUp();
  });
  const showCloseUp = closeUp(context, query, estimates.offer);
  const grid = picker ? null : cardGrid(context, estimates, heading);
  const isTable = () => param("layout") === "table";
  let wantsNewCard = false;
  const newestCheck = latest(signal);
  let wantsCheck = true;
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
    const all = allFindings(file, card);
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
        objection && h("p", { class: "objection", title: objection }, h("b", {}, "If one is added: "), objection),
        !picker && findings(all, 1),
        !picker && estimates.offer(card),
      ),
    );
  }

  /** @param {string} name @param {string} title */
  function heading(name, title) {
    const [isSorted, isDown] = [param("sort") === name, Boolean(param("descending"))];
    const sort = () => change({ sort: name, descending: isSorted && !isDown ? "1" : "", page: "" });
    const order = isSorted ? (isDown ? "descending" : "ascending") : null;
    return h("th", { scope: "col", "aria-sort": order }, button(title, sort, { class: "bare" }));
  }

  /** To pick a deck's cards from. */
  function table() {
    const row = (/** @type {Card} */ card) =>
      h(
        "tr",
        { "data-key": card.key },
        h("td", {}, stepper(card)),
        h(
          "th",
          { scope: "row" },
          button(card.name, () => change({ card: card.key }), { class: "bare link" }),
          objections.has(card.key) && h("p", { class: "objection" }, "If one is added: ", objections.get(card.key)),
          findings(card.findings, 1),
        ),
        card.values.map((value) => h("td", { class: value.length > 40 ? "long" : null }, h("div", {}, value))),
      );
    const head = h(
      "tr",
      {},
      h("th", { scope: "col" }, "Copies"),
      [["name", "Name"], ...page.columns].map(([name, title]) => heading(name, title)),
    );
    return h(
      "div",
      { class: "panel scrolls" },
      h("table", {}, h("thead", {}, head), h("tbody", {}, page.cards.map(row))),
    );
  }

  function newCard() {
    wantsNewCard = true;
    change({ layout: "table" });
  }

  function list() {
    if (grid && isTable()) return grid.element;
    const adding = !picker && button("New card", newCard, { class: page.all ? null : "primary" });
    if (!page.all)
      return (
        picker?.nothingYet() ?? emptyState("No cards yet", "Type them in, or paste rows from a spreadsheet.", adding)
      );
    if (!page.found)
      return emptyState("No card matches", "Try fewer words or filters.", button("Show all cards", clearFilters));
    if (isTable()) return table();
    return [h("ul", { class: "faces", onkeydown: moveFocus }, page.cards.map(tile)), adding && h("div", {}, adding)];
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

  function tally() {
    const { error = 0, warning = 0 } = page.flawed;
    const have = (/** @type {number} */ count) => `${counted(count, "card")} ${count === 1 ? "has" : "have"}`;
    const words = [error && `${have(error)} an error.`, warning && `${have(warning)} a warning.`].filter(Boolean);
    const showThem = () => {
      clearFilters();
      change({ only: "findings" }, true);
    };
    return (
      words.length > 0 &&
      h(
        "div",
        { class: `finding ${error ? "error" : "warning"} row spread flaws`, role: "status" },
        h("b", {}, words.join(" ")),
        param("only") !== "findings" && button("Show them", showThem, { class: "chip" }),
      )
    );
  }

  function show() {
    fill(
      element,
      (page.all > 0 || isTable()) &&
        filterBar(page, !context.overview.isPool, () =>
          focusOn(".tile button, .cursor, table:not([role]) tbody button"),
        ),
      // Nothing comes and goes above a table that is being typed in.
      !picker && !isTable() && tally(),
      page.skipped.map((note) => h("p", { class: "muted" }, note)),
      !picker && !isTable() && findings(page.findings),
      list(),
      page.pages > 1 && pager(),
      !picker && isTable() && findings(page.findings),
      commonObjection && h("div", { class: "common-objection" }, h("b", {}, "If a card is added: "), commonObjection),
    );
  }

  /** @param {Picker} picker @param {AbortSignal} signal */
  async function showObjections(picker, signal) {
    // Trying every card takes the server a while, which a run of clicks should not have to wait for.
    await pause(PAUSE_MILLISECONDS);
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

  /** Faces are drawn only as they come into sight, so the server draws them all aside, to count those that print badly. */
  async function checkFaces() {
    const signal = newestCheck();
    wantsCheck = false;
    await pause(PAUSE_MILLISECONDS);
    // Whatever stops the drawing is shown with the faces themselves.
    const refusal = await call("check_faces", { file }, { signal }).catch(findingsOf);
    if (!refusal) await update();
  }

  async function update(filesChanged = false) {
    wantsCheck ||= filesChanged;
    if (filesChanged && !picker) estimates.refresh();
    const signal = newest();
    const list = async () => {
      const before = page?.flawed;
      page = await call("cards", { file, query: query(), page: Number(param("page")) || 1 }, { signal });
      // The count stays until the faces are checked again, so that the cards do not jump at each save.
      if (!page.areFacesChecked && !picker) page.flawed.warning ??= before?.warning;
      const isFirst = !before;
      if (grid && isTable()) await grid.update(page.cards.map(({ key }) => key));
      show();
      if (isTable() && (wantsNewCard || (isFirst && !page.all))) grid?.newCard();
      wantsNewCard = false;
    };
    await Promise.all([list(), showCloseUp()]);
    if (picker) showObjections(picker, signal);
    else if (!page.areFacesChecked && wantsCheck) checkFaces();
  }

  return { element: lasting(element), update };
}
