// What lies on a table that knows no rules, and the moves that change it.

/**
 * A card or, with `token`, a loose token. `seat` is whose it is, and `line` where its file lists it.
 * `token` and `tokens` are places in the table's own list.
 * @typedef {object} Piece
 * @property {number} id
 * @property {number} seat
 * @property {string} file
 * @property {number} line
 * @property {CardName} card
 * @property {number} [token]
 * @property {number[]} tokens
 * @property {boolean} isTurned
 * @property {boolean} isFlipped
 * @property {number} counters
 * @property {number} x
 * @property {number} y
 */
/** @typedef {{title: string, counters: [string, number][], piles: string[], isEndless: boolean}} Seat */
/**
 * A zone is `table`, or a seat's number and a pile, as in `0 hand`. Its last piece is on top.
 * @typedef {object} Table
 * @property {Seat[]} seats
 * @property {string[]} shared The piles that belong to nobody.
 * @property {Record<string, Piece[]>} zones
 * @property {number} seat Who sits at the screen.
 * @property {boolean} hidesHands
 * @property {boolean} isHidden The screen is being passed, so nobody's secrets show.
 * @property {string[]} log
 */

export const TABLE = "table";
export const NOBODY = -1;
/** A shared section with no more different cards than this, and several of each, is laid out as a pile of each. */
const MOST_MARKET_PILES = 20;

/** @param {number} seat @param {string} pile */
export const zoneOf = (seat, pile) => `${seat} ${pile}`;
export const seatOf = (/** @type {string} */ zone) => (zone === TABLE ? NOBODY : Number.parseInt(zone, 10));
export const pileOf = (/** @type {string} */ zone) => zone.slice(zone.indexOf(" ") + 1);

/** A seat's own pile, or else the shared one. @param {Table} table @param {number} seat @param {string} pile */
export const pileFor = ({ zones }, seat, pile) => zoneOf(zoneOf(seat, pile) in zones ? seat : NOBODY, pile);

/** @param {Table} table @param {number} seat */
export const nameOf = ({ seats }, seat) => (seats.length > 1 ? `Player ${seat + 1}` : "You");

/** Whether whoever is at the screen may handle that seat's hidden cards. @param {Table} table @param {number} seat */
export const isOpenTo = (table, seat) => !table.hidesHands || (!table.isHidden && seat === table.seat);

/** A pile that nobody may see into: a deck, or a shared section that is not laid out as a market. @param {string} zone */
export const isDeck = (zone) => pileOf(zone) === "deck" || (seatOf(zone) === NOBODY && !isInView(zone));

/** The table, the discards and a market's piles. @param {string} zone */
export const isInView = (zone) => ["discard", TABLE].includes(pileOf(zone)) || pileOf(zone).includes(": ");

/** A card from a shared pile goes to whoever takes it, unless it was discarded unseen. @param {Table} table @param {Piece} piece @param {string} zone */
export function holderOf(table, { seat, isFlipped }, zone) {
  const isKept = zone === TABLE || seatOf(zone) !== NOBODY || (isFlipped && pileOf(zone) === "discard");
  return isKept ? seat : table.seat;
}

/** Its cards are only copied, so none leaves it or joins it. @param {Table} table @param {string} zone */
const isEndless = ({ seats }, zone) => pileOf(zone) === "deck" && seats[Math.max(seatOf(zone), 0)].isEndless;

/** @param {number} sides */
export const roll = (sides) => 1 + Math.floor(Math.random() * sides);

/** @param {Piece[]} pieces */
export function shuffle(pieces) {
  for (let at = pieces.length - 1; at > 0; at--) {
    const other = roll(at + 1) - 1;
    [pieces[at], pieces[other]] = [pieces[other], pieces[at]];
  }
}

