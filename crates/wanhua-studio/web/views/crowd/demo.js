// The scene of the live crowd: a courtyard, and two parties that cross it to and fro.

import { FLOOR, MUD, WALL } from "studio/lib/ground.js";

export const [WIDTH, HEIGHT] = [120, 66];
export const MUD_COST = 4;
/** In a mixed crowd, one of so many blocks of 2 × 2 cells holds a cart in place of two people. */
const CART_EVERY = 19;
const CART_SPEED = 0.5;
const MIXED_SPEEDS = [1, 0.7, 1, 0.5, 1];

/** @typedef {{home: number[], away: number[], size: number, speed: number, isFromLeft: boolean}} Walker */

/** @param {number} cell its place in reading order */
export const point = (cell) => [cell % WIDTH, Math.floor(cell / WIDTH)];
/** @param {number[]} point */
export const cellAt = ([x, y]) => y * WIDTH + x;

/** A round wall with four gates, a screen to each side of it, and mud above and below. */
export function firstDrawing() {
  return new Uint8Array(WIDTH * HEIGHT).map((_, cell) => {
    const [x, y] = point(cell);
    const [across, down] = [Math.abs(x - (WIDTH - 1) / 2), Math.abs(y - (HEIGHT - 1) / 2)];
    const isRing = Math.abs(Math.hypot(across, down) - 14) < 0.9 && Math.min(across, down) > 4;
    if (isRing || (Math.abs(across - 25) < 1 && Math.abs(down - 19) < 6)) return WALL;
    return Math.hypot(across / 9, (down - 24) / 3) < 1 ? MUD : FLOOR;
  });
}

/** Lines the parties up from the two edges, where there is no wall. @param {Uint8Array} drawing @param {number} count @param {boolean} isMixed */
export function lineUp(drawing, count, isMixed) {
  /** @type {Walker[]} */
  const walkers = [];
  /** @param {number} x @param {number} y @param {number} size @param {number} speed */
  const addPair = (x, y, size, speed) => {
    const ends = [[x, y], [WIDTH - size - x, y]];
    for (const [side, home] of ends.entries()) {
      const covered = size === 1 ? [0] : [0, 1, WIDTH, WIDTH + 1];
      if (covered.some((offset) => drawing[cellAt(home) + offset] === WALL)) continue;
      walkers.push({ home, away: ends[1 - side], size, speed, isFromLeft: side === 0 });
    }
  };
  for (let x = 1, block = 0; x + 2 <= WIDTH / 2; x += 2) {
    for (let y = 1; y + 2 < HEIGHT; y += 2, block++) {
      const speed = (/** @type {number} */ nth) => (isMixed ? MIXED_SPEEDS[(2 * block + nth) % MIXED_SPEEDS.length] : 1);
      if (isMixed && block % CART_EVERY === 0) addPair(x, y, 2, CART_SPEED);
      else for (const nth of [0, 1]) addPair(x + nth, y + nth, 1, speed(nth));
    }
  }
  return walkers.slice(0, count);
}
