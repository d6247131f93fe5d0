// A look of the game's own, made by dragging boxes on a real card.

import { boxAt, everyBox, idOf, recognise } from "../design/boxes.js";
import { checks } from "../design/checks.js";
import { inspector } from "../design/inspector.js";
import { boxActions, layers } from "../design/layers.js";
import { palette, takingBoxes } from "../design/palette.js";
import { proofCalls } from "../design/proofs.js";
import { stage } from "../design/stage.js";
import { sideOf, starts, useDialog } from "../design/uses.js";
import { change, param, remembered } from "../parts/address.js";
import { button, checkbox, controlOf, counted, datalist, fill, h, input, lasting, shortcuts } from "../parts/dom.js";
import { dialog, findings, toast } from "../parts/notices.js";
import { afterOthers } from "../parts/saving.js";
import { call, findingsOf, latest } from "../parts/server.js";

const SIDES = { all: "Front", some: "Some fronts", back: "Back", none: "Not used" };
const PANES = { settings: "Settings", boxes: "Boxes", add: "Add" };
const CHECK_AFTER_MILLISECONDS = 120;

/**
 * One design, with the parts that change it.
 * @param {Context} context Its signal is aborted when another design is shown.
 * @param {string} name
 * @param {() => DesignChoices} choices
 */
