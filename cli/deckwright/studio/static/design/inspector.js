// The keys of the chosen box, or with none chosen, those of the design.

import { suggestions } from "../game/blanks.js";
import { formulaFields } from "../game/formula.js";
import { pickSymbol } from "../game/pickers.js";
import { button, checkbox, h, input, inWords, select } from "../parts/dom.js";
import { call, problem, Refusal } from "../parts/server.js";
import { arranging, atOf, holdsBoxes, isFree, isWholeCard, KINDS, named, scaled, titleOf } from "./boxes.js";
import { controlsFor, testOfCards, within } from "./controls.js";
import { rounded } from "./geometry.js";
import { glyph } from "./glyphs.js";
import { pickPicture } from "./palette.js";

/** @typedef {import("../parts/dom.js").Child} Child */
/** @typedef {ReturnType<typeof controlsFor>} Controls */

/** @param {string[]} names @returns {[string, string][]} */
const worded = (...names) => names.map((name) => [name, inWords(name)]);
const SHAPES = worded("rectangle", "circle", "ellipse", "triangle", "diamond", "hexagon", "star", "shield", "banner");
/** @type {[string, string][]} */
const FITS = [
  ["", "As suits it"],
  ["cover", "Fill the box"],
  ["contain", "Show all of it"],
  ["stretch", "Stretch it"],
  ["auto", "Trim its margins"],
];
const ACROSS = { left: "Left", center: "Centre", right: "Right" };
const DOWN = { top: "Top", middle: "Middle", bottom: "Bottom" };
const A_FORMULA = " ";
const LONGEST_MM = 1000;

/** @param {string} title @param {any[]} cells */
const part = (title, ...cells) =>
  h("section", { "data-key": title }, title && h("h3", {}, title), h("div", { class: "key-grid" }, ...cells));

