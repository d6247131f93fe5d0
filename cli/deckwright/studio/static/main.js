// Shows the screen that the address names, and keeps it up to date with the files.

import { addressOf, go, param, rememberAddress, remembered, view } from "./parts/address.js";
import { button, fill, h, lasting } from "./parts/dom.js";
import { missingSources, readAs, readingDialog, SCREENS, showHeader, takeDrops, WHOLE_GAME } from "./parts/header.js";
import { learnJobs } from "./parts/jobs.js";
import { emptyState, findings, toast } from "./parts/notices.js";
import { followSaving } from "./parts/saving.js";
import { call, findingsOf, listen, Refusal, stopped } from "./parts/server.js";

/** Each is fetched when it is first shown. @type {Record<string, () => Promise<(context: Context) => View>>} */
const MAKERS = {
  cards: async () => (await import("./cards/browser.js")).cardBrowser,
  game: async () => (await import("./screens/game.js")).gameScreen,
  design: async () => (await import("./screens/design.js")).designScreen,
  deck: async () => (await import("./screens/deck.js")).deckScreen,
  print: async () => (await import("./screens/print.js")).printScreen,
  table: async () => (await import("./screens/table.js")).tableScreen,
  balance: async () => (await import("./screens/balance.js")).balanceScreen,
};

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
/** @type {{id: string, view: View, context: Context, leaving: AbortController} | null} */
let current = null;
/** @type {Finding[]} */
let faceProblems = [];
/** @type {Folder | null} */
let lastFolder = null;
let turn = 0;
/** The screen that the latest turn is for. */
let awaited = "";
let news = -1;
let hasStopped = false;
let redrawHeader = () => {};
/** How far down each screen was left. @type {Record<string, number>} */
const scrolls = remembered("scrolls", {});

/** @type {typeof showHeader} */
function setHeader(...given) {
  redrawHeader = () => showHeader(...given);
  redrawHeader();
}

function showProblems() {
  const problems = [...(current?.context.overview.problems ?? []), ...faceProblems];
  const isBroken = problems.some(({ severity }) => severity === "error");
  const context = current?.context;
  const banner = h(
    "div",
    { class: "banner" },
    isBroken && h("b", {}, "This is the last good view. Mend this and save again:"),
    findings(problems),
    context?.overview.problems.length
      ? h(
          "div",
          {},
          button("Show the file as it is now", () => readAs(context.file, context.overview.readAs), { class: "chip" }),
        )
      : null,
  );
  fill(
    /** @type {HTMLElement} */ (document.getElementById("problems")),
    hasStopped && h("div", { class: "banner" }, findings(stopped().findings)),
    lastFolder && missingSources(lastFolder),
    problems.length > 0 && banner,
  );
}

/** @param {HTMLElement} [element] What takes the screen's place. */
function leave(element) {
  if (current) scrolls[current.id] = scrollY;
  current?.leaving.abort();
  current = null;
  faceProblems = [];
  for (const open of document.querySelectorAll("dialog")) open.close();
  showProblems();
  fill(main, element);
}

async function show(filesChanged = false) {
  const [name, file] = [view(), param("file")];
  const id = JSON.stringify([name, file]);
  rememberAddress();
  if (current?.id === id && !filesChanged && awaited === id) {
    redrawHeader();
    return current.view.update(false);
  }
  const mine = ++turn;
  awaited = id;
  const askForOverview = () => call("overview", { file }).catch(findingsOf);
  // On a first visit the header is not to wait while a large file is read.
  const asked = current?.id === id && askForOverview();
  /** @type {Folder} */
  const folder = await call("folder");
  if (mine !== turn) return;
  [news, lastFolder] = [Math.max(news, folder.news), folder];
  showProblems();
  const first = !file && name !== "start" && (await call("first_file"));
  if (mine !== turn) return;
  if (first) return go(addressOf(name || "cards", first), true);
  const subject = file === WHOLE_GAME ? "The game" : file;
  document.title = file
    ? `${subject} · ${SCREENS[/** @type {keyof SCREENS} */ (name)] ?? ""} · Deckwright`
    : "Deckwright";
  // With no file of cards to open, this is the only place to save the ruleset.
  followSaving(folder.hasGame && !folder.files.length ? WHOLE_GAME : MAKERS[name] ? file : "");
  if (!file || !MAKERS[name]) {
    const { startScreen } = await import("./screens/start.js");
    if (mine !== turn) return;
    setHeader(folder, "", null);
    // News of the files must not close a form that is open here.
    return main.querySelector(".start") ? fill(main, startScreen(folder)) : leave(startScreen(folder));
  }
  if (current?.id !== id) {
    setHeader(folder, file, current?.context.file === file ? current.context.overview : null);
    leave(h("p", { class: "loading" }, `Reading ${file === WHOLE_GAME ? "the cards" : file}…`));
  }
  /** @type {[Overview | Finding[], (context: Context) => View]} */
  const [overview, make] = await Promise.all([asked || askForOverview(), MAKERS[name]()]);
  if (mine !== turn) return;
  setHeader(folder, file, Array.isArray(overview) ? null : overview);
  if (Array.isArray(overview)) {
    const other = button("Read it another way", () => readingDialog(folder, file, null));
    const state = emptyState(`${subject} cannot be read`, "Mend it and save it, and this page follows.", other);
    return leave(h("div", { class: "stack narrow" }, state, findings(overview, 10)));
  }
  const isNew = !current;
  if (current) {
    Object.assign(current.context, { folder, overview });
  } else {
    const leaving = new AbortController();
    const context = { folder, file, overview, signal: leaving.signal };
    current = { id, view: make(context), context, leaving };
    fill(main, h("h1", { class: "unseen" }, document.title), lasting(current.view.element));
  }
  showProblems();
  await current.view.update(true);
  if (isNew && mine === turn && !scrollY) scrollTo(0, scrolls[id] ?? 0);
}

/** @param {News | null} heard */
function onNews(heard) {
  if (hasStopped !== !heard) {
    hasStopped = !heard;
    showProblems();
  }
  learnJobs(heard?.jobs ?? []);
  redrawHeader();
  if (!heard || heard.number <= news) return;
  news = heard.number;
  show(true);
}

addEventListener("popstate", () => show());
addEventListener("faceproblems", (event) => {
  faceProblems = /** @type {CustomEvent} */ (event).detail;
  showProblems();
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) toast(findings(event.reason.findings));
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});
document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!event.composedPath().includes(menu)) menu.removeAttribute("open");
  }
  const link = target.closest("a:not([download])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href") ?? "");
});
document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector("details.menu[open]");
  if (!menu) return;
  menu.removeAttribute("open");
  menu.querySelector("summary")?.focus();
});
takeDrops();
show().finally(() => listen(onNews));
