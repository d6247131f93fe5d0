// Undo, redo and save, on every screen: what stands in the way of a save, and the earlier versions of a file.

import { addressOf, go, view } from "./address.js";
import { button, counted, fill, h, lasting, shortcuts } from "./dom.js";
import { dialog, findings, toast } from "./notices.js";
import { call, findingsOf } from "./server.js";

const listed = (/** @type {string[]} */ names) => new Intl.ListFormat("en-GB").format(names);
const when = (/** @type {number} */ version) =>
  new Date(version).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} shown The screen's file. */
async function versionsDialog(shown) {
  /** @type {[string, number][]} */
  const versions = await call("versions", { file: shown });
  const { element, body } = dialog("Earlier versions");
  if (!versions.length) return fill(body, h("p", {}, "There are none yet. Each save keeps the file as it was before."));
  element.classList.add("wide");
  let chosen = versions[0];

  /** @param {[string, number]} pick @param {Finding[]} problems */
  async function show(pick, problems = []) {
    chosen = pick;
    const [file, version] = pick;
    /** @type {[string, string][]} */
    const lines = await call("version_changes", { file, version }).catch((error) => {
      problems.push(...findingsOf(error));
      return [];
    });
    if (chosen !== pick) return;
    async function putBack() {
      try {
        await inTurn("put_back", { file, version });
        element.close();
        toast(`${file} is as it was until ${when(version)}. The one that it replaces is kept too.`);
      } catch (error) {
        await show(pick, findingsOf(error));
      }
    }
    const item = (/** @type {[string, number]} */ each) =>
      h(
        "li",
        {},
        button([`Until ${when(each[1])}`, h("small", {}, each[0])], () => show(each), {
          "aria-pressed": each === pick,
        }),
      );
    const line = (/** @type {[string, string]} */ [sign, text]) =>
      h("li", { class: { "-": "out", "+": "in" }[sign] }, `${sign.replace("-", "−")} ${text}`);
    const details = h(
      "div",
      { class: "stack tight" },
      h(
        "p",
        {},
        lines.length ? `Putting it back changes ${file} like this:` : `It has the same lines as ${file} has now.`,
      ),
      h("ul", { class: "line-changes" }, lines.map(line)),
      findings(problems),
      h("div", {}, button("Put this version back", putBack, { class: "primary" })),
    );
    fill(body, h("div", { class: "versions" }, h("ul", {}, versions.map(item)), details));
  }
  await show(chosen);
}

/** For the header. */
export const savingControls = lasting(h("div", { class: "row saving" }));
const unsettled = /** @type {HTMLElement} */ (document.getElementById("unsettled"));
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let file = "";
/** @type {Saving | null} */
let state = null;
// The table has an undo of its own.
const isAtTable = () => view() === "table";

/**
 * Calls a function that changes a draft, after all that were called before it, however fast the clicks come.
 * Every page then hears of the change, and updates.
 * @param {string} name
 * @param {object} given
 */
export const inTurn = (name, given) => afterOthers(() => call(name, given));

