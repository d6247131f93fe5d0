// Choosing which cards to print: by ticks, by a search, or by the filters that were set on Cards.

import { change, param, wayBackTo } from "./address.js";
import { button, checkbox, counted, h } from "./dom.js";
import { clearFilters, narrowing, narrowingOf, query, searchBox } from "./filters.js";
import { remembered } from "./memory.js";

/** @param {string} file @param {() => void} onChange */
export function picker(file, onChange) {
  const ticks = remembered(`ticks ${file}`, { keys: /** @type {string[]} */ ([]), only_those: false });
  const pick = () => ({ ...ticks, query: query(), this_file: Boolean(param("this_file")) });
  const isTicked = (/** @type {string} */ key) => ticks.keys.includes(key) === ticks.only_those;

  /** @param {Partial<typeof ticks>} changes */
  function set(changes) {
    Object.assign(ticks, changes);
    onChange();
  }

  /** @param {Printable["cards"][0]} card */
  function line([key, name, copies]) {
    const others = ticks.keys.filter((each) => each !== key);
    const tick = (/** @type {boolean} */ is) => set({ keys: is === ticks.only_those ? [...others, key] : others });
    return checkbox([h("span", {}, name), copies > 1 && h("small", {}, `×${copies}`)], isTicked(key), tick, key);
  }

  /** @param {Printable} printable */
  function describe({ files, all, found, cards }) {
    const ticked = cards.filter(([key]) => isTicked(key)).length + (ticks.only_those ? 0 : found - cards.length);
    const fromCards = narrowingOf(wayBackTo("cards", file));
    const isSame = JSON.stringify(fromCards) === JSON.stringify(narrowingOf(location.search));
    const filters = narrowing().filter((name) => name !== "search");
    const useCards = () => {
      Object.assign(ticks, { keys: [], only_those: false });
      change({ ...Object.fromEntries(narrowing().map((name) => [name, ""])), ...fromCards });
    };
    const thisFile = (/** @type {boolean} */ is) => change({ this_file: is ? "" : "1" });
    return [
      files > 1 && checkbox(`All ${files} files of the game’s cards`, !param("this_file"), thisFile, "every file"),
      h(
        "details",
        { class: "picking" },
        h("summary", {}, h("b", {}, "Cards: "), ticked === all ? `all ${all}` : `${ticked} of ${all}`),
        h(
          "div",
          { class: "stack tight" },
          searchBox(),
          h(
            "div",
            { class: "row" },
            button("Tick all", () => set({ keys: [], only_those: false }), { class: "chip" }),
            button("Tick none", () => set({ keys: [], only_those: true }), { class: "chip" }),
            Object.keys(fromCards).length > 0 &&
              !isSame &&
              button("Use the search from Cards", useCards, { class: "chip" }),
            filters.length > 0 && button(`Clear ${counted(filters.length, "filter")}`, clearFilters, { class: "chip" }),
          ),
          h("div", { class: "ticks", role: "group", "aria-label": "Cards to print" }, cards.map(line)),
          found > cards.length && h("small", {}, `Search to find the other ${found - cards.length}.`),
        ),
      ),
    ];
  }
  return { pick, describe };
}
