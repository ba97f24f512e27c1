// Walls of grey brick, kept as one image in which only changed rows are painted again.

/** A 1 for each wall, in reading order. @typedef {{width: number, height: number, walls: Uint8Array}} Ground */
/** @typedef {{floor: string, brick: string, shadow: string}} Palette */

const LARGEST_IMAGE = 2200;
const FINEST_CELL = 24;
/** The cells along a side of the repeating patch of bricks. */
const PATCH = 6;

/** Reads a recording's map, in which `#` is a wall. @param {string[]} rows @returns {Ground} */
export function groundOfRows(rows) {
  const walls = Uint8Array.from(rows.join(""), (symbol) => Number(symbol === "#"));
  return { width: rows[0].length, height: rows.length, walls };
}

/**
 * Returns what draws the walls of any ground of this size.
 * @param {{width: number, height: number}} size @param {Palette} palette
 */
export function masonry({ width, height }, palette) {
  const side = Math.max(1, Math.min(FINEST_CELL, 2 * Math.floor(LARGEST_IMAGE / Math.max(width, height) / 2)));
  const context = sheet(width * side, height * side);
  const grain = side >= 8 && courses(side);
  const drop = Math.floor(side / 5);
  /** @type {Uint8Array | null} */
  let painted = null;

  /** @param {Uint8Array} walls @param {number} y */
  const rowOf = (walls, y) => walls.subarray(Math.max(0, y) * width, (y + 1) * width);

  /** Fills a band under each run of walls. @param {Uint8Array} row @param {string | CanvasPattern} style @param {number[]} band */
  const fillRuns = (row, style, [left, top, tall]) => {
    context.fillStyle = style;
    for (let from = row.indexOf(1), to; from >= 0; from = row.indexOf(1, to)) {
      for (to = from; row[to]; ) to++;
      context.fillRect(from * side + left, top, (to - from) * side, tall);
    }
  };

  /** @param {Uint8Array} walls @param {number} y */
  const paintRow = (walls, y) => {
    const [row, top] = [rowOf(walls, y), y * side];
    context.fillStyle = palette.floor;
    context.fillRect(0, top, width * side, side);
    fillRuns(rowOf(walls, y - 1), palette.shadow, [drop, top, drop]);
    fillRuns(row, palette.shadow, [drop, top + drop, side - drop]);
    fillRuns(row, palette.brick, [0, top, side]);
    if (grain) fillRuns(row, grain, [0, top, side]);
  };

  /** @param {CanvasRenderingContext2D} board @param {Uint8Array} walls which are never changed in place */
  return (board, walls) => {
    // A row bears the shadow of the one above it.
    for (let y = 0, aboveChanged = false; y < height && walls !== painted; y++) {
      const before = painted && rowOf(painted, y);
      const changed = !before || rowOf(walls, y).some((wall, x) => wall !== before[x]);
      if (changed || aboveChanged) paintRow(walls, y);
      aboveChanged = changed;
    }
    painted = walls;
    board.imageSmoothingEnabled ||= Boolean(grain);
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
