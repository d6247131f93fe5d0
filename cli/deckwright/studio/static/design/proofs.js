// Faces that are drawn again and again. A picture is sent and decoded once, and stays while the rest is replaced.

import { knownStyles, learnStyles, paint } from "../parts/faces.js";
import { call } from "../parts/server.js";

const MOST_KEPT = 120;
const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, ProofFace>} */
const showing = new WeakMap();

/** Gives a function like `call`, for those that may answer with faces. @param {AbortSignal} signal */
export function proofCalls(signal) {
  /** @type {Map<string, Element>} */
  const kept = new Map();
  /** @param {string} name @param {object} given */
  return async (name, given) => {
    const known = new Map(kept);
    const answer = await call(name, { ...given, has: [...knownStyles(), ...known.keys()] }, { signal });
    if (!answer.faces) return answer;
    learnStyles(answer);
    for (const [id, markup] of Object.entries(answer.pictures)) {
      const holder = Object.assign(document.createElementNS(SVG, "svg"), { innerHTML: markup });
      known.set(id, holder.children[0]);
    }
    for (const face of /** @type {ProofFace[]} */ (answer.faces)) {
      face.elements = face.pictures.flatMap((id) => known.get(id) ?? []);
      for (const element of face.elements) {
        kept.delete(element.id);
        kept.set(element.id, element);
      }
    }
    for (const id of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(id);
    return answer;
  };
}

/** @param {HTMLElement} frame @param {ProofFace} face */
export function showProof(frame, face) {
  const before = showing.get(frame);
  if (before === face) return;
  showing.set(frame, face);
  const outward = (/** @type {ProofFace} */ { width, height, styles }) => String([width, height, styles]);
  if (!before || outward(before) !== outward(face))
    paint(frame, { ...face, markup: '<svg class="definitions"/><div>' });
  const [pictures, rest] = /** @type {ShadowRoot} */ (frame.children[0].shadowRoot).children;
  const held = new Map([...pictures.children].map((element) => [element.id, element]));
  for (const [id, element] of held) if (!face.pictures.includes(id)) element.remove();
  pictures.append(...face.elements.filter(({ id }) => !held.has(id)).map((element) => element.cloneNode()));
  // The server has escaped the card's text.
  if (before?.markup !== face.markup || !rest.firstChild) rest.innerHTML = face.markup;
}
