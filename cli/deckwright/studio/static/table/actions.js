// What can be done to one card on the table, each with a key.

import { find, move, TABLE, zoneOf } from "./state.js";

/** @typedef {import("./state.js").Table} Table */
/** @typedef {import("./state.js").Piece} Piece */
/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} key
 * @property {(zone: string, piece: Piece) => boolean} fits
 * @property {(table: Table, piece: Piece) => unknown} apply
 */

const isOut = (/** @type {string} */ zone) => zone === TABLE;

/** @param {string} label @param {string} key @param {string} pile @param {"bottom"} [place] @returns {Action} */
const toPile = (label, key, pile, place) => ({
  label,
  key,
  fits: (zone, piece) => zone !== zoneOf(piece.seat, pile) || Boolean(place),
  apply: (table, piece) => move(table, piece.id, zoneOf(piece.seat, pile), place),
});

/** @param {string} label @param {string} key @param {(piece: Piece) => Partial<Piece>} changes @returns {Action} */
const marking = (label, key, changes) => ({
  label,
  key,
  fits: isOut,
  apply: (_, piece) => Object.assign(piece, changes(piece)),
});

/** @type {Action[]} */
export const ACTIONS = [
  { label: "Play", key: "p", fits: (zone) => !isOut(zone), apply: (table, { id }) => move(table, id, TABLE) },
  {
    label: "Play face down",
    key: "f",
    fits: (zone) => !isOut(zone),
    apply(table, piece) {
      move(table, piece.id, TABLE);
      piece.isFlipped = true;
    },
  },
  marking("Turn", "t", ({ isTurned }) => ({ isTurned: !isTurned })),
  marking("Flip", "f", ({ isFlipped }) => ({ isFlipped: !isFlipped })),
  marking("Add a counter", "+", ({ counters }) => ({ counters: counters + 1 })),
  marking("Take a counter", "-", ({ counters }) => ({ counters: counters - 1 })),
  toPile("To hand", "h", "hand"),
  toPile("Discard", "x", "discard"),
  toPile("On the deck", "o", "deck"),
  toPile("Under the deck", "u", "deck", "bottom"),
];

/** @param {Table} table @param {number} id */
export function actionsFor(table, id) {
  const { zone, piece } = find(table, id);
  return piece ? ACTIONS.filter((action) => action.fits(zone, piece)) : [];
}
