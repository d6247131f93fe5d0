// Every card's cost, term by term, and how a change moves it.

import { addressOf, remembered } from "../parts/address.js";
import { button, checkbox, controlOf, counted, figure, h, inWords, signed } from "../parts/dom.js";

const AT_A_TIME = 40;

/** @param {PricedCard[]} cards */
const totals = (cards) => new Map(cards.map(({ key, total }) => [key, total]));

/** How far the list is from what is written. Advice that rounds to that is not off. @param {PricedCard} card @param {string} group */
function gapOf({ written, total }, group) {
  const gap = typeof written === "number" && total !== null ? total - written : 0;
  return group === "estimate" && Number.isInteger(written) && Math.abs(gap) <= 0.5 ? 0 : gap;
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {GameContext} context @param {() => void} redraw */
export function costTable(context, redraw) {
  const wish = remembered(`cost table ${context.file}`, { search: "", worstFirst: false, shown: AT_A_TIME });
  /** The totals before the last change that moved any. @type {Map<string, number | null>} */
  let earlier = new Map();

  /** @param {Partial<typeof wish>} change */
  function want(change) {
    Object.assign(wish, { shown: AT_A_TIME }, change);
    redraw();
  }

  /** @param {GameCosts | undefined} before @param {GameCosts} now */
  function follow(before, now) {
    const was = totals(before?.cards ?? []);
    if (before?.group !== now.group) earlier = new Map();
    else if (now.cards.some(({ key, total }) => was.has(key) && was.get(key) !== total)) earlier = was;
  }

  /** @param {GameCosts} game @param {TermTrial | null} trial */
  function draw(game, trial) {
    const { cards } = trial ?? game;
    const gap = (/** @type {PricedCard} */ card) => gapOf(card, game.group);
    const was = trial ? totals(game.cards) : earlier;
    const moved = (/** @type {PricedCard} */ { key, total }) => (total ?? 0) - (was.get(key) ?? total ?? 0);
    const names = [
      ...new Set([...game.rows.filter(({ isOn }) => isOn).map(({ name }) => name), ...(trial ? [trial.name] : [])]),
    ];
    const hasWritten = cards.some(({ written }) => written !== null);
    const [up, down, off] = [
      (/** @type {PricedCard} */ card) => moved(card) > 0,
      (/** @type {PricedCard} */ card) => moved(card) < 0,
      gap,
    ].map((test) => cards.filter(test).length);
    const found = cards.filter(({ name }) => plain(name).includes(plain(wish.search.trim())));
    if (wish.worstFirst && off) found.sort((one, other) => Math.abs(gap(other)) - Math.abs(gap(one)));
    else if (trial) found.sort((one, other) => Number(!moved(one)) - Number(!moved(other)));

    /** @param {PricedCard} card */
    function row(card) {
      const { key, name, terms, total, written } = card;
      const parts = names
        .filter((each) => terms[each])
        .map((each) =>
          h(
            "span",
            { class: each === trial?.name ? "tried" : "", "data-key": each },
            `${inWords(each).toLowerCase()} `,
            h("b", {}, signed(terms[each])),
          ),
        );
      const address = `${addressOf("cards", context.standing.cardsFile)}&${new URLSearchParams({ card: key })}`;
      return h(
        "tr",
        { "data-key": key },
        h("th", { scope: "row" }, h("a", { href: address }, name), h("p", { class: "working-out" }, parts)),
        hasWritten &&
          h(
            "td",
            { class: gap(card) ? `differs in-${game.group}` : "" },
            typeof written === "number" ? figure(written) : (written ?? "–"),
          ),
        h(
          "td",
          {},
          moved(card) !== 0 && h("span", { class: "was" }, `${figure(was.get(key) ?? 0)} → `),
          h("b", { class: "comes-to" }, total === null ? "–" : figure(total)),
        ),
      );
    }
    const moves = [up && `${counted(up, "card")} up`, down && `${counted(down, "card")} down`]
      .filter(Boolean)
      .join(" and ");
    const oninput = (/** @type {Event} */ event) => want({ search: controlOf(event).value });
    const title = game.traits.find(({ name }) => name === game.target)?.title ?? "Cost";
    const head = [
      "Card",
      hasWritten && (game.group === "cost" ? "Written" : title),
      game.group === "cost" ? "Cost" : "Should be",
    ];
    const rest = found.length - wish.shown;
    return [
      h("h3", {}, trial ? "The cards, with this change" : "The cards"),
      h(
        "p",
        { role: "status", class: "muted" },
        !cards.length && "Each card’s cost shows here, once there are cards.",
        moves && `${trial ? "It would move" : "The last change moved"} ${moves}. `,
        hasWritten &&
          names.length > 0 &&
          `${off ? `${off} of ${counted(cards.length, "card")} differ${off === 1 ? "s" : ""} from` : `Every card ${game.group === "cost" ? "agrees with" : "is close to"}`} the list.`,
      ),
      cards.length > 8 &&
        h(
          "div",
          { class: "row" },
          h("input", {
            type: "search",
            placeholder: "Find a card",
            "aria-label": "Find a card",
            value: wish.search,
            oninput,
          }),
          off > 0 && checkbox("Furthest off first", wish.worstFirst, (worstFirst) => want({ worstFirst })),
        ),
      cards.length > 0 &&
        h(
          "table",
          { class: "priced" },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              head.map((each) => each && h("th", { scope: "col" }, each)),
            ),
          ),
          h("tbody", {}, found.slice(0, wish.shown).map(row)),
        ),
      rest > 0 &&
        button(`Show more of the other ${rest.toLocaleString("en")}`, () => want({ shown: 3 * wish.shown }), {
          "data-key": "more",
        }),
    ];
  }
  return { draw, follow };
}
