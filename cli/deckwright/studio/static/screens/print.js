// Which cards to print, the main options, the pages as they will print, and the files to download.

import { clearFilters, narrowing, narrowingOf, query, searchBox } from "../cards/filters.js";
import { change, param, remembered, wayBackTo } from "../parts/address.js";
import { button, checkbox, counted, field, fill, h, input, select } from "../parts/dom.js";
import { followJob } from "../parts/jobs.js";
import { findings, outOfDate, prose, slowly } from "../parts/notices.js";
import { call, findingsOf, latest } from "../parts/server.js";

/** @param {string} file @param {() => void} onChange */
function printPicker(file, onChange) {
  const ticks = remembered(`ticks ${file}`, { keys: /** @type {string[]} */ ([]), only_those: false });
  const pick = () => ({ ...ticks, query: query(), this_file: Boolean(param("this_file")) });
  const isTicked = (/** @type {string} */ key) => ticks.keys.includes(key) === ticks.only_those;

  /** @param {Partial<typeof ticks>} changes */
  function set(changes) {
    Object.assign(ticks, changes);
    onChange();
  }

  /** @param {Printable["cards"][0]} card */
  function line([key, name, copies]) {
    const others = ticks.keys.filter((each) => each !== key);
    const tick = (/** @type {boolean} */ is) => set({ keys: is === ticks.only_those ? [...others, key] : others });
    return checkbox([h("span", {}, name), copies > 1 && h("small", {}, `×${copies}`)], isTicked(key), tick, key);
  }

  /** @param {Printable} printable */
  function describe({ files, all, found, cards }) {
    const ticked = cards.filter(([key]) => isTicked(key)).length + (ticks.only_those ? 0 : found - cards.length);
    const fromCards = narrowingOf(wayBackTo("cards", file));
    const isSame = JSON.stringify(fromCards) === JSON.stringify(narrowingOf(location.search));
    const filters = narrowing().filter((name) => name !== "search");
    const useCards = () => {
      Object.assign(ticks, { keys: [], only_those: false });
      change({ ...Object.fromEntries(narrowing().map((name) => [name, ""])), ...fromCards });
    };
    const thisFile = (/** @type {boolean} */ is) => change({ this_file: is ? "" : "1" });
    return [
      files > 1 && checkbox(`All ${files} files of the game’s cards`, !param("this_file"), thisFile, "every file"),
      h(
        "details",
        { class: "picking" },
        h("summary", {}, h("b", {}, "Cards: "), ticked === all ? `all ${all}` : `${ticked} of ${all}`),
        h(
          "div",
          { class: "stack tight" },
          searchBox(),
          h(
            "div",
            { class: "row" },
            button("Tick all", () => set({ keys: [], only_those: false }), { class: "chip" }),
            button("Tick none", () => set({ keys: [], only_those: true }), { class: "chip" }),
            Object.keys(fromCards).length > 0 &&
              !isSame &&
              button("Use the search from Cards", useCards, { class: "chip" }),
            filters.length > 0 && button(`Clear ${counted(filters.length, "filter")}`, clearFilters, { class: "chip" }),
          ),
          h("div", { class: "ticks", role: "group", "aria-label": "Cards to print" }, cards.map(line)),
          found > cards.length && h("small", {}, `Search to find the other ${found - cards.length}.`),
        ),
      ),
    ];
  }
  return { pick, describe };
}

/** @type {Record<string, [string, string][]>} The first of each is the default. */
const CHOICES = {
  paper: [
    ["a4", "A4"],
    ["letter", "US Letter"],
    ["card", "One card a page"],
  ],
  shop: [
    ["", "Any, with the bleed above"],
    ["game-crafter", "The Game Crafter"],
    ["mpc", "MakePlayingCards"],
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
  shop: param("shop") || null,
  base_url: param("base_url") || null,
});

