// Walls of grey brick, painted once and then drawn as one image.

/** A 1 for each wall, in reading order. @typedef {{width: number, height: number, walls: Uint8Array}} Ground */
/** @typedef {{floor: string, brick: string, shadow: string}} Palette */

const LARGEST_IMAGE = 2400;
const FINEST_CELL = 24;
/** The cells along a side of the repeating patch of bricks. */
const PATCH = 6;

/** Reads a recording's map, in which `#` is a wall. @param {string[]} rows @returns {Ground} */
export function groundOfRows(rows) {
  const walls = Uint8Array.from(rows.join(""), (symbol) => Number(symbol === "#"));
  return { width: rows[0].length, height: rows.length, walls };
}

/** Paints the ground, and returns what draws it. @param {Ground} ground @param {Palette} palette */
export function masonry({ width, height, walls }, palette) {
  const side = Math.max(1, Math.min(FINEST_CELL, 2 * Math.floor(LARGEST_IMAGE / Math.max(width, height) / 2)));
  const context = sheet(width * side, height * side);
  /** @param {string | CanvasPattern} style @param {number} offset */
  const fillWalls = (style, offset) => {
    context.fillStyle = style;
    for (let y = 0; y < height; y++) {
      const row = walls.subarray(y * width, (y + 1) * width);
      for (let from = row.indexOf(1), to; from >= 0; from = row.indexOf(1, to)) {
        for (to = from; row[to]; ) to++;
        context.fillRect(from * side + offset, y * side + offset, (to - from) * side, side);
      }
    }
  };
  context.fillStyle = palette.floor;
  context.fillRect(0, 0, width * side, height * side);
  fillWalls(palette.shadow, Math.floor(side / 5));
  fillWalls(palette.brick, 0);
  if (side >= 8) fillWalls(courses(side), 0);
  /** @param {CanvasRenderingContext2D} board */
  return (board) => {
    board.imageSmoothingEnabled ||= side >= 8;
    board.drawImage(context.canvas, 0, 0, width, height);
  };
}

/** Mortar, and the bricks' uneven shades, to lay over any colour. @param {number} side */
function courses(side) {
  const context = sheet(PATCH * side, PATCH * side);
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
function sheet(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
