// How the cards look: their face and size, colours and symbols, art, icons and fonts.

import { button, checkbox, counted, datalist, field, fill, h, input, lasting, select } from "../parts/dom.js";
import { emptyFrame, knownStyles, learnStyles, paint } from "../parts/faces.js";
import { findings, toast } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, findingsOf, inBase64, latest } from "../parts/server.js";
import { changes, dropZone, sampleCards, section, takingDrops } from "./beside-cards.js";
import { pickColor, pickSymbol, symbolImage } from "./pickers.js";

/** @typedef {import("./pickers.js").CardSymbol} CardSymbol */
/** @typedef {{key: string, title: string, cards: number | null, color: string | null, symbol: CardSymbol | null, picks_symbol: boolean}} Kind */
/** @typedef {"art" | "icons" | "fonts"} Supply */
/**
 * @typedef {object} Look
 * @property {string} template
 * @property {number[]} size In millimetres.
 * @property {[string, number[]][]} sizes
 * @property {string | null} colorBy
 * @property {[string, string][]} sorters
 * @property {Kind[]} kinds
 * @property {Kind[]} stats
 * @property {[string, string][]} swatches
 * @property {Record<"title" | "text", string | null>} font
 * @property {string[]} fonts
 * @property {Record<"art" | "icons", string[]>} folder Those in use.
 * @property {string[]} folders
 * @property {string} fit
 * @property {boolean} takesCardNames
 * @property {number} cards
 * @property {number} lacking
 * @property {string[]} lackingNames
 * @property {string[]} icons
 * @property {[string, string | null][]} swaps Some text of the cards, and what prints in its place.
 * @property {string | null} glossary A table of keywords in the folder.
 * @property {boolean} usesGlossary
 * @property {string[]} given What the studio was started with, and so cannot be changed here.
 * @property {string[]} kept
 */

const FACES = { general: "Classic", minimal: "Light on ink", "full-art": "Full art" };
/** @type {[string, string][]} */
const FITS = [
  ["auto", "As suits each picture"],
  ["cover", "Fill the window"],
  ["contain", "Show all of it"],
];
/** @type {Record<string, string>} */
const KEPT = {
  back: "its own card backs",
  layouts: "another look for some of the cards",
  glossary: "a glossary",
};
const TITLES = { art: "Art", icons: "Icons", fonts: "Fonts" };
const ACCEPTED = { art: "image/*", icons: "image/*", fonts: ".ttf,.otf,.woff,.woff2" };
const FEW_ICONS = 6;
const NEW_LINE = "(new line)";

