// Starting a deck, pasting and copying a list, and the solver's proposals.

import { addressOf, go } from "../parts/address.js";
import { button, checkbox, field, fill, h } from "../parts/dom.js";
import { dialog, findings, prose, slowly, toast } from "../parts/notices.js";
import { call, findingsOf } from "../parts/server.js";

/** @param {string} file The pool, or a deck with the same pools. */
export function newDeck(file) {
  const name = h("input", { required: true, maxlength: 80, placeholder: "My first deck" });
  const onsubmit = async () => go(addressOf("deck", await call("add_deck", { file, name: name.value })));
  const start = h("button", { class: "primary" }, "Start the deck");
  dialog(
    "A new deck",
    h("form", { class: "stack", onsubmit }, field("Name", name, "Its file is named after it."), h("div", {}, start)),
  );
}

/** @param {Edit} edit */
export function pasteList(edit) {
  const text = h("textarea", { rows: 10, placeholder: "2 Name of a card\n1 Name of another" });
  const outcome = h("div", { class: "stack tight", role: "status" });
  let replaces = false;
  async function paste() {
    try {
      const { passedOver = [] } = await edit("paste", { text: text.value, replaces });
      if (!passedOver.length) return element.close();
      text.value = "";
      fill(outcome, h("b", {}, "The other lines are in the deck now. These need a look:"), findings(passedOver, 20));
    } catch (error) {
      fill(outcome, findings(findingsOf(error)));
    }
  }
  const { element } = dialog(
    "Paste a list",
    field("One card a line", text, "Lists from deck sites and chats work as they are."),
    checkbox("In place of the deck’s cards", replaces, (is) => {
      replaces = is;
    }),
    outcome,
    h("div", {}, button("Add these cards", paste, { class: "primary" })),
  );
}

/** @param {string} file */
export async function copyList(file) {
  const text = h("textarea", { rows: 14, readonly: true, value: await call("as_list", { file }) });
  const copy = async () => {
    await navigator.clipboard.writeText(text.value);
    element.close();
    toast("The list is copied.");
  };
  const { element } = dialog(
    "Copy the list",
    field("The deck as text", text),
    h("div", {}, button("Copy it", copy, { class: "primary" })),
  );
  text.select();
}

/** @param {string} file @param {"fix" | "fill"} aim @param {Edit} edit */
export async function propose(file, aim, edit) {
  const { element, body } = dialog(
    aim === "fix" ? "The fewest changes that make it legal" : "Cards that fill the deck",
  );
  const closing = new AbortController();
  element.addEventListener("close", () => closing.abort());

  async function ask() {
    /** @type {{changes: {card: string, section: string, change: number}[], notes: string[], ticket: string | null} | null} */
    const proposal = await slowly(body, "propose", { file, aim }, closing.signal);
    if (!proposal) return;
    const { changes, notes, ticket } = proposal;
    const rows = changes.map(({ card, section, change }) =>
      h(
        "li",
        { class: change > 0 ? "in" : "out" },
        h("b", {}, change > 0 ? `+${change}` : `−${-change}`),
        card,
        section !== "main" && h("small", {}, section),
      ),
    );
    const accept = button("Accept", () => edit("accept", { ticket }).then(() => element.close()), { class: "primary" });
    fill(
      body,
      ticket ? h("ul", { class: "changes" }, rows) : h("p", {}, "The deck is whole and legal as it is."),
      notes.map((note) => h("p", { class: "muted" }, prose(note))),
      ticket &&
        h(
          "div",
          { class: "row" },
          accept,
          aim === "fill" && button("Try other cards", ask),
          button("Leave it", () => element.close()),
        ),
    );
    /** @type {HTMLElement | null} */ (body.querySelector(".primary"))?.focus();
  }
  await ask();
}