/** @param {Editor} editor */
export function inspector(editor) {
  const { file, signal } = editor.context;
  const formulas = formulaFields(editor.context, editor.redraw);
  /** @param {DesignBox} box */
  function current(box) {
    const [now] = editor.now([box]);
    if (!now) throw new Refusal([problem("That box is no longer in the design.")]);
    return now;
  }
  /** The keys that are being typed as formulas, each after its box. @type {Set<string>} */
  const typedOut = new Set();
  /** @param {DesignBox} box @param {string} key */
  function typeOut(box, key) {
    typedOut.add(`${box.identity} ${key}`);
    editor.redraw();
  }

  /** @param {DesignBox} box @param {Controls} controls */
  function content(box, { set, edit, cell, pattern, list }) {
    const { kind } = box;
    const picture = () => pickPicture(file, editor.name, ({ name }) => set("File", { [kind]: name }));
    if (kind === "text") {
      const help =
        "{column} is filled in. [ ] is left out where a column in it is blank. *Italic*, **bold**. Shift+Enter breaks a line.";
      return [pattern("Words", "text", 2), h("small", { class: "whole" }, help)];
    }
    if (kind === "shape") return [list("Shape", "shape", SHAPES, "whole")];
    if (holdsBoxes(box)) {
      const way = (/** @type {string[]} */ [name, title]) =>
        button([glyph(name), title], () => edit("Its boxes lie", () => arranging(editor.view, current(box), name)), {
          "aria-label": title,
          "aria-pressed": name === kind,
        });
      const ways = Object.entries({ group: "Freely", row: "In a row", column: "Stacked" });
      return [cell("Its boxes lie", h("div", { class: "segments" }, ways.map(way)), "whole")];
    }
    const symbol = async () =>
      pickSymbol("this box", box.keys.icon, await call("look_symbols", { file }, { signal }), (name) =>
        set("Symbol", { icon: name ?? "{emblem}" }),
      );
    return [
      pattern(kind === "icon" ? "Symbol" : "File", kind),
      h(
        "div",
        { class: "row whole" },
        kind === "icon" && button("Choose a symbol…", symbol, { class: "chip" }),
        button("Choose a picture…", picture, { class: "chip" }),
        kind === "image" &&
          button("The card’s art", () => set("File", { image: "{image}" }), {
            class: "chip",
            "aria-pressed": box.keys.image === "{image}",
          }),
      ),
    ];
  }

  /** @param {DesignBox} box @param {Controls} controls */
  function style({ kind, keys }, { cell, font, number, toggle, color, signs, list }) {
    const [across, down] = [
      signs("Across", "align", kind === "text" ? { ...ACROSS, justify: "Justified" } : ACROSS),
      signs("Down", "valign", DOWN),
    ];
    if (kind === "shape" || kind === "group") return keys.repeat ? [across, down] : [];
    if (kind === "icon") return [across, down, color("Colour", "color", "Automatic")];
    if (kind === "row" || kind === "column") return [across, down, number("Gap", "gap")];
    if (kind === "image") {
      const sides = worded("top", "center", "bottom", "left", "right");
      const crop = list("Keep, if cropped", "focus", [["", "As suits it"], ...sides]);
      return [list("Fit", "fit", FITS), crop, across, down, color("Tint, if one colour", "color")];
    }
    const toggles = [
      toggle("Bold", "bold", h("b", {}, "B")),
      toggle("Italic", "italic", h("i", {}, "I")),
      toggle("Capitals", "caps", "AA"),
    ];
    return [
      font("The design’s font", ["title", "The game’s font for names"], ["text", "The game’s font for text"]),
      number("Size", "points", "pt"),
      number("Smallest", "min_points", "pt", 0.5, "6"),
      cell("Style", h("div", { class: "segments" }, toggles), "half"),
      across,
      down,
      color("Colour", "color", "Automatic"),
      number("Spacing", "line_spacing", "×", 0.05),
    ];
  }

  /** @param {DesignBox} box @param {Controls} controls */
  function place(box, { set, figure, number, numbers, changesOf, value }) {
    const at = () => atOf(editor.view, current(box));
    /** @param {string} label @param {number} index */
    const side = (label, index) =>
      figure(label, at()[index], "mm", (length) => {
        const [was, now] = [at(), at().with(index, within(length, index > 1 ? 0.1 : -LONGEST_MM, LONGEST_MM))];
        const inner =
          box.kind === "group" && index > 1
            ? scaled(
                current(box).inner,
                [2, 3].map((it) => now[it] / was[it] || 1),
              )
            : [];
        return { changes: [...changesOf({ at: now }), ...inner] };
      });
    const opacity = (/** @type {number | null} */ share) => ({
      changes: changesOf({ opacity: share && within(share, 0, 100) / 100 }),
    });
    const whole = (/** @type {boolean} */ isWhole) => set("The place", { at: isWhole ? "card" : at() });
    return [
      isFree(box)
        ? !isWholeCard(box) && ["Left", "Top", "Width", "Height"].flatMap(side)
        : numbers(["Width", "Height"], "size"),
      number("Turn", "rotate", "°", 1),
      figure("Opacity", 100 * value("opacity"), "%", opacity, 5),
      box.path.length === 2 && h("div", { class: "half tick" }, checkbox("The whole card", isWholeCard(box), whole)),
    ];
  }

  /** @param {DesignBox} box @param {Controls} controls */
  const dress = ({ kind, keys }, { color, number, numbers, list }) => [
    color(kind === "shape" ? "Fill" : "Background", kind === "shape" && keys.color && !keys.fill ? "color" : "fill"),
    keys.fill && color("Fades to", "fill_to"),
    color("Outline", "outline"),
    keys.outline && number("Thickness", "outline_width", "mm", 0.05, "auto"),
    color("Shadow", "shadow"),
    keys.shadow && numbers(["Right by", "Down by"], "shadow_offset", undefined, 0.1),
    kind !== "shape" && list("Cut to", "clip", [["", "Its box"], ...SHAPES]),
    number("Corners", "radius"),
    kind !== "shape" && number("Padding", "padding"),
  ];

  /** @param {DesignBox} box @param {Controls} controls */
  function occurrence(box, { set, cell, number, numbers }) {
    const { keys, kind } = box;
    const { traits, words } = editor.choices;
    const all = typedOut.has(`${box.identity} when`) ? null : box.conditions;
    const test = { lead: "if its", all, formula: keys.when ?? "", first: "only on some cards" };
    /** @param {Condition[] | string} when */
    function setWhen(when) {
      if (!when.length) typedOut.delete(`${box.identity} when`);
      return set("Shown", { when: when.length ? when : null });
    }
    /** @type {[string, string][]} */
    const counts = traits
      .filter(({ kind, cards }) => cards > 0 && (kind === "number" || kind === "list"))
      .map(({ name, title, kind }) => [
        /^[a-z_]\w*$/i.test(name) ? `card.${name}` : `card[${JSON.stringify(name)}]`,
        kind === "list" ? `Once for each of its ${title}` : `As many times as its ${title}`,
      ]);
    const isTyped =
      typedOut.has(`${box.identity} repeat`) || (keys.repeat && !counts.some(([it]) => it === keys.repeat));
    const setRepeat = (/** @type {string} */ repeat, isTyping = false) =>
      isTyping || set("Repeated", { repeat: repeat.trim() || null });
    /** @param {string} repeat */
    function choose(repeat) {
      typedOut.delete(`${box.identity} repeat`);
      return repeat === A_FORMULA ? typeOut(box, "repeat") : setRepeat(repeat);
    }
    /** @type {[string, string][]} */
    const options = [["", "Once"], ...counts, [A_FORMULA, "By a formula…"]];
    return [
      cell(
        "Shown",
        testOfCards(editor.choices, formulas, test, setWhen, () => typeOut(box, "when")),
        "whole",
      ),
      cell(
        "Repeated",
        [
          select(options, isTyped ? A_FORMULA : (keys.repeat ?? ""), choose, { "aria-label": "Repeated" }),
          isTyped && formulas.field("repeat", "How many times", keys.repeat ?? "", words, setRepeat),
        ],
        "whole",
      ),
      keys.repeat && isFree(box) && numbers(["Each wide", "Each high"], "size"),
      keys.repeat && kind !== "row" && kind !== "column" && number("Gap", "gap"),
    ];
  }

  /** @param {Controls} controls */
  function ofTheDesign({ cell, edit, set, font, number }) {
    const { view, choices } = editor;
    const [width, height] = view.drawnFor;
    /** @param {string} size @param {number[]} sides @returns {Plan} */
    const resizing = (size, sides) => ({
      changes: [{ path: [], keys: { size } }, ...scaled(editor.view.boxes, [sides[0] / width, sides[1] / height])],
    });
    /** @param {string} label @param {number} axis */
    const side = (label, axis) =>
      controlsFor(editor, []).figure(label, view.drawnFor[axis], "mm", (length) => {
        const sides = view.drawnFor.with(axis, length ?? view.drawnFor[axis]);
        return resizing(sides.join("x"), sides);
      });
    /** @type {[string, string, number[]][]} */
    const sizes = choices.sizes.flatMap(([name, [short, long]]) => [
      [name, inWords(name), [short, long]],
      [`${long}x${short}`, `${inWords(name)}, wide`, [long, short]],
    ]);
    const now = sizes.find(([, , sides]) => String(sides) === String(view.drawnFor))?.[0] ?? "";
    /** @type {[string, string][]} */
    const options = sizes.map(([name, title]) => [name, title]);
    const choose = (/** @type {string} */ size) =>
      edit("Card size", () => resizing(size, sizes.find(([name]) => name === size)?.[2] ?? view.drawnFor));
    const printed = view.size.map(rounded).join(" × ");
    /** @type {string[]} */
    const omitted = view.keys.omit ?? [];
    const recall = (/** @type {string} */ name) =>
      button(
        `${new Map(choices.columns).get(name) ?? name} ×`,
        () => set("Left out", { omit: omitted.filter((it) => it !== name) }),
        { class: "chip" },
      );
    return part(
      "",
      cell(
        "Card size",
        select(now ? options : [["", "Its own"], ...options], now, choose, { "aria-label": "Card size" }),
        "half",
      ),
      side("Width", 0),
      side("Height", 1),
      printed !== view.drawnFor.map(rounded).join(" × ") &&
        h("small", { class: "whole" }, `It is scaled to ${printed} mm, the size that the game has under Game › Look.`),
      font("The game’s font"),
      number("Safe zone", "safe_zone"),
      omitted.length > 0 && cell("Left out", h("div", { class: "row" }, omitted.map(recall)), "whole"),
    );
  }

  /** @param {Child} findings What is wrong with the chosen box, or with any. */
  return (findings) => {
    const chosen = editor.chosen();
    const [[box, other], controls] = [chosen, controlsFor(editor, chosen)];
    const attributes = {
      class: "panel inspector",
      "aria-label": "Settings",
      "data-key": chosen.map((it) => it.identity).join(),
    };
    if (!box) return h("section", attributes, h("h2", {}, "The whole design"), ofTheDesign(controls), findings);
    if (other) {
      const isAlike = chosen.every(({ kind }) => kind === box.kind);
      const shared = isAlike ? [part("", ...style(box, controls)), part("Fill and edge", ...dress(box, controls))] : [];
      const help = h("p", { class: "muted" }, "Drag them together, or group them with Ctrl+G.");
      return h("section", attributes, h("h2", {}, named(editor, chosen)), help, shared);
    }
    const name = input(box.keys.name ?? "", (text) => controls.set("Its name", { name: text.trim() || null }), {
      "aria-label": `${KINDS[/** @type {keyof KINDS} */ (box.kind)]}: its name`,
      placeholder: titleOf(editor, { ...box, keys: { ...box.keys, name: null } }),
    });
    return h(
      "section",
      attributes,
      h("div", { class: "box-name" }, glyph(box.kind), name),
      part("", ...content(box, controls), ...style(box, controls)),
      part("Place", ...place(box, controls)),
      part("Fill and edge", ...dress(box, controls)),
      part("Which cards", ...occurrence(box, controls)),
      suggestions(editor.choices.traits),
    );
  };
}
