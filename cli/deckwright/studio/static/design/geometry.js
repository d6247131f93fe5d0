// Where a box is on the card, and where a drag takes it. Lengths are in millimetres.

/**
 * A box before its own turn. `outer` takes it to the card.
 * @typedef {{x: number, y: number, width: number, height: number, rotate: number, outer: DOMMatrix}} Frame
 */
/** @typedef {{x: number, y: number}} Point */
/** The lines across and down that edges and middles snap to, and from how far. @typedef {{lines: number[][], reach: number}} Snaps */

const GRID_MM = 0.5;
const LEAST_SIDE_MM = 0.5;

export const rounded = (/** @type {number} */ length) => Math.round(length * 100) / 100 + 0;
const onGrid = (/** @type {number} */ length) => Math.round(length / GRID_MM) * GRID_MM;

/** How a design's lengths are stretched, on a card of another shape than it is drawn for. @param {DesignView} view */
export function stretchOf({ size, drawnFor }) {
  const ratios = size.map((side, at) => side / drawnFor[at]);
  return ratios.map((ratio) => ratio / Math.min(...ratios));
}

/** @param {Omit<Frame, "outer">} frame */
function turnOf({ x, y, width, height, rotate }) {
  const [across, down] = [x + width / 2, y + height / 2];
  return new DOMMatrix().translate(across, down).rotate(rotate).translate(-across, -down);
}

/** @param {DesignView} view @param {DesignBox} box @returns {Frame | undefined} */
export function frameOf(view, box) {
  const place = view.places.find(({ path }) => String(path) === String(box.path));
  if (!place) return undefined;
  const [x, y, width, height] = place.box;
  const frame = { x, y, width, height, rotate: box.keys.rotate ?? 0 };
  return { ...frame, outer: new DOMMatrix(place.transform).multiply(turnOf(frame).inverse()) };
}

/** From the box's own corner to the card. @param {Frame} frame */
export const toCard = (frame) => frame.outer.multiply(turnOf(frame)).translate(frame.x, frame.y);

/** Left, top, right and foot. @param {Frame} frame */
export function boundsOf(frame) {
  const matrix = toCard(frame);
  const corners = [0, frame.width].flatMap((x) => [0, frame.height].map((y) => matrix.transformPoint({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** @param {Frame} frame @param {Point} point @param {number} margin So that a thin rule can be hit. */
export function contains(frame, point, margin) {
  const { x, y } = toCard(frame).inverse().transformPoint(point);
  return x >= -margin && y >= -margin && x <= frame.width + margin && y <= frame.height + margin;
}

/** @param {DOMMatrix} matrix @param {Point} shift */
const undone = (matrix, { x, y }) => matrix.inverse().transformPoint({ x, y, w: 0 });

/** @param {Frame} frame @param {Point} shift On the card. @returns {Frame} */
export function shifted(frame, shift) {
  const { x, y } = undone(frame.outer, shift);
  return { ...frame, x: frame.x + x, y: frame.y + y };
}

/**
 * How far to go, so that one of the edges is on a line, or else the first is on the grid.
 * @param {number[]} edges
 * @param {number} wish
 * @param {Snaps | null} snaps
 * @param {number} axis
 */
function snapped(edges, wish, snaps, axis) {
  if (!snaps) return Math.round(wish * 10) / 10;
  const ways = snaps.lines[axis].flatMap((line) => edges.map((edge) => line - edge));
  const [nearest] = ways.sort((one, other) => Math.abs(one - wish) - Math.abs(other - wish));
  return Math.abs(nearest - wish) <= snaps.reach ? nearest : onGrid(edges[0] + wish) - edges[0];
}

/** The two edges and the middle, across and then down. @param {Frame[]} frames */
export function linesOf(frames) {
  const all = frames.map(boundsOf);
  return [0, 1].map((axis) => {
    const [start, end] = [Math.min(...all.map((it) => it[axis])), Math.max(...all.map((it) => it[axis + 2]))];
    return [start, (start + end) / 2, end];
  });
}

/** @param {Frame[]} frames @param {Point} wish @param {Snaps | null} snaps @param {boolean} isStraight @returns {Point} */
export function snappedShift(frames, wish, snaps, isStraight) {
  const [x, y] = linesOf(frames).map((edges, axis) => snapped(edges, axis ? wish.y : wish.x, snaps, axis));
  if (!isStraight) return { x, y };
  return Math.abs(wish.x) > Math.abs(wish.y) ? { x, y: 0 } : { x: 0, y };
}

/**
 * The side or corner opposite the handle stays where it is.
 * @param {Frame} frame
 * @param {number[]} handle -1, 0 or 1, across and down.
 * @param {Point} wish
 * @param {Snaps | null} snaps
 * @param {boolean} keepsShape
 * @returns {Frame}
 */
export function resized(frame, handle, wish, snaps, keepsShape) {
  const matrix = toCard(frame);
  const grip = matrix.transformPoint({
    x: (frame.width * (handle[0] + 1)) / 2,
    y: (frame.height * (handle[1] + 1)) / 2,
  });
  const isSquareOn = Math.abs(matrix.a * matrix.b) < 1e-6;
  const shift = { x: snapped([grip.x], wish.x, snaps, 0), y: snapped([grip.y], wish.y, snaps, 1) };
  const pull = undone(matrix, isSquareOn ? shift : wish);
  let [width, height] = [frame.width + handle[0] * pull.x, frame.height + handle[1] * pull.y].map((side, axis) =>
    handle[axis] ? Math.max(LEAST_SIDE_MM, isSquareOn || !snaps ? side : onGrid(side)) : side,
  );
  if (keepsShape) {
    const share = Math.max(handle[0] ? width / frame.width : 0, handle[1] ? height / frame.height : 0);
    [width, height] = [frame.width * share, frame.height * share];
  }
  const [wider, taller] = [width - frame.width, height - frame.height];
  const drift = new DOMMatrix()
    .rotate(frame.rotate)
    .transformPoint({ x: (handle[0] * wider) / 2, y: (handle[1] * taller) / 2 });
  return { ...frame, x: frame.x + drift.x - wider / 2, y: frame.y + drift.y - taller / 2, width, height };
}

/** So that its top points at the pointer. @param {Frame} frame @param {Point} point @param {number} step In degrees. @param {boolean} snaps @returns {Frame} */
export function turned(frame, point, step, snaps) {
  const { x, y } = frame.outer.inverse().transformPoint(point);
  const angle = (Math.atan2(x - frame.x - frame.width / 2, frame.y + frame.height / 2 - y) * 180) / Math.PI;
  const upright = Math.round(angle / 45) * 45;
  return { ...frame, rotate: snaps && Math.abs(upright - angle) < 4 ? upright : Math.round(angle / step) * step };
}
