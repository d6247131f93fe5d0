// How the other cards fare: those that strain the chosen box, and what is wrong with any.

import { button, counted, h, pause } from "../parts/dom.js";
import { finding } from "../parts/notices.js";
import { findingsOf } from "../parts/server.js";
import { boxAt, idOf, isWithin, titleOf } from "./boxes.js";
import { addColumn } from "./palette.js";
import { showProof } from "./proofs.js";

/** @typedef {{cards: CardName[], unfit: string[], unfitCount: number, drawn: number, faces?: ProofFace[]}} Strain */
/** @typedef {{path: BoxPath, rule: string, problem: string, cards: string[], count: number}} Trouble */
/** @typedef {{troubles: Trouble[], unshown: [string, string][], findings: Finding[], checked: number, isPartial: boolean}} Survey */

const PAUSE_MILLISECONDS = 250;
/** @type {Record<string, string>} */
const ADVICE = {
  "text-fit": "Make the box larger, or shorten the text.",
  "text-hidden": "Move one of them, or bring this one forward.",
  "text-faint": "Change its colour, or give it an outline or a background.",
  "safe-zone": "A cut can drift that far, so move it in.",
  "image-coarse": "Use a larger picture, or make the box smaller.",
  "icon-fit": "Make the box larger, or print a number.",
};