/** @param {GameContext} context @returns {View} */
export function lookPart(context) {
  const { file, signal } = context;
  const [newest, newestFaces] = [latest(signal), latest(signal)];
  const controls = h("div", { class: "stack" });
  const cards = sampleCards(context, ({ key }) =>
    takingDrops((files) => add("art", files.slice(0, 1), look?.takesCardNames ? key : "")),
  );
  const { make, refuse, refusal } = changes(context, draw);
  const frames = Object.fromEntries(Object.keys(FACES).map((name) => [name, emptyFrame()]));
  /** @type {Look | null} */
  let look = null;
  let isTypingSize = false;

  /** @param {string} where @param {string} setting @param {string | null} value */
  const set = (where, setting, value, of = "") => make(where, "set_look", { setting, value: value || null, of });

  /** @param {Supply} kind @param {File[]} files @param {string} card The key of the one that they are art for. */
  async function add(kind, files, card = "") {
    /** @type {[string[], Finding[]]} */
    const [added, refused] = [[], []];
    for (const each of files) {
      if (files.length > 1) toast(`Adding ${added.length + refused.length + 1} of ${files.length}…`);
      try {
        added.push(await inTurn("add_supply", { file, kind, card, name: each.name, data: await inBase64(each) }));
      } catch (error) {
        refused.push({ ...findingsOf(error)[0], rule: "usage", place: null });
      }
    }
    const upright = added.find((name) => !/bold|italic/.test(name)) ?? added[0];
    if (kind === "fonts" && upright && !look?.font.title && !look?.font.text) await set("Fonts", "title_font", upright);
    refuse(TITLES[kind], refused);
    const told = `Copied into the folder: ${added.length > 3 ? counted(added.length, "file") : added.join(", ")}.`;
    if (added.length) toast(told);
    else if (card || files.length > 1) toast(findings(refused, 1));
  }

  /** @param {Supply} kind @param {string} words */
  const adder = (kind, words) => dropZone(words, ACCEPTED[kind], (files) => add(kind, files));

  /** @param {Look} look */
  function faceAndSize({ template, size, sizes }) {
    const [short, long] = [...size].sort((one, other) => one - other);
    const named = sizes.find(([, sides]) => sides[0] === short && sides[1] === long)?.[0];
    const isWide = size[0] > size[1];
    const resize = (/** @type {string} */ value) => set("Face", "size", value);
    /** @param {string | undefined} name @param {boolean} wide */
    function turned(name, wide) {
      const [width, height] = sizes.find(([each]) => each === name)?.[1] ?? [short, long];
      return resize(wide ? `${height}x${width}` : (name ?? `${width}x${height}`));
    }
    /** @param {string} name */
    function choose(name) {
      isTypingSize = !name;
      draw();
      return name && turned(name, isWide);
    }
    /** @type {[string, string][]} */
    const options = sizes.map(([name, [width, height]]) => [
      name,
      `${name[0].toUpperCase()}${name.slice(1)}, ${Math.round(width)} × ${Math.round(height)} mm`,
    ]);
    const isOwnSize = isTypingSize || !named;
    const faceChoice = (/** @type {[string, string]} */ [name, title]) =>
      button([lasting(frames[name]), title], () => set("Face", "template", name), {
        "aria-label": title,
        "aria-pressed": name === template,
      });
    const way = (/** @type {string} */ title, /** @type {boolean} */ wide) =>
      button(title, () => turned(named, wide), { "aria-pressed": wide === isWide });
    const isOwnFace = !(template in FACES);
    return section(
      "Face and size",
      false,
      h(
        "div",
        { class: "picks face-choices" },
        Object.entries(FACES).map(faceChoice),
        (isOwnFace || context.standing.base) &&
          button("The game’s own face", () => isOwnFace || set("Face", "template", null), {
            "aria-pressed": isOwnFace,
          }),
      ),
      h(
        "div",
        { class: "fields" },
        field("Card size", select([...options, ["", "Another size…"]], isOwnSize ? "" : named, choose)),
        isOwnSize && field("Width × height, in mm", input(size.map((it) => +it.toFixed(2)).join("x"), resize)),
        h(
          "div",
          { class: "field" },
          h("span", {}, "Way up"),
          h("div", { class: "segments" }, way("Upright", false), way("Wide", true)),
        ),
      ),
      refusal("Face"),
    );
  }

  /** @param {Look} look */
  function colorsAndSymbols({ colorBy, sorters, kinds, stats, swatches }) {
    /** @param {Kind} kind */
    function tile({ key, title, cards, color, symbol, picks_symbol }) {
      const setter = (/** @type {string} */ setting) => (/** @type {string | null} */ value) =>
        set("Colours", setting, value, key);
      const chooseSymbol = async () =>
        pickSymbol(title, symbol?.name, await call("look_symbols", { file }, { signal }), setter("symbol"));
      const about = (/** @type {string} */ what) => ({
        "aria-label": `${what} of ${title}`,
        title: `${what} of ${title}`,
      });
      return h(
        "li",
        { "data-key": key },
        color &&
          button(
            h("span", { class: "swatch", style: `background: ${color}` }),
            () => pickColor(title, color, swatches, setter("color")),
            about("Colour"),
          ),
        picks_symbol && button(symbolImage(symbol), chooseSymbol, about("Symbol")),
        h("span", {}, h("b", {}, title), cards !== null && h("small", {}, counted(cards, "card"))),
      );
    }
    const sorter = select([...(colorBy ? [] : [""]), ...sorters], colorBy ?? "", (name) =>
      set("Colours", "color_by", name),
    );
    return section(
      "Colours and symbols",
      kinds.length
        ? "Click a colour or a symbol to choose another."
        : "To give each type of card its own, make some column the type line, under Columns.",
      sorters.length > (colorBy ? 1 : 0) && h("div", { class: "fields" }, field("A card’s colour goes by", sorter)),
      kinds.length > 0 && h("ul", { class: "card-kinds" }, kinds.map(tile)),
      stats.length > 0 &&
        h("div", { class: "field" }, h("span", {}, "Stats"), h("ul", { class: "card-kinds" }, stats.map(tile))),
      refusal("Colours"),
    );
  }

  /** @param {Look} look @param {"art" | "icons"} kind */
  function folderChoice({ folder, folders }, kind) {
    const now = folder[kind].join(", ");
    const names = [...new Set([now, ...folders])];
    /** @type {[string, string][]} */
    const options = names.map((name) => [name, name === "." ? "The game’s folder" : name || "None yet"]);
    const choose = (/** @type {string} */ name) => set(TITLES[kind], kind, name);
    return (now || folders.length > 0) && field(`Folder of ${kind}`, select(options, now, choose));
  }

  /** @param {Look} look */
  function art(look) {
    const { cards, lacking, lackingNames, fit, takesCardNames } = look;
    const more = lacking > lackingNames.length ? ` and ${lacking - lackingNames.length} more` : "";
    const fitting = select(FITS, fit, (value) => set("Art", "fit", value));
    return section(
      "Art",
      takesCardNames && "A card takes the picture that is named after it. Or drop a picture right on a card.",
      h("div", { class: "fields" }, folderChoice(look, "art"), lacking < cards && field("How it fits", fitting)),
      lacking < cards &&
        h(
          "p",
          {},
          lacking ? `${cards - lacking} of ${counted(cards, "card")} have art. ` : "Every card has art.",
          lacking > 0 && h("span", { class: "muted" }, `Still without: ${lackingNames.join(", ")}${more}.`),
        ),
      adder("art", "pictures"),
      refusal("Art"),
    );
  }

  /** @param {Look} look */
  const icons = (look) =>
    section(
      "Icons",
      "Your own symbols. With a picture called gold, {gold} in a card’s text prints it.",
      h("div", { class: "fields" }, folderChoice(look, "icons")),
      look.icons.length > 0 &&
        h(
          "p",
          { class: "row" },
          look.icons.slice(0, FEW_ICONS).map((name) => h("code", {}, `{${name}}`)),
          look.icons.length > FEW_ICONS && h("small", {}, `and ${look.icons.length - FEW_ICONS} more`),
        ),
      adder("icons", "icons"),
      refusal("Icons"),
    );

  /** @param {Look} look */
  function shorthand({ swaps, icons }) {
    /** @param {string} text @param {string | null} printed */
    const swap = (text, printed) =>
      make("Shorthand", "set_swap", { text, printed: printed?.replaceAll(NEW_LINE, "\n") ?? null });
    /** @param {Event} event */
    async function onsubmit({ currentTarget }) {
      const form = /** @type {HTMLFormElement} */ (currentTarget);
      const [text, printed] = [...new FormData(form).values()].map(String);
      if ((await swap(text, printed)) === undefined) return;
      form.reset();
      form.querySelector("input")?.focus();
    }
    /** @param {[string, string | null]} pair */
    const chip = ([text, printed]) =>
      button(`${text} → ${printed?.replaceAll("\n", NEW_LINE) || "(nothing)"} ×`, () => swap(text, null), {
        class: "chip",
        "aria-label": `Print ${text} as it is`,
        "data-key": text,
      });
    const choices = [NEW_LINE, ...icons.map((name) => `{${name}}`)];
    return section(
      "Shorthand",
      "Where your cards have a sign of your own, such as %n or an emoji, say what is to print.",
      swaps.length > 0 && h("div", { class: "row" }, swaps.map(chip)),
      h(
        "form",
        { class: "row", onsubmit, autocomplete: "off" },
        h("input", { name: "text", required: true, size: 8, placeholder: "%n", "aria-label": "The sign" }),
        "prints as",
        h("input", { name: "printed", list: "printed", size: 12, placeholder: "(nothing)", "aria-label": "Prints as" }),
        datalist("printed", choices),
        h("button", {}, "Swap it"),
      ),
      refusal("Shorthand"),
    );
  }

  /** @param {Look} look */
  function fonts({ font, fonts }) {
    /** @param {string} title @param {"title" | "text"} key @param {string} none */
    function choice(title, key, none) {
      const files = [...new Set([...fonts, ...(font[key] ? [font[key]] : [])])];
      /** @type {[string, string][]} */
      const options = files.map((name) => [name, name.replace(/^fonts?\//i, "")]);
      const choose = (/** @type {string} */ name) => set("Fonts", `${key}_font`, name);
      return field(title, select([["", none], ...options], font[key] ?? "", choose));
    }
    return section(
      "Fonts",
      "TTF, OTF or WOFF files. Bring the bold and italic ones too, and they are found by name.",
      (fonts.length > 0 || font.title || font.text) &&
        h(
          "div",
          { class: "fields" },
          choice("Names and numbers", "title", "The same as the text"),
          choice("Text", "text", "The built-in font"),
        ),
      adder("fonts", "fonts"),
      refusal("Fonts"),
    );
  }

  /** @param {Look} look */
  const keywords = ({ glossary, usesGlossary }) =>
    glossary &&
    section(
      "Keywords",
      false,
      checkbox(`Print each keyword’s reminder, from ${glossary.replace("#", ", tab ")}`, usesGlossary, (isTicked) =>
        set("Keywords", "glossary", isTicked ? glossary : null),
      ),
      refusal("Keywords"),
    );

  function draw() {
    if (!look) return;
    const [given, kept] = [look.given.join(", "), look.kept.map((key) => KEPT[key] ?? key).join("; ")];
    fill(
      controls,
      given && h("p", { class: "finding warning" }, `The studio was started with its own ${given}, which comes first.`),
      [faceAndSize, colorsAndSymbols, art, icons, shorthand, fonts, keywords].map((part) =>
        part(/** @type {Look} */ (look)),
      ),
      kept && h("p", { class: "muted" }, `The game also has, and keeps as it is: ${kept}.`),
    );
  }

  async function drawCards() {
    const [card] = await cards.update();
    if (!card) return;
    /** @type {Record<string, Drawn>} */
    const choices = await call("face_choices", { file, key: card.key, has: knownStyles() }, { signal: newestFaces() });
    for (const [name, drawn] of Object.entries(choices)) {
      learnStyles(drawn);
      if (drawn.faces[0]) paint(frames[name], drawn.faces[0]);
    }
  }

  async function update() {
    const shown = drawCards();
    look = await call("game_look", { file }, { signal: newest() });
    draw();
    await shown;
  }
  return { element: h("div", { class: "with-side beside-cards" }, controls, cards.element), update };
}