/** For a change that depends on the answers to earlier ones. @template Result @param {() => Promise<Result>} work */
export function afterOthers(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {"undo" | "redo"} way */
async function step(way) {
  const what = await inTurn("step", { file, way });
  if (what) toast(`${way === "undo" ? "Undone" : "Done again"}: ${what}.`);
}

async function save() {
  if (document.querySelector("dialog[open] :is(form, textarea)"))
    return toast("Finish or close this first, then save.");
  // What is being typed counts once its field is left.
  const typing = document.activeElement;
  if (typing instanceof HTMLInputElement || typing instanceof HTMLTextAreaElement) {
    typing.blur();
    typing.focus();
  }
  try {
    /** @type {string[]} */
    const saved = await inTurn("save", { file });
    if (saved.length) toast(`Saved ${listed(saved)}.`);
  } finally {
    await followSaving(file);
    const obstacle = state?.unsaved.length && unsettled.querySelector("section");
    if (obstacle) {
      scrollTo(0, 0);
      obstacle.focus({ preventScroll: true });
    }
  }
}

/** @param {string} [only] A file. */
async function discard(only) {
  await inTurn("discard", { file, only });
  toast("The unsaved changes are dropped. Undo brings them back.");
}

/** @param {Saving} saving */
function controls({ unsaved, elsewhere, undo, redo }) {
  /** @param {string} sign @param {string} label @param {string | null} what @param {"undo" | "redo"} way */
  const stepper = (sign, label, what, way) =>
    button(sign, () => step(way), {
      class: "quiet",
      "aria-label": label,
      title: what ? `${label} ${what}` : label,
      "data-repeats": true,
      disabled: !what,
    });
  /** @param {string} label @param {() => unknown} act */
  const item = (label, act, disabled = false) =>
    button(
      label,
      () => {
        savingControls.querySelector("details")?.removeAttribute("open");
        return act();
      },
      { class: "quiet", disabled },
    );
  const others = elsewhere.length > 0 && `Not saved yet: ${elsewhere.join(", ")}`;
  return [
    !isAtTable() && stepper("↶", "Undo", undo, "undo"),
    !isAtTable() && stepper("↷", "Redo", redo, "redo"),
    button(unsaved.length ? "Save" : "Saved", save, {
      class: unsaved.length ? "save primary" : "save",
      title: unsaved.length ? `Save ${listed(unsaved)} (Ctrl+S)` : null,
      "aria-disabled": !unsaved.length,
      "data-key": "save",
    }),
    h(
      "details",
      { class: "menu" },
      h("summary", { "aria-label": "More on saving", title: others || null, class: others ? "dot" : null }, "⋯"),
      h(
        "div",
        { class: "popup stack" },
        item("Earlier versions…", () => versionsDialog(file)),
        item("Drop unsaved changes", () => discard(), !unsaved.length),
        elsewhere.map((name) => item(`Not saved yet: ${name}`, () => go(addressOf(view(), name)))),
      ),
    ),
  ];
}

/** @param {string} key @param {string} title @param {import("./dom.js").Child[]} content */
const notice = (key, title, ...content) =>
  h("section", { class: "banner unsettled", tabindex: -1, "data-key": key }, h("b", {}, title), ...content);

/** @param {string} name @param {Clash[]} clashes Those of that file. */
function clashNotice(name, clashes) {
  /** @param {string | null} what @param {string} takes */
  const resolve = (what, takes) => () => inTurn("resolve", { file: name, what, takes });
  /** @param {Clash} clash @param {"mine" | "theirs"} side @param {string} label */
  const choice = (clash, side, label) =>
    button([h("small", {}, label), clash[side]], resolve(clash.what, side), { "data-key": `${side} ${clash.what}` });
  const row = (/** @type {Clash} */ clash) => [
    h("span", {}, clash.what),
    choice(clash, "mine", "Keep mine"),
    choice(clash, "theirs", "Take theirs"),
  ];
  return notice(
    `clashes ${name}`,
    `Another program has changed ${counted(clashes.length, "value")} in ${name} that you changed too.`,
    h("p", {}, "All the other changes, yours and theirs, are kept. Nothing is saved until you choose."),
    h("div", { class: "clashes" }, clashes.map(row)),
    clashes.length > 1 &&
      h(
        "div",
        { class: "row" },
        button("Keep all mine", resolve(null, "mine")),
        button("Take all theirs", resolve(null, "theirs")),
      ),
  );
}

/** @param {[string, Finding[]]} stuck */
function stuckNotice([name, problems]) {
  async function copy() {
    const saved = await inTurn("save_a_copy", { file: name });
    toast(`Your version is saved as ${saved}.`);
    if (name === file) go(addressOf(view(), saved));
  }
  return notice(
    `stuck ${name}`,
    `Your changes to ${name} are kept, but cannot be saved to it as it is now.`,
    name !== file && findings(problems),
    h("p", {}, "Mend the file, and they are made again. Or save your version apart."),
    h(
      "div",
      { class: "row" },
      button("Save mine as a copy", copy),
      problems.length > 0 && button("Drop mine", () => discard(name)),
    ),
  );
}

/** @param {string} name */
const leftNotice = (name) =>
  notice(
    `left ${name}`,
    `Another studio was stopped with unsaved changes to ${name}.`,
    h(
      "div",
      {},
      button("Bring them back", () => inTurn("bring_back", { file: name })),
    ),
  );

/** Shows how the files behind a screen stand. @param {string} shown Empty where there is none. */
export async function followSaving(shown) {
  file = shown;
  /** @type {Saving | null} */
  const answer = shown ? await inTurn("saving", { file }).catch(() => null) : null;
  if (file !== shown) return;
  state = answer;
  fill(savingControls, state && controls(state));
  const clashes = state?.clashes ?? [];
  const clashing = [...new Set(clashes.map((each) => each.file))];
  fill(
    unsettled,
    clashing.map((name) =>
      clashNotice(
        name,
        clashes.filter((each) => each.file === name),
      ),
    ),
    state?.stuck.map(stuckNotice),
    state?.left.map(leftNotice),
    state?.trouble && h("div", { class: "banner" }, findings([state.trouble])),
  );
}

const unlessAtTable = (/** @type {"undo" | "redo"} */ way) => () => file && !isAtTable() && step(way);
shortcuts(new AbortController().signal, {
  "mod+z": unlessAtTable("undo"),
  "mod+shift+z": unlessAtTable("redo"),
  "mod+y": unlessAtTable("redo"),
  "mod+s": () => file && save(),
});
