// The bar above a list of cards: search, a filter for each of the game's fields, and sorting.

import { change, param, params } from "./address.js";
import { button, checkbox, counted, h, input, select } from "./dom.js";

const TYPING_MILLISECONDS = 150;
const IS_NARROWING = /^(is\.|min\.|max\.|search$|only$)/;

/** What the address asks for, as the server takes it. */
export function query() {
  const all = params();
  /** @param {string[]} prefixes */
  const named = (...prefixes) =>
    [...all.keys()].filter((key) => prefixes.includes(key.split(".")[0])).map((key) => key.replace(/^\w+\./, ""));
  const number = (/** @type {string} */ key) => (all.has(key) ? Number(all.get(key)) : null);
  return {
    search: param("search"),
    only: param("only"),
    sort: param("sort"),
    descending: all.has("descending"),
    filters: Object.fromEntries(named("is").map((name) => [name, all.getAll(`is.${name}`)])),
    ranges: Object.fromEntries(
      named("min", "max").map((name) => [name, [number(`min.${name}`), number(`max.${name}`)]]),
    ),
  };
}

/** @param {Record<string, string | string[]>} changes */
const narrow = (changes, replaces = false) => change({ ...changes, page: "" }, replaces);
const narrowing = () => [...params().keys()].filter((key) => IS_NARROWING.test(key));
export const clearFilters = () => narrow(Object.fromEntries(narrowing().map((key) => [key, ""])));

/** @param {Facet} facet */
function controls({ name, title, counts, span }) {
  /** @param {string} key @param {string} label @param {number} placeholder */
  const bound = (key, label, placeholder) =>
    input(param(key), (value) => narrow({ [key]: value }), {
      type: "number",
      step: "any",
      placeholder,
      "aria-label": `${title} ${label}`,
    });
  if (span)
    return h("div", { class: "row" }, bound(`min.${name}`, "from", span[0]), "to", bound(`max.${name}`, "to", span[1]));
  const chosen = params().getAll(`is.${name}`);
  return counts.map(([value, count]) => {
    const others = chosen.filter((each) => each !== value);
    const label = [h("span", {}, value), h("small", {}, count)];
    const tick = (/** @type {boolean} */ is) => narrow({ [`is.${name}`]: is ? [...others, value] : others });
    return checkbox(label, chosen.includes(value), tick, `${name}=${value}`);
  });
}

/** @param {Facet} facet */
function menu(facet) {
  const [least, most] = [param(`min.${facet.name}`), param(`max.${facet.name}`)];
  const range = least && most ? `${least} to ${most}` : least ? `${least} or more` : most && `${most} or less`;
  const chosen = params().getAll(`is.${facet.name}`).join(", ") || range;
  return h(
    "details",
    { class: `menu${chosen ? " active" : ""}`, name: "menu", "data-key": `menu ${facet.name}` },
    h("summary", { "data-key": `filter ${facet.name}` }, chosen ? `${facet.title}: ${chosen}` : facet.title),
    h("div", { class: "popup", role: "group", "aria-label": facet.title }, controls(facet)),
  );
}

let typingTimer = 0;

/** @param {Event} event */
function searchSoon({ currentTarget }) {
  const box = /** @type {HTMLInputElement} */ (currentTarget);
  const search = () => box.isConnected && narrow({ search: box.value }, Boolean(param("search")));
  clearTimeout(typingTimer);
  typingTimer = setTimeout(search, TYPING_MILLISECONDS);
}

/** @param {CardPage} page */
function order(page) {
  const [isTable, isDown] = [param("layout") === "table", Boolean(param("descending"))];
  /** @type {[string, string][]} */
  const sorts = [
    ["", "File order"],
    ["name", "Sort: Name"],
  ];
  for (const [name, title] of page.columns) sorts.push([name, `Sort: ${title}`]);
  return h(
    "div",
    { class: "row" },
    select(sorts, param("sort"), (sort) => narrow({ sort }), { "aria-label": "Sort" }),
    button(isDown ? "↓" : "↑", () => narrow({ descending: isDown ? "" : "1" }), {
      "aria-label": "Reverse the order",
      "aria-pressed": isDown,
    }),
    h(
      "div",
      { class: "segments" },
      button("Faces", () => change({ layout: "" }), { "aria-pressed": !isTable }),
      button("Table", () => change({ layout: "table" }), { "aria-pressed": isTable }),
    ),
  );
}

/** @param {CardPage} page @param {boolean} isDeck @param {() => void} toCards Moves the keyboard on. */
export function filterBar(page, isDeck, toCards) {
  const search = h("input", {
    type: "search",
    placeholder: "Search cards  ( / )",
    "aria-label": "Search cards",
    value: param("search"),
    oninput: searchSoon,
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "ArrowDown" && toCards(),
  });
  /** @param {string} only @param {string} label */
  const chip = (only, label) =>
    button(label, () => narrow({ only: param("only") === only ? "" : only }), {
      class: "chip",
      "aria-pressed": param("only") === only,
      "data-key": only,
    });
  const found = page.found === page.all ? "" : `${page.found.toLocaleString("en")} of `;
  return h(
    "div",
    { class: "stack tight", role: "search" },
    h("div", { class: "row" }, search, order(page)),
    h(
      "div",
      { class: "row filters" },
      isDeck && chip("deck", "In this deck"),
      page.flawed > 0 && chip("findings", `With findings (${page.flawed})`),
      page.facets.map(menu),
      narrowing().length > 0 && button("Clear", clearFilters, { class: "quiet" }),
      h("span", { class: "muted tally", role: "status" }, found + counted(page.all, "card")),
    ),
  );
}