/** @param {Table} table @param {Partial<Piece>} given @returns {Piece} */
export function newPiece({ zones }, given) {
  const id = Object.values(zones)
    .flat()
    .reduce((most, piece) => Math.max(most, piece.id + 1), 0);
  const blank = { seat: NOBODY, file: "", line: 0, card: { key: "", name: "", stamp: "" }, x: 0, y: 0 };
  return { ...blank, ...given, id, tokens: [], isTurned: false, isFlipped: false, counters: 0 };
}

/** @param {Table} table @param {number} seat @param {number} count */
export function draw(table, seat, count) {
  const [deck, hand] = ["deck", "hand"].map((pile) => table.zones[pileFor(table, seat, pile)]);
  for (let drawn = 0; drawn < count && deck.length; drawn++) {
    const piece = table.seats[seat].isEndless ? newPiece(table, deck[roll(deck.length) - 1]) : deck.pop();
    if (piece) hand.push(Object.assign(piece, { seat }));
  }
}

/** Shuffles the hand or the discards into the deck. @param {Table} table @param {number} seat @param {string} pile */
export function shuffleIn(table, seat, pile) {
  const [from, deck] = [pile, "deck"].map((each) => table.zones[pileFor(table, seat, each)]);
  const pieces = from.splice(0).map((piece) => Object.assign(piece, { isFlipped: false }));
  if (!table.seats[seat].isEndless) deck.push(...pieces);
  shuffle(deck);
}

/** @param {Table} table @param {number} id */
export function find({ zones }, id) {
  const zone = Object.keys(zones).find((name) => zones[name].some((piece) => piece.id === id)) ?? TABLE;
  return { zone, piece: zones[zone].find((piece) => piece.id === id) };
}

/** The first free place in a seat's part of the table, as shares of its width and height. @param {Table} table @param {Piece} piece */
function freePlace({ zones, seats }, { seat, token }) {
  const sides = seats.length === 1 ? [0.08, 0.92, 0.5] : seat % 2 ? [0.04, 0.2] : [0.96, 0.8];
  // Two seats face each other, and further pairs sit beside them.
  const start = (7 * Math.floor(seat / 2)) / Math.ceil(seats.length / 2);
  const columns = Array.from({ length: 7 }, (_, column) => 0.02 + 0.16 * ((Math.round(start) + column) % 7));
  const places = (token === undefined ? sides : [0.3, 0.42, 0.6]).flatMap((y) => columns.map((x) => ({ x, y })));
  const isFree = (/** @type {{x: number, y: number}} */ { x, y }) =>
    !zones[TABLE].some((piece) => Math.abs(piece.x - x) < 0.08 && Math.abs(piece.y - y) < 0.1);
  return places.find(isFree) ?? { x: Math.random(), y: 0.5 };
}

/**
 * A token that leaves the table is gone. A card that is face down stays so on a discard pile.
 * @param {Table} table
 * @param {number} id
 * @param {string} to
 * @param {{x: number, y: number} | "bottom"} [place]
 */
export function move(table, id, to, place) {
  const { zone, piece } = find(table, id);
  if (!piece) return;
  if (isEndless(table, zone)) {
    table.zones[zone].push(newPiece(table, piece));
    shuffle(table.zones[zone]);
  }
  table.zones[zone] = table.zones[zone].filter((each) => each !== piece);
  if (isEndless(table, to) || (to !== TABLE && piece.token !== undefined)) return;
  piece.seat = seatOf(to) === NOBODY ? holderOf(table, piece, zone) : seatOf(to);
  if (to === TABLE) Object.assign(piece, place && place !== "bottom" ? place : freePlace(table, piece));
  else
    Object.assign(piece, {
      isTurned: false,
      isFlipped: piece.isFlipped && pileOf(to) === "discard",
      counters: 0,
      tokens: [],
    });
  table.zones[to][place === "bottom" ? "unshift" : "push"](piece);
}

/**
 * What a counter becomes: `7` and `10-3` set it, and `-3` changes it. NaN for anything else.
 * @param {string} typed
 * @param {number} now
 */
