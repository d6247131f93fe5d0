// The rows of the table to type in. What is typed shows at once, and goes to the server in the order it was typed.

import { findings, toast } from "../parts/notices.js";
import { afterOthers } from "../parts/saving.js";
import { call, findingsOf } from "../parts/server.js";
import { told } from "./actions.js";

/**
 * A row outlasts its card's name, and is there before its card is.
 * @typedef {object} Row
 * @property {string} id
 * @property {CardCells | null} card As last heard of.
 * @property {string | null} key
 * @property {Map<string, string>} texts By column.
 * @property {Map<string, {text: string, findings: Finding[]}>} refused
 * @property {boolean} isTouched It keeps its place, whatever the order and the filters say.
 */

/** @param {Context} context @param {{added: string[], home: string}} wish @param {() => void} redraw */
export function tableRows({ file, signal }, wish, redraw) {
  let ids = 0;
  /** @returns {Row} */
  const blank = () => ({
    id: `row ${++ids}`,
    card: null,
    key: null,
    texts: new Map(),
    refused: new Map(),
    isTouched: false,
  });
  const table = {
    /** The last is always blank, for a new card. */
    rows: [blank()],
    /** @type {TableColumn[]} */
    columns: [],
    /** @type {[string, boolean][]} */
    homes: [],
  };
  /** @type {string[]} */
  let found = [];
  // An answer counts only if it was asked for after the last change, and after the last answer that counted.
  let [waiting, turn, lastTurn] = [0, 0, 0];

  async function load() {
    const mine = ++turn;
    if (waiting) return;
    const touched = table.rows.filter((row) => row.isTouched && row.key).map((row) => row.key);
    /** @type {{columns: TableColumn[], rows: CardCells[], homes: [string, boolean][]}} */
    const answer = await call("card_cells", { file, keys: [...found, ...touched], added: wish.added }, { signal });
    if (mine < lastTurn) return;
    lastTurn = mine;
    const before = table.rows;
    // A card that undo has renamed comes back in the row that it left.
    const isGone = (/** @type {Row} */ row) => row.key && !answer.rows.some((card) => card.key === row.key);
    const rows = answer.rows.map((card, at) => {
      const heir = answer.rows.length === before.length - 1 && isGone(before[at]) ? before[at] : blank();
      const row = before.find(({ key }) => key === card.key) ?? heir;
      return Object.assign(row, { card, key: card.key, texts: new Map(card.texts) });
    });
    if (touched.length) {
      const places = new Map(before.map((row, at) => [row, at]));
      // A row that is new here follows the one before it.
      for (const [at, row] of rows.entries()) if (!places.has(row)) places.set(row, places.get(rows[at - 1]) ?? -1);
      rows.sort((one, other) => Number(places.get(one)) - Number(places.get(other)));
    }
    const unborn = before.filter((row) => !row.key && (row.refused.size || row === before.at(-1)));
    // A file lists a column once it has a value, which must not move it from under the cursor.
    const order = [...table.columns, ...answer.columns].map(({ name }) => name);
    answer.columns.sort((one, other) => order.indexOf(one.name) - order.indexOf(other.name));
    Object.assign(table, answer, { rows: [...rows, ...unborn] });
    redraw();
  }

  /** @template Result @param {() => Promise<Result>} work */
  function inOrder(work) {
    waiting++;
    lastTurn = ++turn;
    return afterOthers(work).finally(() => {
      waiting--;
      return load();
    });
  }

  /** @param {Row} row @param {string} column @param {string} text @param {string} was */
  function set(row, column, text, was) {
    if (row === table.rows.at(-1)) table.rows.push(blank());
    row.isTouched = true;
    row.refused.delete(column);
    row.texts.set(column, text);
    return inOrder(async () => {
      // A new card waits until all that was typed for it can go in.
      const held = row.key ? [] : [...row.refused].map(([name, each]) => [name, each.text]);
      const answers = { ...Object.fromEntries(held), [column]: text };
      const given = { key: row.key, answers, was: row.card ? { [column]: was } : {} };
      try {
        row.key = told(await call("change_cells", { file, row: given, home: wish.home })).keys[0];
        for (const [name] of held) row.refused.delete(name);
      } catch (error) {
        row.refused.set(column, { text, findings: findingsOf(error) });
        if (!row.key) row.texts.delete(column);
        // The cursor may be far away by now.
        toast(findings(findingsOf(error)));
      }
    });
  }

  /** Shows these cards, wherever the order and the filters would put them. @param {string[]} keys */
  function include(keys) {
    const fresh = keys.filter((key) => key && !table.rows.some((row) => row.key === key)).slice(0, found.length + 60);
    table.rows.splice(-1, 0, ...fresh.map((key) => ({ ...blank(), key })));
    for (const row of table.rows) row.isTouched ||= keys.includes(row.key ?? "\n");
  }

  /** @param {string[]} keys Those that the address finds. @param {boolean} isAnotherView */
  function show(keys, isAnotherView) {
    found = keys;
    if (isAnotherView) for (const row of table.rows) row.isTouched = false;
    return load();
  }
  return { table, set, inOrder, include, load, show, isWaiting: () => waiting > 0 };
}
