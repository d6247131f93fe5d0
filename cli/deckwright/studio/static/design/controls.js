// A control for each kind of key that a box, or the design itself, has.

import { choice, conditions, extend, firstCondition } from "../game/blanks.js";
import { button, controlOf, fileInput, fill, h, input, select } from "../parts/dom.js";
import { dialog } from "../parts/notices.js";
import { afterOthers, inTurn } from "../parts/saving.js";
import { inBase64, problem, Refusal } from "../parts/server.js";
import { named, OTHER_BLANKS } from "./boxes.js";
import { rounded } from "./geometry.js";
import { glyph } from "./glyphs.js";

/** @typedef {import("../parts/dom.js").Child} Child */
/** @typedef {ReturnType<typeof import("../game/formula.js").formulaFields>} Formulas */

const OWN_COLORS = {
  "{color}": "The card’s colour",
  "{color:dark}": "Darker",
  "{color:deep}": "Darkest",
  "{color:light}": "Lighter",
  "{color:pale}": "Palest",
  "{color:on}": "Readable on it",
};
const ADD_A_FONT = "/";

/** Also with a comma, or a unit after it. @param {string} text */
function numberIn(text) {
  const [, figure, unit] = /^\s*(-?[\d.,]+)\s*(mm|cm|in|px|pt|°|%)?\s*$/.exec(text) ?? [];
  const number = Number(figure?.replace(",", "."));
  if (Number.isNaN(number)) throw new Refusal([problem(`“${text}” is not a number.`)]);
  return { number, unit };
}

/** For a number that the file has in another form. @param {number | null} number @param {number} least @param {number} most */
export function within(number, least, most) {
  if (number !== null && number >= least && number <= most) return number;
  throw new Refusal([problem(`Give a number from ${least} to ${most}.`)]);
}

/** A refused number is not left standing as if it were the box's. @param {Event} event */
function showTaken(event) {
  const field = controlOf(event);
  afterOthers(async () => field === document.activeElement || Object.assign(field, { value: field.dataset.taken }));
}

/** @type {Record<string, number>} */
const MM_PER = { cm: 10, in: 25.4, pt: 25.4 / 72, px: 25.4 / 300 };

/**
 * Conditions on a card, as a sentence or else as a formula.
 * @param {DesignChoices} choices
 * @param {Formulas} formulas
 * @param {{lead: string, all: Condition[] | null, formula: string, first: string}} test `first` names the button that adds one.
 * @param {(test: Condition[] | string) => unknown} set
 * @param {() => void} toFormula
 */
export function testOfCards({ traits, words }, formulas, { lead, all, formula, first }, set, toFormula) {
  if (!all)
    return formulas.field(lead, "A formula for the cards", formula, words, (text, isTyping) => isTyping || set(text));
  return h(
    "div",
    { class: "sentence" },
    conditions(lead, all, traits, (next, isTyping) => isTyping || set(next)),
    extend(all.length ? "and" : first, () => set([...all, firstCondition(traits)])),
    all.length > 0 && button("As a formula", toFormula, { class: "quiet extend" }),
  );
}

/**
 * @param {Editor} editor
 * @param {DesignBox[]} boxes All get the change, and the first is shown. With none, these are the design's own keys.
 */
