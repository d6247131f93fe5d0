// The Design screen's small signs, each as strokes on a square of 16.

import { h } from "../parts/dom.js";

/** @type {Record<string, string>} */
const STROKES = {
  text: "M3 5V3h10v2M8 3v10M6 13h4",
  image: "M2 3h12v10H2zM2 11l4-4 4 4 2-2 2 2M11 6h.1",
  icon: "M8 2l1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5z",
  shape: "M6 6h8v8H6zM10.5 4A4.5 4.5 0 1 0 4 10.5",
  group: "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M6 6h4v4H6z",
  row: "M2 4h4.5v8H2zM9.5 4H14v8H9.5z",
  column: "M4 2h8v4.5H4zM4 9.5h8V14H4z",
  forward: "M8 13V3M4 7l4-4 4 4",
  backward: "M8 3v10M4 9l4 4 4-4",
  duplicate: "M6 6h8v8H6zM3.5 10H2V2h8v1.5",
  ungroup: "M2 2h5v5H2zM9 9h5v5H9z",
  remove: "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4M6.7 7v4M9.3 7v4",
  left: "M2 3h12M2 6.3h7M2 9.7h12M2 13h7",
  center: "M2 3h12M4.5 6.3h7M2 9.7h12M4.5 13h7",
  right: "M2 3h12M7 6.3h7M2 9.7h12M7 13h7",
  justify: "M2 3h12M2 6.3h12M2 9.7h12M2 13h12",
  top: "M2 2h12M8 14V5M5 8l3-3 3 3",
  middle: "M2 8h12M8 1v4M6 3.5l2 2 2-2M8 15v-4M6 12.5l2-2 2 2",
  bottom: "M2 14h12M8 2v9M5 8l3 3 3-3",
};

/** @param {string} name */
export function glyph(name) {
  const path = `<path d='${STROKES[name]}' fill='none' stroke='black' stroke-width='1.4' stroke-linecap='round' stroke-linejoin='round'/>`;
  const drawing = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>${path}</svg>`;
  return h("i", { class: "sign", style: `mask-image: url("data:image/svg+xml,${encodeURIComponent(drawing)}")` });
}
