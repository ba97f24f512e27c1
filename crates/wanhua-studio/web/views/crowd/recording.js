// Reads what `wanhua crowd -o` has recorded. A cell is its place in reading order.

import { groundOfRows } from "studio/lib/ground.js";

/**
 * @typedef {object} Recorded
 * @property {string[]} rows
 * @property {number[]} starts
 * @property {string[]} moves a string for each tick, with a letter for each agent
 * @property {number[][]} jumps the tick, agent and end of each far link taken
 * @property {number[] | null} goals those of a plan
 * @property {number[][] | null} errands for each agent of a lifelong run, each goal and the tick at which it was reached
 * @property {Record<string, number>} figures
 */

/** A picture needs a few ticks at once, for the tails. */
const CACHED_FRAMES = 8;

export class Recording {
  /** Each agent's cell, by tick. @type {Int32Array[]} */
  #cells;
  /** @type {Map<number, import("studio/views/crowd/renderer.js").Frame>} */
  #frames = new Map();
  #errands;

  /** @param {Recorded} recorded */
  constructor({ rows, starts, moves, jumps, goals, errands }) {
    this.ground = groundOfRows(rows);
    this.agents = [...starts.keys()];
    this.#errands = errands ?? goals?.map((goal) => [goal]) ?? [];
    const { width } = this.ground;
    /** @type {Record<string, number>} */
    const offsets = { 7: -width - 1, N: -width, 9: 1 - width, W: -1, ".": 0, E: 1, 1: width - 1, S: width, 3: width + 1 };
    this.#cells = [Int32Array.from(starts)];
    let jump = 0;
    for (const [tick, letters] of moves.entries()) {
      const cells = this.#cells[tick].map((cell, agent) => cell + offsets[letters[agent]]);
      for (; jumps[jump]?.[0] === tick; jump++) cells[jumps[jump][1]] = jumps[jump][2];
      this.#cells.push(cells);
    }
  }

  /** @param {number} cell @returns {[number, number]} */
  point(cell) {
    return [cell % this.ground.width, Math.floor(cell / this.ground.width)];
  }

  /** @param {number} agent @param {number} tick */
  cell(agent, tick) {
    return this.#cells[tick][agent];
  }

  /** How many goals an agent of a lifelong run has reached. @param {number} agent @param {number} tick */
  reached(agent, tick) {
    const errands = this.#errands[agent];
    let [low, high] = [0, errands.length >> 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (errands[2 * middle + 1] <= tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {number} agent @param {number} tick */
  goal(agent, tick) {
    return this.#errands[agent][2 * this.reached(agent, tick)];
  }

  /** @param {number} tick */
  frame(tick) {
    let frame = this.#frames.get(tick);
    if (frame) return frame;
    const places = new Float32Array(2 * this.agents.length);
    this.#cells[Math.max(0, tick)].forEach((cell, agent) => places.set(this.point(cell), 2 * agent));
    frame = { ground: this.ground, places };
    this.#frames.set(tick, frame);
    if (this.#frames.size > CACHED_FRAMES) this.#frames.delete([...this.#frames.keys()][0]);
    return frame;
  }
}
