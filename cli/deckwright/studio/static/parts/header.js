// The top of every screen: the screens, the theme, and the files: how each is read, those that are gone, and new ones.

import { addressOf, go, param, view, wayBackTo } from "./address.js";
import { button, field, fill, h, select } from "./dom.js";
import { runningJobs } from "./jobs.js";
import { dialog, findings, prose, toast } from "./notices.js";
import { inTurn, savingControls } from "./saving.js";
import { call, findingsOf, inBase64 } from "./server.js";

export const SCREENS = {
  cards: "Cards",
  game: "Game",
  design: "Design",
  deck: "Deck",
  print: "Print",
  table: "Table",
  balance: "Balance",
};
const ADD_A_FILE = "/";
export const WHOLE_GAME = ".";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

/**
 * @param {string} file
 * @param {Partial<Overview["readAs"]>} reading
 */
export async function readAs(file, reading) {
  await call("read_as", { file, reading });
  location.reload();
}

/**
 * @param {Folder} folder
 * @param {string} file
 * @param {Overview | null} overview Null for a file that cannot be read.
 */
export function readingDialog(folder, file, overview) {
  const reading = { game: null, is_pool: null, all_sheets: false, ...overview?.readAs };
  const set = (/** @type {Partial<Overview["readAs"]>} */ changes) => Object.assign(reading, changes);
  const kinds = /** @type {[string, string][]} */ ([
    ["", "A deck: all rules apply"],
    ["pool", "A pool: only the rules for single cards apply"],
  ]);
  dialog(
    `How ${file} is read`,
    overview?.notes.map((note) => h("p", { class: "note" }, prose(note))),
    field(
      "Game",
      select(
        [
          ["", "As the file or its folder says"],
          ["-", "As the file says, or worked out from its columns"],
          ...folder.games,
        ],
        reading.game ?? "",
        (game) => set({ game: game || null }),
      ),
    ),
    field(
      "Read it as",
      select(kinds, overview?.isPool ? "pool" : "", (kind) => set({ is_pool: Boolean(kind) })),
    ),
    h(
      "div",
      { class: "row" },
      button("Read it this way", () => readAs(file, reading), { class: "primary" }),
    ),
  );
}

/**
 * @param {Folder} folder
 * @param {string} file
 * @param {Overview | null} overview
 */
export function showHeader(folder, file, overview) {
  const screen = view() in SCREENS ? view() : "cards";
  const names = folder.files.map(({ name }) => name);
  /** @param {string} name @returns {[string, string]} */
  const labelled = (name) => {
    const hasDraft = folder.files.some((each) => each.name === name && each.hasDraft);
    return [name, name === WHOLE_GAME ? "All the cards" : `${name}${hasDraft ? " •" : ""}`];
  };
  const files = select(
    [
      ...[...new Set([...(folder.hasSeveralSources ? [WHOLE_GAME] : []), ...names, ...(file ? [file] : [])])].map(
        labelled,
      ),
      [ADD_A_FILE, "Add a file or a starter…"],
    ],
    file || ADD_A_FILE,
    (chosen) => go(chosen === ADD_A_FILE ? "start" : wayBackTo(screen, chosen)),
    { "aria-label": "File" },
  );
  const link = (/** @type {string[]} */ [name, title]) =>
    h("a", { href: wayBackTo(name, file), "aria-current": name === view() ? "page" : null, "data-key": name }, title);
  const game = overview && (overview.isGuessed ? "No ruleset" : overview.game);
  fill(
    /** @type {HTMLElement} */ (document.getElementById("top")),
    button("Skip to the content", () => document.getElementById("main")?.focus(), { class: "skip" }),
    h(
      "a",
      { class: "brand", href: "start", "aria-label": "Deckwright: add a file" },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", {}, "Deckwright"),
    ),
    file && h("nav", { "aria-label": "Screens" }, Object.entries(SCREENS).map(link)),
    h("div", { class: "jobs" }, runningJobs()),
    h(
      "div",
      { class: "row file" },
      names.length > 0 && files,
      game &&
        button(game, () => readingDialog(folder, file, overview), {
          class: "quiet game",
          title: "How this file is read",
        }),
      savingControls,
      button("◐", switchTheme, { class: "quiet", "aria-label": "Switch between light and dark" }),
    ),
  );
}

/** Shown on every screen, since none may open until it is mended. @param {Folder} folder */
export function missingSources({ missing, files }) {
  const others = files.filter(({ isSource }) => !isSource).map(({ name }) => name);
  return missing.map(([ruleset, name]) => {
    /** @param {string} [instead] */
    async function mend(instead) {
      await inTurn("mend_source", { ruleset, name, instead });
      if (param("file") === name) go(addressOf(view(), instead ?? ""), true);
    }
    const label = `In place of ${name}`;
    return h(
      "div",
      { class: "banner", "data-key": name },
      h("b", {}, `${ruleset} takes cards from ${name}, which is not there.`),
      h(
        "div",
        { class: "row" },
        others.length > 0 && select([["", "Use another file…"], ...others], "", mend, { "aria-label": label }),
        button("Leave it out of the game", () => mend()),
      ),
    );
  });
}

/** Opens the first that is taken, and says what became of the others. @param {File[]} files */
export async function addFiles(files) {
  /** @type {string[]} */
  const added = [];
  /** @type {Finding[]} */
  const refused = [];
  for (const file of files) {
    try {
      added.push(await call("add_file", { name: file.name, data: await inBase64(file) }));
    } catch (error) {
      refused.push(
        ...findingsOf(error)
          .slice(0, 1)
          .map((found) => ({ ...found, place: found.place ?? file.name })),
      );
    }
  }
  if (added.length) go(addressOf("cards", added[0]));
  const told = added.length > 0 && h("p", {}, `Copied into the folder: ${added.join(", ")}.`);
  toast(h("div", { class: "stack tight" }, told, findings(refused, refused.length)));
}

/** A file can be dropped anywhere on any screen, unless some part of the page takes it first. */
export function takeDrops() {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || !files.length) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) addFiles(files);
    else toast("Close this first, and drop the file again.");
  });
}
