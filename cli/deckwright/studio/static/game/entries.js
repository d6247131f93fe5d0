// A list of rules or of prices. One that is being typed or added is tried on the real cards before it is made.

import { remembered } from "../parts/address.js";
import { button, checkbox, field, h, input, inWords } from "../parts/dom.js";
import { findings } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, findingsOf, latest } from "../parts/server.js";
import { formulaFields } from "./formula.js";

/** In place of a name: the one that is not added yet. */
export const NEW = "";
const PAUSE_MILLISECONDS = 120;

/** @param {object} one @param {object} other */
function isSame(one, other) {
  const [first, second] = [one, other].map((it) =>
    JSON.stringify(it, (key, value) => (key === "isApart" ? undefined : value)),
  );
  return first === second;
}

/** Keeps what the user has changed since `was`, and takes the rest as it is now. @param {any} mine @param {any} was @param {any} now @returns {any} */
function rebased(mine, was, now) {
  if (isSame(mine, was)) return now;
  if (![mine, was, now].every((it) => it?.constructor === Object)) return mine;
  return Object.fromEntries(
    Object.keys({ ...now, ...mine }).map((key) => [key, rebased(mine[key], was[key], now[key])]),
  );
}

/** A rule may be called "constructor". @param {string} name @returns {Record<string, any>} */
const byName = (name) => Object.setPrototypeOf(remembered(name, {}), null);

/** @typedef {import("../parts/dom.js").Child} Child */

/**
 * @template {{kind: string}} Sentence
 * @template Trial
 * @param {GameContext} context
 * @param {object} list
 * @param {"rule" | "term"} list.noun
 * @param {() => string} list.group The ruleset's key.
 * @param {(sentence: Sentence) => string[]} list.formulasOf
 * @param {(entry: any) => NoInfer<Sentence>} list.asFormula
 * @param {() => Promise<void>} list.reload
 * @param {() => void} list.redraw
 */
