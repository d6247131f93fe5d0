// The list of boxes, front first, and what can be done to the chosen ones.

import { remembered } from "../parts/address.js";
import { button, h } from "../parts/dom.js";
import * as boxes from "./boxes.js";
import { glyph } from "./glyphs.js";
import { withOrWithout } from "./stage.js";

const { holdsBoxes, idOf, indexOf, isFree, isWithin, named, titleOf } = boxes;
const DRAGGED = "application/x-deckwright-layer";
/** What was copied, for any design. @type {{boxes: BoxKeys[]}} */
const clipboard = remembered("copied boxes", { boxes: [] });

/** Each does nothing unless it can be done. @param {Editor} editor */
export function boxActions(editor) {
  /** @param {string} verb @param {(chosen: DesignBox[]) => unknown} applies @param {(chosen: DesignBox[]) => Plan} plan */
  function action(verb, applies, plan) {
    const can = (chosen = editor.chosen()) => chosen.length > 0 && Boolean(applies(chosen));
    const planned = (/** @type {DesignBox[]} */ chosen) => (can(chosen) ? plan(chosen) : { changes: [] });
    return Object.assign(() => can() && editor.edit(`${verb} ${named(editor, editor.chosen())}`, planned), { can });
  }
  /** @param {string} verb @param {1 | -1} way */
  const restack = (verb, way) =>
    action(
      verb,
      ([box, other]) => !other && boxes.siblingsOf(editor.view, box)[indexOf(box) + way],
      ([box]) => boxes.moving(editor.view, box, box.path.with(-1, indexOf(box) + (way > 0 ? 2 : -1))),
    );
  const always = () => true;
  const remove = action("deleting", always, boxes.removing);
  function copy() {
    if (editor.chosen().length) clipboard.boxes = editor.chosen().map((box) => boxes.onItsOwn(editor.view, box));
  }
  function paste() {
    const isTaken = (/** @type {BoxKeys} */ { at }) => editor.view.boxes.some(({ keys }) => `${keys.at}` === `${at}`);
    return editor.edit("pasting", () => {
      if (clipboard.boxes.some(isTaken)) clipboard.boxes = clipboard.boxes.map(boxes.aside);
      return boxes.adding(editor.view, clipboard.boxes);
    });
  }
  return {
    forward: restack("bringing forward", 1),
    backward: restack("sending back", -1),
    duplicate: action("copying", always, boxes.copying),
    group: action(
      "grouping",
      (chosen) => chosen.every(isFree),
      (chosen) => boxes.grouping(editor.view, chosen),
    ),
    ungroup: action(
      "ungrouping",
      ([box, other]) => !other && holdsBoxes(box) && !box.keys.repeat,
      ([box]) => boxes.ungrouping(editor.view, box),
    ),
    remove,
    copy,
    paste,
    cut() {
      copy();
      return remove();
    },
  };
}

/**
 * @param {Editor} editor
 * @param {(box: DesignBox | undefined) => void} hover
 * @param {(box: DesignBox) => boolean} isFlawed
 */
export function layers(editor, hover, isFlawed) {
  const { view } = editor;
  const [chosen, actions] = [editor.chosen(), boxActions(editor)];
  const rowOf = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (event.currentTarget);

  /** @param {DesignBox} box @param {boolean} isFrontFirst @returns {HTMLElement} */
  function layer(box, isFrontFirst) {
    /** @param {DragEvent} event */
    function ondragover(event) {
      if (!event.dataTransfer?.types.includes(DRAGGED)) return;
      event.preventDefault();
      const { top, height } = rowOf(event).getBoundingClientRect();
      const share = (event.clientY - top) / height;
      const isInto = holdsBoxes(box) && share > 0.25 && share < 0.75;
      rowOf(event).dataset.drop = isInto ? "into" : share < 0.5 ? "above" : "below";
    }
    const ondragleave = (/** @type {Event} */ event) => delete rowOf(event).dataset.drop;
    /** @param {DragEvent} event */
    function ondrop(event) {
      const [{ drop }, id] = [rowOf(event).dataset, event.dataTransfer?.getData(DRAGGED)];
      const [dragged] = editor.now([{ identity: Number(id) }]);
      ondragleave(event);
      if (!dragged) return;
      event.preventDefault();
      return editor.edit(`restacking ${named(editor, [dragged])}`, () => {
        const [[moved], [target]] = [editor.now([dragged]), editor.now([box])];
        if (!moved || !target) return { changes: [] };
        const beside = target.path.with(-1, indexOf(target) + Number((drop === "above") === isFrontFirst));
        return boxes.moving(
          editor.view,
          moved,
          drop === "into" ? [...target.path, target.kind, target.inner.length] : beside,
        );
      });
    }
    const isDrawn = view.places.some((place) => place.isDrawn && idOf(place) === idOf(box));
    const isOpen = chosen.some(({ path }) => isWithin(path, box.path));
    const row = h(
      "div",
      {
        class: `layer${isDrawn ? "" : " absent"}`,
        role: "button",
        tabindex: 0,
        title: isDrawn ? null : "It has nothing to show on this card.",
        draggable: "true",
        "aria-pressed": chosen.includes(box),
        "data-repeats": true,
        onclick: (/** @type {MouseEvent} */ { shiftKey, ctrlKey, metaKey }) =>
          editor.choose(shiftKey || ctrlKey || metaKey ? withOrWithout(editor, box) : [box.path]),
        onkeydown: (/** @type {KeyboardEvent} */ { key, shiftKey }) =>
          ["Enter", " "].includes(key) && editor.choose(shiftKey ? withOrWithout(editor, box) : [box.path]),
        onpointerenter: () => hover(box),
        onpointerleave: () => hover(undefined),
        ondragstart: (/** @type {DragEvent} */ event) => event.dataTransfer?.setData(DRAGGED, `${box.identity}`),
        ...{ ondragover, ondragleave, ondrop },
      },
      glyph(box.kind),
      h("span", {}, titleOf(editor, box)),
      isFlawed(box) && h("b", { class: "flag", title: "Something is wrong with it on some cards." }, "!"),
    );
    return h(
      "li",
      { "data-key": box.identity },
      row,
      isOpen && holdsBoxes(box) && list(box.inner, box.kind === "group"),
    );
  }

  /** A row is listed in the order in which it is read. @param {DesignBox[]} some @param {boolean} isFrontFirst */
  function list(some, isFrontFirst) {
    const items = some.map((box) => layer(box, isFrontFirst));
    return h("ul", {}, isFrontFirst ? items.reverse() : items);
  }

  /** @param {"forward" | "backward" | "duplicate" | "group" | "ungroup" | "remove"} name @param {string} label @param {string} keys */
  const tool = (name, label, keys) =>
    button(glyph(name), actions[name], {
      class: "quiet",
      "aria-label": label,
      title: `${label} (${keys})`,
      "data-repeats": name.endsWith("ward"),
      disabled: !actions[name].can(),
    });
  return h(
    "section",
    { class: "panel layers", "aria-label": "Boxes" },
    h("h3", {}, "Boxes, front first"),
    view.boxes.length ? list(view.boxes, true) : h("p", { class: "muted" }, "None yet. Drag a column on to the card."),
    h(
      "div",
      { class: "layer-tools" },
      tool("forward", "Bring forward", "]"),
      tool("backward", "Send back", "["),
      tool("duplicate", "Make a copy", "Ctrl+D"),
      tool("group", "Group", "Ctrl+G"),
      tool("ungroup", "Ungroup", "Ctrl+Shift+G"),
      tool("remove", "Delete", "Delete"),
    ),
  );
}
