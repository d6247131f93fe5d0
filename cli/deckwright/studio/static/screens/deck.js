// Building a deck: the cards to choose from, and beside them the deck and how it stands.

import { copyList, newDeck, pasteList, propose } from "../deck/dialogs.js";
import { cardForm } from "../deck/form.js";
import { choices, deckList } from "../deck/list.js";
import { curve, meters, oddsPanel, verdict } from "../deck/standing.js";
import { addressOf, change, go, param } from "../parts/address.js";
import { cardBrowser } from "../parts/browser.js";
import { button, fill, h, shortcuts } from "../parts/dom.js";
import { readAs } from "../parts/header.js";
import { emptyState, findings, toast } from "../parts/notices.js";
import { call } from "../parts/server.js";

/** @param {Context} context @returns {View} */
function noDeck({ file, overview }) {
  const element = emptyState(
    `${file} is a pool of cards`,
    "A deck picks cards from it, in a small file of its own. The pool itself is not changed.",
    button("Start a deck from these cards", () => newDeck(file), { class: "primary" }),
    !overview.isWorkbook && button("It is a deck: edit it", () => readAs(file, { ...overview.readAs, is_pool: false })),
  );
  return { element, update() {} };
}

/** @param {string} file @param {Edit} edit @param {(overwrite: boolean) => unknown} save */
function conflict(file, edit, save) {
  return h(
    "div",
    { class: "conflict stack tight", role: "alert" },
    h("b", {}, `${file} was changed by another program.`),
    "Your own changes are not saved yet, and nothing has been overwritten.",
    button("Save mine as a copy", async () => go(addressOf("deck", await call("save_a_copy", { file })))),
    button("Keep mine, and back up theirs", () => save(true)),
    button("Take theirs", () => edit("step", { way: "discard" })),
  );
}

/** @param {Context} context @returns {View} */
export function deckScreen(context) {
  const { file, overview, signal } = context;
  if (overview.isPool || overview.isWorkbook) return noDeck(context);
  /** @type {DeckState} */
  let state;
  /** Edits go one after another, however fast the clicks come. @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let listed = Promise.resolve();
  const [top, rules, list, charts] = [1, 2, 3, 4].map(() => h("div", { class: "stack" }));
  const [status, summary] = [h("div", { role: "status" }), h("div", { class: "deck-summary" })];
  const odds = oddsPanel(context);
  const section = () => state.sections.find(({ name }) => name === param("to"))?.name ?? "main";
  /** @param {Line} [line] */
  const invent = (line) => state.form && cardForm(file, state.form, edit, line);

  /** @type {Edit} */
  function edit(name, given = {}) {
    const done = queue.then(async () => {
      const answer = await call(name, name === "accept" ? given : { file, ...given }, { signal });
      state = answer;
      show();
      listed = browser.update();
      return answer;
    });
    queue = done.catch(() => {});
    return done;
  }

  /** @param {CardName} card @param {number} by @param {string} [where] @param {boolean} [insists] */
  async function count({ key, name }, by, where, insists = false) {
    const holders = state.sections
      .filter(({ lines }) => lines.some((line) => line.key === key))
      .map((each) => each.name);
    const given = {
      key,
      change: by,
      section: where ?? (by > 0 || holders.includes(section()) ? section() : (holders[0] ?? "main")),
    };
    const definition = () =>
      state.sections.flatMap(({ lines }) => lines).find((line) => line.key === key && line.isOwn);
    const wasDefined = definition();
    const { refusal } = await edit("count", { ...given, insists });
    if (wasDefined && !definition())
      toast(h("p", {}, `${name} is gone from the deck, which is where it was defined.`), button("Put it back", undo));
    const insist = button("Add it anyway", () => edit("count", { ...given, insists: true }));
    if (refusal) toast(h("p", {}, h("b", {}, `${name} is not added. With it: `), refusal.message), insist);
  }

  async function save(overwrite = false) {
    const { isUnsaved, backup } = await edit("save", { overwrite });
    if (!isUnsaved) toast(`Saved ${file}.${backup ? ` The file as it was is kept as ${backup}.` : ""}`);
  }

  const [undo, redo] = ["undo", "redo"].map((way) => () => edit("step", { way }));
  const saveButton = () =>
    button(state.isUnsaved ? "Save" : "Saved", () => save(), {
      class: state.isUnsaved ? "primary" : "",
      "aria-disabled": !state.isUnsaved,
      "data-key": "save",
    });

  function show() {
    fill(
      top,
      h(
        "div",
        { class: "row title" },
        h("h2", {}, state.title),
        button("↶", undo, {
          class: "quiet",
          "aria-label": "Undo",
          title: "Undo (Ctrl+Z)",
          "data-repeats": true,
          disabled: !state.steps[0],
        }),
        button("↷", redo, {
          class: "quiet",
          "aria-label": "Redo",
          title: "Redo (Ctrl+Shift+Z)",
          "data-repeats": true,
          disabled: !state.steps[1],
        }),
        saveButton(),
      ),
      state.hasConflict && conflict(file, edit, save),
    );
    fill(status, verdict(state));
    fill(
      summary,
      verdict(state),
      button("Show the deck", () => top.scrollIntoView({ block: "start" })),
    );
    fill(
      rules,
      choices(state, edit),
      meters(state.meters),
      h(
        "div",
        { class: "row tools" },
        state.form && button("New card", () => invent(), { class: "primary" }),
        !state.isLegal && button("Fix", () => propose(file, "fix", edit)),
        button("Fill the rest", () => propose(file, "fill", edit)),
        button("Paste", () => pasteList(edit)),
        button("Copy", () => copyList(file)),
      ),
      findings(state.findings, 2),
    );
    const target = (/** @type {string} */ to) => change({ to }, true);
    fill(list, deckList(state, { section: section(), target, count, invent, edit }));
    fill(charts, curve(state.curve));
    odds.update(state);
  }

  const browser = cardBrowser(context, {
    count: (card, by, insists) => count(card, by, undefined, insists),
    objections: (keys) => call("objections", { file, keys, section: section() }, { signal }),
    nothingYet: () =>
      emptyState(
        "No cards yet",
        "Make one up, paste a list, or let the solver fill the deck.",
        button("Make a card", () => invent(), { class: "primary" }),
      ),
  });
  // A finding that comes or goes must not move another card's buttons under the pointer.
  list.addEventListener("pointerenter", () => rules.style.setProperty("height", `${rules.offsetHeight}px`));
  list.addEventListener("pointerleave", () => rules.style.removeProperty("height"));
  rules.classList.add("rules");
  shortcuts(signal, { "mod+z": undo, "mod+shift+z": redo, "mod+y": redo, "mod+s": () => save() });
  const more = h(
    "div",
    { class: "row" },
    button("New deck", () => newDeck(file), { class: "quiet" }),
    button("Drop unsaved changes", () => edit("step", { way: "discard" }), { class: "quiet" }),
  );
  const side = h(
    "aside",
    { class: "panel stack deck", "aria-label": "The deck" },
    top,
    status,
    rules,
    charts,
    list,
    odds.element,
    more,
  );
  return {
    element: h("div", { class: "with-side" }, browser.element, side, summary),
    async update() {
      await edit("deck");
      await listed;
    },
  };
}
