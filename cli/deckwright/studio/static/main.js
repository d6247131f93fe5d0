// Shows the screen that the address names, and keeps it up to date with the files.

import { addressOf, go, param, view } from "./parts/address.js";
import { cardBrowser } from "./parts/browser.js";
import { button, fill, h } from "./parts/dom.js";
import { readingDialog, SCREENS, showHeader } from "./parts/header.js";
import { emptyState, findings, toast } from "./parts/notices.js";
import { call, findingsOf, Refusal } from "./parts/server.js";
import { balanceScreen } from "./screens/balance.js";
import { deckScreen } from "./screens/deck.js";
import { printScreen } from "./screens/print.js";
import { startScreen } from "./screens/start.js";
import { tableScreen } from "./screens/table.js";

/** @type {Record<string, (context: Context) => View>} */
const MAKERS = { cards: cardBrowser, deck: deckScreen, print: printScreen, table: tableScreen, balance: balanceScreen };

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
/** @type {{id: string, view: View, context: Context, leaving: AbortController} | null} */
let current = null;
/** @type {Finding[]} */
let faceProblems = [];
let turn = 0;
let news = -1;

function showProblems() {
  const problems = [...(current?.context.overview.problems ?? []), ...faceProblems];
  const isBroken = problems.some(({ severity }) => severity === "error");
  const banner = h(
    "div",
    { class: "banner" },
    isBroken && h("b", {}, "This is the last good view. Mend this and save again:"),
    findings(problems),
  );
  fill(/** @type {HTMLElement} */ (document.getElementById("problems")), problems.length > 0 && banner);
}

/** @param {HTMLElement} [element] What takes the screen's place. */
function leave(element) {
  current?.leaving.abort();
  current = null;
  faceProblems = [];
  for (const open of document.querySelectorAll("dialog")) open.close();
  showProblems();
  fill(main, element);
}

async function show(filesChanged = false) {
  const [name, file, mine] = [view(), param("file"), ++turn];
  const id = JSON.stringify([name, file]);
  if (current?.id === id && !filesChanged) return current.view.update(false);
  /** @type {Folder} */
  const folder = await call("folder");
  if (mine !== turn) return;
  news = folder.news;
  if (!file && name !== "start" && folder.first) return go(addressOf(name || "cards", folder.first), true);
  document.title = file ? `${file} · ${SCREENS[/** @type {keyof SCREENS} */ (name)] ?? ""} · Deckwright` : "Deckwright";
  if (!file || !MAKERS[name]) {
    showHeader(folder, "", null);
    return leave(startScreen(folder));
  }
  if (current?.id !== id) {
    showHeader(folder, file, current?.context.file === file ? current.context.overview : null);
    leave(h("p", { class: "loading" }, `Reading ${file}…`));
  }
  /** @type {Overview | Finding[]} */
  const overview = await call("overview", { file }).catch(findingsOf);
  if (mine !== turn) return;
  showHeader(folder, file, Array.isArray(overview) ? null : overview);
  if (Array.isArray(overview)) {
    const other = button("Read it another way", () => readingDialog(folder, file, null));
    const setAside = async () => go(addressOf(name, await call("save_a_copy", { file })));
    const hasDraft = folder.files.some((each) => each.name === file && each.hasDraft);
    const state = hasDraft
      ? emptyState(
          `${file} cannot be read with your unsaved changes`,
          "Put them in a file of their own, to mend there.",
          button("Save them as a copy", setAside),
        )
      : emptyState(`${file} cannot be read`, "Mend it and save it, and this page follows.", other);
    return leave(h("div", { class: "stack narrow" }, state, findings(overview, 10)));
  }
  if (current) {
    Object.assign(current.context, { folder, overview });
  } else {
    const leaving = new AbortController();
    const context = { folder, file, overview, signal: leaving.signal };
    current = { id, view: MAKERS[name](context), context, leaving };
    fill(main, h("h1", { class: "unseen" }, document.title), current.view.element);
  }
  showProblems();
  await current.view.update(true);
}

/** A hidden tab does not listen, since a browser allows a server only a few connections. */
function listen() {
  if (document.hidden) return;
  const source = new EventSource("news");
  source.addEventListener("message", ({ data }) => Number(data) !== news && news >= 0 && show(true));
  document.addEventListener("visibilitychange", () => source.close(), { once: true });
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
document.addEventListener("visibilitychange", listen);
show().finally(listen);