/** @param {Editor} editor @param {(words: string) => void} say Tells of a box that is being dragged. */
export function checks(editor, say) {
  /** @type {Strain | null} */
  let strain = null;
  /** @type {Survey | null} */
  let survey = null;
  /** What each was last worked out for. */
  const done = { strain: "", survey: "", trial: "" };
  /** The keys that a drag has given the chosen box so far. @type {BoxKeys | null} */
  let trial = null;
  let [isAsking, turn] = [false, 0];

  const unfitWords = (/** @type {number} */ count) =>
    `${counted(count, "card")} ${editor.chosen()[0]?.kind === "image" ? "too coarse" : count === 1 ? "does not fit" : "do not fit"}`;
  const stamp = () => `${editor.name} ${editor.view.version} ${editor.view.card.stamp.split(".")[0]}`;
  const path = () => (editor.chosen().length === 1 ? editor.chosen()[0].path : []);

  /** Undefined if other work has taken its place. @param {string} name @param {object} given */
  const ask = (name, given) => editor.ask(name, given).catch((error) => void findingsOf(error));

  /** One question at a time, and always about the newest place. */
  async function followTrial() {
    if (isAsking || !trial || done.trial === JSON.stringify(trial)) return;
    [isAsking, done.trial, done.strain] = [true, JSON.stringify(trial), ""];
    /** @type {Strain | undefined} */
    const answer = await ask("design_strain", { path: path(), keys: trial }).finally(() => {
      isAsking = false;
    });
    if (answer && strain && trial) {
      Object.assign(strain, { unfit: answer.unfit, unfitCount: answer.unfitCount });
      say(answer.unfitCount ? unfitWords(answer.unfitCount) : "");
      editor.redraw();
    }
    await followTrial();
  }

  /** @param {BoxChange[] | null} changes */
  function attempt(changes) {
    const { at, size } = changes?.find((each) => String(each.path) === String(path()))?.keys ?? {};
    // Only its size tells what fits in it.
    trial = size ? { size } : at ? { at: [0, 0, ...at.slice(2)] } : null;
    turn += 1;
    if (trial) return followTrial();
    done.trial = "";
    say("");
  }

  /** After a pause, so that it keeps out of the way of the next change. */
  async function update(milliseconds = 0) {
    if (trial) return;
    const mine = ++turn;
    await pause(milliseconds);
    const [whole, chosen] = [stamp(), `${stamp()} ${path()}`];
    if (mine === turn && done.strain !== chosen) {
      const answer = await ask("design_strain", { path: path() });
      if (mine !== turn) return;
      if (answer) [strain, done.strain] = [answer, chosen];
      editor.redraw();
    }
    if (done.survey === whole) return;
    await pause(PAUSE_MILLISECONDS);
    const answer = mine === turn && (await ask("design_survey", {}));
    if (!answer || whole !== stamp()) return;
    [survey, done.survey] = [answer, whole];
    editor.redraw();
  }

  /** The next of them, after the one that is shown. @param {string[]} keys */
  const showNext = (keys) => editor.showCard(keys[(keys.indexOf(editor.view.card.key) + 1) % keys.length]);

  function strip() {
    const [box, other] = editor.chosen();
    const isOne = box && !other;
    const { cards = [], faces = [], unfit = [], unfitCount = 0, drawn = 0 } = strain ?? {};
    /** @param {CardName} card @param {number} at */
    const tile = ({ key, name }, at) =>
      h(
        "li",
        { "data-key": at, class: unfit.includes(key) ? "unfit" : null },
        button(
          h("div", { class: "face", ondraw: (/** @type {HTMLElement} */ frame) => showProof(frame, faces[at]) }),
          () => editor.showCard(key),
          {
            class: "bare",
            "aria-label": `Show ${name}`,
            title: name,
            "data-key": "card",
            "aria-pressed": key === editor.view.card.key,
          },
        ),
      );
    const verdict = unfitCount
      ? button(unfitWords(unfitCount), () => showNext(unfit), {
          class: "fit bad",
          title: "Show the next of them",
          "data-repeats": true,
          "data-key": "fit",
        })
      : h(
          "p",
          { class: `fit ${drawn ? "good" : ""}` },
          drawn > 1 ? `All ${drawn.toLocaleString("en")} fit` : drawn ? "Its one card fits" : "No card has it",
        );
    return h(
      "section",
      { class: "strain", "aria-label": "Other cards" },
      h("div", { role: "status" }, h("h3", {}, isOne ? "Hardest to fit" : "Other cards"), isOne && strain && verdict),
      h("ul", {}, cards.map(tile)),
    );
  }

  /** @param {Trouble} trouble */
  function troubleItem({ path, rule, problem, cards, count }) {
    const box = boxAt(editor.view, path);
    function show() {
      editor.choose([path]);
      showNext(cards);
    }
    const where = count === survey?.checked && count > 1 ? "Every card" : counted(count, "card");
    return (
      box &&
      h(
        "li",
        { class: "finding warning", "data-key": `${idOf(box)} ${rule}` },
        h("b", {}, titleOf(editor, box)),
        ` ${problem}. `,
        h("span", { class: "hint" }, ADVICE[rule], " "),
        button(`${where} ›`, show, {
          class: "bare link",
          title: "Show the next of them",
          "data-repeats": true,
          "data-key": "show",
        }),
      )
    );
  }

  /** @param {[string, string]} column */
  function unshownItem([name, title]) {
    const omit = () => ({ changes: [{ path: [], keys: { omit: [...(editor.view.keys.omit ?? []), name] } }] });
    return h(
      "li",
      { class: "finding warning", "data-key": name },
      "No box shows ",
      h("b", {}, title),
      ". ",
      button("Add it", () => addColumn(editor, name), { class: "bare link" }),
      " or ",
      button("leave it out", () => editor.edit(`leaving out ${title}`, omit), { class: "bare link" }),
      ".",
    );
  }

  /** Of one box, or of all. @param {DesignBox} [box] */
  function findings(box) {
    const own = (survey?.troubles ?? []).filter(({ path }) => isWithin(path, box?.path ?? [])).map(troubleItem);
    const list = h(
      "ul",
      { class: "findings" },
      own,
      !box && survey?.unshown.map(unshownItem),
      !box && survey?.findings.map(finding),
    );
    if (box) return own.length > 0 && list;
    const some = survey?.isPartial ? `the first ${counted(survey.checked, "card")}` : "every card";
    return h(
      "section",
      { "data-key": "checks", class: done.survey === stamp() ? null : "stale" },
      h("h3", {}, `Checked on ${some}`),
      count() ? list : h("p", { class: survey ? "fit good" : "muted" }, survey ? "Nothing is wrong" : "Checking…"),
    );
  }

  const count = () => (survey ? survey.troubles.length + survey.unshown.length + survey.findings.length : 0);

  return {
    attempt,
    update,
    strip,
    findings,
    count,
    isFlawed: (/** @type {DesignBox} */ box) =>
      [...(survey?.troubles ?? []), ...editor.view.faults].some(({ path }) => isWithin(path, box.path)),
  };
}
