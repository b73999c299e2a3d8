const TAP_SLOP = 6;

/**
 * Mouse and touch on the board, as pointing, tapping, dragging and zooming.
 * @param {HTMLCanvasElement} canvas
 * @param {object} on
 * @param {(x: number, y: number) => void} on.point
 * @param {(x: number, y: number) => void} on.tap
 * @param {(dx: number, dy: number) => void} on.drag
 * @param {(factor: number) => void} on.zoom
 */
export function listenToGestures(canvas, on) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  let travelled = 0;
  /** @param {PointerEvent} a @param {PointerEvent} b */
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    travelled = held.size ? Infinity : 0;
    held.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = held.get(event.pointerId);
    if (!before) return on.point(event.offsetX, event.offsetY);
    held.set(event.pointerId, event);
    travelled += distance(event, before);
    const other = [...held.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) on.zoom(distance(event, other) / (distance(before, other) || 1));
    else if (travelled > TAP_SLOP)
      on.drag(event.clientX - before.clientX, event.clientY - before.clientY);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (held.delete(event.pointerId) && travelled <= TAP_SLOP) on.tap(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") on.point(-1, -1);
  });
  // A plain wheel scrolls the page. A trackpad pinch arrives as Ctrl + wheel.
  const wheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    on.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
