// A canvas that is drawn in cells, and can be panned and zoomed.

import { h, iconButton } from "studio/lib/dom.js";
import { onTheme } from "studio/lib/theme.js";
import { words } from "studio/lib/words.js";

const t = words({
  in: ["Zoom in (+)", "放大 (+)"],
  out: ["Zoom out (−)", "缩小 (−)"],
  fit: ["Fit (0)", "适应窗口 (0)"],
});
const FIT = "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z";
const MARGIN = 10;
const LARGEST_CELL = 120;

/** @typedef {[number, number]} Cell */
/** @typedef {{move?: (cell: Cell) => void, end?: () => void}} Drag */
/**
 * @typedef {object} BoardOptions
 * @property {string} label
 * @property {(context: CanvasRenderingContext2D, board: Board) => void} draw a unit is a cell
 * @property {(cell: Cell, event: PointerEvent) => Drag | void} [onPress] returns a drag, or else
 *   the board pans. A drag is told every cell that the pointer passes, with no gaps.
 * @property {(cell: Cell | null) => void} [onHover]
 * @property {(board: Board) => void} [onCamera] called when the user pans or zooms
 */

export class Board {
  width = 1;
  height = 1;
  /** The point in the middle, in cells, and the magnification over a fit. Boards may share one. */
  camera = { x: 0.5, y: 0.5, zoom: 1 };
  #options;
  #isDue = false;
  #pixels = { width: 0, height: 0 };

  /** @param {BoardOptions} options */
  constructor(options) {
    this.#options = options;
    this.canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": options.label });
    const [zoomIn, zoomOut, fit] = [() => this.#zoom(1.5), () => this.#zoom(1 / 1.5), () => this.fit()];
    const buttons = [
      iconButton(t("in"), "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z", zoomIn),
      iconButton(t("out"), "M5 11h14v2H5z", zoomOut),
      iconButton(t("fit"), FIT, fit),
    ];
    this.element = h("div", { class: "board" }, this.canvas, h("div", { class: "group" }, ...buttons));
    /** @type {Record<string, () => void>} */
    const keys = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit };
    this.canvas.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || keys[event.key]?.());
    this.canvas.onpointerdown = (event) => this.#press(event);
    this.canvas.onpointermove = (event) => options.onHover?.(this.#cellWithin(event));
    this.canvas.onpointerleave = () => options.onHover?.(null);
    this.canvas.oncontextmenu = (event) => event.preventDefault();
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), this.#point(event));
    }, { passive: false });
    new ResizeObserver(([{ contentRect }]) => {
      this.#pixels = contentRect;
      this.#draw();
    }).observe(this.element);
    onTheme(() => this.invalidate());
  }

  /** The side of a cell, in CSS pixels. */
  get scale() {
    const { width, height } = this.#pixels;
    const fit = Math.min((width - 2 * MARGIN) / this.width, (height - 2 * MARGIN) / this.height);
    return Math.max(fit, 0.001) * this.camera.zoom;
  }

  /** The cells in sight; `right` and `bottom` are one past the last. */
  get visible() {
    const [across, down] = [this.#pixels.width / 2 / this.scale, this.#pixels.height / 2 / this.scale];
    return {
      left: Math.max(0, Math.floor(this.camera.x - across)),
      top: Math.max(0, Math.floor(this.camera.y - down)),
      right: Math.min(this.width, Math.ceil(this.camera.x + across)),
      bottom: Math.min(this.height, Math.ceil(this.camera.y + down)),
    };
  }

  /** Sets the size in cells, and fits it if it is new. @param {number} width @param {number} height */
  setSize(width, height) {
    if (width === this.width && height === this.height) return this.invalidate();
    [this.width, this.height] = [width, height];
    this.fit();
  }

  fit() {
    this.camera.zoom = 1;
    this.lookAt(this.width / 2, this.height / 2);
  }

  /** @param {number} x @param {number} y */
  lookAt(x, y) {
    this.camera.x = Math.max(0, Math.min(x, this.width));
    this.camera.y = Math.max(0, Math.min(y, this.height));
    this.invalidate();
    this.#options.onCamera?.(this);
  }

  /** Asks for a redraw in the next frame. */
  invalidate() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  /** Where a point in cells lies on the canvas, in CSS pixels. @param {number} x @param {number} y */
  toPixels(x, y) {
    const { width, height } = this.#pixels;
    return [width / 2 + (x - this.camera.x) * this.scale, height / 2 + (y - this.camera.y) * this.scale];
  }

  #draw() {
    const context = this.canvas.getContext("2d");
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(this.#pixels.width * ratio), Math.round(this.#pixels.height * ratio)];
    if (!context || !width || !height) return;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    context.reset();
    const [left, top] = this.toPixels(0, 0);
    context.setTransform(this.scale * ratio, 0, 0, this.scale * ratio, left * ratio, top * ratio);
    context.imageSmoothingEnabled = this.scale * ratio < 1;
    this.#options.draw(context, this);
  }

  /** @param {MouseEvent} event */
  #point(event) {
    const box = this.canvas.getBoundingClientRect();
    const [left, top] = this.toPixels(0, 0);
    return [(event.clientX - box.left - left) / this.scale, (event.clientY - box.top - top) / this.scale];
  }

  /** @param {MouseEvent} event @returns {Cell | null} */
  #cellWithin(event) {
    const [x, y] = this.#point(event).map(Math.floor);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? [x, y] : null;
  }

  /** @param {number} factor @param {number[]} about the point that stays where it is */
  #zoom(factor, [x, y] = [this.camera.x, this.camera.y]) {
    const by = Math.max(0.5 / this.camera.zoom, Math.min(factor, Math.max(1, LARGEST_CELL / this.scale)));
    this.camera.zoom *= by;
    this.lookAt(x + (this.camera.x - x) / by, y + (this.camera.y - y) / by);
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [grabX, grabY] = this.#point(press);
    const first = press.button === 0 && !press.shiftKey && this.#cellWithin(press);
    const drag = first && this.#options.onPress?.(first, press);
    let last = first || [0, 0];
    /** @param {PointerEvent} event */
    const move = (event) => {
      const [x, y] = this.#point(event);
      if (!drag) return this.lookAt(this.camera.x + grabX - x, this.camera.y + grabY - y);
      const next = this.#cellWithin(event) ?? last;
      for (const cell of between(last, next)) drag.move?.(cell);
      last = next;
    };
    this.canvas.setPointerCapture(press.pointerId);
    const held = new AbortController();
    this.canvas.addEventListener("pointermove", move, held);
    this.canvas.addEventListener("lostpointercapture", () => {
      held.abort();
      if (drag) drag.end?.();
    }, held);
  }
}

/** The cells after `from` up to `to`, each beside the last. @param {Cell} from @param {Cell} to */
function* between([x, y], to) {
  const [across, down] = [to[0] - x, to[1] - y];
  const steps = Math.abs(across) + Math.abs(down);
  for (let step = 1; step <= steps; step++) {
    const sideways = Math.round((step * Math.abs(across)) / steps);
    yield /** @type {Cell} */ ([x + Math.sign(across) * sideways, y + Math.sign(down) * (step - sideways)]);
  }
}