export function typedNumber(typed, now) {
  const text = typed
    .replaceAll(/\s|,(?=\d{3}\b)/g, "")
    .replaceAll("−", "-")
    .replaceAll(",", ".");
  if (!/^[+-]?\d*\.?\d+([+-]\d*\.?\d+)*$/.test(text)) return Number.NaN;
  const sum = (text.match(/[+-]?[\d.]+/g) ?? []).reduce(
    (total, term) => total + Number(term),
    /^[+-]/.test(text) ? now : 0,
  );
  return Math.round(1000 * sum) / 1000;
}

/**
 * The shared sections are those of the first deck.
 * @param {(Pieces & Pick<Kit, "counters"> & {file: string})[]} decks
 * @param {boolean} hidesHands
 * @returns {Table}
 */
export function dealt(decks, hidesHands) {
  /** @type {Table} */
  const table = {
    seats: [],
    shared: [],
    zones: { [TABLE]: [] },
    seat: 0,
    hidesHands,
    isHidden: hidesHands,
    log: ["Shuffled and dealt."],
  };
  const { shared } = decks[0];
  /** @param {number} seat @param {string} pile */
  function zone(seat, pile) {
    const piles = seat === NOBODY ? table.shared : table.seats[seat].piles;
    if (pile !== "hand" && !piles.includes(pile)) piles.push(pile);
    table.zones[zoneOf(seat, pile)] ??= [];
    return table.zones[zoneOf(seat, pile)];
  }
  let id = 0;
  decks.forEach(({ file, title, counters, isEndless, lines }, seat) => {
    table.seats.push({ title, counters: structuredClone(counters), piles: [], isEndless });
    for (const pile of ["deck", "discard"]) zone(shared.includes("main") ? NOBODY : seat, pile);
    zone(seat, "hand");
    lines.forEach(({ key, name, stamp, count, section }, line) => {
      const owner = shared.includes(section) ? NOBODY : seat;
      if (owner === NOBODY && seat) return;
      const beside = lines.filter((each) => each.section === section);
      const isMarket = owner === NOBODY && beside.length <= MOST_MARKET_PILES && beside.every((each) => each.count > 2);
      const piece = newPiece({ ...table, zones: {} }, { seat: owner, file, line, card: { key, name, stamp } });
      const pile = section === "main" ? "deck" : isMarket ? `${section}: ${name}` : section;
      zone(owner, pile).push(...Array.from({ length: count }, () => ({ ...structuredClone(piece), id: id++ })));
    });
  });
  for (const [name, pieces] of Object.entries(table.zones)) {
    if (pileOf(name) === "deck" || seatOf(name) === NOBODY) shuffle(pieces);
  }
  // One card at a time, so that a shared deck that runs out is shared fairly.
  for (let round = 0; decks.some(({ hand }) => hand > round); round++) {
    for (const [seat, { hand }] of decks.entries()) draw(table, seat, Number(hand > round));
  }
  const short = decks.find(({ hand }, seat) => table.zones[zoneOf(seat, "hand")].length < hand);
  if (short) table.log.push(`The deck is too small to deal ${short.hand} to each player.`);
  return table;
}

/** The cards of a file as it is now. One that was renamed is known by its line. @param {Table} table @param {string} file @param {Pieces["lines"]} lines */
export function refresh(table, file, lines) {
  const pieces = Object.values(table.zones)
    .flat()
    .filter((piece) => piece.file === file);
  const known = new Set(pieces.map(({ card }) => card.key));
  for (const piece of pieces) {
    const at = lines.findIndex(({ key }) => key === piece.card.key);
    const now = lines[at] ?? (lines[piece.line] && !known.has(lines[piece.line].key) ? lines[piece.line] : null);
    if (now)
      Object.assign(piece, { line: lines.indexOf(now), card: { key: now.key, name: now.name, stamp: now.stamp } });
  }
}
