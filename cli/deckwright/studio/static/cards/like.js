// The cards that are most like one, and the cost that they suggest.

import { button, h } from "../parts/dom.js";
import { call, findingsOf } from "../parts/server.js";

/**
 * Gives nothing where there is nothing to compare, or the card cannot be read yet.
 * @param {{file: string, key?: string, answers?: object}} card
 * @param {AbortSignal} signal
 * @returns {Promise<Comparison | null>}
 */
export const askForLike = (card, signal) =>
  call("cards_like", card, { signal }).catch((error) => findingsOf(error) && null);

/** @param {Comparison} comparison @param {(key: string) => void} [onchoose] */
export const likeList = ({ like, suggestion }, onchoose) =>
  h(
    "section",
    { class: "like stack tight", "aria-label": "Cards like this one" },
    h("p", {}, h("b", {}, "Cards like this one."), " ", suggestion),
    h(
      "table",
      {},
      h(
        "tbody",
        {},
        like.map(({ key, card, written, differences }) =>
          h(
            "tr",
            { "data-key": key },
            h("th", { scope: "row" }, onchoose ? button(card, () => onchoose(key), { class: "bare" }) : card),
            h("td", {}, written),
            h("td", { class: "muted" }, differences),
          ),
        ),
      ),
    ),
  );