function workbench(context, name, choices) {
  const { file, signal } = context;
  const wish = remembered("design", {
    zoom: /** @type {number | null} */ (null),
    hasGuides: true,
    snaps: true,
    pane: "settings",
  });
  const kept = remembered(`design ${name}`, { chosen: /** @type {string[]} */ ([]) });
  const [element, callForProofs] = [lasting(h("div", { class: "stack tight" })), proofCalls(signal)];
  /** @type {DesignView | null} */
  let view = null;
  /** Why the design cannot be read. @type {Finding[]} */
  let problems = [];
  /** The keys and names of the cards that have it. @type {[string, string][]} */
  let cards = [];
  /** @type {{where: string, problems: Finding[]} | null} */
  let refused = null;
  /** The changes that are being tried, and whether the card has been asked for with them. */
  let trial = /** @type {{changes: BoxChange[], isAsked: boolean} | null} */ (null);
  let [isTrying, trials, picks] = [false, 0, 0];

  /** @type {Editor} */
  const editor = {
    context,
    name,
    get view() {
      return /** @type {DesignView} */ (view);
    },
    get choices() {
      return choices();
    },
    chosen: () => everyBox(view?.boxes ?? []).filter((box) => kept.chosen.includes(idOf(box))),
    now: (boxes) => everyBox(editor.view.boxes).filter((box) => boxes.some((it) => it.identity === box.identity)),
    choose(paths) {
      // What is being typed belongs to the box that was chosen.
      if (document.activeElement?.closest(".inspector")) /** @type {HTMLElement} */ (document.activeElement).blur();
      [kept.chosen, refused, picks] = [paths.map((path) => idOf({ path })), null, picks + 1];
      draw();
      checking.update();
    },
    showCard: (key) => change({ on: key }, true),
    edit,
    preview,
    refusal: (where) =>
      refused?.where === where && h("div", { class: "whole", role: "alert" }, findings(refused.problems)),
    ask: (call, given) => callForProofs(call, { file, design: name, ...given }),
    redraw: draw,
  };
  const card = stage(editor, wish);
  const [checking, settings, actions] = [checks(editor, card.say), inspector(editor), boxActions(editor)];

  /** @param {DesignView} next @param {BoxPath[]} [paths] To be chosen. By default, the same boxes are. */
  function accept(next, paths, showsFace = true) {
    const [last, chosen] = [view, editor.chosen()];
    recognise(last?.boxes ?? [], next.boxes);
    [view, problems] = [next, []];
    if (last) kept.chosen = (paths?.map((path) => ({ path })) ?? editor.now(chosen)).map(idOf);
    if (showsFace && !trial) card.show(next.faces[0]);
    draw();
    checking.update(CHECK_AFTER_MILLISECONDS);
  }

  /** @type {Editor["edit"]} */
  function edit(label, plan, where = "") {
    [trial, trials] = [null, trials + 1];
    checking.attempt(null);
    // What is picked while this waits its turn is no part of it.
    const [meant, pick] = [editor.chosen(), picks];
    return afterOthers(async () => {
      try {
        const { changes, chosen } = plan(pick === picks ? editor.chosen() : editor.now(meant));
        const given = { label, changes, version: view?.version, card: view?.card.key };
        const next = changes.length ? await editor.ask("change_design", given) : view;
        refused = null;
        accept(next, pick === picks ? chosen : undefined);
      } catch (error) {
        // The control's name stands for the file's key.
        const worded = (/** @type {string} */ message) => message.replace(/^`\w+`(?= must be)/, (key) => where || key);
        const found = findingsOf(error).map((each) => ({ ...each, message: worded(each.message), place: null }));
        refused = { where, problems: found };
        if (view) accept(view);
        if (!element.querySelector(".inspector [role=alert]")) toast(findings(found));
      }
    });
  }

  /** One card is asked for at a time, so the face follows the pointer as fast as it can. @type {Editor["preview"]} */
  function preview(changes) {
    if (JSON.stringify(changes) === JSON.stringify(trial?.changes ?? null)) return;
    trial = changes && { changes, isAsked: false };
    checking.attempt(changes);
    if (changes) return void followTrial();
    trials += 1;
    card.show(editor.view.faces[0]);
    checking.update();
  }

  async function followTrial() {
    if (isTrying || !trial || trial.isAsked) return;
    const mine = trials;
    isTrying = trial.isAsked = true;
    try {
      const tried = await editor.ask("try_design", { changes: trial.changes, card: editor.view.card.key });
      if (mine === trials) card.show(tried.faces[0]);
    } catch (error) {
      // Half-typed words are often wrong. They are judged when they are entered.
      findingsOf(error);
    } finally {
      isTrying = false;
    }
    await followTrial();
  }

  /** @param {number} by */
  function turnCard(by) {
    const at = cards.findIndex(([key]) => key === (param("on") || view?.card.key));
    if (cards.length) editor.showCard(cards[(at + by + cards.length) % cards.length][0]);
  }

  function toolbar() {
    const find = (/** @type {string} */ text) => {
      const wanted = text.trim().toLowerCase();
      const found =
        cards.find(([, it]) => it.toLowerCase() === wanted) ??
        cards.find(([, it]) => it.toLowerCase().includes(wanted));
      return found ? editor.showCard(found[0]) : toast(`No card with this design is called “${text}”.`);
    };
    /** @param {string} sign @param {string} label @param {() => unknown} onclick */
    const tool = (sign, label, onclick) =>
      button(sign, onclick, { class: "quiet", "aria-label": label, title: label, "data-repeats": true });
    /** @param {string} label @param {"hasGuides" | "snaps"} key */
    const option = (label, key) =>
      checkbox(label, wish[key], (isOn) => {
        wish[key] = isOn;
        draw();
      });
    const names = datalist(
      "design-cards",
      cards.map(([, it]) => it),
    );
    const onfocus = (/** @type {Event} */ event) => controlOf(event).select();
    return h(
      "div",
      { class: "toolbar" },
      h(
        "div",
        { class: "card-choice" },
        tool("‹", "The card before", () => turnCard(-1)),
        input(editor.view.card.name, find, { "aria-label": "The card that is shown", list: "design-cards", onfocus }),
        tool("›", "The next card", () => turnCard(1)),
        names,
      ),
      option("Guides", "hasGuides"),
      option("Snap", "snaps"),
      h(
        "div",
        { class: "zoom" },
        tool("−", "Zoom out", () => card.zoom(0.8)),
        button(wish.zoom ? `${card.percent()}%` : "Fit", () => card.zoom(wish.zoom ? null : 100 / card.percent()), {
          class: "quiet",
          title: wish.zoom ? "Fit the card in" : "Show it at its real size",
          "data-key": "fit",
        }),
        tool("+", "Zoom in", () => card.zoom(1.25)),
      ),
    );
  }

  function trouble() {
    if (problems.length) {
      const lead = view
        ? "This is the last good view. Mend this and save again:"
        : `${name} cannot be read. Mend it and save it:`;
      return h("div", { class: "stack tight", role: "alert" }, h("b", {}, lead), findings(problems));
    }
    const faults = view?.faults ?? [];
    const item = (/** @type {DesignView["faults"][0]} */ { path, finding }) =>
      h(
        "div",
        { class: "row fault" },
        findings([finding]),
        boxAt(editor.view, path) && button("Show its box", () => editor.choose([path]), { class: "chip" }),
      );
    return (
      faults.length > 0 &&
      h(
        "div",
        { class: "stack tight", role: "alert" },
        h("b", {}, "No card prints until this is mended:"),
        faults.slice(0, 3).map(item),
      )
    );
  }

  function draw() {
    if (!view) return fill(element, trouble());
    const [box, other] = editor.chosen();
    /** @param {string[]} pane Where there is room for only one. */
    function pane([name, title]) {
      const onclick = () => {
        wish.pane = name;
        draw();
      };
      return button(title, onclick, { "aria-pressed": wish.pane === name });
    }
    const count = checking.count();
    const own = box ? !other && checking.findings(box) : false;
    const elsewhere =
      box &&
      !own &&
      count > 0 &&
      button(`${counted(count, "finding")} elsewhere ›`, () => editor.choose([]), { class: "chip" });
    fill(
      element,
      trouble(),
      h(
        "div",
        { class: "bench", "data-pane": wish.pane, inert: problems.length > 0 },
        h("div", { class: "segments panes" }, Object.entries(PANES).map(pane)),
        h("div", { class: "toolbox" }, layers(editor, card.hover, checking.isFlawed), palette(editor)),
        h(
          "div",
          { class: "work-area", ...takingBoxes(editor, card.placeOf) },
          toolbar(),
          card.element,
          h("div", { class: "notes" }, own, elsewhere),
        ),
        checking.strip(),
        settings(!box && checking.findings()),
      ),
    );
    card.draw();
  }

  /** @param {boolean} filesChanged */
  const update = (filesChanged) =>
    afterOthers(async () => {
      try {
        const next = await editor.ask("design_view", { card: param("on") });
        // A fault that has come from outside leaves the card as it last was.
        accept(next, undefined, !view || next.faults.length === 0 || next.card.key !== view.card.key);
        if (filesChanged) cards = await call("design_cards", { file, design: name }, { signal });
      } catch (error) {
        problems = findingsOf(error);
      }
      draw();
    });

  const whenOpen = (/** @type {() => unknown} */ act) => () => view && !problems.length && act();
  const keys = {
    delete: actions.remove,
    backspace: actions.remove,
    escape: () =>
      editor.choose(
        editor
          .chosen()
          .slice(0, 1)
          .map(({ path }) => path.slice(0, -2)),
      ),
    "]": actions.forward,
    "[": actions.backward,
    "mod+d": actions.duplicate,
    "mod+c": actions.copy,
    "mod+x": actions.cut,
    "mod+v": actions.paste,
    "mod+g": actions.group,
    "mod+shift+g": actions.ungroup,
    pageup: () => turnCard(-1),
    pagedown: () => turnCard(1),
    "+": () => card.zoom(1.25),
    "-": () => card.zoom(0.8),
    0: () => card.zoom(null),
  };
  shortcuts(signal, Object.fromEntries(Object.entries(keys).map(([key, act]) => [key, whenOpen(act)])));
  return { element, update };
}

