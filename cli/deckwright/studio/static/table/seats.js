// A player's edge of the table: their life, hand and piles.

import { button, h, input } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { dialog } from "../parts/notices.js";
import { draw, move, mulligan, shuffle, zoneOf } from "./state.js";

/** @typedef {import("./state.js").Piece} Piece */

const titled = (/** @type {string} */ word) => word[0].toUpperCase() + word.slice(1);

/**
 * Gives the function that makes a seat's row.
 * @param {import("./state.js").Table} table
 * @param {(words: string, change: () => unknown) => void} act Makes a move that can be undone.
 * @param {(piece: Piece, zone: string) => HTMLElement} card
 */
export function seatRows(table, act, card) {
  /** @param {number} seat @param {string} name */
  function lookThrough(seat, name) {
    const take = (/** @type {Piece} */ piece) => () => {
      open.element.close();
      act(`Took a card from the ${name}.`, () => move(table, piece.id, zoneOf(seat, "hand")));
    };
    const tile = (/** @type {Piece} */ piece) =>
      h(
        "li",
        {},
        button(face(table.seats[seat].file, piece.card), take(piece), {
          class: "bare",
          "aria-label": `Take ${piece.card.name}`,
        }),
      );
    const pieces = table.zones[zoneOf(seat, name)].toReversed();
    const open = dialog(
      titled(name),
      h("p", { class: "muted" }, "From the top. Click a card to take it into the hand."),
      h("ul", { class: "faces small" }, pieces.map(tile)),
    );
    open.element.classList.add("wide");
  }

  /** @param {number} seat @param {string} name */
  function pile(seat, name) {
    const zone = zoneOf(seat, name);
    const pieces = table.zones[zone];
    const look = button(`${titled(name)} ${pieces.length}`, () => lookThrough(seat, name), {
      class: "quiet",
      disabled: !pieces.length,
      title: "Look through it",
      "data-key": zone,
    });
    return h(
      "div",
      { class: "pile", "data-zone": zone },
      h(
        "div",
        { class: "slot" },
        pieces.slice(-1).map((piece) => card(piece, zone)),
      ),
      look,
    );
  }

  /** @param {number} seat @param {boolean} isNear */
  function seatRow(seat, isNear) {
    const { title, life, piles } = table.seats[seat];
    const [zone, name] = [zoneOf(seat, "hand"), table.seats.length > 1 ? `Player ${seat + 1}` : "You"];
    const setLife = (/** @type {number} */ to) =>
      act(`${name}: life ${to}.`, () => Object.assign(table.seats[seat], { life: to }));
    /** @param {string} label @param {string} words @param {() => unknown} change */
    const deed = (label, words, change) =>
      button(label, () => act(words, change), { "data-key": `${label} ${seat}`, "data-repeats": label === "Draw" });
    const reveal = button(
      `I am ${name}: show my hand`,
      () => act(`${name} is at the screen.`, () => Object.assign(table, { isHidden: false })),
      { class: "primary", "data-key": "pass" },
    );
    return h(
      "section",
      { class: `seat${isNear ? "" : " far"}`, "aria-label": name },
      h(
        "div",
        { class: "stack tight player" },
        h("h2", { title }, name, " ", h("small", {}, title)),
        h(
          "div",
          { class: "row life", "data-repeats": true },
          "Life",
          button("−", () => setLife(life - 1), { "aria-label": `Lose a life (${name})` }),
          input(life, (typed) => setLife(Number(typed)), { type: "number", "aria-label": `Life (${name})` }),
          button("+", () => setLife(life + 1), { "aria-label": `Gain a life (${name})` }),
        ),
        (isNear || !table.hidesHands) &&
          h(
            "div",
            { class: "row" },
            deed("Draw", "Drew a card.", () => draw(table, seat, 1)),
            deed("Shuffle", "Shuffled the deck.", () => shuffle(table.zones[zoneOf(seat, "deck")])),
            deed("Mulligan", "Shuffled the hand back, and drew as many.", () => mulligan(table, seat)),
          ),
      ),
      h(
        "div",
        { class: "hand", "data-zone": zone, role: "group", "aria-label": "Hand" },
        isNear && table.isHidden ? reveal : table.zones[zone].map((piece) => card(piece, zone)),
      ),
      h(
        "div",
        { class: "piles" },
        piles.map((each) => pile(seat, each)),
      ),
    );
  }

  return seatRow;
}
