// Ways to get cards into the folder: a game's starter, or a sheet of one's own.

import { addressOf, go } from "../parts/address.js";
import { button, fill, h } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { call } from "../parts/server.js";

/** @param {File | undefined} file */
function add(file) {
  if (!file) return;
  const reader = new FileReader();
  reader.addEventListener("load", async () => {
    const data = String(reader.result).split("base64,")[1] ?? "";
    go(addressOf("cards", await call("add_file", { name: file.name, data })));
  });
  reader.readAsDataURL(file);
}

function dropZone() {
  const onchange = (/** @type {Event} */ { target }) => add(/** @type {HTMLInputElement} */ (target).files?.[0]);
  const input = h("input", { type: "file", class: "unseen", onchange });
  const zone = h(
    "label",
    { class: "drop" },
    input,
    h("b", {}, "Drop a spreadsheet here, or choose one"),
    h(
      "span",
      { class: "muted" },
      "CSV, Excel or OpenDocument, with a row of headings and then one card a row. It is copied into the folder.",
    ),
  );
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    add(event.dataTransfer?.files[0]);
  });
  return zone;
}

/** @typedef {{id: string, title: string, description: string, file?: string, cards?: CardName[]}} Starter */

/** @param {Starter} game */
function starter({ id, title, description, file = "", cards = [] }) {
  const start = async () => go(addressOf("deck", await call("add_starter", { game: id })));
  const fan = h(
    "div",
    { class: "fan", "aria-hidden": true },
    cards.map((card) => face(file, card)),
  );
  const content = [fan, h("b", {}, title), h("span", { class: "muted" }, description)];
  return h("li", {}, button(content, start, { class: "starter", "aria-label": `Start with ${title}` }));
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
  return h(
    "div",
    { class: "stack start", "data-key": "start" },
    h("h1", {}, folder.files.length ? `Add cards to “${folder.name}”` : "Let’s get some cards on the table"),
    h(
      "p",
      { class: "muted" },
      `The studio works on the files in “${folder.name}”, so your spreadsheet and editor go on working beside it.`,
    ),
    dropZone(),
    h("h2", {}, "Or start from a deck of one of these games"),
    h("ul", { class: "starters", ondraw: showStarters }),
  );
}
