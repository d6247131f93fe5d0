// A table for any game: cards go wherever they are put, and every move can be undone.

import { button, fill, h, lasting, select, shortcuts } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { toast } from "../parts/notices.js";
import { actionsFor } from "./actions.js";
import { dragging } from "./dragging.js";
import { boards, counter, referenceCards, token } from "./kit.js";
import { edges } from "./seats.js";
import {
  draw,
  find,
  isDeck,
  isInView,
  isOpenTo,
  move,
  NOBODY,
  nameOf,
  newPiece,
  pileFor,
  pileOf,
  roll,
  seatOf,
  TABLE,
  zoneOf,
} from "./state.js";

/** @typedef {import("./state.js").Table} Table */
/** @typedef {import("./state.js").Piece} Piece */

const UNDO_STEPS = 200;
const LOGGED = 40;
const THROWS_ON_A_LINE = 3;
const NUDGE = 0.03;
/** @type {[string, string][]} */
const DICE = [2, 4, 6, 8, 10, 12, 20, 100].map((each) => [String(each), each === 2 ? "Coin" : `d${each}`]);
const clamp = (/** @type {number} */ share) => Math.max(0, Math.min(1, share));

/**
 * @param {Table} table
 * @param {Table[]} earlier The steps to undo.
 * @param {{keep: (table: Table) => void, leave: () => void, kit: () => Kit, context: Context, signal: AbortSignal}} screen
 */
