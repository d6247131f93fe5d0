// The bar above a list of cards: search, a filter for each of the game's fields, and sorting.

import { change, param, params } from "./address.js";
import { button, checkbox, counted, fill, h, select } from "./dom.js";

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
  const bound = (key, label, placeholder) => {
    const onchange = () => narrow({ [key]: input.value });
    const attributes = { type: "number", step: "any", placeholder, "aria-label": `${title} ${label}`, "data-key": key };
    const input = h("input", { ...attributes, value: param(key), onchange });
    return input;
  };
  if (span)
    return h("div", { class: "row" }, bound(`min.${name}`, "from", span[0]), "to", bound(`max.${name}`, "to", span[1]));
  const chosen = params().getAll(`is.${name}`);
  return counts.map(([value, count]) => {
    const others = chosen.filter((each) => each !== value);
    const label = [h("span", {}, value), h("small", {}, count)];
    const box = checkbox(label, chosen.includes(value), (is) =>
      narrow({ [`is.${name}`]: is ? [...others, value] : others }),
    );
    box.control?.setAttribute("data-key", `${name}=${value}`);
    return box;
  });
}

/** @param {Facet} facet @param {boolean} open */
function menu(facet, open) {
  const [least, most] = [param(`min.${facet.name}`), param(`max.${facet.name}`)];
  const range = least && most ? `${least} to ${most}` : least ? `${least} or more` : most && `${most} or less`;
  const chosen = params().getAll(`is.${facet.name}`).join(", ") || range;
  return h(
    "details",
    { class: `menu${chosen ? " active" : ""}`, name: "menu", "data-name": facet.name, open },
    h("summary", { "data-key": `filter ${facet.name}` }, chosen ? `${facet.title}: ${chosen}` : facet.title),
    h("div", { class: "popup", role: "group", "aria-label": facet.title }, controls(facet)),
  );
}

/** @param {boolean} isDeck */
export function filterBar(isDeck) {
  let timer = 0;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => narrow({ search: search.value }, Boolean(param("search"))), TYPING_MILLISECONDS);
  };
  const search = h("input", {
    type: "search",
    placeholder: "Search cards  ( / )",
    "aria-label": "Search cards",
    oninput,
  });
  const [order, menus] = [h("div", { class: "row" }), h("div", { class: "row filters" })];

  /** @param {CardPage} page */
  function update(page) {
    if (document.activeElement !== search || !param("search")) search.value = param("search");
    const [isTable, isDown] = [param("layout") === "table", Boolean(param("descending"))];
    /** @type {[string, string][]} */
    const sorts = [
      ["", "File order"],
      ["name", "Sort: Name"],
    ];
    for (const [name, title] of page.columns) sorts.push([name, `Sort: ${title}`]);
    fill(
      order,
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
    /** @param {string} only @param {string} label */
    const chip = (only, label) =>
      button(label, () => narrow({ only: param("only") === only ? "" : only }), {
        class: "chip",
        "aria-pressed": param("only") === only,
        "data-key": only,
      });
    const open = menus.querySelector("details[open]")?.getAttribute("data-name");
    const found = page.found === page.all ? "" : `${page.found.toLocaleString("en")} of `;
    fill(
      menus,
      isDeck && chip("deck", "In this deck"),
      page.flawed > 0 && chip("findings", `With findings (${page.flawed})`),
      page.facets.map((facet) => menu(facet, facet.name === open)),
      narrowing().length > 0 && button("Clear", clearFilters, { class: "quiet" }),
      h("span", { class: "muted tally", role: "status" }, found + counted(page.all, "card")),
    );
  }

  const element = h("div", { class: "stack tight", role: "search" }, h("div", { class: "row" }, search, order), menus);
  return { element, search, update };
}