/** @param {Context} context @returns {View} */
export function designScreen(context) {
  const { file, signal } = context;
  const [element, newest] = [h("div", { class: "stack tight design-screen" }), latest(signal)];
  /** @type {DesignChoices} */
  let choices;
  /** @type {{name: string, bench: ReturnType<typeof workbench>, leaving: AbortController} | null} */
  let open = null;

  /** @param {string} shown */
  function tabs(shown) {
    const sides = choices.designs.map(({ uses }) => sideOf(uses));
    /** @param {DesignChoices["designs"][0]} design @param {number} at */
    const tab = ({ name }, at) =>
      button([h("b", {}, SIDES[sides[at]]), " ", name], () => change({ design: name, on: "" }), {
        class: "chip",
        "aria-pressed": name === shown,
        "data-key": name,
      });
    const ask = (/** @type {string} */ name) => useDialog(context, choices, name, "some");
    const another = () => dialog("Another design", starts(context, "none", shown, ask)).element.classList.add("wide");
    const back = () => dialog("Design the back", starts(context, "back", "")).element.classList.add("wide");
    return h(
      "div",
      { class: "row designs" },
      choices.designs.map(tab),
      !sides.includes("back") && button("+ The back", back, { class: "quiet" }),
      button("+ Another design", another, { class: "quiet" }),
      button("Which cards have it…", () => useDialog(context, choices, shown), { class: "chip" }),
    );
  }

  const invitation = () =>
    h(
      "section",
      { class: "stack invitation" },
      h("h2", {}, "Give your cards a look of their own"),
      h(
        "p",
        { class: "muted" },
        "Drag boxes about on a real card. Each change is checked against every card in the game.",
      ),
      starts(context, "all", ""),
    );

  /** @param {boolean} filesChanged */
  async function update(filesChanged) {
    const isKnown = choices?.designs.some(({ name }) => name === param("design") || !param("design"));
    if (filesChanged || !isKnown) choices = await call("design_choices", { file }, { signal: newest() });
    const names = choices.designs.map(({ name }) => name);
    const name = names.includes(param("design")) ? param("design") : names[0];
    const isOther = open?.name !== name;
    if (isOther) {
      open?.leaving.abort();
      const leaving = new AbortController();
      const own = { ...context, signal: AbortSignal.any([signal, leaving.signal]) };
      open = name ? { name, leaving, bench: workbench(own, name, () => choices) } : null;
    }
    const overruled = "The studio was started with a template of its own, which the other screens show instead.";
    fill(
      element,
      open ? tabs(name) : invitation(),
      choices.isOverruled && h("p", { class: "finding warning" }, overruled),
      open?.bench.element,
    );
    await open?.bench.update(filesChanged || isOther);
  }
  return { element, update };
}
