// Ways to get cards into the folder: a game's starter, or a sheet of one's own.

import { newGameDialog } from "../cards/stats.js";
import { googleSheet, HOW_TO_SHARE } from "../game/google-sheet.js";
import { addressOf, go } from "../parts/address.js";
import { button, fill, h, lasting } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { findings, toast } from "../parts/notices.js";
import { call, findingsOf, inBase64 } from "../parts/server.js";

/** Opens the first that is taken, and says what became of the others. @param {File[]} files */
async function add(files) {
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
    if (!document.querySelector("dialog[open]")) add(files);
    else toast("Close this first, and drop the file again.");
  });
}

function dropZone() {
  /** @param {Event} event */
  function onchange({ currentTarget }) {
    const input = /** @type {HTMLInputElement} */ (currentTarget);
    const files = [...(input.files ?? [])];
    // Choosing the same file again, once it is mended, would else be no change.
    input.value = "";
    if (files.length) add(files);
  }
  return h(
    "label",
    { class: "drop" },
    h("input", { type: "file", multiple: true, class: "unseen", onchange }),
    h("b", {}, "Drop a spreadsheet here, or choose one"),
    h(
      "span",
      { class: "muted" },
      "CSV, Excel or OpenDocument, with a row of headings and then one card a row. It is copied into the folder.",
    ),
  );
}

const fromGoogle = h("div", { class: "stack tight" });
const google = googleSheet({ file: "", signal: new AbortController().signal }, drawFromGoogle);

function drawFromGoogle() {
  const name = google.pulled()?.name;
  fill(
    fromGoogle,
    h("p", { class: "muted" }, `Or fetch a Google Sheet. ${HOW_TO_SHARE}`),
    google.form(),
    google.status(),
  );
  if (!name) return;
  google.forget();
  if (fromGoogle.isConnected) go(addressOf("cards", name));
}

/** @typedef {{id: string, title: string, description: string, file?: string, cards?: CardName[]}} Starter */

/** @param {Starter} game */
function starter({ id, title, description, file = "", cards = [] }) {
  const start = (/** @type {boolean} */ is_empty) => async () =>
    go(addressOf("deck", await call("add_starter", { game: id, is_empty })));
  const fan = h(
    "div",
    { class: "fan", "aria-hidden": true },
    cards.map((card) => face(file, card)),
  );
  const content = [fan, h("b", {}, title), h("span", { class: "muted" }, description)];
  return h(
    "li",
    {},
    button(content, start(false), { class: "starter", "aria-label": `Start with ${title}` }),
    button("Or an empty deck", start(true), { class: "quiet", "aria-label": `An empty ${title} deck` }),
  );
}

/** @type {Starter[] | undefined} */
let starters;

/** @param {HTMLElement} list */
async function showStarters(list) {
  starters ??= /** @type {Starter[]} */ (await call("starters"));
  const all = starters;
  fill(list, all.map(starter));
  for (const game of all.filter(({ cards }) => !cards)) {
    Object.assign(game, await call("starter_cards", { game: game.id }));
    fill(list, all.map(starter));
  }
}

/** @param {Folder} folder */
export function startScreen(folder) {
  drawFromGoogle();
  return h(
    "div",
    { class: "stack start", "data-key": "start" },
    h("h1", {}, folder.files.length ? `Add cards to “${folder.name}”` : "Let’s get some cards on the table"),
    h(
      "p",
      { class: "muted" },
      `The studio works on the files in “${folder.name}”, so your spreadsheet and editor go on working beside it.`,
    ),
    h(
      "div",
      { class: "ways-in" },
      !folder.hasGame &&
        button(
          [
            h("b", {}, "A new game"),
            h("span", { class: "muted" }, "Name it, list its stats, and type the first card."),
          ],
          newGameDialog,
          { class: "drop new-game", "aria-label": "A new game" },
        ),
      dropZone(),
    ),
    lasting(fromGoogle),
    h("h2", {}, "Or start from a deck of one of these games"),
    h("ul", { class: "starters", ondraw: showStarters }),
  );
}
