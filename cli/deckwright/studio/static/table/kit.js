// The game's aids on the table: counters, tokens, boards and reference cards.

import { button, controlOf, fill, h, input } from "../parts/dom.js";
import { knownStyles, learnStyles, paint } from "../parts/faces.js";
import { dialog, toast } from "../parts/notices.js";
import { call } from "../parts/server.js";
import { typedNumber } from "./state.js";

/** @param {string} label @param {number} value @param {(to: number) => unknown} set */
export function counter(label, value, set) {
  function enter(/** @type {string} */ typed) {
    const number = typedNumber(typed, value);
    if (Number.isNaN(number)) toast("Type a number, such as 17, or a change, such as -3 or 20-3.");
    else set(number);
  }
  const selectAll = (/** @type {Event} */ event) => controlOf(event).select();
  return h(
    "span",
    { class: "counter", "data-repeats": true },
    button("−", () => set(value - 1), { "aria-label": `One less: ${label}` }),
    input(value, enter, { "aria-label": label, title: "A number, or a change such as -3", onfocus: selectAll }),
    button("+", () => set(value + 1), { "aria-label": `One more: ${label}` }),
  );
}

/** @param {Kit["tokens"][0] | undefined} kind Undefined once the game no longer has it. */
export const token = (kind) =>
  h(
    "span",
    { class: "token", title: kind?.name, style: kind && `background: ${kind.color}; color: ${kind.ink}` },
    kind?.symbol && h("img", { src: `data:image/svg+xml,${encodeURIComponent(kind.symbol)}`, alt: "" }),
    kind?.text && h("b", { class: kind.text.length > 4 && "long" }, kind.text),
  );

/** They lie across the middle of the table, under the pieces. @param {Kit["boards"]} all */
export const boards = (all) =>
  h(
    "div",
    { class: "boards" },
    all.map(([title, spaces]) =>
      h(
        "ol",
        { "aria-label": title },
        spaces.map(([number, mark]) => h("li", {}, h("b", {}, number), h("small", {}, mark))),
      ),
    ),
  );

/** @param {string} file */
export async function referenceCards(file) {
  /** @type {Drawn & {names: string[]}} */
  const drawn = await call("reference_cards", { file, has: knownStyles() });
  learnStyles(drawn);
  const cards = drawn.faces.map((face, at) => {
    const ondraw = (/** @type {HTMLElement} */ frame) => face && paint(frame, face);
    return h("li", {}, h("div", { class: "face", role: "img", "aria-label": drawn.names[at], ondraw }));
  });
  const { element, body } = dialog("How to play");
  element.classList.add("wide");
  fill(body, cards.length ? h("ul", { class: "faces" }, cards) : h("p", {}, "This game has no reference cards."));
}
