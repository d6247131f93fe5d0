// A design's boxes as a tree, and the changes that add, copy, group and reorder them.

import { counted } from "../parts/dom.js";
import { boundsOf, frameOf, rounded, stretchOf } from "./geometry.js";

export const KINDS = {
  text: "Text",
  image: "Picture",
  icon: "Icon",
  shape: "Shape",
  group: "Group",
  row: "Row",
  column: "Stack",
};
/** What a design can show beside the columns. @type {Record<string, string>} */
export const OTHER_BLANKS = {
  name: "Name",
  image: "The card’s art",
  subtitle: "Type line",
  rest: "All other rules",
  emblem: "The card’s symbol",
  illustration: "A symbol in place of art",
  game: "The game’s name",
  caption: "The back’s caption",
  item: "Each item of a repeat",
};
const COPY_OFFSET_MM = 2;

export const idOf = (/** @type {{path: BoxPath}} */ { path }) => path.join("/");
export const indexOf = (/** @type {{path: BoxPath}} */ { path }) => Number(path.at(-1));
export const holdsBoxes = (/** @type {DesignBox} */ { kind }) => ["group", "row", "column"].includes(kind);
/** It has a place of its own, and is not given one by a row or a stack. */
export const isFree = (/** @type {DesignBox} */ { path }) => !["row", "column"].includes(String(path.at(-2)));
export const isWholeCard = (/** @type {DesignBox} */ { path, keys }) => path.length === 2 && !Array.isArray(keys.at);
export const isWithin = (/** @type {BoxPath} */ path, /** @type {BoxPath} */ outer) =>
  outer.every((step, at) => path[at] === step);

/** @param {DesignBox[]} boxes @returns {DesignBox[]} */
export const everyBox = (boxes) => boxes.flatMap((box) => [box, ...everyBox(box.inner)]);

/** @param {DesignView} view @param {BoxPath} path */
export const boxAt = (view, path) => everyBox(view.boxes).find((box) => idOf(box) === idOf({ path }));

/** @param {DesignView} view @param {DesignBox} box */
export const siblingsOf = (view, box) => boxAt(view, box.path.slice(0, -2))?.inner ?? view.boxes;

let lastIdentity = 0;

/** A path is soon another box's, so each takes the identity of the one that it was. @param {DesignBox[]} was @param {DesignBox[]} now */
export function recognise(was, now) {
  const sort = (/** @type {DesignBox} */ box) => (holdsBoxes(box) ? "" : box.kind);
  /** From the surest. @type {((box: DesignBox, among: DesignBox[]) => unknown)[]} */
  const marks = [
    (box) => [written(box), indexOf(box)],
    written,
    (box) => everyBox([box]).map(({ kind, keys }) => keys[kind]),
    (box) => [sort(box), box.keys.at ?? indexOf(box)],
    (box, among) => [sort(box), indexOf(box), among.length],
  ];
  const [gone, come] = [new Set(was), new Set(now)];
  for (const mark of marks) {
    const known = [...gone].map((box) => ({ box, text: JSON.stringify(mark(box, was)) }));
    for (const box of come) {
      const text = JSON.stringify(mark(box, now));
      const earlier = known.find((it) => it.text === text && gone.has(it.box))?.box;
      if (!earlier) continue;
      box.identity = earlier.identity;
      recognise(earlier.inner, box.inner);
      gone.delete(earlier);
      come.delete(box);
    }
  }
  for (const box of everyBox([...come])) box.identity = ++lastIdentity;
}