export function sandbox(table, earlier, { keep, leave, kit, context, signal }) {
  const element = lasting(h("div", { class: "sandbox", tabindex: -1 }));
  let selected = -1;
  let sides = 6;

  /** @param {string} words */
  function tell(words) {
    table.log = [...table.log, words].slice(-LOGGED);
    keep(table);
    show();
  }

  function remember() {
    earlier.push(structuredClone(table));
    earlier.splice(0, earlier.length - UNDO_STEPS);
  }

  /** @param {string} words @param {() => unknown} [change] */
  function act(words, change) {
    if (change) remember();
    change?.();
    tell(words);
  }

  /** What has been seen stays in the log. */
  function undo() {
    const before = !table.isHidden && earlier.pop();
    if (!before) return;
    Object.assign(table, { seats: before.seats, zones: before.zones });
    tell("Undone.");
  }

  /** @param {number} seat */
  function sit(seat, isHidden = false) {
    Object.assign(table, { seat, isHidden });
    selected = -1;
    // The steps before hold another player's secrets.
    if (table.hidesHands) earlier.length = 0;
    tell(isHidden ? `Pass the screen to ${nameOf(table, seat)}.` : `${nameOf(table, seat)} is at the screen.`);
    // A second Enter must not find the button that shows the next hand.
    element.focus({ preventScroll: true });
  }

  /** @param {number} seat */
  function drawOne(seat) {
    if (table.isHidden) return;
    if (table.zones[pileFor(table, seat, "deck")].length)
      act(`${nameOf(table, seat)} drew a card.`, () => draw(table, seat, 1));
    else toast("The deck is empty.");
  }

  /** @param {Piece} piece @param {string} zone */
  const isFaceDown = (piece, zone) =>
    piece.isFlipped || isDeck(zone) || (!isInView(zone) && !isOpenTo(table, seatOf(zone)));

  /** @param {Piece} piece */
  const isPublic = (piece) => !piece.isFlipped && isInView(find(table, piece.id).zone);

  /** @param {Piece} piece */
  const isOthersSecret = (piece) => piece.isFlipped && !isOpenTo(table, piece.seat);

  /**
   * The log names a card only if everyone sees it, before or after.
   * @param {Piece} piece
   * @param {(name: string) => string} words
   * @param {() => unknown} change
   */
  function handle(piece, words, change) {
    const [wasPublic, wasOthers] = [isPublic(piece), !isOpenTo(table, piece.seat)];
    remember();
    change();
    const { zone, piece: still } = find(table, piece.id);
    // Else one more key would turn up a card that has gone to its owner's hand or deck.
    if (!still || (wasOthers && !isInView(zone) && !isOpenTo(table, seatOf(zone)))) selected = -1;
    tell(words(wasPublic || (still && isPublic(piece)) ? labelOf(piece) : "A card"));
  }

  /** Of two players, the other sees the table from the far side. @param {{x: number, y: number}} place */
  const seen = ({ x, y }) => ({ x, y: table.seats.length === 2 && table.seat && table.hidesHands ? 1 - y : y });

  /** @param {Piece} piece */
  const labelOf = (piece) =>
    piece.token === undefined ? piece.card.name : `Token: ${kit().tokens[piece.token]?.name}`;

  /** @param {Piece} piece @param {string} zone */
  function card(piece, zone) {
    const isBack = isFaceDown(piece, zone);
    const tokens = h(
      "span",
      { class: "on-card" },
      piece.tokens.map((kind) => token(kit().tokens[kind])),
    );
    const look =
      piece.token === undefined
        ? [face(piece.file, piece.card, { isBack }), tokens]
        : [token(kit().tokens[piece.token])];
    // Another player's hidden cards cannot be picked up, so no slip of the hand shows one.
    const isOthers = isBack && seatOf(zone) !== NOBODY && !isOpenTo(table, seatOf(zone));
    if (isOthers || (table.isHidden && zone !== TABLE)) return h("div", { class: "piece", "data-key": piece.id }, look);
    const marks = [
      isBack ? "A card, face down" : labelOf(piece),
      piece.isTurned && "turned",
      piece.counters && `counters: ${piece.counters}`,
      ...piece.tokens.map((kind) => kit().tokens[kind]?.name),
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
      const to = target.dataset.zone ?? TABLE;
      // A key that was pressed on the way may have moved it.
      if (!table.zones[zone].includes(piece) || (to === zone && to !== TABLE && pileOf(to) !== "hand")) return;
      const isItsOwn = to === TABLE || seatOf(to) === piece.seat || to === zoneOf(NOBODY, "discard");
      if (isOthersSecret(piece) && !isItsOwn) return toast(`Only ${nameOf(table, piece.seat)} can pick that card up.`);
      handle(
        piece,
        (name) => `${name}: moved.`,
        () => {
          // A card that is dragged off a deck stays face down.
          piece.isFlipped ||= isDeck(zone) && table.hidesHands;
          move(table, piece.id, to, seen(place));
        },
      );
    });
    const ondblclick = () =>
      pileOf(zone) === "deck"
        ? drawOne(seatOf(zone) === NOBODY ? table.seat : seatOf(zone))
        : perform(zone === TABLE ? "t" : "p");
    return button([...look, piece.counters !== 0 && h("b", { class: "counters" }, piece.counters)], choose, {
      class: `bare piece${piece.isTurned ? " turned" : ""}${piece.token === undefined ? "" : " loose"}`,
      style: `--x: ${x}; --y: ${y}`,
      "aria-label": marks.filter(Boolean).join(", "),
      "data-key": piece.id,
      "aria-pressed": piece.id === selected,
      onfocus: choose,
      onpointerdown,
      ondblclick,
    });
  }

  /** @param {string} key */
  function perform(key) {
    const { piece } = find(table, selected);
    const action = actionsFor(table, selected).find((each) => each.key === key);
    if (!piece || !action) return;
    handle(
      piece,
      (name) => `${name}: ${action.label.toLowerCase()}.`,
      () => action.apply(table, piece),
    );
  }

  /** @param {number} across @param {number} down */
  const nudge = (across, down) => () => {
    const { zone, piece } = find(table, selected);
    if (!piece || zone !== TABLE) return;
    const { x, y } = seen(piece);
    act("Moved a piece.", () =>
      move(table, selected, TABLE, seen({ x: clamp(x + across * NUDGE), y: clamp(y + down * NUDGE) })),
    );
  };

  /** On the chosen card, if that is on the table; or else loose. @param {number} kind */
  function putToken(kind) {
    const { zone, piece } = find(table, selected);
    act(`Put out a token: ${kit().tokens[kind].name}.`, () => {
      if (piece && zone === TABLE && piece.token === undefined) return piece.tokens.push(kind);
      const loose = newPiece(table, { seat: table.seat, token: kind });
      table.zones[pileFor(table, table.seat, "hand")].push(loose);
      move(table, loose.id, TABLE);
    });
  }

  /** @param {Piece} piece @param {string} zone */
  function closeUp(piece, zone) {
    const isOwn = !isDeck(zone) && isOpenTo(table, piece.seat);
    const isCard = piece.token === undefined;
    const actions = actionsFor(table, selected).map(({ label, key }) =>
      button([label, h("kbd", { "aria-hidden": true }, key)], () => perform(key), {
        "data-key": label,
        "aria-keyshortcuts": key,
      }),
    );
    const setCounters = (/** @type {number} */ counters) =>
      act(`Counters: ${counters}.`, () => Object.assign(piece, { counters }));
    const takeOff = (/** @type {number} */ kind, /** @type {number} */ at) =>
      button(token(kit().tokens[kind]), () => act("Took a token off a card.", () => piece.tokens.splice(at, 1)), {
        class: "bare",
        "aria-label": `Take off ${kit().tokens[kind]?.name}`,
      });
    return [
      isCard && face(piece.file, piece.card, { isBack: isFaceDown(piece, zone) && !isOwn }),
      h(
        "div",
        { class: "deeds" },
        zone === TABLE &&
          h("div", { class: "row spread" }, "Counters", counter("Counters", piece.counters, setCounters)),
        h("div", { class: "row supply" }, piece.tokens.map(takeOff)),
        actions.filter((each) => !"+-".includes(each.getAttribute("aria-keyshortcuts") ?? "")),
      ),
    ];
  }

  function chosen() {
    const { zone, piece } = find(table, selected);
    const help =
      "Drag cards about, or click one to see it and what you can do with it. D draws; a double click plays or turns a card.";
    const log = h(
      "ol",
      { class: "log", "aria-label": "The last moves" },
      table.log.toReversed().map((line) => h("li", {}, line)),
    );
    return h(
      "aside",
      { class: "chosen stack tight", "aria-label": "The chosen card" },
      piece ? closeUp(piece, zone) : [h("p", { class: "muted" }, help), log],
    );
  }

  function bar() {
    const pickDie = (/** @type {string} */ value) => {
      sides = Number(value);
    };
    /** Throws in a row share a line, so that several dice can be read together and a repeat shows. */
    function throwDie() {
      const [die, shown] = sides === 2 ? ["coin", ["heads", "tails"][roll(2) - 1]] : [`d${sides}`, roll(sides)];
      const [start, last] = [`The ${die} shows `, table.log.at(-1) ?? ""];
      const goesOn = last.startsWith(start) && last.split(",").length < THROWS_ON_A_LINE;
      tell(`${goesOn ? `${table.log.pop()?.slice(0, -1)}, ` : start}${shown}.`);
    }
    const straighten = () =>
      act("Turned all cards back.", () => {
        for (const piece of table.zones[TABLE]) piece.isTurned &&= !isOpenTo(table, piece.seat);
      });
    const pass = () => sit((table.seat + 1) % table.seats.length, true);
    return h(
      "div",
      { class: "row bar" },
      button("Undo", undo, { disabled: !earlier.length || table.isHidden, "data-repeats": true }),
      button("Turn all back", straighten),
      select(DICE, String(sides), pickDie, { "aria-label": "Die" }),
      button("Roll", throwDie, { "data-repeats": true }),
      h("p", { class: "news", role: "status" }, table.log.at(-1)),
      table.hidesHands && button("Pass the screen", pass, { class: table.isHidden ? "" : "primary" }),
      context.overview.hasAids && button("How to play", () => referenceCards(context.file), { class: "quiet" }),
      button("New game", leave, { class: "quiet" }),
    );
  }

  const { near, others, shared } = edges(table, { act, card, drawOne, sit });
  /** @param {MouseEvent} event */
  function putDown({ target, currentTarget }) {
    if (target !== currentTarget) return;
    selected = -1;
    show();
  }

  function show() {
    const supply = kit().tokens.map((kind, at) =>
      button(token(kind), () => putToken(at), {
        class: "bare",
        "aria-label": `Put out ${kind.name}`,
        "data-repeats": true,
      }),
    );
    fill(
      element,
      bar(),
      h("div", { class: "others" }, others()),
      shared(),
      h(
        "div",
        { class: "felt", "data-zone": TABLE, role: "group", "aria-label": "The table", onclick: putDown },
        boards(kit().boards),
        table.zones[TABLE].map((piece) => card(piece, TABLE)),
      ),
      h("div", { class: "row supply", role: "group", "aria-label": "Tokens" }, supply),
      near(),
      chosen(),
    );
  }

  // Once another tab has played, or this table is left, an open pile would show and change a game that is over.
  signal.addEventListener("abort", () => document.querySelector("dialog")?.close());
  shortcuts(signal, {
    ...Object.fromEntries([..."pftxzhou+-"].map((key) => [key, () => perform(key)])),
    "=": () => perform("+"),
    d: () => drawOne(table.seat),
    "mod+z": undo,
    arrowleft: nudge(-1, 0),
    arrowright: nudge(1, 0),
    arrowup: nudge(0, -1),
    arrowdown: nudge(0, 1),
  });
  return { element, show };
}
