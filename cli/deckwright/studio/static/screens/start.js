// Ways to get cards into the folder: a game's starter, or a sheet of one's own.

import { newGameDialog } from "../cards/stats.js";
import { googleSheet, HOW_TO_SHARE } from "../game/google-sheet.js";
import { addressOf, go } from "../parts/address.js";
import { button, fileInput, fill, h, lasting } from "../parts/dom.js";
import { face } from "../parts/faces.js";
import { addFiles } from "../parts/header.js";
import { call } from "../parts/server.js";

const dropZone = () =>
  h(
    "label",
    { class: "drop" },
    fileInput(addFiles, { multiple: true, class: "unseen" }),
    h("b", {}, "Drop a spreadsheet here, or choose one"),
    h(
      "span",
      { class: "muted" },
      "CSV, Excel or OpenDocument, with a row of headings and then one card a row. It is copied into the folder.",
    ),
  );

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