/** @param {Editor} editor @param {DesignBox} box @returns {string} */
export function titleOf(editor, box) {
  const titles = { ...OTHER_BLANKS, ...Object.fromEntries(editor.choices.columns) };
  const kind = KINDS[/** @type {keyof KINDS} */ (box.kind)];
  if (box.keys.name) return box.keys.name;
  if (holdsBoxes(box)) {
    const telling = everyBox(box.inner).findLast(({ keys }) => /\{/.test(keys.text ?? keys.icon ?? keys.image));
    return telling ? titleOf(editor, telling) : kind;
  }
  const pattern = String(box.keys[box.kind]);
  const words = (box.kind === "text" ? pattern : (pattern.split("/").pop() ?? ""))
    .replace(/\{([^{}:]+):(?:icon|label)\}\W*?(?=\{\1\})/g, "")
    .replace(/\{([^{}:]+):icon\}\s*(?=\{\1\})/g, "")
    .replace(/\{([^{}:]+)[^{}]*\}/g, (_, name) => titles[name] ?? name)
    .replace(/[[\]*]/g, "")
    .replace(/\s*\n\s*/g, ", ");
  if (/\.\w{3,4}\b/.test(words) && box.kind !== "text") return words;
  return words.replace(/^./, (first) => first.toUpperCase()) || kind;
}

/** To follow a verb, in the name of a step. @param {Editor} editor @param {DesignBox[]} boxes */
export const named = (editor, boxes) =>
  boxes.length === 1
    ? `“${[...titleOf(editor, boxes[0])].slice(0, 40).join("")}”`
    : counted(boxes.length, "box").replace("xs", "xes");

/** As it is written in a design. @param {DesignBox} box @returns {BoxKeys} */
export const written = (box) => (holdsBoxes(box) ? { ...box.keys, [box.kind]: box.inner.map(written) } : box.keys);

/** Its `at`, even if it has none. @param {DesignView} view @param {DesignBox} box @returns {number[]} */
export function atOf(view, box) {
  if (Array.isArray(box.keys.at)) return box.keys.at;
  const [frame, [across, down]] = [frameOf(view, box), stretchOf(view)];
  return [0, 0, ...(frame ? [frame.width / across, frame.height / down] : (box.keys.size ?? [10, 10]))].map(rounded);
}

/** Boxes keep their share of what holds them. @param {DesignBox[]} boxes @param {number[]} by @returns {BoxChange[]} */
export const scaled = (boxes, by) =>
  boxes.flatMap(({ path, keys, kind, inner }) => {
    const at = Array.isArray(keys.at) && keys.at.map((length, place) => rounded(length * by[place % 2]));
    return [...(at ? [{ path, keys: { at } }] : []), ...(kind === "group" ? scaled(inner, by) : [])];
  });

/** In front of all others. @param {DesignView} view @param {BoxKeys[]} boxes @returns {Plan} */
export function adding(view, boxes, index = view.boxes.length) {
  const changes = boxes.map((keys, at) => ({ path: ["boxes", index + at], new: keys }));
  return { changes, chosen: changes.map(({ path }) => path) };
}

/** @param {DesignBox[]} boxes Side by side, from back to front, as are all that follow. @returns {Plan} */
export const removing = (boxes) => ({
  changes: boxes.toReversed().map(({ path }) => ({ path, is_gone: true })),
  chosen: [],
});

/** @param {BoxKeys} keys */
export function aside(keys) {
  const at = Array.isArray(keys.at) && keys.at.map((it, place) => rounded(it + (place < 2 ? COPY_OFFSET_MM : 0)));
  return at ? { ...keys, at } : keys;
}

/** @param {DesignBox[]} boxes @returns {Plan} */
export function copying(boxes) {
  const last = boxes[boxes.length - 1];
  const changes = boxes.map((box, at) => ({
    path: last.path.with(-1, indexOf(last) + 1 + at),
    new: aside(written(box)),
  }));
  return { changes, chosen: changes.map(({ path }) => path) };
}

/** With the place that it has on the card. @param {DesignView} view @param {DesignBox} box */
export function onItsOwn(view, box) {
  return box.path.length === 2 ? written(box) : { ...written(box), ...placeIn(view, box, undefined) };
}

/** The keys with which it stays where it is, in another holder. @param {DesignView} view @param {DesignBox} box @param {DesignBox | undefined} holder */
function placeIn(view, box, holder) {
  // One that a row leaves out on this card goes to the row's middle.
  const row = boxAt(view, box.path.slice(0, -2));
  const [frame, outer] = [frameOf(view, box) ?? (row && frameOf(view, row)), holder && frameOf(view, holder)];
  const [, , width, height] = atOf(view, box);
  if (holder && holder.kind !== "group") return { at: null, size: box.kind === "text" ? null : [width, height] };
  if (!frame) return { at: [0, 0, width, height], size: null };
  const [across, down] = stretchOf(view);
  const [left, top, right, foot] = boundsOf(frame);
  const into = new DOMMatrix(view.places.find((place) => holder && idOf(place) === idOf(holder))?.transform);
  const scale = holder ? 1 : view.size[0] / view.drawnFor[0] / across;
  const middle = into.inverse().transformPoint({ x: (left + right) / 2 / scale, y: (top + foot) / 2 / scale });
  const inset = holder?.keys.padding ?? 0;
  const x = (middle.x - (outer?.x ?? 0) - inset) / across - width / 2;
  const y = (middle.y - (outer?.y ?? 0) - inset) / down - height / 2;
  const turn = Math.atan2(frame.outer.b, frame.outer.a) - Math.atan2(into.b, into.a);
  const rotate = rounded((frame.rotate + (turn * 180) / Math.PI) % 360) || null;
  return { at: [x, y, width, height].map(rounded), rotate, ...(isFree(box) ? {} : { size: null }) };
}

/**
 * @param {DesignView} view
 * @param {DesignBox} box
 * @param {BoxPath} before The box that is now where it is to be, or one past the last.
 * @returns {Plan}
 */
export function moving(view, box, before) {
  const [from, depth] = [box.path.slice(0, -1), box.path.length - 1];
  if (isWithin(before, box.path)) return { changes: [] };
  const isLater = isWithin(before, from) && Number(before[depth]) > indexOf(box);
  const to = isLater ? before.with(depth, Number(before[depth]) - 1) : before;
  const staysInside = before.length === box.path.length && isWithin(before, from);
  const keys = staysInside ? {} : placeIn(view, box, boxAt(view, before.slice(0, -2)));
  return { changes: [{ path: box.path, keys, to }], chosen: [to] };
}

/** @param {DesignView} view @param {DesignBox[]} boxes @returns {Plan} */
export function grouping(view, boxes) {
  const places = boxes.map((box) => atOf(view, box));
  const [left, top] = [0, 1].map((side) => Math.min(...places.map((at) => at[side])));
  const [right, foot] = [0, 1].map((side) => Math.max(...places.map((at) => at[side] + at[side + 2])));
  const group = boxes.map((box, place) => {
    const [x, y, width, height] = places[place];
    return { ...written(box), at: [x - left, y - top, width, height].map(rounded) };
  });
  const last = boxes[boxes.length - 1];
  const path = last.path.with(-1, indexOf(last) + 1 - boxes.length);
  const at = [left, top, right - left, foot - top].map(rounded);
  return { changes: [...removing(boxes).changes, { path, new: { group, at } }], chosen: [path] };
}

/** Each is still drawn only where the group was, and its background stays as a shape. @param {DesignView} view @param {DesignBox} group @returns {Plan} */
export function ungrouping(view, group) {
  const holder = boxAt(view, group.path.slice(0, -2));
  const { fill, fill_to, outline, outline_width, radius, clip } = group.keys;
  const dress = { shape: clip ?? "rectangle", fill, fill_to, outline, outline_width, radius };
  const hasGround = (fill || outline) && isFree(group);
  /** @type {DesignBox[]} */
  const ground = hasGround
    ? [{ ...group, kind: "shape", keys: { ...dress, at: atOf(view, group), rotate: group.keys.rotate } }]
    : [];
  const changes = [...ground, ...group.inner].map((box, at) => {
    const opacity =
      group.keys.opacity === undefined ? box.keys.opacity : rounded(group.keys.opacity * (box.keys.opacity ?? 1));
    const tests = [group.keys.when, box.keys.when].filter(Boolean);
    const when = tests.length > 1 ? tests.map((test) => `(${test})`).join(" and ") : tests[0];
    const keys = {
      ...written(box),
      ...placeIn(view, box, holder),
      when,
      opacity,
      shadow: box.keys.shadow ?? (hasGround && at ? null : group.keys.shadow),
    };
    return { path: group.path.with(-1, indexOf(group) + at), new: keys };
  });
  return { changes: [...removing([group]).changes, ...changes], chosen: changes.map(({ path }) => path) };
}

/** Makes a group a row or a stack, or the other way. @param {DesignView} view @param {DesignBox} box @param {string} kind @returns {Plan} */
export function arranging(view, box, kind) {
  const isAlike = (kind === "group") === (box.kind === "group");
  const inner = isAlike ? [] : box.inner.map((it) => ({ path: it.path, keys: placeIn(view, it, { ...box, kind }) }));
  return { changes: [...inner, { path: box.path, kind }] };
}
