// The charts of the Balance screen.

import { figure, h, signed } from "../parts/dom.js";

/** @param {[string, string][]} pairs Each a value and what it is. */
export const figures = (pairs) =>
  h(
    "ul",
    { class: "figures" },
    pairs.map(([value, label]) => h("li", {}, h("b", {}, value), label)),
  );

/** Round ends that hold all the values, and where a value lies between them. @param {number[]} values */
export function axisOver(values) {
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (most - least || 1) / 6;
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  const low = Math.floor(least / step) * step;
  const ticks = Array.from({ length: Math.max(1, Math.ceil((most - low) / step)) + 1 }, (_, at) => low + at * step);
  return { ticks, share: (/** @type {number} */ value) => (value - low) / (step * (ticks.length - 1)) };
}

/**
 * A value with its interval, beside a line at 0, and the interval's ends.
 * @param {ReturnType<typeof axisOver>} axis
 * @param {number} value
 * @param {[number, number]} interval
 * @param {(end: number) => string} [written]
 */
export function whisker({ share }, value, [low, high], written = signed) {
  const style = `--zero: ${share(0)}; --low: ${share(low)}; --high: ${share(high)}; --at: ${share(value)}`;
  const drawing = h("div", { class: "whisker", "aria-hidden": true, style }, h("i"), h("b"));
  return h("div", { class: "range" }, drawing, h("small", {}, `${written(low)} to ${written(high)}`));
}

/** @param {[number, number, string, string][]} dots Each an estimate, a value, a verdict and a name. @param {string} target */
export function scatter(dots, target) {
  const { ticks, share } = axisOver([...dots.map((dot) => dot[0]), ...dots.map((dot) => dot[1])]);
  const marks = ["across", "up"].map((way) =>
    ticks.map((tick) => h("span", { class: way, style: `--at: ${share(tick)}` }, figure(tick))),
  );
  const points = dots.map(([estimate, actual, verdict, name]) =>
    h("i", {
      class: verdict,
      style: `--x: ${share(estimate)}; --y: ${share(actual)}`,
      title: `${name}: ${target} ${figure(actual)}, estimate ${figure(estimate)}`,
    }),
  );
  const caption = h(
    "figcaption",
    {},
    `Up: ${target}. Across: the estimate. Cards that agree with the others lie near the line.`,
  );
  return h(
    "figure",
    {},
    h(
      "div",
      {
        class: "scatter",
        role: "img",
        "aria-label": `Each card’s ${target} against its estimate`,
        style: `--steps: ${ticks.length - 1}`,
      },
      marks,
      points,
    ),
    caption,
  );
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
export const table = (headings, rows) =>
  h(
    "div",
    { class: "scrolls" },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((each) => h("th", { scope: "col" }, each)),
        ),
      ),
      h("tbody", {}, rows),
    ),
  );
