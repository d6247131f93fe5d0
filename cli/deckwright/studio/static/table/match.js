// A match against the bot. The engine says what the board is, and which moves are legal.

import { button, fill, h } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { call } from "../parts/server.js";

const OUTCOMES = { won: "You win!", lost: "The bot wins.", draw: "It is a draw." };

/**
 * @param {string} key
 * @param {() => void} leave
 */
export async function botMatch(key, leave) {
  const [title, board, cards] = [
    h("h2"),
    h("div", { class: "board" }),
    h("ul", { class: "faces small", "aria-label": "Cards in sight" }),
  ];
  const [moves, story] = [
    h("div", { class: "stack tight moves", role: "group", "aria-label": "Your moves" }),
    h("ol", { class: "story", role: "log", tabindex: 0, "aria-label": "The story so far" }),
  ];

  /** @param {MatchView} match */
  function show(match) {
    const play = (/** @type {number} */ move) => async () =>
      show(await call("play", { key, number: match.number, move }));
    title.textContent = `${match.names[0]} (you) against ${match.names[1]}`;
    fill(
      board,
      match.board.map((line) =>
        h(
          "p",
          {},
          line.map(([text, color]) =>
            h("span", { style: color && `--tint: ${color}`, class: color && "tinted" }, text),
          ),
        ),
      ),
    );
    fill(
      cards,
      match.cards.map((card) => h("li", {}, face(card.file, card))),
    );
    fill(
      moves,
      h("h2", { class: match.outcome && "outcome" }, match.outcome ? OUTCOMES[match.outcome] : "Your move"),
      match.moves.map((words, at) => button(words, play(at))),
      match.outcome && button("Play again", leave, { class: "primary" }),
    );
    for (const line of story.querySelectorAll(".fresh")) line.className = "";
    story.append(...match.events.slice(story.children.length).map((event) => h("li", { class: "fresh" }, event)));
    requestAnimationFrame(() => story.scrollTo(0, story.scrollHeight));
  }

  show(await call("match", { key }));
  const top = h("div", { class: "row spread" }, title, button("New game", leave, { class: "quiet" }));
  const side = h("aside", { class: "panel stack" }, story, moves);
  return h(
    "div",
    { class: "with-side" },
    h("div", { class: "stack" }, h("section", { class: "panel stack" }, top, board), cards),
    side,
  );
}
