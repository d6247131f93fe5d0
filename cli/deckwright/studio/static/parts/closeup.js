// One card, large, with its fields, its cost and its findings.

import { change, param } from "./address.js";
import { button, fill, h } from "./dom.js";
import { face, faceFindings } from "./faces.js";
import { dialog, findings } from "./notices.js";
import { call, findingsOf } from "./server.js";

/** @param {[string, string][]} terms @param {string} total */
export const costTerms = (terms, total) =>
  h(
    "ul",
    { class: "terms", "aria-label": "Cost, term by term" },
    terms.map(([name, value]) => h("li", {}, h("b", {}, value), " ", name.replaceAll("_", " "))),
    h("li", { class: "total" }, h("b", {}, total), " cost"),
  );

/**
 * Gives a function that shows the card that the address names, if any.
 * @param {Context} context
 * @param {() => string[]} keys The cards to step through.
 */
export function closeUp({ file, signal }, keys) {
  /** @type {ReturnType<typeof dialog> | null} */
  let open = null;
  const neighbour = (/** @type {number} */ step) => keys()[keys().indexOf(param("card")) + step];
  const stepBy = (/** @type {number} */ step) => neighbour(step) && change({ card: neighbour(step) }, true);
  signal.addEventListener("abort", () => open?.element.remove());

  function opened() {
    if (open) return open;
    open = dialog("Card");
    open.element.classList.add("wide");
    open.element.addEventListener("keydown", ({ key }) => stepBy({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? Number.NaN));
    open.element.addEventListener("close", () => {
      open = null;
      if (param("card")) change({ card: "" });
    });
    return open;
  }

  return async function update() {
    const key = param("card");
    if (!key) return open?.element.close();
    /** @type {Card & {columns: [string, string][], terms: [string, string][], place: string}} */
    let card;
    try {
      card = await call("card", { file, key }, { signal });
    } catch (error) {
      const problems = findingsOf(error);
      return fill(opened().body, findings(problems));
    }
    if (key !== param("card")) return;
    const { element, heading, body } = opened();
    const values = card.columns.map(([name, title], at) => ({ name, title, value: card.values[at] }));
    const rows = values
      .filter(({ value }) => value)
      .map(({ title, value }) => [h("dt", {}, title), h("dd", {}, value)]);
    heading.textContent = card.name;
    element.setAttribute("aria-label", card.name);
    const details = h(
      "div",
      { class: "stack" },
      findings([...card.findings, ...faceFindings(file, card)], 20),
      card.terms.length > 1 && costTerms(card.terms, values.find(({ name }) => name === "cost")?.value ?? ""),
      h("dl", {}, rows),
      h("p", { class: "place" }, card.place),
      h(
        "div",
        { class: "row", "data-repeats": true },
        button("← Previous", () => stepBy(-1), { disabled: !neighbour(-1) }),
        button("Next →", () => stepBy(1), { disabled: !neighbour(1) }),
      ),
    );
    fill(body, h("div", { class: "beside-face" }, face(file, card, { onDrawn: update }), details));
  };
}
