// Paints floor, mud and brick walls, into one image in which only changed rows are painted again.

import { MUD, WALL } from "studio/lib/ground.js";

/** @typedef {{floor: string, mud: string, brick: string, shadow: string}} Palette */

const LARGEST_IMAGE = 2200;
const FINEST_CELL = 24;
/** The cells along a side of the repeating patch of bricks. */
const PATCH = 6;
const MUD_OPACITY = 0.45;

/**
 * Returns what draws the cells of any ground of this size.
 * @param {{width: number, height: number}} size @param {Palette} palette
 */
export function groundPainter({ width, height }, palette) {
  const side = Math.max(1, Math.min(FINEST_CELL, 2 * Math.floor(LARGEST_IMAGE / Math.max(width, height) / 2)));
  const context = newContext(width * side, height * side);
  const bricks = side >= 8 && brickPattern(side);
  const drop = Math.floor(side / 5);
  /** @type {Uint8Array | null} */
  let painted = null;

  /** @param {Uint8Array} cells @param {number} y */
  const rowOf = (cells, y) => cells.subarray(Math.max(0, y) * width, (y + 1) * width);

  /**
   * Fills a band under each run of one kind of cell.
   * @param {Uint8Array} row @param {number} kind @param {string | CanvasPattern} style @param {number[]} band
   */
  const fillRuns = (row, kind, style, [left, top, tall]) => {
    context.fillStyle = style;
    for (let from = row.indexOf(kind), to; from >= 0; from = row.indexOf(kind, to)) {
      for (to = from; row[to] === kind; ) to++;
      context.fillRect(from * side + left, top, (to - from) * side, tall);
    }
  };

  /** @param {Uint8Array} cells @param {number} y */
  const paintRow = (cells, y) => {
    const [row, top] = [rowOf(cells, y), y * side];
    context.fillStyle = palette.floor;
    context.fillRect(0, top, width * side, side);
    context.globalAlpha = MUD_OPACITY;
    fillRuns(row, MUD, palette.mud, [0, top, side]);
    context.globalAlpha = 1;
    fillRuns(rowOf(cells, y - 1), WALL, palette.shadow, [drop, top, drop]);
    fillRuns(row, WALL, palette.shadow, [drop, top + drop, side - drop]);
    fillRuns(row, WALL, palette.brick, [0, top, side]);
    if (bricks) fillRuns(row, WALL, bricks, [0, top, side]);
  };

  /** @param {CanvasRenderingContext2D} board @param {Uint8Array} cells */
  return (board, cells) => {
    // A row bears the shadow of the one above it.
    for (let y = 0, aboveChanged = false; y < height && cells !== painted; y++) {
      const before = painted && rowOf(painted, y);
      const changed = !before || rowOf(cells, y).some((kind, x) => kind !== before[x]);
      if (changed || aboveChanged) paintRow(cells, y);
      aboveChanged = changed;
    }
    painted = cells;
    board.imageSmoothingEnabled ||= Boolean(bricks);
    board.drawImage(context.canvas, 0, 0, width, height);
  };
}

/** Mortar, and the bricks' uneven shades, to lay over any colour. @param {number} side */
function brickPattern(side) {
  const context = newContext(PATCH * side, PATCH * side);
  const [tall, joint] = [side / 2, Math.ceil(side / 16)];
  for (let course = 0; course < 2 * PATCH; course++) {
    for (let brick = -1; brick < PATCH; brick++) {
      const [x, y] = [brick * side + (course % 2 ? 0.75 : 0.25) * side, course * tall];
      const shade = (((brick + PATCH) % PATCH) * 5 + course * course * 3 + course) % 7;
      context.fillStyle = `rgb(255 255 255 / ${shade * 1.4}%)`;
      context.fillRect(x, y, side, tall);
      context.fillStyle = "rgb(0 0 0 / 20%)";
      context.fillRect(x, y + tall - joint, side, joint);
      context.fillRect(x, y, joint, tall - joint);
    }
  }
  return /** @type {CanvasPattern} */ (context.createPattern(context.canvas, "repeat"));
}

/** @param {number} width @param {number} height */
function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
