// What pointers do on a board: a press draws or pans, a tap inspects, and two fingers zoom.

import { between, distance } from "studio/lib/lattice.js";

/** @typedef {import("studio/lib/lattice.js").Cell} Cell */
/**
 * @typedef {object} Drag
 * @property {(cell: Cell) => void} [move] is told every cell of the map that the pointer passes, with no gaps
 * @property {(point: number[]) => void} [track] is told where the pointer is, in the board's units
 * @property {() => void} [end]
 * @property {() => void} [undo] comes in place of `end` if the finger turns out to be half of a pinch
 */
/**
 * @typedef {object} Handlers
 * @property {(cell: Cell, event: PointerEvent, point: number[]) => Drag | void} [onPress] returns a drag,
 *   or else the board pans
 * @property {(cell: Cell | null) => void} [onHover] with it, a tap on another cell hovers, and a second presses
 */

/** A finger begins to draw once it has moved by so many pixels, since a second may follow it. */
const SLOP = 10;

export class Gestures {
  /** @type {Map<number, PointerEvent>} The latest event of each pointer that is down. */
  #down = new Map();
  /** @type {PointerEvent | null} A touch that is neither a tap nor a drag yet. */
  #undecided = null;
  /** @type {Drag | null} */
  #drag = null;
  /** @type {Cell} */
  #last = [0, 0];
  #tapped = "";
  #board;
  #handlers;

  /** @param {import("studio/lib/board.js").Board} board @param {Handlers} handlers */
  constructor(board, handlers) {
    this.#board = board;
    this.#handlers = handlers;
    const { canvas } = board;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.onpointerleave = (event) => event.pointerType === "touch" || handlers.onHover?.(null);
    canvas.oncontextmenu = (event) => event.preventDefault();
    preventFling(canvas);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#board.canvas.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, event);
    if (this.#down.size > 1) {
      (this.#drag?.undo ?? this.#drag?.end)?.();
      this.#drag = this.#undecided = null;
    } else if (event.pointerType === "touch") {
      this.#undecided = event;
    } else {
      this.#begin(event);
    }
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const cell = event.button === 0 && !event.shiftKey && this.#cellNear(event);
    this.#drag = (cell && this.#handlers.onPress?.(cell, event, this.#board.pointAt(pixelOf(event)))) || null;
    this.#last = cell || this.#last;
    this.#undecided = null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType !== "touch") this.#handlers.onHover?.(this.#cellAt(event));
    const before = [...this.#down.values()].map(pixelOf);
    if (!this.#down.has(event.pointerId)) return;
    this.#down.set(event.pointerId, event);
    if (this.#undecided && distance(pixelOf(this.#undecided), pixelOf(event)) < SLOP) return;
    if (this.#undecided) this.#begin(this.#undecided);
    if (this.#drag) this.#dragTo(this.#drag, event);
    else this.#moveCamera(before, [...this.#down.values()].map(pixelOf));
  }

  /** A stroke goes on outside the map, so that it reaches the edge. @param {Drag} drag @param {PointerEvent} event */
  #dragTo(drag, event) {
    const board = this.#board;
    const point = board.pointAt(pixelOf(event));
    const next = board.lattice.cellAt(point);
    for (const cell of between(board.lattice, this.#last, next)) if (board.has(cell)) drag.move?.(cell);
    this.#last = next;
    drag.track?.(point);
  }

  /** What lay under the pointers stays under them. @param {number[][]} before @param {number[][]} after */
  #moveCamera(before, after) {
    const board = this.#board;
    const held = board.pointAt(middleOf(before));
    if (after.length > 1) board.zoom(distance(after[0], after[1]) / Math.max(1, distance(before[0], before[1])));
    const now = board.pointAt(middleOf(after));
    board.lookAt(board.camera.x + held[0] - now[0], board.camera.y + held[1] - now[1]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#down.delete(event.pointerId)) return;
    if (this.#undecided && event.type === "pointerup") this.#tap(this.#undecided);
    this.#drag?.end?.();
    this.#drag = this.#undecided = null;
  }

  /** @param {PointerEvent} event */
  #tap(event) {
    const [cell, { onHover }] = [this.#cellAt(event), this.#handlers];
    if (!onHover || String(cell) === this.#tapped) this.#begin(event);
    this.#tapped = String(cell);
    onHover?.(cell);
  }

  /** A stroke that is to seal the map begins just outside it. @param {PointerEvent} event */
  #cellNear(event) {
    const { lattice, width, height, scale } = this.#board;
    const point = this.#board.pointAt(pixelOf(event));
    const [x, y] = lattice.cellAt(point);
    /** @type {Cell} */
    const cell = [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
    return distance(lattice.centre(cell), point) <= Math.SQRT1_2 + SLOP / scale ? cell : null;
  }

  /** @param {PointerEvent} event */
  #cellAt(event) {
    const cell = this.#board.lattice.cellAt(this.#board.pointAt(pixelOf(event)));
    return this.#board.has(cell) ? cell : null;
  }
}

/**
 * Chromium takes a quick stroke for a fling even under `touch-action: none`, and then drops the next tap.
 * @param {Element} element
 */
export function preventFling(element) {
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
}

/** @param {MouseEvent} event */
export function pixelOf({ clientX, clientY }) {
  return [clientX, clientY];
}

/** @param {number[][]} points */
function middleOf(points) {
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}
