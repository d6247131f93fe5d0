// The cards as a table to type in, with a spreadsheet's keys.

import { change, params, remembered } from "../parts/address.js";
import { button, field, fill, h, lasting, select } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { findings, formDialog } from "../parts/notices.js";
import { afterOthers } from "../parts/saving.js";
import { call } from "../parts/server.js";
import { acceptButton, canChange, copyCard, deleteCard, told, workbookDialog } from "./actions.js";
import { query } from "./filters.js";
import { tableRows } from "./rows.js";
import { columnDialog } from "./stats.js";

/**
 * @typedef {object} Editing
 * @property {string} text
 * @property {string} was What the card had when the typing began.
 * @property {boolean} isQuick It began with a letter, so the arrows leave the cell, as in a spreadsheet.
 * @property {string | null} picked The allowed value that Enter would take.
 */

const YES_OR_NO = new Map([
  ["true", "Yes"],
  ["false", "No"],
]);

/** @param {TableColumn} column @param {string} text */
const labelOf = (column, text) => (column.options.includes("true") && YES_OR_NO.get(text.toLowerCase())) || text;

/** The first allowed value that starts so. @param {TableColumn} column @param {string} text */
function likeliest(column, text) {
  const typed = text.trim().toLowerCase();
  const labels = column.options.map((option) => labelOf(column, option).toLowerCase());
  const at = labels.includes(typed) ? labels.indexOf(typed) : labels.findIndex((label) => label.startsWith(typed));
  return (typed && column.options[at]) || null;
}

