// Choosing a colour from swatches, and a symbol from a list.

import { button, controlOf, fill, h } from "../parts/dom.js";
import { dialog } from "../parts/notices.js";

/** @typedef {{name: string, url: string, is_ink: boolean, outline: string, words: string}} CardSymbol */
/** Null is to have it picked by the studio. @typedef {(value: string | null) => unknown} Choose */

/** Hundreds are shown at once, and as images each would be a document of its own. @param {string} outline */
function drawing(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", outline);
  svg.setAttribute("viewBox", "0 0 512 512");
  svg.append(path);
  return svg;
}

/** @param {CardSymbol | null} symbol */
export function symbolImage(symbol) {
  if (!symbol) return h("span", { class: "glyph none" });
  if (symbol.outline) return h("span", { class: "glyph" }, drawing(symbol.outline));
  return symbol.is_ink
    ? h("span", { class: "glyph shape", style: `mask-image: url("${symbol.url}")` })
    : h("img", { class: "glyph", src: symbol.url, alt: "" });
}

/** @param {string} title @param {Choose} choose */
function picker(title, choose) {
  const { element, body } = dialog(title);
  /** @type {Choose} */
  const pick = (value) => {
    element.close();
    return choose(value);
  };
  return { element, body, pick, reset: () => button("Pick one for me", () => pick(null)) };
}

/** @param {string} of @param {string} now @param {[string, string][]} swatches @param {Choose} choose */
export function pickColor(of, now, swatches, choose) {
  const { body, pick, reset } = picker(`The colour of ${of}`, choose);
  const swatch = (/** @type {[string, string]} */ [name, color]) =>
    button([h("span", { class: "swatch", style: `background: ${color}` }), name], () => pick(name), {
      "aria-label": name,
      "aria-pressed": color === now,
    });
  const onsubmit = (/** @type {Event} */ { currentTarget }) =>
    pick(String(new FormData(/** @type {HTMLFormElement} */ (currentTarget)).get("color")));
  const mixer = h("input", { type: "color", name: "color", value: now, "aria-label": "Any other colour" });
  fill(
    body,
    h("div", { class: "picks" }, swatches.map(swatch)),
    h(
      "div",
      { class: "row spread" },
      h("form", { class: "row", onsubmit }, mixer, h("button", {}, "Use this colour")),
      reset(),
    ),
  );
}

/** @param {string} of @param {string | undefined} now @param {CardSymbol[]} symbols @param {Choose} choose */
export function pickSymbol(of, now, symbols, choose) {
  const { element, body, pick, reset } = picker(`The symbol of ${of}`, choose);
  element.classList.add("wide");
  const choice = (/** @type {CardSymbol} */ symbol) =>
    button([symbolImage(symbol), symbol.name], () => pick(symbol.name), {
      "aria-label": symbol.name,
      "aria-pressed": symbol.name === now,
    });

  /** @param {string} search */
  function draw(search) {
    const wanted = search.trim().toLowerCase();
    const named = symbols.filter(({ name }) => name.toLowerCase().includes(wanted));
    const meant = symbols.filter((each) => !named.includes(each) && ` ${each.words}`.includes(` ${wanted}`));
    const found = [...named, ...meant];
    const oninput = (/** @type {Event} */ event) => draw(controlOf(event).value);
    const words = { placeholder: "Search: fire, sword…", "aria-label": "Search the symbols" };
    fill(
      body,
      h(
        "form",
        { class: "row sheet-link", onsubmit: () => wanted && found[0] && pick(found[0].name) },
        h("input", { type: "search", value: search, oninput, ...words }),
        reset(),
      ),
      h(
        "div",
        { class: "picks symbols" },
        found.map(choice),
        found.length === 0 && h("p", { class: "muted whole-row" }, "None is called that. Add your own under Icons."),
      ),
    );
  }
  draw("");
  body.querySelector("input")?.focus();
}