export function controlsFor(editor, boxes) {
  const { choices, context } = editor;
  const keys = boxes[0]?.keys ?? editor.view.keys;
  const value = (/** @type {string} */ key) => keys[key] ?? choices.defaults[key];
  /** @param {BoxKeys} changed @returns {BoxChange[]} */
  function changesOf(changed) {
    const isUsual = (/** @type {string} */ key) =>
      JSON.stringify(changed[key]) === JSON.stringify(choices.defaults[key]);
    const keys = Object.fromEntries(Object.keys(changed).map((key) => [key, isUsual(key) ? null : changed[key]]));
    return boxes.length ? editor.now(boxes).map(({ path }) => ({ path, keys })) : [{ path: [], keys }];
  }
  /** @param {string} label @param {() => Plan} plan */
  const edit = (label, plan) =>
    editor.edit(`changing ${label.toLowerCase()}${boxes.length ? ` in ${named(editor, boxes)}` : ""}`, plan, label);
  /** @param {string} label @param {BoxKeys} changed */
  const set = (label, changed) => edit(label, () => ({ changes: changesOf(changed) }));
  const attempt = (/** @type {BoxKeys} */ changed) => editor.preview(changesOf(changed));

  /** @param {string} label @param {Child} control */
  const cell = (label, control, kind = "") => [
    h("div", { class: `cell ${kind}`, "data-key": label }, h("span", {}, label), control),
    editor.refusal(label),
  ];

  /**
   * Up and down step it. A blank is null.
   * @param {string} label
   * @param {number | undefined} now
   * @param {string} unit
   * @param {(number: number | null) => Plan} plan
   */
  function figure(label, now, unit, plan, step = 0.5, placeholder = "") {
    /** @param {string} text */
    const enter = (text) =>
      edit(label, () => {
        const typed = text.trim() ? numberIn(text) : null;
        return plan(typed && rounded(typed.number * ((unit === "mm" && MM_PER[typed.unit]) || 1)));
      });
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      const [way, field] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], controlOf(event)];
      if (!way) return;
      event.preventDefault();
      field.value = String(
        rounded(
          (Number.parseFloat((field.value || placeholder).replace(",", ".")) || 0) +
            way * step * (event.shiftKey ? 10 : 1),
        ),
      );
      return enter(field.value);
    }
    const attributes = { "aria-label": label, inputmode: "decimal", autocomplete: "off", placeholder, onkeydown };
    const shown = now == null ? "" : rounded(now);
    const field = input(shown, enter, { ...attributes, "data-taken": shown, onblur: showTaken });
    return cell(label, h("label", { class: "figure" }, field, h("small", {}, unit)));
  }

  /** @param {string} label @param {string} key */
  const number = (label, key, unit = "mm", step = 0.5, placeholder = "") =>
    figure(label, value(key), unit, (it) => ({ changes: changesOf({ [key]: it }) }), step, placeholder);

  /** A key with several numbers. @param {string[]} labels @param {string} key @param {() => number[] | undefined} now */
  const numbers = (labels, key, now = () => value(key), step = 0.5) =>
    labels.flatMap((label, at) => {
      /** @param {number | null} it */
      const plan = (it) => ({ changes: changesOf({ [key]: it === null ? null : (now() ?? [it, it]).with(at, it) }) });
      return figure(label, now()?.[at], "mm", plan, step, "auto");
    });

  /** @param {string} label @param {string} key @param {(string | [string, string])[]} options */
  const list = (label, key, options, kind = "half") =>
    cell(
      label,
      select(options, value(key) ?? "", (it) => set(label, { [key]: it || null }), { "aria-label": label }),
      kind,
    );

  /** @param {string} label @param {string} key @param {Record<string, string>} options */
  function signs(label, key, options) {
    const one = (/** @type {string[]} */ [name, title]) =>
      button(glyph(name), () => set(label, { [key]: name }), {
        "aria-label": `${label}: ${title}`,
        title,
        "aria-pressed": value(key) === name,
      });
    return cell(label, h("div", { class: "segments" }, Object.entries(options).map(one)), "half");
  }

  /** @param {string} label @param {string} key @param {Child} sign */
  const toggle = (label, key, sign) =>
    button(sign, () => set(label, { [key]: !value(key) }), {
      "aria-label": label,
      title: label,
      "aria-pressed": Boolean(value(key)),
    });

  /** Words or a file's name, into which a column can be put. @param {string} label @param {string} key */
  function pattern(label, key, rows = 1) {
    /** @param {string} blank */
    function insert(blank) {
      const area = /** @type {HTMLTextAreaElement} */ (document.querySelector(".inspector .pattern textarea"));
      const [start, end] = area.dataset.wasUsed ? [area.selectionStart, area.selectionEnd] : [1e6, 1e6];
      area.setRangeText(blank, start, end, "end");
      return set(label, { [key]: area.value });
    }
    const blanks = [...choices.columns, ...Object.entries(OTHER_BLANKS)].filter(([name]) => name !== "image");
    /** @type {[string, string][]} */
    const options = blanks.map(([name, title]) => [`{${name}}`, title]);
    /** @type {[string, string][]} */
    const styled = choices.columns.flatMap(([name, title]) => [
      [`{${name}:icon}`, `The symbol for ${title}`],
      [`{${name}:symbol}`, `${title}, as symbols`],
    ]);
    const area = h("textarea", {
      "aria-label": label,
      rows,
      spellcheck: "false",
      value: keys[key],
      onfocus: (/** @type {Event} */ event) => Object.assign(controlOf(event).dataset, { wasUsed: "yes" }),
      oninput: (/** @type {Event} */ event) => key === "text" && attempt({ text: controlOf(event).value }),
      onchange: (/** @type {Event} */ event) => set(label, { [key]: controlOf(event).value }),
      onblur: () => editor.preview(null),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        controlOf(event).blur();
      },
    });
    const all = [
      /** @type {[string, string]} */ (["", "Put in a column"]),
      ...options,
      ...(key === "text" ? styled : []),
    ];
    return cell(label, [choice(all, "", insert, "Put in a column"), area], "whole pattern");
  }

  /** @param {string} label @param {string} key @param {string} none What it is called to have no colour. */
  function color(label, key, none = "None") {
    const now = keys[key];
    const paintOf = (/** @type {string} */ name) =>
      name.startsWith("{")
        ? "var(--varies)"
        : ({ white: "#fff", black: "#000" }[name] ?? new Map(choices.swatches).get(name) ?? name);
    /** @param {string | undefined} name */
    const swatch = (name) =>
      h("span", {
        class: `swatch${name && name !== "none" ? "" : " none"}`,
        style: name && `--paint: ${paintOf(name).replace(/;.*/, "")}`,
      });
    /** @type {[string, string][]} */
    const columns = choices.traits
      .filter(({ kind, name }) => kind === "word" && name !== "name" && name !== "color")
      .map(({ name, title }) => [`{${name}}`, `By ${title}`]);
    const titles = new Map([...Object.entries(OWN_COLORS), ...columns]);

    function open() {
      const { element, body } = dialog(label);
      element.classList.add("beside-card");
      /** @param {string | null} name */
      function pick(name) {
        element.close();
        return set(label, { [key]: name });
      }
      /** @param {string | null} name @param {Child} content */
      const offer = (name, content, attributes = {}) =>
        button(content, () => pick(name), {
          "aria-pressed": name === (now ?? null),
          onpointerenter: () => attempt({ [key]: name }),
          ...attributes,
        });
      const inUse = JSON.stringify(editor.view.boxes).match(/(?<=")#[0-9a-f]{3,8}(?=")/gi) ?? [];
      const plain = [...new Set([...choices.swatches.map(([name]) => name), ...inUse])];
      const hex = /^#[0-9a-f]{6}/i.exec(paintOf(now ?? ""))?.[0] ?? "#808080";
      const typedIn = () => /** @type {HTMLInputElement} */ (body.querySelector("[name=typed]"));
      /** @param {Event} event */
      function mix(event) {
        typedIn().value = controlOf(event).value;
        attempt({ [key]: typedIn().value });
      }
      const onsubmit = () =>
        pick(
          typedIn()
            .value.trim()
            .replace(/^(?=([0-9a-f]{2}){3,4}$)/i, "#") || null,
        );
      element.addEventListener("close", () => editor.preview(null));
      fill(
        body,
        h(
          "div",
          { class: "swatches" },
          plain.map((name) => offer(name, swatch(name), { class: "bare", "aria-label": name, title: name })),
        ),
        h(
          "form",
          { class: "row sheet-link", onsubmit },
          h("input", { type: "color", value: hex, "aria-label": "Mix a colour", oninput: mix }),
          h("input", {
            name: "typed",
            value: titles.has(now) ? "" : now,
            placeholder: "#rrggbb",
            "aria-label": "Any other colour",
            size: 8,
          }),
          h("button", {}, "Use it"),
        ),
        h("h3", {}, "Different for each card"),
        h(
          "div",
          { class: "row" },
          [...titles].map(([name, title]) => offer(name, title, { class: "chip" })),
        ),
        h("div", {}, offer(null, none)),
      );
    }
    const shown = [swatch(now), h("span", {}, now ? (titles.get(now) ?? now) : none)];
    return cell(label, button(shown, open, { class: "color", "aria-label": label }), "half");
  }

  /** @param {string} none @param {[string, string][]} own */
  function font(none, ...own) {
    const chooser = () => /** @type {HTMLInputElement} */ (document.querySelector(".inspector [type=file]"));
    const up = "../".repeat(editor.name.split("/").length - 1);
    const files = new Set([...choices.fonts.map((name) => up + name), keys.font ?? ""]);
    /** @type {[string, string][]} */
    const options = [...files].flatMap((name) =>
      name.includes(".") ? [[name, name.replace(/^.*\/|\.\w+$/g, "")]] : [],
    );
    /** @param {File[]} files */
    async function add([picked]) {
      const given = { file: context.file, kind: "fonts", name: picked.name, data: await inBase64(picked) };
      await set("Font", { font: up + (await inTurn("add_supply", given)) });
    }
    const choose = (/** @type {string} */ name) =>
      name === ADD_A_FONT
        ? Promise.resolve(chooser().click()).then(editor.redraw)
        : set("Font", { font: name || null });
    return cell(
      "Font",
      [
        select([["", none], ...own, ...options, [ADD_A_FONT, "Add a font file…"]], keys.font ?? "", choose, {
          "aria-label": "Font",
        }),
        fileInput(add, { accept: ".ttf,.otf,.woff,.woff2", hidden: true }),
      ],
      "whole",
    );
  }

  return {
    value,
    changesOf,
    edit,
    set,
    attempt,
    cell,
    figure,
    number,
    numbers,
    list,
    signs,
    toggle,
    pattern,
    color,
    font,
  };
}
