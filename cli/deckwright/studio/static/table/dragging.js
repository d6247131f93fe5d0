// Dragging a card with a mouse, a pen or a finger.

const SLACK_PIXELS = 6;

/**
 * Gives an `onpointerdown`. `onDrop` gets the element under the pointer that has a `data-zone`, and where the card was let go.
 * @param {(zone: HTMLElement, box: DOMRect) => void} onDrop
 */
export function dragging(onDrop) {
  return (/** @type {PointerEvent} */ start) => {
    const element = /** @type {HTMLElement} */ (start.currentTarget);
    if (start.button) return;
    const ending = new AbortController();
    const { signal } = ending;
    const { left, top, width, height } = element.getBoundingClientRect();
    const [ownWidth, ownHeight] = [element.offsetWidth, element.offsetHeight];
    const shadow = document.createElement("div");
    const face = element.querySelector(".face, .token");
    const zoneAt = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      document.elementFromPoint(clientX, clientY)?.closest("[data-zone]");
    /** @type {Element | null | undefined} */
    let over = null;
    shadow.className = "dragged";

    /** @param {PointerEvent} event */
    function follow(event) {
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!shadow.isConnected && Math.hypot(across, down) < SLACK_PIXELS) return;
      if (!shadow.isConnected && face) document.body.appendChild(shadow).append(face);
      const [x, y] = [left + (width - ownWidth) / 2 + across, top + (height - ownHeight) / 2 + down];
      shadow.style.cssText = `width: ${ownWidth}px; left: ${x}px; top: ${y}px`;
      over?.classList.remove("over");
      over = zoneAt(event);
      over?.classList.add("over");
    }

    /** @param {PointerEvent} event */
    function end(event) {
      ending.abort();
      if (!shadow.isConnected || !face) return;
      const box = shadow.getBoundingClientRect();
      if (!element.querySelector(":scope > :is(.face, .token)")) element.prepend(face);
      shadow.remove();
      over?.classList.remove("over");
      if (event.type === "pointerup" && over instanceof HTMLElement) onDrop(over, box);
    }

    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  };
}
