// The main printing options, the pages as they will print, and the files to download.

import { change, param } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, select } from "../parts/dom.js";
import { findings, prose, slowly } from "../parts/notices.js";
import { latest } from "../parts/server.js";

/** @type {Record<string, [string, string][]>} The first of each is the default. */
const CHOICES = {
  paper: [
    ["a4", "A4"],
    ["letter", "US Letter"],
  ],
  size: [
    ["", "As set"],
    ["standard", "Standard, 63 × 88 mm"],
    ["poker", "Poker"],
    ["bridge", "Bridge"],
    ["mini", "Mini"],
    ["tarot", "Tarot"],
  ],
  backs: [
    ["none", "None"],
    ["long-edge", "Both sides, flip on the long edge"],
    ["short-edge", "Both sides, flip on the short edge"],
    ["fold", "Fold over and glue"],
  ],
};
const PAGE_MARGIN_PIXELS = 48;

const options = () => ({
  paper: param("paper") || "a4",
  size: param("size") || null,
  backs: param("backs") || "none",
  gap: Number(param("gap")),
  bleed: Number(param("bleed")),
  unique: Boolean(param("unique")),
  ink_saver: Boolean(param("ink_saver")),
  aids: Boolean(param("aids")),
  where: param("where") || null,
  base_url: param("base_url") || null,
});

/** @param {boolean} hasAids */
function controls(hasAids) {
  /** @param {string} label @param {string} name */
  const choice = (label, name) =>
    field(
      label,
      select(CHOICES[name], param(name), (value) => change({ [name]: value })),
    );
  /** @param {string} label @param {string} name @param {Record<string, unknown>} attributes */
  const typed = (label, name, attributes) => {
    const input = h("input", { ...attributes, value: param(name), onchange: () => change({ [name]: input.value }) });
    return field(label, input);
  };
  /** @param {string} label @param {string} name */
  const tick = (label, name) => {
    const box = checkbox(label, Boolean(param(name)), (is) => change({ [name]: is ? "1" : "" }));
    box.control?.setAttribute("data-key", name);
    return box;
  };
  const length = { type: "number", min: 0, step: "any", placeholder: 0 };
  return [
    h("div", { class: "fields" }, choice("Paper", "paper"), choice("Card size", "size")),
    choice("Backs", "backs"),
    h("div", { class: "fields" }, typed("Gap, in mm", "gap", length), typed("Bleed, in mm", "bleed", length)),
    typed("Only cards where", "where", { placeholder: "card.cost > 3" }),
    h(
      "div",
      { class: "row" },
      tick("One of each", "unique"),
      tick("Save ink", "ink_saver"),
      hasAids && tick("The game’s aids too", "aids"),
    ),
    h(
      "details",
      { open: Boolean(param("base_url")) },
      h("summary", { class: "muted" }, "To share a Tabletop Simulator deck"),
      typed("Address of the images", "base_url", { type: "url", placeholder: "Where you will upload them" }),
    ),
  ];
}

/** The sheets are a whole page of their own, in a frame that runs no script. */
function pageFrame() {
  const frame = h("iframe", { title: "The pages", sandbox: "allow-same-origin" });
  const fit = () => {
    const root = frame.contentDocument?.documentElement;
    const page = root?.querySelector(".page");
    if (!root || !page) return;
    const { width } = getComputedStyle(page);
    const style = root.querySelector("#fit") ?? root.appendChild(h("style", { id: "fit" }));
    const fitting =
      ((frame.clientWidth > 900 && root.querySelector(".page + .page") ? 0.5 : 1) *
        (frame.clientWidth - PAGE_MARGIN_PIXELS - 20)) /
      Number.parseFloat(width);
    const scale = Math.min(1, fitting);
    style.textContent = `.hint { display: none } body { background: none; } html { scrollbar-color: #888 transparent }
      main { display: flex; flex-wrap: wrap; justify-content: center; gap: 16px; padding: 8px 0 }
      .page { flex: none; margin: 0 calc(${width} * ${scale - 1}) calc(${getComputedStyle(page).height} * ${scale - 1}) 0;
        scale: ${scale}; transform-origin: 0 0; box-shadow: 0 2px 12px #0005; color: #000 }`;
  };
  frame.addEventListener("load", fit);
  new ResizeObserver(fit).observe(frame);
  return frame;
}

/** @param {Context} context @returns {View} */
export function printScreen({ file, overview, signal }) {
  const [form, made, problems] = [1, 2, 3].map(() => h("div", { class: "stack" }));
  const [frame, status] = [pageFrame(), h("div", { role: "status" })];
  const [newestPreview, newestExport] = [latest(signal), latest(signal)];
  made.setAttribute("role", "status");

  /** @param {string} to */
  async function download(to) {
    const result = await slowly(made, "export", { file, options: options(), to }, newestExport());
    if (!result) return;
    const link = h("a", { href: result.address, download: result.name }, result.name);
    const unpack = to === "tts" ? ["Unpack it in the studio’s folder, where the game will look for its images."] : [];
    const advice = to === "pdf" ? ["Print at 100%, not “fit to page”."] : [...unpack, ...result.advice];
    fill(
      made,
      h("p", {}, "Made ", link, "."),
      advice.map((/** @type {string} */ each) => h("p", { class: "muted" }, prose(each))),
    );
    link.click();
  }

  async function update() {
    fill(form, controls(overview.hasAids));
    const result = await slowly(status, "preview", { file, options: options() }, newestPreview());
    if (!result) return;
    frame.srcdoc = result.html;
    const shown = result.shown < result.pages ? ` The first ${result.shown} are shown.` : "";
    fill(
      status,
      h(
        "p",
        { class: "muted" },
        h("b", {}, `${counted(result.cards, "card")} on ${counted(result.pages, "page")}.`),
        shown,
      ),
    );
    fill(problems, findings(result.findings, 2));
  }

  const downloads = h(
    "div",
    { class: "stack tight" },
    button("Download the PDF", () => download("pdf"), { class: "primary" }),
    button("Images for a print shop", () => download("png")),
    button("Tabletop Simulator deck", () => download("tts")),
  );
  const side = h(
    "aside",
    { class: "panel stack", "aria-label": "Printing options" },
    h("h2", {}, "Print"),
    form,
    downloads,
    made,
    problems,
  );
  return { element: h("div", { class: "with-side first" }, side, h("div", { class: "pages" }, status, frame)), update };
}
