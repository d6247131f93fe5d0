// What lies on a table that knows no rules, and the moves that change it.

/** @typedef {{id: number, seat: number, card: CardName, isTurned: boolean, isFlipped: boolean, counters: number, x: number, y: number}} Piece */
/** @typedef {{file: string, title: string, life: number, hand: number, piles: string[]}} Seat */
/**
 * A zone is `table`, or a seat's number and a pile, as in `0 hand`. Its last piece is on top.
 * `seat` is who sits at the screen, and `isHidden` says that their hand is covered.
 * @typedef {{seats: Seat[], zones: Record<string, Piece[]>, seat: number, hidesHands: boolean, isHidden: boolean, news: string}} Table
 */

export const TABLE = "table";

/** @param {number} seat @param {string} pile */
export const zoneOf = (seat, pile) => `${seat} ${pile}`;

/** @param {number} sides */
export const roll = (sides) => 1 + Math.floor(Math.random() * sides);

/** @param {Piece[]} pieces */
export function shuffle(pieces) {
  for (let at = pieces.length - 1; at > 0; at--) {
    const other = roll(at + 1) - 1;
    [pieces[at], pieces[other]] = [pieces[other], pieces[at]];
  }
}

/** @param {Table} table @param {number} seat @param {number} count */
export function draw({ zones }, seat, count) {
  if (count > 0) zones[zoneOf(seat, "hand")].push(...zones[zoneOf(seat, "deck")].splice(-count).reverse());
}

/** @param {Table} table @param {number} seat */
export function mulligan(table, seat) {
  const [hand, deck] = ["hand", "deck"].map((pile) => table.zones[zoneOf(seat, pile)]);
  const count = hand.length;
  deck.push(...hand.splice(0));
  shuffle(deck);
  draw(table, seat, count);
}

/** @param {Table} table @param {number} id */
export function find({ zones }, id) {
  const zone = Object.keys(zones).find((name) => zones[name].some((piece) => piece.id === id)) ?? TABLE;
  return { zone, piece: zones[zone].find((piece) => piece.id === id) };
}

/** The first free place in a seat's half of the table, as shares of its width and height. @param {Table} table @param {number} seat */
function freePlace({ zones, seats }, seat) {
  const rows = seats.length > 1 ? (seat ? [0.04, 0.2] : [0.96, 0.8]) : [0.08, 0.92, 0.5];
  const places = rows.flatMap((y) => Array.from({ length: 7 }, (_, column) => ({ x: 0.02 + 0.16 * column, y })));
  const isFree = (/** @type {{x: number, y: number}} */ { x, y }) =>
    !zones[TABLE].some((piece) => Math.abs(piece.x - x) < 0.08 && Math.abs(piece.y - y) < 0.1);
  return places.find(isFree) ?? { x: Math.random(), y: 0.5 };
}

/**
 * @param {Table} table
 * @param {number} id
 * @param {string} to
 * @param {{x: number, y: number} | "bottom"} [place]
 */
export function move(table, id, to, place) {
  const { zone, piece } = find(table, id);
  if (!piece) return;
  table.zones[zone] = table.zones[zone].filter((each) => each !== piece);
  if (to === TABLE) Object.assign(piece, place && place !== "bottom" ? place : freePlace(table, piece.seat));
  else Object.assign(piece, { isTurned: false, isFlipped: false, counters: 0 });
  table.zones[to][place === "bottom" ? "unshift" : "push"](piece);
}

/**
 * @param {(Pieces & {file: string})[]} decks
 * @param {boolean} hidesHands
 * @returns {Table}
 */
export function dealt(decks, hidesHands) {
  /** @type {Table} */
  const table = {
    seats: [],
    zones: { [TABLE]: [] },
    seat: 0,
    hidesHands,
    isHidden: hidesHands,
    news: "Shuffled and dealt.",
  };
  let id = 0;
  decks.forEach(({ file, title, hand, life, lines }, seat) => {
    const pileOf = (/** @type {string} */ section) => (section === "main" ? "deck" : section);
    const piles = [...new Set(["deck", "discard", ...lines.map(({ section }) => pileOf(section))])].filter(
      (pile) => pile !== "hand",
    );
    for (const pile of [...piles, "hand"]) table.zones[zoneOf(seat, pile)] = [];
    for (const { key, name, stamp, count, section } of lines) {
      const piece = { seat, card: { key, name, stamp }, isTurned: false, isFlipped: false, counters: 0, x: 0, y: 0 };
      table.zones[zoneOf(seat, pileOf(section))].push(...Array.from({ length: count }, () => ({ ...piece, id: id++ })));
    }
    table.seats.push({ file, title, life, hand, piles });
    shuffle(table.zones[zoneOf(seat, "deck")]);
    draw(table, seat, hand);
  });
  return table;
}
