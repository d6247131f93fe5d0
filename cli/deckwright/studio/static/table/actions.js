// What can be done to one card or token on the table, each with a key.

import { find, holderOf, isOpenTo, move, pileFor, pileOf, TABLE } from "./state.js";

/** @typedef {import("./state.js").Table} Table */
/** @typedef {import("./state.js").Piece} Piece */
/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} key
 * @property {(zone: string, piece: Piece, table: Table) => boolean} fits
 * @property {(table: Table, piece: Piece) => unknown} apply
 */

const isOut = (/** @type {string} */ zone) => zone === TABLE;

/** @param {Table} table @param {Piece} piece @param {string} pile */
const destination = (table, piece, pile) => pileFor(table, holderOf(table, piece, find(table, piece.id).zone), pile);

/** @param {string} label @param {string} key @param {string} pile @param {"bottom"} [place] @returns {Action} */
const toPile = (label, key, pile, place) => ({
  label,
  key,
  fits: (zone, piece, table) => zone !== destination(table, piece, pile) || Boolean(place),
  apply: (table, piece) => move(table, piece.id, destination(table, piece, pile), place),
});

/** @param {string} label @param {string} key @param {(piece: Piece) => Partial<Piece>} changes @returns {Action} */
const marking = (label, key, changes) => ({
  label,
  key,
  fits: isOut,
  apply: (_, piece) => Object.assign(piece, changes(piece)),
});

/** @param {Action} action @param {string} label @param {string} key @param {Action["fits"]} fits @returns {Action} */
const faceDown = (action, label, key, fits) => ({
  label,
  key,
  fits,
  apply: (table, piece) => action.apply(table, Object.assign(piece, { isFlipped: true })),
});

/** @type {Action} */
const PLAY = {
  label: "Play",
  key: "p",
  fits: (zone) => !isOut(zone),
  apply: (table, { id }) => move(table, id, TABLE),
};
const DISCARD = toPile("Discard", "x", "discard");
const COUNTING = [
  marking("Add a counter", "+", ({ counters }) => ({ counters: counters + 1 })),
  marking("Take a counter", "-", ({ counters }) => ({ counters: counters - 1 })),
];
const FLIP = marking("Flip", "f", ({ isFlipped }) => ({ isFlipped: !isFlipped }));

/** @type {Action[]} */
const FOR_CARDS = [
  PLAY,
  faceDown(PLAY, "Play face down", "f", (zone) => !isOut(zone) && pileOf(zone) !== "discard"),
  marking("Turn", "t", ({ isTurned }) => ({ isTurned: !isTurned })),
  { ...FLIP, fits: (zone, piece, table) => isOut(zone) && (!piece.isFlipped || isOpenTo(table, piece.seat)) },
  ...COUNTING,
  toPile("To hand", "h", "hand"),
  DISCARD,
  faceDown(DISCARD, "Discard unseen", "z", (zone) => pileOf(zone) === "hand"),
  toPile("On the deck", "o", "deck"),
  toPile("Under the deck", "u", "deck", "bottom"),
];

/** @param {Table} table @param {number} id */
export function actionsFor(table, id) {
  const { zone, piece } = find(table, id);
  if (!piece) return [];
  if (piece.token !== undefined) return [...COUNTING, { ...DISCARD, label: "Put it away" }];
  return FOR_CARDS.filter((action) => action.fits(zone, piece, table));
}
