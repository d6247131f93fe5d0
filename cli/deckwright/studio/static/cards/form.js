// Making up a card: a field for each that the game has, with its cost, its face and its like following every key.

import { button, field, fill, h, select } from "../parts/dom.js";
import { emptyFrame, knownStyles, learnStyles, paint } from "../parts/faces.js";
import { dialog, findings, toast } from "../parts/notices.js";
import { inTurn } from "../parts/saving.js";
import { call, findingsOf, latest, problem } from "../parts/server.js";
import { canChange, deleteCard, told } from "./actions.js";

/**
 * Gives nothing where there is nothing to compare, or the card cannot be read yet.
 * @param {{file: string, key?: string, answers?: object}} card
 * @param {AbortSignal} signal
 * @returns {Promise<Comparison | null>}
 */
export const askForLike = (card, signal) =>
  call("cards_like", card, { signal }).catch((error) => findingsOf(error) && null);

/** @param {Comparison} comparison @param {(key: string) => void} [onchoose] */
export const likeList = ({ like, suggestion }, onchoose) =>
  h(
    "section",
    { class: "like stack tight", "aria-label": "Cards like this one" },
    h("p", {}, h("b", {}, "Cards like this one."), " ", suggestion),
    h(
      "table",
      {},
      h(
        "tbody",
        {},
        like.map(({ key, card, written, differences }) =>
          h(
            "tr",
            { "data-key": key },
            h("th", { scope: "row" }, onchoose ? button(card, () => onchoose(key), { class: "bare" }) : card),
            h("td", {}, written),
            h("td", { class: "muted" }, differences),
          ),
        ),
      ),
    ),
  );

/** @param {[string, string][]} terms @param {string} total */
export const costTerms = (terms, total) =>
  h(
    "ul",
    { class: "terms", "aria-label": "Cost, term by term" },
    terms.map(([name, value]) => h("li", {}, h("b", {}, value), " ", name.replaceAll("_", " "))),
    h("li", { class: "total" }, h("b", {}, total), " cost"),
  );

/** @param {FormField} each @param {string} value @param {boolean} needsName */
function control({ name, options, start, is_whole_number, least, most }, value, needsName) {
  if (options.length)
    return select([...new Set([...(start ? [] : [""]), ...options, value])], value, () => {}, { name });
  if (is_whole_number) return h("input", { type: "number", name, min: least, max: most, value });
  return name === "text" || value.includes("\n")
    ? h("textarea", { name, rows: 2, value })
    : h("input", { name, value, required: needsName && name === "name", autocomplete: "off" });
}

/**
 * @param {string} file
 * @param {CardName} [card] The one to change, if it is not a new one.
 * @param {(key: string) => void} [onchanged] Gets its key, which changes with its name, or none if it is deleted.
 */
export async function cardForm(file, card, onchanged = () => {}) {
  const key = card?.key;
  if (key && !(await canChange(file, key))) return;
  /** @type {{fields: FormField[], answers: [string, string][]}} */
  const { fields, answers: first } = await call("form", { file, key });
  const was = new Map(first);
  const [frame, cost, problems] = [emptyFrame(), h("div", { role: "status" }), h("div", { role: "status" })];
  const like = h("div");
  frame.setAttribute("aria-label", "The card’s face");
  const typed = () => Object.fromEntries(new FormData(form));

  async function oninput() {
    const given = { file, key, answers: typed(), has: knownStyles() };
    /** @type {{findings: Finding[], terms: [string, string][], cost: string, drawn: Drawn | null}} */
    const tried = await call("try_card", given, { signal: newest() });
    if (tried.drawn) learnStyles(tried.drawn);
    const face = tried.drawn?.faces[0];
    if (face) paint(frame, face);
    fill(cost, tried.terms.length > 0 && costTerms(tried.terms, tried.cost));
    fill(problems, findings(tried.findings));
    const comparison = await askForLike({ file, key, answers: given.answers }, newest());
    fill(like, comparison && likeList(comparison));
  }

  /** @returns {Promise<Finding[]>} The values that another program has changed too. A second try keeps those typed. */
  async function change() {
    // A control cannot hold every value that a file can, so only one that the user has changed counts.
    const answers = Object.fromEntries(Object.entries(typed()).filter(([name, text]) => text !== untouched[name]));
    /** @type {Changed & {overtaken: [string, string][]}} */
    const changed = await inTurn("change_card", { file, key, answers, was: Object.fromEntries(was) });
    if (!changed.overtaken.length) onchanged(told(changed).keys[0]);
    return changed.overtaken.map(([name, theirs]) => {
      was.set(name, theirs);
      const title = fields.find((each) => each.name === name)?.title;
      const message = `${title} has become “${theirs}” in another program, and you have typed “${answers[name]}”.`;
      return problem(message, "Press the button again to keep yours.");
    });
  }

  async function onsubmit() {
    newest();
    const adding = () => inTurn("add_card", { file, answers: typed() }).then(() => []);
    const found = await (card ? change() : adding()).catch(findingsOf);
    if (found.length) fill(problems, findings(found));
    else element.close();
  }

  const labelled = fields.map((each) => {
    const label = field(each.title, control(each, was.get(each.name) ?? "", !card || Boolean(was.get("name"))));
    label.title = each.description ?? "";
    label.classList.toggle("whole-row", !each.is_whole_number && !each.options.length);
    return label;
  });
  const keep = h("button", { class: "primary" }, card ? "Change the card" : "Add it to the deck");
  async function deleteIt() {
    if (!card || !(await deleteCard(file, card))) return;
    element.close();
    onchanged("");
  }
  const remove = card && button("Delete this card", deleteIt, { class: "quiet" });
  const form = h(
    "form",
    { class: "stack", oninput, onsubmit },
    h("div", { class: "fields" }, labelled),
    cost,
    problems,
    h("div", { class: "row spread" }, keep, remove),
    like,
  );
  const untouched = typed();
  const { element, closed } = dialog(
    card ? `Edit ${card.name}` : "A new card",
    h("div", { class: "beside-face" }, frame, form),
  );
  const newest = latest(closed);
  element.classList.add("wide");
  const isChanged = () => JSON.stringify(typed()) !== JSON.stringify(untouched);
  addEventListener("beforeunload", (event) => isChanged() && event.preventDefault(), { signal: closed });
  let isWarned = false;
  element.addEventListener("cancel", (event) => {
    if (isWarned || !isChanged()) return;
    isWarned = true;
    event.preventDefault();
    toast("What you typed is not in the card yet. Press Escape again to drop it.");
  });
  await oninput();
}
