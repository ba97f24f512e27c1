// A diagram, on a board that pans and zooms.

import { Board } from "studio/lib/board.js";
import { h } from "studio/lib/dom.js";
import { say } from "studio/lib/story.js";
import { drawBox, drawFromAfar, drawLink } from "studio/views/puzzles/boxes.js";

/** @import { Box, Link, Point } from "studio/views/puzzles/boxes.js" */
/** @import { State } from "studio/views/puzzles/study.js" */

/** A small diagram is given this much room, so that a fit does not blow it up. */
const LEAST = { width: 360, height: 200 };
/** Scales. A diagram whose fit is under `SMALL` opens at `CLOSE`, and under `AFAR` it is drawn as dots. */
const [AFAR, SMALL, CLOSE] = [0.25, 0.42, 0.7];
/** How far a pointer may miss a box, in pixels. */
const REACH = 12;

export class Diagram {
  /** @type {{boxes: Box[], links: Link[], width: number, height: number}} */
  #drawing = { boxes: [], links: [], width: 1, height: 1 };
  /** @type {State | undefined} */
  #pointed;
  /** The zoom that it chose last. Any other is the user's, and is left alone. */
  #ownZoom = 1;
  #detail = h("p", { class: "detail card", hidden: true });
  remark = h("span", { class: "faint" });

  /** @param {string} title */
  constructor(title) {
    this.board = new Board({ label: title, draw: (context) => this.#draw(context), onHover: (at) => this.#inspect(at) });
    this.element = this.board.element;
    this.element.append(h("h2", {}, title, this.remark), this.#detail);
  }

  /** @param {{boxes: Box[], links: Link[], width: number, height: number}} drawing */
  show(drawing) {
    this.#drawing = drawing;
    this.#detail.hidden = true;
    const { zoom } = this.board.camera;
    // The title lies over the top of the board.
    this.board.setSize(Math.max(drawing.width + 16, LEAST.width), Math.max(drawing.height * 1.1 + 16, LEAST.height));
    this.board.camera.zoom = zoom;
    this.#follow();
  }

  /** Forgets the user's zoom. */
  reframe() {
    this.#ownZoom = this.board.camera.zoom;
  }

  /** Lights the boxes of a state. @param {State} [state] */
  point(state) {
    this.#pointed = state;
    this.#follow((box) => box.state === state);
    this.board.invalidate();
  }

  /** A closer look follows the search. @param {(box: Box) => boolean} [isWanted] */
  #follow(isWanted) {
    const { boxes } = this.#drawing;
    const box = isWanted ? boxes.find(isWanted) : (boxes.find(({ look }) => look === "current") ?? boxes[0]);
    if (!box || this.board.camera.zoom <= 1) return;
    const { canvas, scale, width, height } = this.board;
    /** Shows no more of the margin than it must. @type {(at: number, size: number, seen: number) => number} */
    const within = (at, size, seen) => (seen >= size ? size / 2 : Math.max(seen * 0.4, Math.min(at, size - seen * 0.4)));
    const [x, y] = this.#placing()(box);
    this.board.lookAt(within(x, width, canvas.clientWidth / scale), within(y, height, canvas.clientHeight / scale));
  }

  /** Where points of the drawing lie on the board. From afar a narrow one is spread, or a large tree would be a line. */
  #placing() {
    const [{ width, height }, { board }] = [this.#drawing, this];
    const spread = board.scale < AFAR ? Math.max(1, (0.85 * board.canvas.clientWidth) / board.scale / width) : 1;
    return (/** @type {Point} */ { x, y }) => [board.width / 2 + (x - width / 2) * spread, (board.height - height) / 2 + height * 0.04 + y];
  }

  /** Tells of the nearest box. @param {number[] | null} at */
  #inspect(at) {
    const place = this.#placing();
    let [nearest, least] = [/** @type {Box | null} */ (null), REACH / this.board.scale];
    for (const box of at ? this.#drawing.boxes : []) {
      const [across, down] = place(box).map((middle, axis) => Math.abs(middle - (at?.[axis] ?? 0)));
      const gap = Math.max(across - box.width / 2, down - box.height / 2);
      if (gap < least) [nearest, least] = [box, gap];
    }
    this.#detail.hidden = !nearest;
    if (nearest) this.#detail.replaceChildren(say(nearest.state.text), h("small", { class: "faint" }, nearest.note));
  }

  /** Fits the diagram, or looks closer if that would be too small to read. Says whether that moved it. */
  #frame() {
    const { camera, scale } = this.board;
    const fit = scale / camera.zoom;
    const zoom = fit < SMALL ? CLOSE / fit : 1;
    if (camera.zoom !== this.#ownZoom || Math.abs(zoom / camera.zoom - 1) < 1e-6) return false;
    this.board.fit();
    this.#ownZoom = camera.zoom = zoom;
    this.#follow();
    return true;
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    // Only now is the board's size in pixels sure to be known.
    if (this.#frame()) {
      const [{ board }, ratio] = [this, devicePixelRatio];
      const [left, top] = board.toPixels(0, 0);
      context.setTransform(board.scale * ratio, 0, 0, board.scale * ratio, left * ratio, top * ratio);
    }
    const place = this.#placing();
    if (this.board.scale < AFAR) return drawFromAfar(context, this.#drawing, place, 1 / this.board.scale);
    const [left, top] = place({ x: 0, y: 0 });
    context.translate(left, top);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    for (const link of this.#drawing.links) drawLink(context, link);
    for (const box of this.#drawing.boxes) drawBox(context, box, box.state === this.#pointed);
  }
}
