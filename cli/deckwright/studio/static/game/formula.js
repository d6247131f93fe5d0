// A formula that is typed, with the words that could come next, and its fault marked where it is.

import { h } from "../parts/dom.js";
import { prose } from "../parts/notices.js";
import { call, latest } from "../parts/server.js";

const MOST_OFFERS = 7;
const UNFINISHED_WORD = /(?:^|[^\p{L}\p{N}_."])((?:[\p{L}_][\p{L}\p{N}_.]*))$/u;

/** What has been typed of the word or text before the caret. @param {string} before */
function unfinished(before) {
  const isInQuotes = before.replace(/\\./g, "").split('"').length % 2 === 0;
  return isInQuotes ? before.slice(before.lastIndexOf('"')) : (UNFINISHED_WORD.exec(before)?.[1] ?? "");
}

/** @param {Context} context @param {() => void} redraw */
export function formulaFields({ file, signal }, redraw) {
  const newest = latest(signal);
  /** By the formula's text. @type {Map<string, FormulaFault | null>} */
  const faults = new Map();
  /** Of the one field that is being typed in. */
  let offer = { key: "", start: 0, end: 0, words: /** @type {[string, string][]} */ ([]), chosen: 0 };

  /** @param {string} formula */
  async function judge(formula) {
    faults.set(formula, await call("formula_fault", { file, formula }, { signal: newest() }));
    redraw();
  }

  /**
   * @param {string} key Tells it from every other on the page.
   * @param {string} label
   * @param {string} formula
   * @param {[string, string][]} vocabulary
   * @param {(formula: string, isTyping?: boolean) => unknown} set
   */
  function field(key, label, formula, vocabulary, set) {
    const offered = offer.key === key ? offer.words : [];
    const areaOf = (/** @type {Event} */ event) => /** @type {HTMLTextAreaElement} */ (event.currentTarget);

    /** @param {HTMLTextAreaElement} area */
    function oninput(area, offers = true) {
      const end = area.selectionStart;
      const begun = unfinished(area.value.slice(0, end)).toLowerCase();
      const fits = (/** @type {string} */ word) =>
        word.startsWith(begun) || word.includes(`.${begun}`) || word.startsWith(`"${begun}`);
      const isWhole =
        vocabulary.some(([word]) => word.toLowerCase() === begun) || /^(and|or|not|in|if|else|for)$/.test(begun);
      const words = offers && begun && !isWhole ? vocabulary.filter(([word]) => fits(word.toLowerCase())) : [];
      offer = { key, start: end - begun.length, end, words: words.slice(0, MOST_OFFERS), chosen: 0 };
      set(area.value, true);
      return judge(area.value);
    }
    /** @param {HTMLTextAreaElement} area @param {string} word */
    function take(area, word) {
      area.setRangeText(word, offer.start, offer.end, "end");
      return oninput(area, false);
    }
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
      const isOurs =
        event.key === "Enter" || (offered.length > 0 && (step !== undefined || ["Tab", "Escape"].includes(event.key)));
      if (!isOurs || event.isComposing) return;
      event.preventDefault();
      if (!offered.length) return set(areaOf(event).value);
      if (step !== undefined) offer.chosen = (offer.chosen + step) % offered.length;
      else if (event.key === "Escape") offer.words = [];
      else return take(areaOf(event), offered[offer.chosen][0]);
      redraw();
    }
    /** @param {Event} event */
    function onblur(event) {
      offer.words = [];
      return set(areaOf(event).value);
    }
    const options = offered.map(([word, meaning], at) => {
      /** @param {Event} event */
      const onmousedown = (event) => {
        event.preventDefault();
        return take(/** @type {HTMLTextAreaElement} */ (document.activeElement), word);
      };
      const attributes = { role: "option", id: `offer-${at}`, "aria-selected": at === offer.chosen, onmousedown };
      return h("li", attributes, h("code", {}, word), h("small", {}, meaning));
    });
    const fault = offered.length ? null : faults.get(formula);
    return h(
      "div",
      { class: "formula", "data-key": label },
      h("textarea", {
        "aria-label": label,
        "aria-invalid": Boolean(fault),
        "aria-autocomplete": "list",
        "aria-activedescendant": offered.length ? `offer-${offer.chosen}` : null,
        rows: 1 + Math.floor(formula.length / 56),
        spellcheck: "false",
        autocapitalize: "off",
        value: formula,
        oninput: (/** @type {Event} */ event) => oninput(areaOf(event)),
        onkeydown,
        onblur,
      }),
      offered.length > 0 && h("ul", { role: "listbox", "aria-label": "Completions" }, options),
      fault &&
        h(
          "div",
          { class: "finding", role: "alert" },
          h("p", { class: "excerpt" }, fault.before, h("mark", {}, fault.part), fault.after),
          prose(fault.message),
          fault.hint && h("span", { class: "hint" }, " ", prose(fault.hint)),
        ),
    );
  }
  return {
    field,
    /** Whether one of them already shows what is wrong, or is still being completed. @param {string[]} formulas */
    areAtFault: (formulas) => offer.words.length > 0 || formulas.some((each) => faults.get(each)),
  };
}
