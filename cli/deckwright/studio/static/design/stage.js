// The card that is being designed, on which boxes are chosen, dragged, resized and turned.

import { fill, h, lasting } from "../parts/dom.js";
import { emptyFrame } from "../parts/faces.js";
import { atOf, boxAt, everyBox, idOf, isFree, isWholeCard, isWithin, named, scaled } from "./boxes.js";
import * as geometry from "./geometry.js";
import { showProof } from "./proofs.js";

/** @typedef {import("./geometry.js").Frame} Frame */
/** @typedef {import("./geometry.js").Point} Point */
/** What is being done to some boxes, until it is let go. @typedef {{verb: string, boxes: DesignBox[], reshape: (frame: Frame) => Frame, lines?: number[][]}} Gesture */

const { boundsOf, contains, frameOf, linesOf, rounded, stretchOf, toCard } = geometry;
const HANDLES = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y])).filter(([x, y]) => x || y);
const SNAP_PIXELS = 6;
const SLIP_PIXELS = 3;
const MARGIN_PIXELS = 34;
const PIXELS_PER_MM = 96 / 25.4;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Editor} editor
 * @param {{zoom: number | null, hasGuides: boolean, snaps: boolean}} wish A zoom of null fits the card in.
 */
export function stage(editor, wish) {
  const face = emptyFrame();
  const overlay = lasting(h("div", { class: "overlay" }));
  const sheet = h("div", { class: "cut" }, face, overlay);
  const label = "The card. Arrow keys move the chosen box.";
  const element = lasting(h("div", { class: "stage", tabindex: 0, role: "application", "aria-label": label }, sheet));
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {DesignBox | undefined} */
  let hovered;
  /** What the box under way does to the other cards. */
  let remark = "";
  /** Pixels to a millimetre. */
  let scale = 1;

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top } = sheet.getBoundingClientRect();
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  }

  const framesOf = (/** @type {DesignBox[]} */ boxes) => boxes.flatMap((box) => frameOf(editor.view, box) ?? []);
  const isDrawn = (/** @type {DesignBox} */ box) =>
    editor.view.places.some((it) => it.isDrawn && idOf(it) === idOf(box));
  const isChosen = (/** @type {DesignBox} */ box) => editor.chosen().includes(box);
  const safeZone = () => editor.view.keys.safe_zone ?? editor.choices.defaults.safe_zone;

  /** The smallest, since a frame or a panel lies over or under most others. @param {Point} point @param {DesignBox[]} among */
  function boxUnder(point, among) {
    const hits = among.toReversed().flatMap((box) => {
      const frame = frameOf(editor.view, box);
      const weight = isChosen(box) ? 0.5 : isDrawn(box) ? 1 : 50;
      return frame && contains(frame, point, 2 / scale) ? [{ box, area: frame.width * frame.height * weight }] : [];
    });
    return hits.sort((one, other) => one.area - other.area)[0]?.box;
  }

  /** Inside a group, its other boxes come first. @param {Point} point */
  function targetAt(point) {
    const holder = boxAt(editor.view, editor.chosen()[0]?.path.slice(0, -2) ?? []);
    return boxUnder(point, holder?.inner ?? []) ?? boxUnder(point, editor.view.boxes);
  }

  /** @param {DesignBox[]} moved @param {PointerEvent} event */
  function snapsFor(moved, event) {
    if (event.altKey || !wish.snaps) return null;
    const isApart = (/** @type {DesignBox} */ box) =>
      isDrawn(box) && isFree(box) && !moved.some(({ path }) => isWithin(box.path, path));
    const others = framesOf(everyBox(editor.view.boxes).filter(isApart)).map((frame) => linesOf([frame]));
    const lines = editor.view.size.map((side, axis) => [
      ...[0, safeZone(), side / 2, side - safeZone(), side],
      ...others.flatMap((each) => each[axis]),
    ]);
    return { lines, reach: SNAP_PIXELS / scale };
  }

  /** @param {Gesture} gesture @returns {BoxChange[]} */
  function changesOf({ boxes, reshape }) {
    const { view } = editor;
    const [across, down] = stretchOf(view);
    return editor.now(boxes).flatMap((box) => {
      const [{ path }, was] = [box, frameOf(view, box)];
      if (!was) return [];
      const now = reshape(was);
      if (now.rotate !== was.rotate) return [{ path, keys: { rotate: now.rotate || null } }];
      const steps = [now.x - was.x, now.y - was.y, now.width - was.width, now.height - was.height];
      if (steps.every((step) => Math.abs(step) < 0.005)) return [];
      if (!isFree(box)) return [{ path, keys: { size: [now.width, now.height].map(rounded) } }];
      const at = atOf(view, box).map((length, place) => rounded(length + steps[place] / (place % 2 ? down : across)));
      const isResized = box.kind === "group" && (steps[2] || steps[3]);
      const inner = isResized ? scaled(box.inner, [now.width / was.width, now.height / was.height]) : [];
      return [{ path, keys: { at } }, ...inner];
    });
  }

  /** @param {Gesture | null} next */
  function follow(next) {
    gesture = next;
    editor.preview(next && changesOf(next));
    drawOverlay();
  }

  async function letGo() {
    const done = gesture;
    if (!done) return;
    await editor.edit(`${done.verb} ${named(editor, done.boxes)}`, () => ({ changes: changesOf(done) }));
    if (gesture === done) gesture = null;
    drawOverlay();
  }

  /** A box in a row moves the row. @param {DesignBox} box @returns {DesignBox} */
  const movedBy = (box) => (isFree(box) ? box : movedBy(boxAt(editor.view, box.path.slice(0, -2)) ?? box));
  const movable = () => [...new Set(editor.chosen().map(movedBy))].filter((box) => !isWholeCard(box));

  /** @param {string | undefined} handle @param {Point} start @returns {(event: PointerEvent) => Gesture | null} */
  function dragging(handle, start) {
    const boxes = handle ? editor.chosen() : movable();
    const frames = framesOf(boxes);
    return (event) => {
      if (!frames.length) return null;
      const [point, snaps] = [pointOf(event), snapsFor(editor.now(boxes), event)];
      const pull = { x: point.x - start.x, y: point.y - start.y };
      if (handle === "turn") {
        const frame = geometry.turned(frames[0], point, event.shiftKey ? 15 : 1, Boolean(snaps));
        return { verb: "turning", boxes, reshape: () => frame };
      }
      if (handle) {
        const frame = geometry.resized(frames[0], HANDLES[+handle], pull, snaps, event.shiftKey);
        return { verb: "resizing", boxes, reshape: () => frame, lines: snaps?.lines };
      }
      const shift = geometry.snappedShift(frames, pull, snaps, event.shiftKey);
      return { verb: "moving", boxes, reshape: (frame) => geometry.shifted(frame, shift), lines: snaps?.lines };
    };
  }

  /** @param {PointerEvent} press */
  function onPress(press) {
    const { handle } = /** @type {HTMLElement} */ (press.target).dataset;
    const isOnScrollBar =
      press.target === element && (press.offsetX > element.clientWidth || press.offsetY > element.clientHeight);
    if (press.button || isOnScrollBar) return;
    element.focus({ preventScroll: true });
    const start = pointOf(press);
    const box = handle ? undefined : targetAt(start);
    const wasChosen = box && isChosen(box);
    if (!handle && !wasChosen) editor.choose(box ? (press.shiftKey ? withOrWithout(editor, box) : [box.path]) : []);
    const [gestureAt, held] = [dragging(handle, start), new AbortController()];
    const signal = AbortSignal.any([held.signal, editor.context.signal]);
    let hasMoved = false;
    element.setPointerCapture(press.pointerId);

    /** @param {PointerEvent} event */
    function onMove(event) {
      hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP_PIXELS;
      if (hasMoved) follow(gestureAt(event));
    }
    function onRelease() {
      held.abort();
      if (hasMoved) return letGo();
      if (!box || !wasChosen) return;
      editor.choose(press.shiftKey ? withOrWithout(editor, box) : [(boxUnder(start, box.inner) ?? box).path]);
    }
    /** @param {Event} event */
    function onCancel(event) {
      if (event instanceof KeyboardEvent && event.key !== "Escape") return;
      event.stopPropagation();
      held.abort();
      follow(null);
    }
    element.addEventListener("pointermove", onMove, { signal });
    element.addEventListener("pointerup", onRelease, { signal });
    for (const type of ["pointercancel", "keydown"]) element.addEventListener(type, onCancel, { signal });
  }

  /** How far the arrow keys have gone since one was last let go. @type {number[] | null} */
  let nudge = null;

  /** @param {KeyboardEvent} event */
  function onArrow(event) {
    const isOurs = event.target instanceof Element && event.target.matches("body, .stage, .layers *");
    if (!ARROWS[event.key] || !isOurs || event.ctrlKey || event.metaKey || !movable().length) return;
    event.preventDefault();
    const step = event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5;
    nudge = ARROWS[event.key].map((way, axis) => way * step + (nudge?.[axis] ?? 0));
    const [[x, y], boxes] = [nudge, movable()];
    follow({ verb: "moving", boxes, reshape: (frame) => geometry.shifted(frame, { x, y }) });
  }

  function endNudge() {
    if (!nudge) return;
    nudge = null;
    letGo();
  }

  /** @param {Frame} frame */
  function styleOf(frame) {
    const { a, b, e, f } = toCard(frame);
    const size = (/** @type {number} */ side) => side * Math.hypot(a, b) * scale;
    const place = `translate(${e * scale}px, ${f * scale}px) rotate(${Math.atan2(b, a)}rad)`;
    return `width: ${size(frame.width)}px; height: ${size(frame.height)}px; transform: ${place}`;
  }

  /** Those in the middle of a short side would hide its corners. @param {Frame} frame */
  const handles = (frame) => [
    HANDLES.map(
      ([x, y], at) =>
        (x || frame.width * scale > 30) &&
        (y || frame.height * scale > 22) &&
        h("i", { "data-handle": at, "data-way": x * y || (x ? "across" : "down"), style: `--x: ${x}; --y: ${y}` }),
    ),
    h("i", { "data-handle": "turn", title: "Turn it" }),
  ];

  /** @param {Frame[]} frames As the gesture has them. */
  function feedback(frames) {
    if (!gesture || !frames.length) return [];
    const { verb, lines } = gesture;
    const met = linesOf(frames).flatMap((own, axis) =>
      own
        .filter((edge) => lines?.[axis].some((line) => Math.abs(line - edge) < 0.01))
        .map((edge) => h("div", { class: `snap ${axis ? "level" : "upright"}`, style: `--at: ${edge * scale}px` })),
    );
    const [{ width, height, rotate }, [left, top, right, foot]] = [frames[0], boundsOf(frames[0])];
    const figures = {
      moving: `${rounded(left)}, ${rounded(top)} mm`,
      resizing: `${rounded(width)} × ${rounded(height)} mm`,
      turning: `${rotate}°`,
    }[verb];
    const style = `left: ${((left + right) / 2) * scale}px; top: ${foot * scale}px`;
    return [...met, h("output", { style }, figures, remark && h("b", {}, remark))];
  }

  function drawOverlay() {
    const { view } = editor;
    const chosen = editor.chosen();
    const underWay = editor.now(gesture?.boxes ?? []);
    const frames = framesOf(underWay).map((frame) => gesture?.reshape(frame) ?? frame);
    const holder = boxAt(view, chosen[0]?.path.slice(0, -2) ?? []);
    /** @param {DesignBox | undefined} box @param {string} kind */
    function outline(box, kind) {
      const frame = box && (frames[underWay.indexOf(box)] ?? frameOf(view, box));
      if (!frame) return false;
      const hasHandles = kind === "picked" && chosen.length === 1 && !isWholeCard(box);
      const attributes = { class: `outline ${kind}`, style: styleOf(frame), "data-key": `${kind} ${idOf(box)}` };
      return h("div", attributes, ...(hasHandles ? handles(frame) : []));
    }
    const isInside = (/** @type {DesignBox} */ box) => !underWay.includes(box) && underWay.length > 0;
    fill(
      overlay,
      wish.hasGuides && h("div", { class: "safe-zone", style: `inset: ${safeZone() * scale}px` }),
      wish.hasGuides && view.boxes.filter((box) => !isDrawn(box)).map((box) => outline(box, "absent")),
      outline(holder, "holder"),
      !gesture && hovered && !isChosen(hovered) && outline(boxAt(view, hovered.path), "hovered"),
      chosen.map((box) => !isInside(box) && outline(box, "picked")),
      feedback(frames),
    );
  }

  function draw() {
    const [width, height] = editor.view.size;
    const room = [element.offsetWidth, element.offsetHeight].map((side) => side - 2 * MARGIN_PIXELS);
    scale = wish.zoom ? wish.zoom * PIXELS_PER_MM : Math.max(1, Math.min(room[0] / width, room[1] / height));
    sheet.style.cssText = `width: ${width * scale}px; height: ${height * scale}px; margin: auto`;
    sheet.classList.toggle("guided", wish.hasGuides);
    drawOverlay();
  }

  /** What is at `about`, or in the middle, stays there. @param {number | null} by @param {{clientX: number, clientY: number}} [about] */
  function zoom(by, about) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const place = about ?? { clientX: left + width / 2, clientY: top + height / 2 };
    const before = pointOf(place);
    wish.zoom = by && Math.min(12, Math.max(0.5, (scale / PIXELS_PER_MM) * by));
    draw();
    const after = pointOf(place);
    element.scrollBy((before.x - after.x) * scale, (before.y - after.y) * scale);
    editor.redraw();
  }

  /** @param {DesignBox | undefined} box */
  function hover(box) {
    if (box === hovered) return;
    hovered = box;
    element.classList.toggle("can-move", Boolean(box && !isWholeCard(box)));
    drawOverlay();
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(1.1 ** -Math.max(-2, Math.min(2, event.deltaY / 25)), event);
  }

  const { signal } = editor.context;
  element.addEventListener("pointerdown", onPress);
  element.addEventListener("pointermove", (event) => event.buttons || hover(targetAt(pointOf(event))));
  element.addEventListener("pointerleave", () => hover(undefined));
  element.addEventListener("wheel", onWheel, { passive: false });
  document.addEventListener("keydown", onArrow, { signal });
  for (const type of ["keyup", "blur"]) addEventListener(type, endNudge, { signal });
  const resizing = new ResizeObserver(() => element.isConnected && editor.redraw());
  resizing.observe(element);
  signal.addEventListener("abort", () => resizing.disconnect());

  return {
    element,
    draw,
    zoom,
    hover,
    percent: () => Math.round((100 * scale) / PIXELS_PER_MM),
    /** In the design's own lengths. @param {MouseEvent} event */
    placeOf(event) {
      const [{ x, y }, { size, drawnFor }] = [pointOf(event), editor.view];
      return [x, y].map((length, axis) => (length * drawnFor[axis]) / size[axis]);
    },
    /** @param {ProofFace} proof */
    show(proof) {
      face.ariaLabel = editor.view.card.name;
      showProof(face, proof);
    },
    /** @param {string} words */
    say(words) {
      remark = words;
      drawOverlay();
    },
  };
}

/** Only boxes that lie side by side are chosen together. @param {Editor} editor @param {DesignBox} box */
export function withOrWithout(editor, box) {
  const chosen = editor.chosen().filter(({ path }) => String(path.slice(0, -1)) === String(box.path.slice(0, -1)));
  return (chosen.includes(box) ? chosen.filter((each) => each !== box) : [...chosen, box]).map(({ path }) => path);
}
