// The bar above a list of cards: search, a filter for each of the game's fields, and sorting.

import { change, param, params, wayBackTo } from "../parts/address.js";
import { button, checkbox, counted, h, input, select } from "../parts/dom.js";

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
export const narrowing = () => Object.keys(narrowingOf(location.search));

export const clearFilters = () => narrow(Object.fromEntries(narrowing().map((key) => [key, ""])));

/** The search and the filters in an address. @param {string} address */
export function narrowingOf(address) {
  const all = new URL(address, location.href).searchParams;
  const keys = [...all.keys()].filter((key) => IS_NARROWING.test(key)).sort();
  return Object.fromEntries(keys.map((key) => [key, all.getAll(key)]));
}

/** A filter that is on keeps its menu and its tick, even when no card has that field or value any more. @param {CardPage} page */
function facetsOf({ facets }) {
  const { filters, ranges } = query();
  const names = new Set([...facets.map(({ name }) => name), ...Object.keys(filters), ...Object.keys(ranges)]);
  return [...names].map((name) => {
    const facet = facets.find((each) => each.name === name) ?? { name, title: name, counts: [], span: null };
    const counts = new Map(facet.counts);
    for (const value of filters[name] ?? []) counts.set(value, counts.get(value) ?? 0);
    const span = filters[name] ? null : (facet.span ?? (ranges[name] ? [0, 0] : null));
    return /** @type {Facet} */ ({ ...facet, counts: [...counts], span });
  });
}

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

/** @param {Record<string, unknown>} [attributes] */
export const searchBox = (attributes) =>
  h("input", {
    type: "search",
    placeholder: "Search cards",
    "aria-label": "Search cards",
    value: param("search"),
    oninput: searchSoon,
    ...attributes,
  });

/** The address of Print, with the cards that are found here. */
function printing() {
  const all = new URL(wayBackTo("print", param("file")), location.href).searchParams;
  for (const key of Object.keys(narrowingOf(`?${all}`))) all.delete(key);
  for (const key of narrowing()) for (const value of params().getAll(key)) all.append(key, value);
  return `print?${all}`;
}

/** @param {CardPage} page @param {boolean} isDeck @param {() => void} toCards Moves the keyboard on. */
export function filterBar(page, isDeck, toCards) {
  const search = searchBox({
    placeholder: "Search cards  ( / )",
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "ArrowDown" && toCards(),
  });
  /** @param {string} only @param {string} label */
  const chip = (only, label) =>
    button(label, () => narrow({ only: param("only") === only ? "" : only }), {
      class: "chip",
      "aria-pressed": param("only") === only,
      "data-key": only,
    });
  const flawed = (page.flawed.error ?? 0) + (page.flawed.warning ?? 0);
  const found = page.found === page.all ? "" : `${page.found.toLocaleString("en")} of `;
  return h(
    "div",
    { class: "stack tight", role: "search" },
    h("div", { class: "row" }, search, order(page)),
    h(
      "div",
      { class: "row filters" },
      (isDeck || param("only") === "deck") && chip("deck", "In this deck"),
      (flawed > 0 || param("only") === "findings") && chip("findings", `With findings (${flawed})`),
      facetsOf(page).map(menu),
      narrowing().length > 0 && button("Clear", clearFilters, { class: "quiet" }),
      narrowing().length > 0 && page.found > 0 && h("a", { href: printing() }, "Print these"),
      h("span", { class: "muted tally", role: "status" }, found + counted(page.all, "card")),
    ),
  );
}
