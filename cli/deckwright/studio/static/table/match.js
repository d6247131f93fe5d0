// A match against the bot. The engine says what the board is, and which moves are legal.

import { button, fill, h, lasting } from "../parts/dom.js";
import { knownStyles, learnStyles, paint } from "../parts/faces.js";
import { outOfDate } from "../parts/notices.js";
import { call } from "../parts/server.js";

const OUTCOMES = { won: "You win!", lost: "The bot wins.", draw: "It is a draw." };
const ENDS_THE_TURN = /^(end|pass|done)\b/i;

/** @param {MatchView["board"][0]} line */
const boardLine = (line) =>
  h(
    "p",
    {},
    line.map(([text, color]) => h("span", { style: color && `--tint: ${color}`, class: color && "tinted" }, text)),
  );

/**
 * @param {string} key
 * @param {() => void} leave
 * @param {AbortSignal} signal
 */
export function botMatch(key, leave, signal) {
  const element = lasting(h("div", { class: "with-side" }));
  /** How many events there were before the last move, and how many now. */
  let [told, known] = [0, 0];

  /** By name, as they were when the match began. @type {Map<string, Face>} */
  const faces = new Map();

  async function learnFaces() {
    /** @type {(Drawn & {names: string[]})[]} */
    const decks = await call("match_faces", { key, has: knownStyles() });
    for (const deck of decks) {
      learnStyles(deck);
      for (const [at, face] of deck.faces.entries()) if (face) faces.set(deck.names[at], face);
    }
  }

  /** @param {string} name */
  function card(name) {
    const face = faces.get(name);
    const ondraw = (/** @type {HTMLElement} */ frame) => face && paint(frame, face);
    return h(
      "li",
      { "data-key": name },
      h("div", { class: "face", role: "img", "aria-label": name, ondraw }, h("span", {}, name)),
    );
  }

  /** @param {MatchView} match */
  function show(match) {
    const play = (/** @type {number} */ move) => async () =>
      show(await call("play", { key, number: match.number, move }));
    const hasNews = match.events.length !== known;
    if (hasNews) [told, known] = [known, match.events.length];
    const title = h(
      "h2",
      {},
      [`${match.names[0]} (you)`, match.names.slice(1).join(", ")].filter(Boolean).join(" against "),
    );
    const board = h(
      "section",
      { class: "panel stack" },
      h("div", { class: "row spread" }, title, button("New game", leave, { class: "quiet" })),
      match.isOutOfDate && outOfDate("The cards have changed. This match goes on with those that it began with."),
      h("div", { class: "board" }, match.board.map(boardLine)),
    );
    const cards = h("ul", { class: "faces small", "aria-label": "Cards in sight" }, match.cards.map(card));
    const story = h(
      "ol",
      { class: "story", role: "log", tabindex: 0, "aria-label": "The story so far" },
      match.events.map((event, at) => h("li", { class: at >= told && "fresh" }, event)),
    );
    const moves = h(
      "div",
      { class: "stack tight moves", role: "group", "aria-label": "Your moves" },
      h("h2", { class: match.outcome && "outcome" }, match.outcome ? OUTCOMES[match.outcome] : "Your move"),
      match.moves.map((words, at) => button(words, play(at), { class: ENDS_THE_TURN.test(words) && "last-word" })),
      match.outcome && button("Play again", leave, { class: "primary" }),
    );
    fill(element, h("div", { class: "stack" }, board, cards), h("aside", { class: "panel stack" }, story, moves));
    const live = element.querySelector(".story");
    if (hasNews) requestAnimationFrame(() => live?.scrollTo(0, live.scrollHeight));
  }

  async function catchUp() {
    if (!faces.size) await learnFaces();
    show(await call("match", { key }));
  }
  // Another tab may have played on.
  addEventListener("focus", catchUp, { signal });
  return { element, show: catchUp };
}
