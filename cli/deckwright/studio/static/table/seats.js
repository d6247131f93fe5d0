// The table's edges: each player's counters, hand and piles, and the piles that they share.

import { button, counted, fill, h } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { dialog } from "../parts/notices.js";
import { counter } from "./kit.js";
import {
  draw,
  isInView,
  isOpenTo,
  move,
  NOBODY,
  nameOf,
  pileFor,
  pileOf,
  seatOf,
  shuffle,
  shuffleIn,
  zoneOf,
} from "./state.js";

/** @typedef {import("./state.js").Piece} Piece */

const titled = (/** @type {string} */ word) => word[0].toUpperCase() + word.slice(1);

/**
 * @param {import("./state.js").Table} table
 * @param {object} sandbox
 * @param {(words: string, change?: () => unknown) => void} sandbox.act Makes a move that can be undone.
 * @param {(piece: Piece, zone: string) => HTMLElement} sandbox.card
 * @param {(seat: number) => void} sandbox.drawOne
 * @param {(seat: number) => void} sandbox.sit
 */
export function edges(table, { act, card, drawOne, sit }) {
  /** A face-down pile is only shown once that has been asked for, and everyone is told. @param {string} zone */
  function lookThrough(zone) {
    const owner = seatOf(zone);
    const what = `${owner === NOBODY || table.seats.length === 1 ? "the" : `${nameOf(table, owner)}’s`} ${pileOf(zone)}`;
    const { element, body } = dialog(titled(what));
    const take = (/** @type {Piece} */ piece) => () => {
      element.close();
      act(`${nameOf(table, table.seat)} took a card from ${what}.`, () =>
        move(table, piece.id, zoneOf(table.seat, "hand")),
      );
    };
    function tile(/** @type {Piece} */ piece) {
      const isBack = piece.isFlipped && !isOpenTo(table, piece.seat);
      const label = `Take ${isBack ? "a face-down card" : piece.card.name}`;
      return h(
        "li",
        {},
        button(face(piece.file, piece.card, { isBack }), take(piece), { class: "bare", "aria-label": label }),
      );
    }
    function reveal() {
      element.classList.add("wide");
      fill(
        body,
        h("p", { class: "muted" }, "From the top. Click a card to take it into your hand."),
        h("ul", { class: "faces small" }, table.zones[zone].toReversed().map(tile)),
      );
    }
    if (!table.hidesHands || isInView(zone)) return reveal();
    function look() {
      act(`${nameOf(table, table.seat)} looked through ${what}.`);
      reveal();
    }
    fill(
      body,
      h("p", {}, "The other players will be told that you looked."),
      h("div", {}, button("Look through it", look)),
    );
  }

  /** @param {string} zone */
  function pile(zone) {
    const [pieces, name] = [table.zones[zone], pileOf(zone)];
    const look = button(`${titled(name.replace(/^.*?: /, ""))} ${pieces.length}`, () => lookThrough(zone), {
      class: "quiet",
      disabled: !pieces.length || table.isHidden,
      title: "Look through it",
      "data-key": zone,
    });
    const top = pieces.slice(-1).map((piece) => card(piece, zone));
    return h("div", { class: "pile", "data-zone": zone, "data-key": zone }, h("div", { class: "slot" }, top), look);
  }

  /** @param {number} seat @param {string[]} names */
  const piles = (seat, names) =>
    h(
      "div",
      { class: "piles" },
      names.map((name) => pile(zoneOf(seat, name))),
    );

  /** @param {number} seat */
  function counters(seat) {
    const name = nameOf(table, seat);
    const row = (/** @type {[string, number]} */ each) => {
      const [title, value] = each;
      const set = (/** @type {number} */ to) =>
        act(`${name}: ${title} from ${value} to ${to}.`, () => each.splice(1, 1, to));
      return h("li", {}, h("span", { title }, title), counter(`${title} (${name})`, value, set));
    };
    return h("ul", { class: "tracks" }, table.seats[seat].counters.map(row));
  }

  /** @param {number} seat */
  function deeds(seat) {
    const [name, zone] = [nameOf(table, seat), (/** @type {string} */ pile) => table.zones[pileFor(table, seat, pile)]];
    /** @param {string} label @param {string} words @param {() => unknown} change */
    const deed = (label, words, change, disabled = false) =>
      button(label, () => act(`${name} ${words}`, change), { disabled });
    function mulligan() {
      const count = zone("hand").length;
      shuffleIn(table, seat, "hand");
      draw(table, seat, count);
    }
    return h(
      "div",
      { class: "row" },
      button("Draw", () => drawOne(seat), { "data-repeats": true }),
      deed("Shuffle", "shuffled the deck.", () => shuffle(zone("deck"))),
      deed("Mulligan", "shuffled the hand back, and drew as many.", mulligan),
      deed(
        "Shuffle discards in",
        "shuffled the discards into the deck.",
        () => shuffleIn(table, seat, "discard"),
        !zone("discard").length,
      ),
    );
  }

  /** @param {number} seat */
  const heading = (seat) =>
    h("h2", { title: table.seats[seat].title }, nameOf(table, seat), " ", h("small", {}, table.seats[seat].title));

  /** @param {number} seat @param {import("../parts/dom.js").Child} content */
  const hand = (seat, content) =>
    h("div", { class: "hand", "data-zone": zoneOf(seat, "hand"), role: "group", "aria-label": "Hand" }, content);
  const held = (/** @type {number} */ seat) =>
    table.zones[zoneOf(seat, "hand")].map((piece) => card(piece, zoneOf(seat, "hand")));

  function near() {
    const [seat, name] = [table.seat, nameOf(table, table.seat)];
    const reveal = button(`I am ${name}: show my hand`, () => sit(seat), { class: "primary" });
    return h(
      "section",
      { class: "seat near", "aria-label": name, "data-key": seat },
      h("div", { class: "row spread" }, heading(seat), !table.isHidden && deeds(seat)),
      counters(seat),
      hand(seat, table.isHidden ? reveal : held(seat)),
      piles(seat, table.seats[seat].piles),
    );
  }

  /** @param {number} seat */
  function far(seat) {
    const inHand = h(
      "span",
      { class: "muted" },
      `${counted(table.zones[zoneOf(seat, "hand")].length, "card")} in hand`,
    );
    const take = !table.hidesHands && button("Sit here", () => sit(seat), { class: "chip" });
    return h(
      "section",
      { class: "seat far", "aria-label": nameOf(table, seat), "data-key": seat },
      h("div", { class: "row spread" }, heading(seat), take),
      counters(seat),
      hand(seat, table.hidesHands ? inHand : held(seat)),
      piles(seat, table.seats[seat].piles),
    );
  }

  const others = () => table.seats.slice(1).map((_, at) => far((table.seat + 1 + at) % table.seats.length));
  return { near, others, shared: () => table.shared.length > 0 && piles(NOBODY, table.shared) };
}
