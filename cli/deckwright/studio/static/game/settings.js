// The game's named values. Changing one of a built-in game writes house rules.

import { button, h, input, inWords, select } from "../parts/dom.js";
import { findings } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { findingsOf } from "../parts/server.js";

const TRUTHS = { true: "Yes", false: "No" };

/** @param {Setting} setting */
const tableOf = ({ path }) => path.slice(0, -1).map(inWords).join(" › ");

/** @param {Context} context @param {() => void} redraw */
export function settingsPanel({ file }, redraw) {
  /** @type {Map<string, Finding[]>} */
  const refusals = new Map();

  /** @param {Setting} setting */
  function control({ path, value, usual, choices, help }) {
    const label = path.map(inWords).join(" › ");
    /** @param {string} text */
    async function set(text) {
      const refused = await inTurn("change_setting", { file, path, value: text }).catch(findingsOf);
      refusals.set(
        label,
        (refused ?? []).map((/** @type {Finding} */ found) => ({ ...found, place: null })),
      );
      redraw();
    }
    const worded = (/** @type {string} */ text) => TRUTHS[/** @type {"true"} */ (text)] ?? text;
    const attributes = { "aria-label": label };
    return h(
      "div",
      { class: `field${value === usual ? "" : " changed"}`, "data-key": label },
      h("span", {}, inWords(path.at(-1) ?? "")),
      value === null
        ? h("small", {}, "Kept as it is written.")
        : choices.length
          ? select(
              choices.map((each) => [each, worded(each)]),
              value,
              set,
              attributes,
            )
          : input(value, set, { ...attributes, placeholder: "none" }),
      help && h("small", {}, help),
      value !== usual &&
        usual !== null &&
        button(`Back to ${worded(usual) || "none"}`, () => set(usual), { class: "bare link" }),
      findings(refusals.get(label) ?? []),
    );
  }

  return (/** @type {Setting[]} */ settings) => {
    const tables = [...new Set(["", ...settings.map(tableOf)])];
    const changed = settings.filter(({ value, usual }) => value !== usual).length;
    return (
      settings.length > 0 &&
      h(
        "details",
        { class: "panel settings", "data-key": "settings" },
        h(
          "summary",
          {},
          h("b", {}, "Settings"),
          h("span", { class: "muted" }, ` ${settings.length} in all${changed ? `, ${changed} changed` : ""}`),
        ),
        tables.map((table) => [
          table && h("h3", {}, table),
          h(
            "div",
            { class: "fields", "data-key": table },
            settings.filter((each) => tableOf(each) === table).map(control),
          ),
        ]),
      )
    );
  };
}
