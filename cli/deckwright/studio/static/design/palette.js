// What can be put on the card: a column, a picture, or plain text, an icon or a shape. Each is dragged or clicked.

import { dropZone } from "../game/beside-cards.js";
import { button, controlOf, fill, h, select } from "../parts/dom.js";
import { dialog } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, inBase64 } from "../parts/server.js";
import { adding, OTHER_BLANKS } from "./boxes.js";
import { glyph } from "./glyphs.js";

/** A box that has no place yet. @typedef {{title: string, keys: BoxKeys, size: number[]}} Offer */

const DRAGGED = "application/x-deckwright-box";
const PICTURE_MM = 24;
/** With or without bleed, a frame has much the shape of the card. */
const FRAME_LIKENESS = 0.1;

/** @param {Editor} editor @returns {Offer[]} */
function columnOffers({ choices, view }) {
  const across = Math.round(view.drawnFor[0]) - 12;
  /** @param {[string, string]} column @returns {Offer} */
  function offer([name, title]) {
    const [text, kind] = [`{${name}}`, choices.traits.find((each) => each.name === name)?.kind];
    if (name === "name") return { title, keys: { text, font: "title", points: 12, bold: true }, size: [across, 8] };
    if (name === "image") return { title, keys: { image: text }, size: [across, Math.round(across * 0.7)] };
    if (name === "emblem") return { title, keys: { icon: text }, size: [8, 8] };
    if (name === "flavor") return { title, keys: { text, points: 8, italic: true }, size: [across, 10] };
    if (kind === "number") return { title, keys: { text, font: "title", points: 14, bold: true }, size: [10, 8] };
    if (kind === "text" || name === "rest") return { title, keys: { text }, size: [across, 22] };
    return { title, keys: { text }, size: [Math.round(across * 0.6), 6] };
  }
  const others = (/** @type {string[]} */ ...names) =>
    names.map((name) => /** @type {[string, string]} */ ([name, OTHER_BLANKS[name]]));
  return [...others("name", "image"), ...choices.columns, ...others("subtitle", "emblem", "rest")].map(offer);
}

/** The colour of the nearest words, which is likely to show on the same ground. @param {DesignView} view @param {number[]} point */
function inkNear({ boxes }, [x, y]) {
  const distance = (/** @type {DesignBox} */ { keys: { at } }) =>
    Math.hypot(at[0] + at[2] / 2 - x, at[1] + at[3] / 2 - y);
  const texts = boxes.filter(({ kind, keys }) => kind === "text" && Array.isArray(keys.at) && !keys.fill);
  return { color: texts.sort((one, other) => distance(one) - distance(other))[0]?.keys.color };
}

/** @param {Editor} editor @param {Offer} offer @param {number[]} [middle] By default, the card's. */
function addBox(editor, { title, keys, size }, middle = editor.view.drawnFor.map((side) => side / 2)) {
  const corner = size.map((side, axis) => {
    const within = Math.max(0, Math.min(editor.view.drawnFor[axis] - side, middle[axis] - side / 2));
    return Math.round(within * 2) / 2;
  });
  const [content, ...rest] = Object.entries(
    keys.text || keys.icon ? { ...keys, ...inkNear(editor.view, middle) } : keys,
  );
  const box = Object.fromEntries([content, ["at", [...corner, ...size]], ...rest]);
  return editor.edit(`adding “${title}”`, () => adding(editor.view, [box]));
}

/** @param {Editor} editor @param {string} name */
export function addColumn(editor, name) {
  const offer = columnOffers(editor).find(({ keys }) => keys.text === `{${name}}`);
  return addBox(editor, offer ?? { title: name, keys: { text: `{${name}}` }, size: [30, 6] });
}

/** A frame covers the card, behind all words. @param {Editor} editor @param {Picture} picture @param {number[]} [middle] */
function addPicture(editor, { name, aspect }, middle) {
  const [width, height] = editor.view.drawnFor;
  const title = name.split("/").pop() ?? name;
  if (Math.abs((aspect * height) / width - 1) > FRAME_LIKENESS) {
    const size = [Math.min(1, aspect), Math.min(1, 1 / aspect)].map((share) => Math.ceil(share * PICTURE_MM * 2) / 2);
    return addBox(editor, { title, keys: { image: name }, size }, middle);
  }
  return editor.edit(`adding “${title}”`, () => {
    const index = editor.view.boxes.findIndex(({ kind }) => kind !== "image" && kind !== "shape");
    return adding(editor.view, [{ image: name, at: "card" }], index < 0 ? undefined : index);
  });
}

/** Copies it into the folder. @param {string} file @param {string} design @param {File} picture @returns {Promise<Picture>} */
export const uploaded = async (file, design, picture) =>
  inTurn("add_design_picture", { file, design, name: picture.name, data: await inBase64(picture) });

