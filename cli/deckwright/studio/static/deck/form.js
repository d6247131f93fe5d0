// Making up a card: a field for each that the game has, with the cost and the face following every key.

import { costTerms } from "../parts/closeup.js";
import { field, fill, h, select } from "../parts/dom.js";
import { emptyFrame, knownStyles, learnStyles, paint } from "../parts/faces.js";
import { dialog, findings } from "../parts/notices.js";
import { call, findingsOf, latest } from "../parts/server.js";

/** @param {FormField} each @param {string} value */
function control({ name, options, start, is_whole_number, least, most }, value) {
  if (options.length) return select(start ? options : ["", ...options], value, () => {}, { name });
  if (is_whole_number) return h("input", { type: "number", name, min: least, max: most, value });
  return name === "text"
    ? h("textarea", { name, rows: 2, value })
    : h("input", { name, value, required: name === "name", autocomplete: "off" });
}

/**
 * @param {string} file
 * @param {FormField[]} fields
 * @param {Edit} edit
 * @param {Line} [line] The card to change, if it is not a new one.
 */
export async function cardForm(file, fields, edit, line) {
  /** @type {Map<string, string>} */
  const given = new Map(line ? await call("answers", { file, key: line.key }) : []);
  const closing = new AbortController();
  const newest = latest(closing.signal);
  const [frame, cost, problems] = [emptyFrame(), h("div", { role: "status" }), h("div", { role: "status" })];
  frame.setAttribute("aria-label", "The card’s face");
  const answers = () => Object.fromEntries(new FormData(form));

  async function oninput() {
    /** @type {{findings: Finding[], terms: [string, string][], cost: string, drawn: Drawn | null}} */
    const tried = await call("try_card", { file, answers: answers(), has: knownStyles() }, { signal: newest() });
    if (tried.drawn) learnStyles(tried.drawn);
    const face = tried.drawn?.faces[0];
    if (face) paint(frame, face);
    fill(cost, tried.terms.length > 0 && costTerms(tried.terms, tried.cost));
    fill(problems, findings(tried.findings));
  }

  async function onsubmit() {
    try {
      await edit("keep_card", { answers: answers(), key: line?.key });
      element.close();
    } catch (error) {
      fill(problems, findings(findingsOf(error)));
    }
  }

  const labelled = fields.map((each) => {
    const label = field(each.title, control(each, given.get(each.name) ?? each.start));
    label.title = each.description ?? "";
    label.classList.toggle("whole-row", !each.is_whole_number && !each.options.length);
    return label;
  });
  const keep = h("button", { class: "primary" }, line ? "Change the card" : "Add it to the deck");
  const form = h(
    "form",
    { class: "stack", oninput, onsubmit },
    h("div", { class: "fields" }, labelled),
    cost,
    problems,
    h("div", {}, keep),
  );
  const { element } = dialog(
    line ? `Edit ${line.name}` : "A new card",
    h("div", { class: "beside-face" }, frame, form),
  );
  element.classList.add("wide");
  element.addEventListener("close", () => closing.abort());
  await oninput();
}