export function entries(context, { noun, group, formulasOf, asFormula, reload, redraw }) {
  const { file, signal } = context;
  /** By name, what is on the page and not yet in the game. @type {Record<string, Sentence>} */
  const unmade = byName(`unmade ${noun} ${file}`);
  /** What each of those is a change to. @type {Record<string, Sentence>} */
  const begunFrom = byName(`begun ${noun} ${file}`);
  /** @type {Map<string, Finding[]>} */
  const refusals = new Map();
  /** Those that the user wants as formulas, though a sentence fits. @type {Set<string>} */
  const spelt = new Set();
  /** Changes that were being typed when the page was last left. */
  const leftOver = new Set(Object.keys(unmade));
  const formulas = formulaFields(context, redraw);
  const newest = latest(signal);
  /** @type {Set<string>} */
  const sent = new Set();
  /** @type {Trial | null} */
  let trial = null;
  let timer = 0;

  /** @param {string} name */
  const asked = (name) => ({
    file,
    name: name || null,
    sentence: unmade[name],
    ...(noun === "term" && { group: group() }),
  });

  /** @param {string} name */
  async function tryOut(name) {
    if (!(name in unmade) || sent.has(name)) return;
    const answer = await call(`try_${noun}`, asked(name), { signal: newest() }).catch(findingsOf);
    trial = Array.isArray(answer) ? null : answer;
    refusals.set(name, Array.isArray(answer) ? answer : []);
    redraw();
  }

  function stopTrying() {
    clearTimeout(timer);
    newest();
  }

  /** @param {string} name */
  function forget(name) {
    stopTrying();
    delete unmade[name];
    refusals.delete(name);
    leftOver.delete(name);
    trial = null;
    redraw();
    if (name !== NEW) return tryOut(NEW);
  }

  /** Makes a change, and shows a refusal at the entry. @param {string} name @param {string} what @param {object} given */
  async function act(name, what, given) {
    const sentence = unmade[name];
    stopTrying();
    sent.add(name);
    try {
      await inTurn(what, given);
      await reload();
    } catch (error) {
      refusals.set(name, findingsOf(error));
      trial = null;
      return redraw();
    } finally {
      sent.delete(name);
    }
    if (unmade[name] === sentence) await forget(name);
  }

  /** @param {string} name @param {Sentence} sentence @param {boolean} [isTyping] */
  function edit(name, sentence, isTyping = false) {
    unmade[name] = sentence;
    redraw();
    if (name !== NEW && !isTyping) return act(name, `change_${noun}`, asked(name));
    stopTrying();
    timer = setTimeout(() => tryOut(name), isTyping ? PAUSE_MILLISECONDS : 0);
  }

  /** @param {string} name */
  function refusal(name) {
    const isShown = name in unmade && formulas.areAtFault(formulasOf(unmade[name]));
    const all = (refusals.get(name) ?? []).map((found) => ({ ...found, place: null }));
    return !isShown && all.length > 0 && h("div", { role: "alert" }, findings(all));
  }

  /**
   * @param {Entry<Sentence>} entry
   * @param {(sentence: Sentence, set: (change: Partial<Sentence>, isTyping?: boolean) => unknown) => {blanks: Child[], effect: Child, more?: Child[]}} describe
   */
  function row(entry, describe) {
    const { name, isOn, isInherited, isChanged } = entry;
    const made = spelt.has(name) ? asFormula(entry) : entry.sentence;
    // Another tab or program may have changed the blanks that are not being typed in.
    const was = name in unmade && !sent.has(name) && begunFrom[name];
    if (was && was.kind === made.kind && !isSame(was, made)) unmade[name] = rebased(unmade[name], was, made);
    begunFrom[name] = made;
    const { blanks, effect, more } = describe(unmade[name] ?? made, (change, isTyping) => {
      const next = { ...(unmade[name] ?? made), ...change };
      // A change on its way to the server must be followed by this one.
      return isSame(next, made) && !sent.has(name) ? name in unmade && forget(name) : edit(name, next, isTyping);
    });
    /** @param {Event} event */
    function respell(event) {
      /** @type {Element} */ (event.currentTarget).closest("details")?.removeAttribute("open");
      if (!spelt.delete(name)) spelt.add(name);
      return forget(name);
    }
    const about = { file, group: group(), name };
    const turn = (/** @type {boolean} */ is_on) => act(name, "switch_entry", { ...about, is_on });
    const rename = (/** @type {string} */ wanted) => act(name, "rename_entry", { ...about, wanted });
    const isRefused = Boolean(refusals.get(name)?.length);
    const menu = h(
      "details",
      { class: "menu" },
      h("summary", { "aria-label": `More about ${name}` }, "⋯"),
      h(
        "div",
        { class: "stack tight entry-more" },
        !isInherited && field("Name", input(name, rename, { maxlength: 60 })),
        ...(more ?? []),
        entry.sentence.kind !== "formula" &&
          button(spelt.has(name) ? "Show it as a sentence" : "Edit it as a formula", respell),
        isChanged && button("Put it back as the game has it", () => turn(true)),
      ),
    );
    return h(
      "li",
      { class: `entry${isOn ? "" : " off"}`, "data-key": name, role: "group", "aria-label": name },
      h(
        "div",
        { class: "entry-head" },
        isInherited ? checkbox(h("b", {}, inWords(name)), isOn, turn, `use ${name}`) : h("b", {}, inWords(name)),
        h(
          "span",
          { class: "effect" },
          isOn ? effect : "Switched off",
          isOn && isChanged && h("span", { class: "badge" }, "house rule"),
        ),
        isOn && menu,
        !isInherited && button("×", () => turn(false), { class: "quiet cross", "aria-label": `Remove ${name}` }),
      ),
      h("fieldset", { class: "sentence", disabled: !isOn }, ...blanks),
      refusal(name),
      name in unmade &&
        (isRefused || leftOver.has(name)) &&
        h(
          "p",
          { class: "row muted" },
          "This change is not made.",
          !isRefused && button("Make it", () => edit(name, unmade[name]), { class: "chip" }),
          button("Leave it as it was", () => forget(name), { class: "chip" }),
        ),
    );
  }

  /**
   * The kinds that can be added or, once one is picked, its sentence.
   * @param {[string, string, Sentence | false | undefined][]} kinds Each with an example, and how it starts.
   * @param {(sentence: Sentence, set: (change: Partial<Sentence>, isTyping?: boolean) => unknown) => {blanks: Child[], effect: Child}} describe
   * @param {string} what
   */
  function adding(kinds, describe, what) {
    if (!(NEW in unmade)) {
      /** @param {Sentence} start @param {Event} event */
      const begin = (start, event) => {
        const place = /** @type {Element} */ (event.currentTarget).closest(".stack.entries");
        edit(NEW, start);
        const first = /** @type {HTMLInputElement | null | undefined} */ (
          place?.querySelector(".new :is(input, textarea)")
        );
        first?.focus();
        first?.select();
      };
      const offers = kinds.map(
        ([title, example, start]) =>
          start &&
          button([h("b", {}, title), h("small", {}, example)], (event) => begin(start, event), { "aria-label": title }),
      );
      return h(
        "section",
        { class: "stack tight", "data-key": "kinds" },
        h("h3", {}, `Add a ${what}`),
        h("div", { class: "sentence-kinds" }, offers),
      );
    }
    const { blanks, effect } = describe(unmade[NEW], (change, isTyping) =>
      edit(NEW, { ...unmade[NEW], ...change }, isTyping),
    );
    return h(
      "form",
      {
        class: "entry new",
        "data-key": "new",
        "aria-label": `New ${what}`,
        onsubmit: () => act(NEW, `change_${noun}`, asked(NEW)),
      },
      h("div", { class: "entry-head" }, h("b", {}, `New ${what}`), h("span", { class: "effect" }, trial && effect)),
      h("fieldset", { class: "sentence" }, ...blanks),
      refusal(NEW),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary" }, `Add the ${what}`),
        button("Cancel", () => forget(NEW)),
      ),
    );
  }

  return {
    row,
    adding,
    formulas,
    /** What the change that is being typed would do. */
    trial: () => trial,
    /** After the files have changed. @param {Entry<Sentence>[]} rows */
    async follow(rows) {
      for (const name of Object.keys(unmade)) {
        if (name !== NEW && !rows.some((each) => each.name === name && each.isOn)) delete unmade[name];
      }
      for (const name of refusals.keys()) if (!(name in unmade)) refusals.delete(name);
      trial = null;
      await tryOut(Object.keys(unmade).at(-1) ?? NEW);
    },
  };
}
