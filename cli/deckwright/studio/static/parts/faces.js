// Printed faces. Each lives in a shadow root, so that a template's styles reach nothing else.

import { h, lasting } from "./dom.js";
import { call } from "./server.js";

const BATCH = 24;
const MOST_KEPT = 600;
const PAGE_FONT = /studio/i;

/** @typedef {{file: string, card: CardName, isBack: boolean, onDrawn?: () => void}} Wish */

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();
/** The last face of each card that could be drawn. @type {Map<string, {stamp: string, face: Face}>} */
const drawn = new Map();
/** @type {WeakMap<Element, Wish>} */
const wishes = new WeakMap();
/** @type {WeakMap<Element, Face>} */
const showing = new WeakMap();
/** @type {Set<HTMLElement>} */
const waiting = new Set();
let isFetching = false;

const idOf = (/** @type {Wish} */ wish) => JSON.stringify([wish.file, wish.card.key, wish.isBack]);

export const knownStyles = () => [...sheets.keys()];

/** A font only works from the page's own sheets, so those rules alone move there. @param {Drawn} answer */
export function learnStyles(answer) {
  for (const [name, css] of Object.entries(answer.styles)) {
    const [sheet, fonts] = [new CSSStyleSheet(), new CSSStyleSheet()];
    sheet.replaceSync(css);
    for (const rule of sheet.cssRules) {
      const isFont = rule instanceof CSSFontFaceRule && !PAGE_FONT.test(rule.style.getPropertyValue("font-family"));
      if (isFont) fonts.insertRule(rule.cssText);
    }
    if (fonts.cssRules.length) document.adoptedStyleSheets.push(fonts);
    sheets.set(name, sheet);
  }
}

const scaler = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!target.isConnected) continue;
    const width = showing.get(target)?.width ?? contentRect.width;
    /** @type {HTMLElement} */ (target).style.setProperty("--scale", String(contentRect.width / width));
  }
});

/**
 * @param {HTMLElement} frame
 * @param {Face} face
 */
export function paint(frame, face) {
  if (showing.get(frame) === face) return;
  showing.set(frame, face);
  const host = h("div", {
    class: "print",
    "aria-hidden": true,
    style: `width:${face.width}px;height:${face.height}px`,
  });
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = face.styles.flatMap((name) => sheets.get(name) ?? []);
  // The server has escaped the card's text and cleaned the template's markup, and the page runs no inline script.
  root.innerHTML = face.markup;
  frame.style.aspectRatio = `${face.width} / ${face.height}`;
  frame.replaceChildren(host);
  scaler.unobserve(frame);
  scaler.observe(frame);
}

/** @param {HTMLElement} frame @returns {boolean} Whether the face is up to date. */
function paintKnown(frame) {
  const wish = /** @type {Wish} */ (wishes.get(frame));
  const known = drawn.get(idOf(wish));
  if (known) paint(frame, known.face);
  return known?.stamp === wish.card.stamp;
}

async function fetchWaiting() {
  if (isFetching) return;
  isFetching = true;
  try {
    while (waiting.size) await fetchBatch();
  } finally {
    isFetching = false;
  }
}

async function fetchBatch() {
  for (const frame of waiting) if (!frame.isConnected || paintKnown(frame)) waiting.delete(frame);
  const wanted = [...waiting].map((frame) => ({ frame, wish: /** @type {Wish} */ (wishes.get(frame)) }));
  if (!wanted.length) return;
  const { file, isBack } = wanted[0].wish;
  const batch = wanted.filter(({ wish }) => wish.file === file && wish.isBack === isBack).slice(0, BATCH);
  for (const { frame } of batch) waiting.delete(frame);
  const keys = [...new Set(batch.map(({ wish }) => wish.card.key))];
  /** @type {Drawn} */
  const answer = await call("faces", { file, keys, backs: isBack, has: knownStyles() });
  learnStyles(answer);
  dispatchEvent(new CustomEvent("faceproblems", { detail: answer.problems }));
  for (const { frame, wish } of batch) {
    const face = answer.faces[keys.indexOf(wish.card.key)];
    if (face) drawn.set(idOf(wish), { stamp: wish.card.stamp, face });
    paintKnown(frame);
  }
  for (const onDrawn of new Set(batch.map(({ wish }) => wish.onDrawn))) onDrawn?.();
  for (const id of [...drawn.keys()].slice(0, -MOST_KEPT)) drawn.delete(id);
}

const onScreen = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      onScreen.unobserve(target);
      waiting.add(/** @type {HTMLElement} */ (target));
    }
    fetchWaiting();
  },
  { rootMargin: "300px" },
);

/** The face that the frame last had stays until the new one has come. @param {HTMLElement} frame @param {Wish} wish */
function showIn(frame, wish) {
  wishes.set(frame, wish);
  if (!paintKnown(frame)) onScreen.observe(frame);
}

/** One to `paint` by hand. */
export const emptyFrame = () => lasting(h("div", { class: "face", role: "img" }));

/**
 * @param {string} file
 * @param {CardName} card
 * @param {{isBack?: boolean, onDrawn?: () => void}} [options] `onDrawn` is called when there may be new findings.
 */
export function face(file, card, { isBack = false, onDrawn } = {}) {
  const wish = { file, card, isBack, onDrawn };
  const ondraw = (/** @type {HTMLElement} */ frame) => showIn(frame, wish);
  const label = isBack ? "A card, face down" : card.name;
  const attributes = { class: "face", role: "img", "aria-label": label, "data-key": idOf(wish), ondraw };
  return h("div", attributes, h("span", {}, !isBack && card.name));
}

/** With what drawing it has just turned up. @param {string} file @param {Card} card */
export function allFindings(file, card) {
  const known = drawn.get(idOf({ file, card, isBack: false }));
  const isNew = (/** @type {Finding} */ found) => card.findings.every(({ message }) => message !== found.message);
  return [...card.findings, ...(known?.face.findings.filter(isNew) ?? [])];
}