/** The table scrolls, and would cut the list off. @param {HTMLElement} list */
function placeOptions(list) {
  const { left, top, bottom } = /** @type {HTMLElement} */ (list.parentElement).getBoundingClientRect();
  const fitsBelow = bottom + list.offsetHeight < innerHeight;
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 8)}px`;
  list.style.top = `${fitsBelow ? bottom : top - list.offsetHeight}px`;
  list.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {TableColumn} column @param {Editing} editing @param {{redraw: () => void, pick: (value: string) => void}} on */
function editor(column, editing, on) {
  /** @param {Event} event */
  function oninput({ currentTarget }) {
    editing.text = /** @type {HTMLTextAreaElement} */ (currentTarget).value;
    editing.picked = likeliest(column, editing.text);
    if (column.options.length || column.is_prose) on.redraw();
  }
  /** @param {string} value */
  const option = (value) =>
    h(
      "li",
      {
        role: "option",
        "aria-selected": value === editing.picked,
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
        onclick: (/** @type {Event} */ event) => {
          event.stopPropagation();
          on.pick(value);
        },
      },
      labelOf(column, value),
    );
  return [
    h("textarea", {
      "aria-label": column.title,
      rows: 1,
      value: editing.text,
      spellcheck: String(column.is_prose),
      oninput,
    }),
    column.options.length > 0 &&
      h(
        "ul",
        { class: "options", role: "listbox", "aria-label": `${column.title} values` },
        column.options.map(option),
      ),
  ];
}

/** @typedef {import("./rows.js").Row} Row */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Context} context
 * @param {ReturnType<typeof import("./actions.js").followEstimates>} estimates
 * @param {(name: string, title: string) => HTMLElement} sortingHeading
 */
export function cardGrid(context, estimates, sortingHeading) {
  const { file, signal } = context;
  const element = h("div", { class: "sheet" });
  const wish = remembered(`table ${file}`, { added: /** @type {string[]} */ ([]), home: "" });
  const { table, set, inOrder, include, load, show, isWaiting } = tableRows(context, wish, draw);
  /** The row's id, and the column's name. */
  let cursor = { id: "", column: "" };
  /** Where a run of Tabs began, which Enter goes back to. */
  let firstColumn = "";
  /** @type {Editing | null} */
  let editing = null;
  /** What each row was last drawn from. @type {WeakMap<Element, string>} */
  const drawn = new WeakMap();
  let [view, lastPlace] = ["", 0];

  const rowAt = () =>
    table.rows.find(({ id }) => id === cursor.id) ?? table.rows[Math.min(lastPlace, table.rows.length - 1)];
  const columnAt = () => table.columns.find(({ name }) => name === cursor.column) ?? table.columns[0];
  const home = () => table.homes.find(([name]) => name === wish.home) ?? table.homes[0];
  const textOf = (/** @type {Row} */ row, /** @type {string} */ name) =>
    row.refused.get(name)?.text ?? row.texts.get(name) ?? "";
  const isLocked = (/** @type {Row} */ row, /** @type {TableColumn} */ column) =>
    column.is_computed && !row.texts.has(column.name);
  const focusOn = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null} */ (element.querySelector(selector))?.focus();
  const focusCursor = () => focusOn(editing ? "textarea" : ".cursor");

  /** False, and the ways on are offered, if it is in a workbook. @param {Row} row */
  function isWritable(row, column = "name") {
    if (row.card?.isInWorkbook) canChange(file, row.card.key, column);
    else if (!row.key && home()[1]) workbookDialog(file, { book: home()[0] });
    else return true;
    return false;
  }

  /** @param {string} [letter] The key that began it. */
  function begin(letter) {
    const [row, column] = [rowAt(), columnAt()];
    if (isLocked(row, column) || !isWritable(row, column.name)) return;
    const text = letter ?? labelOf(column, textOf(row, column.name));
    const picked = letter
      ? likeliest(column, letter)
      : (column.options.find((each) => labelOf(column, each) === text) ?? null);
    editing = { text, was: row.texts.get(column.name) ?? "", isQuick: Boolean(letter), picked };
    draw();
    focusCursor();
    const box = /** @type {HTMLTextAreaElement} */ (element.querySelector("textarea"));
    box.setSelectionRange(letter || column.is_prose ? text.length : 0, text.length);
  }

  function commit() {
    if (!editing) return;
    const [row, { name }, { was }, text] = [rowAt(), columnAt(), editing, (editing.picked ?? editing.text).trim()];
    editing = null;
    if (text !== was) set(row, name, text, was);
    else row.refused.delete(name);
  }

  /** @param {Row} row @param {string} column */
  function goTo(row, column) {
    commit();
    cursor = { id: row.id, column };
    draw();
    focusCursor();
  }

  /** @param {number} down @param {number} across */
  function move(down, across) {
    commit();
    const within = (/** @type {number} */ at, /** @type {unknown[]} */ list) =>
      Math.max(0, Math.min(at, list.length - 1));
    const row = table.rows[within(table.rows.indexOf(rowAt()) + down, table.rows)];
    firstColumn = "";
    goTo(row, table.columns[within(table.columns.indexOf(columnAt()) + across, table.columns)].name);
  }

  /** To the next cell that can be typed in. False at either end of the table. @param {number} by */
  function tab(by) {
    commit();
    const [width, from] = [table.columns.length, columnAt().name];
    let at = table.rows.indexOf(rowAt()) * width + table.columns.indexOf(columnAt()) + by;
    const cell = () => /** @type {const} */ ([table.rows[Math.floor(at / width)], table.columns[at % width]]);
    while (cell()[0] && isLocked(...cell())) at += by;
    const [row, column] = cell();
    firstColumn = row === rowAt() ? firstColumn || from : "";
    goTo(row ?? rowAt(), row ? column.name : from);
    return Boolean(row);
  }

  function enter() {
    commit();
    cursor.column = firstColumn || cursor.column;
    move(1, 0);
  }

  /** True if the key is used up. @param {KeyboardEvent} event @param {Editing} typing */
  function keyInEditor({ key, shiftKey, altKey, target }, typing) {
    const [column, box] = [columnAt(), /** @type {HTMLTextAreaElement} */ (target)];
    const [down, across] = ARROWS[key] ?? [0, 0];
    if (key === "Escape") {
      editing = null;
      rowAt().refused.delete(column.name);
      goTo(rowAt(), column.name);
    } else if (key === "Enter" && (shiftKey || altKey) && column.is_prose) {
      box.setRangeText("\n", box.selectionStart, box.selectionEnd, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (key === "Enter") enter();
    else if (down && column.options.length) {
      const at = typing.picked === null ? Math.min(-down, 0) : column.options.indexOf(typing.picked);
      typing.picked = column.options.at((at + down) % column.options.length) ?? null;
      draw();
    } else if ((down && !column.is_prose) || ((down || across) && typing.isQuick && !column.is_prose))
      move(down, across);
    else return false;
    return true;
  }

  /** Likewise. @param {KeyboardEvent} event */
  function keyOnCell({ key, ctrlKey, metaKey, altKey }) {
    const [row, column] = [rowAt(), columnAt()];
    const far = table.rows.length + table.columns.length;
    const step = ARROWS[key] ?? { Home: [0, -far], End: [0, far], PageUp: [-10, 0], PageDown: [10, 0] }[key];
    // AltGr, which some letters need, counts as Ctrl and Alt.
    if (metaKey || (ctrlKey !== altKey && (ctrlKey || key.length > 1))) return false;
    if (step) move(step[0], step[1]);
    else if (key === "Enter" && firstColumn && row.isTouched) enter();
    else if (key === "Enter" || key === "F2") begin();
    else if (key === "Escape") {
      if (row.refused.delete(column.name)) draw();
      else focusOn(".adders button");
    } else if (key === "Delete" || key === "Backspace") {
      const was = row.texts.get(column.name);
      if (was && isWritable(row, column.name)) set(row, column.name, "", was);
      draw();
    } else if (key === "Dead" || key === "Process") {
      begin("");
      return false;
    } else if ([...key].length === 1) begin(key);
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.isComposing || !target.matches(".cursor, textarea")) return;
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) return goTo(rowAt(), columnAt().name);
    const isUsed =
      event.key === "Tab" ? tab(event.shiftKey ? -1 : 1) : editing ? keyInEditor(event, editing) : keyOnCell(event);
    if (!isUsed) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {FocusEvent} event */
  function onfocusout({ target }) {
    // Another window has not ended the typing, and neither has a redraw.
    if (!editing || !(target instanceof HTMLTextAreaElement) || !document.hasFocus()) return;
    queueMicrotask(() => {
      if (!editing || document.activeElement?.matches(".cursor textarea")) return;
      commit();
      draw();
    });
  }

  /** @param {string} text @param {Row} from @param {string} column */
  const paste = (text, from, column) =>
    inOrder(async () => {
      const below = table.rows.slice(table.rows.indexOf(from)).flatMap(({ key }) => key ?? []);
      const names = table.columns.map(({ name }) => name);
      const given = {
        file,
        text,
        columns: names.slice(names.indexOf(column)),
        below,
        query: query(),
        added: wish.added,
        home: wish.home,
      };
      include(told(await call("paste_rows", given)).keys);
    });

  /** @param {ClipboardEvent} event */
  function onClipboard(event) {
    if (!document.activeElement?.matches(".sheet .cursor, .sheet textarea")) return;
    const [row, column, text] = [rowAt(), columnAt(), event.clipboardData?.getData("text/plain") ?? ""];
    const isOneCell = !text.trimEnd().includes("\t") && (column.is_prose || !text.trim().includes("\n"));
    if (editing && (event.type === "copy" || isOneCell)) return;
    event.preventDefault();
    if (event.type === "copy")
      return event.clipboardData?.setData("text/plain", asOnClipboard(textOf(row, column.name)));
    editing = null;
    goTo(row, column.name);
    if (isWritable(row, column.name)) paste(text, row, column.name);
  }
  for (const type of /** @type {const} */ (["copy", "paste"])) document.addEventListener(type, onClipboard, { signal });
  // What is being typed when the screen goes is kept.
  signal.addEventListener("abort", commit);
  const isUnsent = () => isWaiting() || (editing && editing.text !== labelOf(columnAt(), editing.was));
  addEventListener("beforeunload", (event) => isUnsent() && event.preventDefault(), { signal });

  const lastRow = () => table.rows[table.rows.length - 1];

  function pasteDialog() {
    if (!isWritable(lastRow())) return;
    const box = lasting(h("textarea", { rows: 8, wrap: "off", required: true }));
    const help =
      "With their headings, rows go to the cards of their names. Without, they are new cards, in the order of the columns here.";
    const content = () => [field("Rows from a spreadsheet", box, help)];
    formDialog("Paste rows", "Paste them in", content, () => paste(box.value, lastRow(), table.columns[0].name));
  }

  /** @param {Stat} stat */
  const addColumn = (stat) =>
    inOrder(async () => {
      wish.added.push(await call("add_column", { file, stat, added: wish.added }));
    }).then(() =>
      element.querySelector("thead th:last-child")?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );

  function newCard() {
    goTo(lastRow(), table.columns[0].name);
    begin();
  }

  /** @param {Row} row @param {string} [name] Only those of this column. */
  const findingsAt = (row, name) => [
    ...[...row.refused].flatMap(([column, each]) => ((name ?? column) === column ? each.findings : [])),
    ...(row.card?.findings ?? []).flatMap(([column, found]) => {
      const place = table.columns.some((each) => each.name === column) ? column : table.columns[0].name;
      return (name ?? place) === place ? [found] : [];
    }),
  ];

  /** What shows in a blank cell. @param {Row} row @param {TableColumn} column */
  function standIn({ card, key }, column) {
    if (!card) return !key && column === table.columns[0] && "+ A new card";
    const estimate = column.name === "cost" && estimates.of(card.key);
    if (estimate) return [`≈ ${estimate.about}`, acceptButton(file, card, estimate, { tabindex: -1 })];
    return column.name === "cost" ? card.cost : labelOf(column, column.default);
  }

  /** @param {Row} row @param {TableColumn} column @param {boolean} isCursor */
  function cell(row, column, isCursor) {
    const [found, typing] = [findingsAt(row, column.name), isCursor && editing];
    const text = typing ? `${typing.text} ` : labelOf(column, textOf(row, column.name));
    const tone = found.length > 0 && (found.some(({ severity }) => severity === "error") ? "error" : "warning");
    const kinds = [column.is_number && "number", column.is_prose && "prose", column.options.length > 0 && "listed"];
    const states = [isCursor && "cursor", typing && "typing", tone, row.refused.has(column.name) && "refused"];
    /** @param {MouseEvent} event */
    function onclick({ target }) {
      if (typing || /** @type {Element} */ (target).closest("button")) return;
      const wasCursor = isCursor;
      firstColumn = "";
      goTo(row, column.name);
      // In a workbook, a first click only picks the card to look at.
      if (wasCursor || !row.card?.isInWorkbook) begin();
    }
    const pick = (/** @type {string} */ picked) => Object.assign(editing ?? {}, { picked }) && goTo(row, column.name);
    const attributes = {
      class: [...kinds, ...states].filter(Boolean).join(" "),
      role: column.name === "name" ? "rowheader" : "gridcell",
      tabindex: isCursor ? 0 : -1,
      title:
        found.map(({ message }) => message).join("\n") ||
        (isLocked(row, column) ? "The game’s formula gives this." : null),
      "aria-invalid": tone === "error" || null,
      "aria-readonly": isLocked(row, column) || null,
      "data-key": column.name,
      onclick,
    };
    const content = h("div", { class: text ? null : "blank" }, text || standIn(row, column));
    return h("td", attributes, content, typing && editor(column, typing, { redraw: draw, pick }));
  }

  /** The card at the cursor, as it prints. @param {Row} row */
  function side(row) {
    const { card } = row;
    if (!card) {
      const help =
        "Type a name in the last row to add a card. Tab goes across and Enter down. Rows from a spreadsheet can be pasted at any cell.";
      return h("aside", {}, findings(findingsAt(row)) || h("p", { class: "muted help" }, help));
    }
    // It may be in the middle of being renamed.
    const now = () => afterOthers(async () => ({ ...card, key: row.key ?? card.key }));
    const look = async () => change({ card: (await now()).key });
    async function copy() {
      const key = await copyCard(file, await now());
      if (!key) return;
      include([key]);
      await load();
      const copied = table.rows.find((each) => each.key === key);
      if (copied) goTo(copied, table.columns[0].name);
    }
    const here = findingsAt(row, cursor.column);
    return h(
      "aside",
      { "aria-label": "The chosen card" },
      button(face(file, card), look, { class: "bare", "aria-label": `Look at ${card.name}`, "data-key": "face" }),
      h("div", { role: "status" }, findings([...new Set([...here, ...findingsAt(row)])], 2)),
      h(
        "div",
        { class: "row" },
        h("b", {}, card.name),
        button("Look", look),
        button("Copy", copy),
        button("Delete", async () => deleteCard(file, await now())),
      ),
    );
  }

  function draw() {
    if (!table.columns.length) return;
    // The card that was being typed in has gone from the file.
    if (editing && rowAt().id !== cursor.id) editing = null;
    const [current, currentColumn] = [rowAt(), columnAt()];
    const hadFocus =
      element.querySelector("table")?.contains(document.activeElement) && !document.activeElement?.matches("button");
    [cursor, lastPlace] = [{ id: current.id, column: currentColumn.name }, table.rows.indexOf(current)];
    /** Drawing all the rows at each key would be slow. @param {Row} row */
    function line(row) {
      const looks = [table.columns, row.card, [...row.texts], [...row.refused], estimates.of(row.key ?? "")];
      const now = row === current ? "" : JSON.stringify(looks);
      /** @param {HTMLElement} live */
      function ondraw(live) {
        if (now && drawn.get(live) === now) return;
        drawn.set(live, now);
        fill(
          live,
          table.columns.map((column) => cell(row, column, row === current && column === currentColumn)),
        );
      }
      return h("tr", { "data-key": row.id, class: row === current ? "current" : null, ondraw });
    }
    const homes = table.homes.map(([name]) => name);
    fill(
      element,
      h(
        "div",
        { class: "panel cells", onscroll: placeList },
        h(
          "table",
          { role: "grid", "aria-label": "Cards", onkeydown, onfocusout },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              table.columns.map(({ name, title }) => sortingHeading(name, title)),
            ),
          ),
          h("tbody", {}, table.rows.map(line)),
        ),
      ),
      h(
        "div",
        { class: "row adders" },
        button("New card", newCard),
        button("New column", () => isWritable(lastRow()) && columnDialog(addColumn)),
        button("Paste rows", pasteDialog),
        homes.length > 1 &&
          h(
            "label",
            { class: "muted" },
            "New cards go to ",
            select(homes, home()[0], (name) => Object.assign(wish, { home: name })),
          ),
      ),
      side(current),
    );
    if (hadFocus && !document.activeElement?.matches(editing ? "textarea" : ".cursor")) focusCursor();
    placeList();
  }

  function placeList() {
    const list = /** @type {HTMLElement | null} */ (element.querySelector(".options"));
    if (list) placeOptions(list);
  }
  for (const type of ["scroll", "resize"]) addEventListener(type, placeList, { signal });

  /** @param {string[]} keys The cards that the address finds. */
  function update(keys) {
    const address = params();
    address.delete("card");
    const isAnotherView = view !== String(address);
    view = String(address);
    return show(keys, isAnotherView);
  }
  return { element: lasting(element), update, draw, newCard };
}

/** @param {string} text */
const asOnClipboard = (text) => (/^"|[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