/** @param {boolean} hasAids @param {boolean} isOpen */
function controls(hasAids, isOpen) {
  /** @param {string} label @param {string} name */
  const choice = (label, name) =>
    field(
      label,
      select(CHOICES[name], param(name), (value) => change({ [name]: value })),
    );
  /** @param {string} label @param {string} name @param {Record<string, unknown>} attributes */
  const typed = (label, name, attributes) =>
    field(
      label,
      input(param(name), (value) => change({ [name]: value }), attributes),
    );
  /** @param {string} label @param {string} name */
  const tick = (label, name) => checkbox(label, Boolean(param(name)), (is) => change({ [name]: is ? "1" : "" }));
  const length = { type: "number", min: 0, step: "any", placeholder: 0 };
  return [
    h("div", { class: "fields" }, choice("Paper", "paper"), choice("Card size", "size")),
    choice("Backs", "backs"),
    h("div", { class: "fields" }, typed("Gap, in mm", "gap", length), typed("Bleed, in mm", "bleed", length)),
    choice("Print shop", "shop"),
    h(
      "div",
      { class: "row" },
      tick("One of each", "unique"),
      tick("Save ink", "ink_saver"),
      hasAids && tick("The game’s aids too", "aids"),
    ),
    h(
      "details",
      { open: isOpen },
      h("summary", { class: "muted" }, "More options"),
      h(
        "div",
        { class: "stack tight" },
        typed("Only cards where", "where", { placeholder: "card.cost > 3" }),
        typed("Address of the images", "base_url", { type: "url", placeholder: "To share a Tabletop Simulator deck" }),
      ),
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

/** @typedef {{to: string, name: string, address: string, advice: string[], findings: Finding[]}} Download */

/** @param {Download} made */
function download({ to, name, address, advice, findings: found }) {
  const unpack = to === "tts" ? ["Unpack it in the studio’s folder, where the game will look for its images."] : [];
  const notes = to === "pdf" ? ["Print at 100%, not “fit to page”."] : [...unpack, ...advice];
  return h(
    "div",
    { class: "stack tight" },
    h("p", {}, "Made ", h("a", { href: address, download: name }, name), "."),
    notes.map((each) => h("p", { class: "muted" }, prose(each))),
    findings(
      found.filter((each) => each.rule === "safe-zone"),
      2,
    ),
  );
}

/** @param {Context} context @returns {View} */
export function printScreen(context) {
  const { file, signal } = context;
  const [form, made, problems] = [1, 2, 3].map(() => h("div", { class: "stack" }));
  const [frame, status] = [pageFrame(), h("div", { class: "stack tight", role: "status" })];
  const newestPreview = latest(signal);
  const exporting = followJob(context, "export", showDownloads);
  /** The run whose file this page is waiting for. */
  let awaited = 0;
  const picking = printPicker(file, update);
  const asked = () => ({ options: options(), pick: picking.pick() });
  /** What the last download was made with. */
  const last = remembered(`download ${file}`, { run: 0, asked: "" });
  /** @type {Printable | null} */
  let printable = null;
  let hasMore = false;

  /** @param {string} label @param {string} to */
  function downloadButton(label, to) {
    async function start() {
      const wish = asked();
      awaited = await exporting.start({ ...wish, to });
      if (awaited) Object.assign(last, { run: awaited, asked: JSON.stringify(wish) });
      showDownloads();
    }
    return button(label, start, { class: to === "pdf" && "primary", disabled: exporting.isRunning() });
  }

  function showDownloads() {
    const { result, run, isOutOfDate } = exporting.outcome();
    const hasOtherOptions = run > 0 && run === last.run && last.asked !== JSON.stringify(asked());
    const changed = isOutOfDate ? "The cards" : hasOtherOptions && "The options";
    fill(
      made,
      h(
        "div",
        { class: "stack tight" },
        downloadButton("Download the PDF", "pdf"),
        downloadButton("Images for a print shop", "png"),
        downloadButton("VirtualTabletop file", "vtt"),
        downloadButton("Tabletop Simulator deck", "tts"),
      ),
      h("div", { role: "status" }, exporting.status()),
      Boolean(result) && !exporting.isRunning() && download(/** @type {Download} */ (result)),
      changed && !exporting.isRunning() && outOfDate(`${changed} have changed since that was made.`),
    );
    const link = made.querySelector("a");
    if (!link || run !== awaited) return;
    awaited = 0;
    link.click();
  }

  function showForm() {
    hasMore ||= Boolean(param("where") || param("base_url"));
    fill(form, printable && picking.describe(printable), controls(context.overview.hasAids, hasMore));
  }

  /** @param {AbortSignal} signal */
  async function listCards(signal) {
    // The preview says what is wrong, if anything is.
    const answer = await call("printable", { file, pick: picking.pick() }, { signal }).catch(findingsOf);
    if (!Array.isArray(answer)) printable = answer;
    showForm();
  }

  async function update() {
    const signal = newestPreview();
    showForm();
    showDownloads();
    exporting.refresh();
    await listCards(signal);
    const result = await slowly(status, "preview", { file, ...asked() }, signal);
    if (signal.aborted) return;
    frame.classList.toggle("stale", !result);
    fill(problems, findings(result?.findings ?? [], 2));
    if (!result) return;
    frame.srcdoc = result.html;
    const shown = result.shown < result.pages ? ` The first ${result.shown} are shown.` : "";
    const total = h("b", {}, `${counted(result.cards, "card")} on ${counted(result.pages, "page")}.`);
    fill(
      status,
      h(
        "p",
        { class: "muted" },
        total,
        shown,
        printable?.skipped.map((note) => ` ${note}`),
      ),
      result.leftOut.length > 0 && [h("b", {}, "Left out until it is mended:"), findings(result.leftOut, 2)],
    );
  }

  const side = h(
    "aside",
    { class: "panel stack", "aria-label": "Printing options" },
    h("h2", {}, "Print"),
    form,
    made,
    problems,
  );
  return { element: h("div", { class: "with-side first" }, side, h("div", { class: "pages" }, status, frame)), update };
}