/**
 * One of the folder's pictures, or a new one.
 * @param {string} file
 * @param {string} design Its name is given from this one's folder.
 * @param {(picture: Picture) => unknown} choose
 */
export async function pickPicture(file, design, choose) {
  const { element, body } = dialog("Choose a picture", h("p", { class: "muted" }, "Looking through the folder…"));
  element.classList.add("wide");
  const pick = (/** @type {Picture} */ picture) => {
    element.close();
    return choose(picture);
  };
  let turn = 0;

  /** @param {string | null} folder @param {string} search */
  async function draw(folder, search) {
    const mine = ++turn;
    /** @type {{folders: string[], folder: string, pictures: Picture[], more: number}} */
    const found = await call("design_pictures", { file, design, folder, search });
    if (mine !== turn) return;
    const tile = (/** @type {Picture} */ picture) =>
      button([h("img", { src: picture.url, alt: "" }), picture.name.split("/").pop()], () => pick(picture), {
        "data-key": picture.name,
      });
    /** @type {[string, string][]} */
    const folders = found.folders.map((name) => [name, name === "." ? "The game’s folder" : name]);
    const oninput = (/** @type {Event} */ event) => draw(found.folder, controlOf(event).value);
    fill(
      body,
      folders.length > 0 &&
        h(
          "div",
          { class: "row sheet-link" },
          select(folders, found.folder, (name) => draw(name, search), { "aria-label": "Folder" }),
          h("input", { type: "search", value: search, oninput, placeholder: "Search", "aria-label": "Search" }),
        ),
      folders.length > 0 && h("div", { class: "picks symbols pictures" }, found.pictures.map(tile)),
      found.more > 0 && h("p", { class: "muted" }, `There are ${found.more} more. Search for the one you want.`),
      dropZone("a picture", "image/*", async ([first]) => pick(await uploaded(file, design, first)), false),
    );
  }
  await draw(null, "");
}

/** Attributes with which the card takes what is dropped on it. @param {Editor} editor @param {(event: MouseEvent) => number[]} placeOf */
export function takingBoxes(editor, placeOf) {
  const mark = (/** @type {Event} */ event, /** @type {boolean} */ isOver) =>
    /** @type {Element} */ (event.currentTarget).classList.toggle("dropping", isOver);
  /** @param {DragEvent} event */
  function ondragover(event) {
    if (!event.dataTransfer?.types.some((type) => [DRAGGED, "Files"].includes(type))) return;
    event.preventDefault();
    mark(event, true);
  }
  /** @param {DragEvent} event */
  async function ondrop(event) {
    mark(event, false);
    const [offer, middle] = [event.dataTransfer?.getData(DRAGGED), placeOf(event)];
    const files = [...(event.dataTransfer?.files ?? [])];
    if (offer || files.length) event.preventDefault();
    if (offer) await addBox(editor, JSON.parse(offer), middle);
    for (const each of files) await addPicture(editor, await uploaded(editor.context.file, editor.name, each), middle);
  }
  return { ondragover, ondrop, ondragleave: (/** @type {Event} */ event) => mark(event, false) };
}

/** @param {Editor} editor */
export function palette(editor) {
  /** Firefox drags no button. @param {Offer} offer @param {string} kind @param {import("../parts/dom.js").Child} label */
  const piece = (offer, kind, label) =>
    h(
      "div",
      {
        class: kind,
        role: "button",
        tabindex: 0,
        draggable: "true",
        "aria-label": `Add ${offer.title}`,
        "data-key": JSON.stringify(offer.keys),
        onclick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && addBox(editor, offer),
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => ["Enter", " "].includes(key) && addBox(editor, offer),
        ondragstart: (/** @type {DragEvent} */ event) => event.dataTransfer?.setData(DRAGGED, JSON.stringify(offer)),
      },
      label,
    );
  /** @param {string} title @param {BoxKeys} keys @param {number[]} size */
  const plain = (title, keys, size) => piece({ title, keys, size }, "plain", [glyph(Object.keys(keys)[0]), title]);
  const picture = () => pickPicture(editor.context.file, editor.name, (chosen) => addPicture(editor, chosen));
  return h(
    "section",
    { class: "panel palette", "aria-label": "Add a box" },
    h("h3", {}, "Drag on to the card"),
    h(
      "div",
      { class: "plains" },
      plain("Words", { text: "Your words" }, [30, 6]),
      plain("Shape", { shape: "rectangle", fill: "{color}", radius: 1.5 }, [24, 12]),
      plain("Icon", { icon: "star" }, [8, 8]),
      button([glyph("image"), "Picture"], picture, { class: "plain", "aria-label": "Add a picture" }),
    ),
    h(
      "div",
      { class: "offers" },
      columnOffers(editor).map((offer) => piece(offer, "offer", offer.title)),
    ),
  );
}
