// What can be done to a card from any screen: change a value, take an estimate, copy or delete it, or get past a workbook.

import { addressOf, go, params, view } from "../parts/address.js";
import { button, counted, fill, h, pause } from "../parts/dom.js";
import { dialog, slowly, toast } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, findingsOf, latest } from "../parts/server.js";

// A fit takes a core for a while, so it waits for a lull in the typing.
const LULL_MILLISECONDS = 400;

/** @param {Context} context @param {() => unknown} redraw */
export function followEstimates({ file, signal }, redraw) {
  /** @type {Map<string, Estimate>} */
  let known = new Map();
  const newest = latest(signal);

  async function refresh() {
    const signal = newest();
    await pause(LULL_MILLISECONDS);
    if (signal.aborted) return;
    // Too few cards for a fit is no fault here.
    const found = await call("estimates", { file }, { signal }).catch((error) => findingsOf(error) && null);
    if (!found?.length && !known.size) return;
    known = new Map(found);
    redraw();
  }

  /** @param {CardName} card */
  function offer(card) {
    const estimate = known.get(card.key);
    return (
      estimate &&
      h(
        "div",
        { class: "row estimate", title: estimate.working },
        h("span", {}, "No cost yet. Estimate: ", h("b", {}, estimate.about)),
        acceptButton(file, card, estimate),
      )
    );
  }
  return { refresh, offer, of: (/** @type {string} */ key) => known.get(key) };
}

const isWorkbook = (/** @type {string} */ name) => /\.(xls[xm]?|ods)$/i.test(name);

/** @param {Changed} changed */
export function told(changed) {
  if (changed.notes.length) toast(changed.notes.join(" "));
  return changed;
}

/** @param {string} file @param {WorkbookCell} place */
export function workbookDialog(file, { book, tab, cell }) {
  const where = cell && `${cell} on the tab “${tab}”`;
  async function open() {
    await call("open_workbook", { book });
    element.close();
    toast(`${where ? `Go to ${where}. ` : ""}Save there, and this page follows.`);
  }
  const trial = h("div", { class: "stack tight", role: "status" });
  async function tryCopy() {
    /** @type {string[] | null} */
    const losses = await slowly(trial, "try_csv_copy", { book }, closed);
    if (!losses) return;
    if (!losses.length) return carryOn();
    fill(
      trial,
      h("b", {}, "The copy would not be quite the same:"),
      h(
        "ul",
        { class: "findings" },
        losses.map((text) => h("li", { class: "finding warning" }, text)),
      ),
      h("div", {}, button("Carry on all the same", carryOn)),
    );
  }
  async function carryOn() {
    const copy = await inTurn("carry_on_in_csv", { book });
    element.close();
    if (file === book)
      go(`${addressOf(view(), copy)}&${new URLSearchParams([...params()].filter(([key]) => key !== "file"))}`, true);
    toast(`The cards are now read from ${copy}, and can be changed here. ${book} is as it was.`);
  }
  /** @param {HTMLElement} action @param {string} text */
  const way = (action, text) => h("div", { class: "stack tight way" }, action, h("p", { class: "muted" }, text));
  const [title, reason, copy] = isWorkbook(book)
    ? [
        "This is in a workbook",
        `The studio never writes to ${book}, so that its formulas and formats are safe.`,
        "It has the cards of every tab, with values in place of formulas. Pictures in cells stay behind, and hidden columns are no longer hidden. If any card would change, you are told first.",
      ]
    : ["There is no row to add", `${book} has its cards side by side.`, "It has one card in each row."];
  const { element, closed } = dialog(
    title,
    // An Enter that was meant for the cell presses no button.
    h("p", { tabindex: -1, autofocus: true, class: "opening" }, reason),
    way(button("Open it in your spreadsheet", open), `${where ? `This is ${where}. ` : ""}Each save there shows here.`),
    way(
      button("Carry on in a CSV copy", tryCopy, { class: "primary" }),
      `The game and its decks then read the copy, which you can change here. ${copy}`,
    ),
    trial,
  );
}

/** If not, the user is offered the ways on. @param {string} file @param {string} key @param {string} [column] */
export async function canChange(file, key, column) {
  const place = await call("workbook_cell", { file, key, column });
  if (place) workbookDialog(file, place);
  return !place;
}

/** @param {string} file @param {{key: string, name: string}} card @param {Suggestion} suggestion @param {Record<string, unknown>} [attributes] */
export function acceptButton(file, { key, name }, { column, value }, attributes) {
  async function accept() {
    if (!(await canChange(file, key, column))) return;
    await inTurn("change_cells", { file, row: { key, answers: { [column]: value } } });
    toast(`${name}: ${column.replaceAll("_", " ")} is now ${value}.`);
  }
  return button(`Make it ${value}`, accept, {
    class: "chip accept",
    "aria-label": `Make it ${value} for ${name}`,
    ...attributes,
  });
}

/** @param {string} file @param {CardName} card @returns {Promise<string | undefined>} The copy's key. */
export async function copyCard(file, { key }) {
  if (await canChange(file, key)) return (await inTurn("copy_card", { file, key })).keys[0];
}

/** @param {string} name @param {[string, number][]} decks @returns {Promise<string>} Empty if the card is to stay. */
function askAboutDecks(name, decks) {
  const choice = (/** @type {string} */ answer) => () => element.close(answer);
  const { element } = dialog(
    `Delete ${name}?`,
    h("p", {}, `It is in ${counted(decks.length, "deck")}:`),
    h(
      "dl",
      {},
      decks.map(([deck, copies]) => [h("dt", {}, `${copies} ×`), h("dd", {}, deck)]),
    ),
    h(
      "div",
      { class: "row" },
      button("Delete it from the decks too", choice("everywhere"), { class: "primary" }),
      button("Delete only the card", choice("alone")),
      button("Cancel", choice(""), { class: "quiet", autofocus: true }),
    ),
  );
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue)));
}

/** Its own action, since no change of count ever does it. @param {string} file @param {CardName} card */
export async function deleteCard(file, { key, name }) {
  if (!(await canChange(file, key))) return false;
  /** @type {[string, number][]} */
  const decks = await inTurn("decks_with", { file, key });
  const answer = decks.length ? await askAboutDecks(name, decks) : "alone";
  if (!answer) return false;
  const from_decks = answer === "everywhere";
  const ticket = await inTurn("delete_card", { file, key, from_decks });
  const books = decks.map(([deck]) => deck).filter(isWorkbook);
  const rest = `and is out of the decks${books.length ? `, but for ${books.join(", ")}` : ""}. Undo brings it all back.`;
  toast(
    h("p", {}, h("b", {}, `${name} is deleted, `), from_decks ? rest : "with its stats and text."),
    !from_decks && button("Put it back", () => inTurn("put_card_back", { ticket })),
  );
  return true;
}
