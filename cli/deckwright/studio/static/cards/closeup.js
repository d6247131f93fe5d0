// One card, large, with its fields, its cost and its findings.

import { change, param, takeBack } from "../parts/address.js";
import { button, fill, h, lasting } from "../parts/dom.js";
import { allFindings, face } from "../parts/faces.js";
import { dialog, findings } from "../parts/notices.js";
import { call, findingsOf, latest } from "../parts/server.js";
import { copyCard, deleteCard } from "./actions.js";
import { askForLike, cardForm, costTerms, likeList } from "./form.js";

/** @param {Stretch} stretch */
function styled({ text, is_bold, is_italic, is_symbol }) {
  const kinds = [is_bold && "bold", is_italic && "italic", is_symbol && "symbol"].filter(Boolean);
  return kinds.length ? h("span", { class: kinds.join(" ") }, text) : text;
}

/**
 * Gives a function that shows the card that the address names, if any.
 * @param {Context} context
 * @param {() => object} [query] Finds the cards to step through.
 * @param {(card: CardName) => import("../parts/dom.js").Child} [estimate] What to show of a blank cost.
 */
export function closeUp({ file, signal }, query, estimate) {
  /** @type {ReturnType<typeof dialog> | null} */
  let open = null;
  /** @type {Promise<CloseUp | null>} */
  let shown = Promise.resolve(null);
  /** Steps wait their turn, since each card names the next. */
  let stepping = Promise.resolve();
  const [like, newest] = [h("div"), latest(signal)];
  /** @param {"previous" | "next"} way */
  function step(way) {
    stepping = stepping.then(async () => {
      const key = (await shown)?.[way];
      if (key && open) change({ card: key }, true);
    });
  }
  signal.addEventListener("abort", () => open?.element.remove());

  /** Goes to the card that a change has led to. With none, the close-up closes. @param {string | undefined} key */
  const follow = (key) => (key ? change({ card: key }, true) : open?.element.close());

  function opened() {
    if (open) return open;
    open = dialog("Card");
    open.element.classList.add("wide");
    open.element.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? "previous" : "next");
    });
    open.element.addEventListener("close", () => {
      open = null;
      if (param("card")) takeBack("card");
    });
    return open;
  }

  return async function update() {
    const key = param("card");
    if (!key) return open?.element.close();
    /** @type {CloseUp} */
    let card;
    try {
      const asked = call("card", { file, key, query: query?.() }, { signal });
      shown = asked.catch(() => null);
      card = await asked;
    } catch (error) {
      const problems = findingsOf(error);
      return key === param("card") && fill(opened().body, findings(problems));
    }
    if (key !== param("card")) return;
    const { element, heading, body } = opened();
    const values = card.columns.map(([name, title], at) => ({
      name,
      title,
      value: card.values[at],
      text: card.texts[at],
    }));
    const rows = values
      .filter(({ value }) => value)
      .map(({ title, text }) => [h("dt", {}, title), h("dd", {}, text.map(styled))]);
    heading.textContent = card.name;
    element.setAttribute("aria-label", card.name);
    const details = h(
      "div",
      { class: "stack" },
      findings(allFindings(file, card), 20),
      card.terms.length > 1 && costTerms(card.terms, values.find(({ name }) => name === "cost")?.value ?? ""),
      h("dl", {}, rows),
      estimate?.(card),
      h(
        "div",
        { class: "row" },
        button("Edit", () => cardForm(file, card, follow), { class: "primary" }),
        button("Copy", () => copyCard(file, card).then((copy) => copy && follow(copy))),
        button("Delete", () => deleteCard(file, card).then((isGone) => isGone && follow(""))),
      ),
      h("p", { class: "place" }, card.place),
      query &&
        h(
          "div",
          { class: "row", "data-repeats": true },
          button("← Previous", () => step("previous"), { disabled: !card.previous }),
          button("Next →", () => step("next"), { disabled: !card.next }),
        ),
      // It comes later, so it goes where it moves no button.
      lasting(like),
    );
    fill(body, h("div", { class: "beside-face" }, face(file, card, { onDrawn: update }), details));
    if (like.dataset.card !== key) fill(like);
    like.dataset.card = key;
    const comparison = await askForLike({ file, key }, newest());
    fill(like, comparison && likeList(comparison, follow));
  };
}
