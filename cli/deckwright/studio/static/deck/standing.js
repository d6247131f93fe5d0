// How the deck stands: the verdict, a meter for each rule, the cost curve and the odds of a draw.

import { counted, figure, fill, h, inWords, percent, select } from "../parts/dom.js";
import { call, findingsOf, latest } from "../parts/server.js";

/** @param {DeckState} state */
export function verdict({ isLegal, findings }) {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return h(
    "p",
    { class: `verdict ${isLegal ? "legal" : "illegal"}` },
    isLegal ? "Legal" : `Not legal: ${counted(errors, "problem")}`,
  );
}

/** @param {Meter} each */
function meter(each) {
  const { least, most, broken } = each;
  const total = each.total ?? 0;
  const bound = most ?? least ?? 0;
  const words = most === null && total >= bound ? figure(total) : `${figure(total)}/${figure(bound)}`;
  const range = least && least !== most ? `at least ${figure(least)}` : "";
  const share = bound > 0 ? Math.max(0, Math.min(1, total / bound)) : Number(total > 0);
  const values = { "aria-valuenow": total, "aria-valuemax": Math.max(bound, total), "aria-valuetext": words };
  const state = !broken ? "" : least !== null && total < least ? "short" : broken;
  return h(
    "div",
    { class: `meter ${state}`, role: "meter", "aria-label": inWords(each.rule), title: each.description, ...values },
    h("span", {}, inWords(each.rule), " ", h("small", {}, range)),
    h("b", {}, words),
    h("i", { style: `--share: ${share}` }),
  );
}

/** @param {Meter[]} all */
export function meters(all) {
  const tick = (/** @type {Meter} */ each) =>
    h(
      "li",
      { class: each.broken ?? "kept", title: each.description },
      inWords(each.rule),
      h("span", { class: "unseen" }, each.broken ? ": broken" : ": kept"),
    );
  const others = all.filter(({ total }) => total === null);
  return [
    h("div", { class: "meters" }, all.filter(({ total }) => total !== null).map(meter)),
    others.length > 0 && h("ul", { class: "ticks", "aria-label": "Other rules" }, others.map(tick)),
  ];
}

/** @param {DeckState["curve"]} bars */
export function curve(bars) {
  const most = Math.max(...bars.map(([, copies]) => copies));
  const bar = (/** @type {DeckState["curve"][0]} */ [label, copies]) =>
    h(
      "li",
      { "aria-label": `Cost ${label}: ${counted(copies, "card")}` },
      h("small", {}, copies || ""),
      h("i", { style: `--share: ${copies / most}` }),
      h("span", {}, label),
    );
  return most > 0 && h("section", {}, h("h3", {}, "Cost curve"), h("ol", { class: "curve" }, bars.map(bar)));
}

/** @param {Context} context */
export function oddsPanel({ file, signal }) {
  const newest = latest(signal);
  const number = (/** @type {string} */ label) =>
    h("input", { type: "number", min: 0, "aria-label": label, oninput: ask });
  const [least, draws] = [number("At least how many"), number("Cards drawn")];
  const [question, answer] = [
    h("span", { class: "question" }),
    h("output", { "aria-label": "Chance", "aria-live": "off" }),
  ];
  let formula = "";
  let isHandChosen = false;
  least.value = "1";
  draws.addEventListener("input", () => {
    isHandChosen = true;
  });

  async function ask() {
    const given = { file, formula, draws: Math.round(Number(draws.value)), least: Math.round(Number(least.value)) };
    const chance = await call("odds", given, { signal: newest() }).catch(findingsOf);
    fill(answer, Array.isArray(chance) ? h("small", {}, chance[0].message) : percent(chance));
  }

  const element = h(
    "section",
    { class: "odds" },
    h("h3", {}, "Draw odds"),
    question,
    h("p", { class: "row" }, "at least", least, "in", draws, "cards", answer),
  );
  /** @param {DeckState} state */
  function update({ questions, hand }) {
    element.hidden = !hand || !questions.length;
    if (element.hidden) return;
    if (!questions.some(([, each]) => each === formula)) formula = questions[0][1];
    if (!isHandChosen) draws.value = String(hand);
    const choose = (/** @type {string} */ chosen) => {
      formula = chosen;
      ask();
    };
    fill(
      question,
      select(
        questions.map(([label, each]) => [each, label]),
        formula,
        choose,
        { "aria-label": "What to draw" },
      ),
    );
    ask();
  }
  return { element, update };
}
