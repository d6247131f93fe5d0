// Starting a deck, pasting and copying a list, and the solver's proposals.

import { addressOf, go } from "../parts/address.js";
import { button, checkbox, field, fill, h } from "../parts/dom.js";
import { dialog, findings, prose, slowly, toast } from "../parts/notices.js";
import { call, findingsOf, latest } from "../parts/server.js";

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

/** @param {Proposal} proposal */
function proposed({ changes, notes }) {
  const hasSections = changes.some(({ section }) => section !== "main");
  const rows = changes.map(({ card, section, change }) =>
    h(
      "li",
      { class: change > 0 ? "in" : "out" },
      h("b", {}, change > 0 ? `+${change}` : `−${-change}`),
      card,
      hasSections && h("small", {}, section),
    ),
  );
  return [h("ul", { class: "changes" }, rows), ...notes.map((note) => h("p", { class: "muted" }, prose(note)))];
}

/** @param {string} file @param {string} section Where lines under no heading go. @param {Edit} edit */
export function pasteList(file, section, edit) {
  const text = h("textarea", { rows: 8, placeholder: "2 Name of a card\n1 Name of another", oninput: () => look() });
  const outcome = h("div", { class: "stack tight", role: "status" });
  let replaces = false;

  /** @param {number} number @param {string[]} lines In its place. */
  function rewrite(number, ...lines) {
    text.value = text.value
      .split("\n")
      .toSpliced(number - 1, 1, ...lines)
      .join("\n");
    return look();
  }

  /** @param {BadLine} bad */
  const badLine = ({ number, finding, mended }) =>
    h(
      "div",
      { class: "row bad-line" },
      findings([{ ...finding, place: number ? `line ${number}` : null }]),
      Object.entries(mended).map(([word, line]) => button(word, () => rewrite(number, line))),
      number > 0 && button("Leave it out", () => rewrite(number), { class: "quiet" }),
    );

  /** @returns {Promise<Proposal | null>} */
  async function look() {
    const given = { file, text: text.value, section, replaces };
    /** @type {Proposal & {bad: BadLine[]} | Finding[]} */
    const tried = text.value.trim() ? await call("try_paste", given, { signal: newest() }).catch(findingsOf) : [];
    if (Array.isArray(tried)) fill(outcome, findings(tried));
    else {
      const heading = tried.bad.length
        ? "Without those lines:"
        : tried.ticket
          ? "What will change:"
          : "Nothing would change.";
      fill(outcome, tried.bad.map(badLine), h("b", {}, heading), proposed(tried));
    }
    const ready = !Array.isArray(tried) && tried.ticket ? tried : null;
    add.setAttribute("aria-disabled", String(!ready));
    return ready;
  }

  async function accept() {
    const ticket = (await look())?.ticket;
    if (!ticket) return;
    try {
      await edit("accept", { ticket });
      element.close();
    } catch (error) {
      fill(outcome, findings(findingsOf(error)));
    }
  }

  const add = button("Add these cards", accept, { class: "primary", "aria-disabled": true });
  const { element, closed } = dialog(
    "Paste a list",
    field("One card a line", text, "Lists from deck sites and chats work as they are."),
    checkbox("In place of the deck’s cards", replaces, (is) => {
      replaces = is;
      look();
    }),
    outcome,
    h("div", {}, add),
  );
  const newest = latest(closed);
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
  const { element, body, closed } = dialog(
    aim === "fix" ? "The fewest changes that make it legal" : "Cards that fill the deck",
  );

  async function ask() {
    /** @type {Proposal | null} */
    const proposal = await slowly(body, "propose", { file, aim }, closed);
    if (!proposal) return;
    const { ticket } = proposal;
    const accept = button("Accept", () => edit("accept", { ticket }).then(() => element.close()), { class: "primary" });
    fill(
      body,
      !ticket && h("p", {}, "The deck is whole and legal as it is."),
      proposed(proposal),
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
