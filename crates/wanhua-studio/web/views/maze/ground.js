// The walls and terrain of a map, and how they look.

import { fromBase64 } from "studio/lib/bytes.js";
import { h } from "studio/lib/dom.js";
import { colour, rgb } from "studio/lib/theme.js";

export const WALL = -1;
/** The least side of a cell, in pixels, at which bricks and the lattice are drawn. */
const BRICKS_FROM = 13;

/** @typedef {import("studio/lib/board.js").Board} Board */
/** @typedef {import("studio/lib/board.js").Cell} Cell */

/** A picture of a pixel a cell. */
export class Bitmap {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.canvas = h("canvas", { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.isStale = true;
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    if (this.isStale) this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    this.isStale = false;
    context.drawImage(this.canvas, 0, 0);
  }
}

/** @param {number[]} channels red, green and blue @param {number} alpha */
export function pixel([red, green, blue], alpha = 255) {
  return (alpha << 24) | (blue << 16) | (green << 8) | red;
}

export class Ground {
  #bitmap;
  #theme = "";
  /** @type {number[]} */
  #bricks = [];
  #rough = 0;

  /** @param {any} map the engine's reply to `get_map` */
  constructor(map) {
    /** @type {number} */
    this.width = map.width;
    /** @type {number} */
    this.height = map.height;
    /** @type {Cell} The map's own numbers for its top left cell. */
    this.origin = map.bounds[0];
    /** @type {Cell[][]} */
    this.links = map.links.map((/** @type {Cell[]} */ ends) => ends.map((end) => this.fromOwn(end)));
    this.costs = new Float32Array(fromBase64(map.costs).buffer);
    this.#bitmap = new Bitmap(this.width, this.height);
  }

  /** @param {Cell} cell */
  index([x, y]) {
    return y * this.width + x;
  }

  /** @param {number} index @returns {Cell} */
  cell(index) {
    return [index % this.width, Math.floor(index / this.width)];
  }

  /** @param {Cell} cell @returns {Cell} */
  toOwn([x, y]) {
    return [x + this.origin[0], y + this.origin[1]];
  }

  /** @param {Cell} point @returns {Cell} */
  fromOwn([x, y]) {
    return [x - this.origin[0], y - this.origin[1]];
  }

  /** A cell as the command line spells it. @param {number} index */
  name(index) {
    return this.toOwn(this.cell(index)).join(",");
  }

  /** @param {number} index @param {number} cost */
  set(index, cost) {
    this.costs[index] = cost;
    this.#paint(index);
  }

  /** Floor is left clear, so that a search shows through. @param {CanvasRenderingContext2D} context @param {Board} board */
  draw(context, board) {
    if (this.#theme !== colour("brick")) this.#repaint();
    this.#bitmap.draw(context);
    if (board.scale >= BRICKS_FROM) this.#drawJoints(context, board);
  }

  #repaint() {
    this.#theme = colour("brick");
    this.#bricks = [0, 4, -4, 7, -6, 2, -2, 0].map((by) => pixel(rgb("brick").map((value) => value + by)));
    this.#rough = pixel(rgb("rough"), 0);
    for (let index = 0; index < this.costs.length; index++) this.#paint(index);
  }

  /** @param {number} index */
  #paint(index) {
    const cost = this.costs[index];
    let value = 0;
    // No two bricks come out of the kiln alike.
    if (cost === WALL) value = this.#bricks[Math.imul(index * index, 0x9e3779b1) >>> 29];
    else if (cost !== 1) value = this.#rough | ((cost < 1 ? 30 : 200 - 200 / cost ** 0.5 + 30) << 24);
    this.#bitmap.pixels[index] = value;
    this.#bitmap.isStale = true;
  }

  /** @param {CanvasRenderingContext2D} context @param {Board} board */
  #drawJoints(context, board) {
    const { left, top, right, bottom } = board.visible;
    const thin = 1 / board.scale;
    context.fillStyle = `${colour("floor")}40`;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (this.costs[this.index([x, y])] !== WALL) continue;
        context.fillRect(x, y + 0.5, 1, thin);
        context.fillRect(x, y, 1, thin);
        context.fillRect(x + 0.25, y, thin, 0.5);
        context.fillRect(x + 0.75, y + 0.5, thin, 0.5);
      }
    }
    context.fillStyle = `${colour("ink")}0c`;
    for (let x = left; x < right; x++) context.fillRect(x, top, thin, bottom - top);
    for (let y = top; y < bottom; y++) context.fillRect(left, y, right - left, thin);
  }
}
