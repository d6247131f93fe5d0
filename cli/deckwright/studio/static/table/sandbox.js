// A table for any game: cards go wherever they are put, and every move can be undone.

import { button, fill, h, lasting, select, shortcuts } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { actionsFor } from "./actions.js";
import { dragging } from "./dragging.js";
import { seatRows } from "./seats.js";
import { draw, find, move, roll, TABLE, zoneOf } from "./state.js";

/** @typedef {import("./state.js").Table} Table */
/** @typedef {import("./state.js").Piece} Piece */

const UNDO_STEPS = 200;
const NUDGE = 0.03;
const clamp = (/** @type {number} */ share) => Math.max(0, Math.min(1, share));

/**
 * @param {Table} table
 * @param {Table[]} earlier The steps to undo.
 * @param {{keep: (table: Table) => void, leave: () => void, signal: AbortSignal}} screen
 */
export function sandbox(table, earlier, { keep, leave, signal }) {
  const element = lasting(h("div", { class: "sandbox" }));
  let selected = -1;
  let sides = 6;

  /** @param {string} words @param {() => unknown} change */
  function act(words, change) {
    earlier.push(structuredClone(table));
    earlier.splice(0, earlier.length - UNDO_STEPS);
    change();
    table.news = words;
    keep(table);
    show();
  }

  function undo() {
    const before = earlier.pop();
    if (!before) return;
    // Going back past a change of seats must not show the other player's hand.
    Object.assign(table, before, {
      isHidden: before.isHidden || (table.hidesHands && before.seat !== table.seat),
      news: "Undone.",
    });
    keep(table);
    show();
  }

  /** @param {Piece} piece @param {string} zone */
  function isFaceDown(piece, zone) {
    const isOwnHand = zone === zoneOf(table.seat, "hand") && !table.isHidden;
    return piece.isFlipped || zone.endsWith(" deck") || (zone.endsWith(" hand") && table.hidesHands && !isOwnHand);
  }

  /** The other seat sees the table from the far side. @param {{x: number, y: number}} place */
  const seen = ({ x, y }) => ({ x, y: table.seat && table.hidesHands ? 1 - y : y });

  /** @param {Piece} piece @param {string} zone */
  function card(piece, zone) {
    const isBack = isFaceDown(piece, zone);
    const frame = face(table.seats[piece.seat].file, piece.card, { isBack });
    const marks = [
      isBack ? "A card, face down" : piece.card.name,
      piece.isTurned && "turned",
      piece.counters && `counters: ${piece.counters}`,
    ];
    const choose = () => {
      if (selected === piece.id) return;
      selected = piece.id;
      show();
    };
    const { x, y } = seen(piece);
    const onpointerdown = dragging((target, box) => {
      const room = target.getBoundingClientRect();
      const place = {
        x: clamp((box.left - room.left) / (room.width - box.width)),
        y: clamp((box.top - room.top) / (room.height - box.height)),
      };
      act("Moved a card.", () => move(table, piece.id, target.dataset.zone ?? TABLE, seen(place)));
    });
    return button([frame, piece.counters !== 0 && h("b", { class: "counters" }, piece.counters)], choose, {
      class: `bare piece${piece.isTurned ? " turned" : ""}`,
      style: `--x: ${x}; --y: ${y}`,
      "aria-label": marks.filter(Boolean).join(", "),
      "data-key": piece.id,
      "aria-pressed": piece.id === selected,
      onfocus: choose,
      onpointerdown,
      ondblclick: () => perform(zone === TABLE ? "t" : zone.endsWith(" deck") ? "h" : "p"),
    });
  }

  /** @param {string} key */
  function perform(key) {
    const { zone, piece } = find(table, selected);
    const action = actionsFor(table, selected).find((each) => each.key === key);
    if (!piece || !action) return;
    const isSecret = isFaceDown(piece, zone) || zone.endsWith(" hand");
    act(`${isSecret ? "A card" : piece.card.name}: ${action.label.toLowerCase()}`, () => action.apply(table, piece));
  }

  /** @param {number} across @param {number} down */
  const nudge = (across, down) => () => {
    const { zone, piece } = find(table, selected);
    if (!piece || zone !== TABLE) return;
    const { x, y } = seen(piece);
    act("Moved a card.", () =>
      move(table, selected, TABLE, seen({ x: clamp(x + across * NUDGE), y: clamp(y + down * NUDGE) })),
    );
  };

  const seatRow = seatRows(table, act, card);
  function chosen() {
    const { zone, piece } = find(table, selected);
    const actions = actionsFor(table, selected).map(({ label, key }) =>
      button([label, h("kbd", { "aria-hidden": true }, key)], () => perform(key), {
        "data-key": label,
        "aria-keyshortcuts": key,
        "data-repeats": "+-".includes(key),
      }),
    );
    const help = h(
      "p",
      { class: "muted" },
      "Drag cards about, or click one to see it and what you can do with it. D draws; a double click plays or turns a card.",
    );
    return h(
      "aside",
      { class: "chosen stack tight", "aria-label": "The chosen card" },
      piece
        ? [
            face(table.seats[piece.seat].file, piece.card, { isBack: isFaceDown(piece, zone) }),
            h("div", { class: "deeds" }, actions),
          ]
        : help,
    );
  }

  function pass() {
    selected = -1;
    act("Pass the screen over.", () => Object.assign(table, { seat: 1 - table.seat, isHidden: true }));
  }

  function show() {
    const near = table.hidesHands ? table.seat : 0;
    const dice = /** @type {[string, string][]} */ (
      [2, 4, 6, 8, 10, 12, 20, 100].map((each) => [String(each), each === 2 ? "Coin" : `d${each}`])
    );
    const pickDie = (/** @type {string} */ value) => {
      sides = Number(value);
    };
    const throwDie = () =>
      act(
        sides === 2 ? `The coin shows ${["heads", "tails"][roll(2) - 1]}.` : `The d${sides} shows ${roll(sides)}.`,
        () => {},
      );
    const straighten = () =>
      act("Turned all cards back.", () =>
        table.zones[TABLE].map(
          (piece) => (piece.seat === table.seat || !table.hidesHands) && Object.assign(piece, { isTurned: false }),
        ),
      );
    fill(
      element,
      h(
        "div",
        { class: "row bar" },
        button("Undo", undo, { disabled: !earlier.length, "data-repeats": true }),
        button("Turn all back", straighten),
        select(dice, String(sides), pickDie, { "aria-label": "Die" }),
        button("Roll", throwDie),
        h("p", { class: "news", role: "status" }, table.news),
        table.hidesHands &&
          !table.isHidden &&
          button("Pass the screen", pass, { class: "primary", "data-key": "pass" }),
        button("New game", leave, { class: "quiet" }),
      ),
      table.seats.length > 1 && seatRow(1 - near, false),
      h(
        "div",
        { class: "felt", "data-zone": TABLE, role: "group", "aria-label": "The table" },
        table.zones[TABLE].map((piece) => card(piece, TABLE)),
      ),
      chosen(),
      seatRow(near, true),
    );
  }

  shortcuts(signal, {
    ...Object.fromEntries([..."pftxhou+-"].map((key) => [key, () => perform(key)])),
    "=": () => perform("+"),
    d: () => act("Drew a card.", () => draw(table, table.seat, 1)),
    "mod+z": undo,
    arrowleft: nudge(-1, 0),
    arrowright: nudge(1, 0),
    arrowup: nudge(0, -1),
    arrowdown: nudge(0, 1),
  });
  return { element, show };
}
