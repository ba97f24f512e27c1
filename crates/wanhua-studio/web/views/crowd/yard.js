// The courtyard's scene, scripted as a game would: two parties that cross it, to and fro. The
// engine finds every step.

import { toBase64 } from "studio/lib/bytes.js";

/** @typedef {import("studio/views/crowd/picture.js").Frame & {trips: number, moved: number}} Frame */

export const [WIDTH, HEIGHT] = [120, 66];
/** How many ticks can be rewound. */
const MEMORY = 3000;

/** @param {number} cell @returns {[number, number]} */
export const point = (cell) => [cell % WIDTH, Math.floor(cell / WIDTH)];
/** @param {number[]} point */
export const cellAt = ([x, y]) => y * WIDTH + x;

/** A round wall with four gates, and a screen to each side of it. */
export function firstWalls() {
  return Array.from({ length: WIDTH * HEIGHT }, (_, cell) => cell).filter((cell) => {
    const [x, y] = point(cell);
    const [across, down] = [Math.abs(x - (WIDTH - 1) / 2), Math.abs(y - (HEIGHT - 1) / 2)];
    const isRing = Math.abs(Math.hypot(across, down) - 14) < 0.9 && Math.min(across, down) > 4;
    return isRing || (Math.abs(across - 25) < 1 && Math.abs(down - 19) < 6);
  });
}

export class Yard {
  /** The cell round which all gather, if there is one. @type {number | null} */
  beacon = null;
  /** @type {Frame[]} */
  #frames = [{ ground: { width: WIDTH, height: HEIGHT, walls: new Uint8Array(WIDTH * HEIGHT) }, cells: new Int32Array(), trips: 0, moved: 0 }];
  #forgotten = 0;
  /** Where each agent is bound. @type {number[]} */
  #goals = [];
  /** The agents that have not been told their goal yet. @type {Set<number>} */
  #untold = new Set();
  #engine;

  /** @param {import("studio/lib/engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  get now() {
    return this.#frames[this.#frames.length - 1];
  }

  /** Every wall that is drawn. */
  get drawing() {
    return [...this.now.ground.walls.keys()].filter((cell) => this.now.ground.walls[cell]);
  }

  /** @param {number} tick */
  frame(tick) {
    return this.#frames[Math.max(0, tick - this.#forgotten)] ?? this.now;
  }

  /** Lines up even agents on the left and odd ones on the right. @param {number} count @param {number[]} drawing */
  async start(count, drawing) {
    const walls = new Uint8Array(WIDTH * HEIGHT);
    for (const cell of drawing) walls[cell] = 1;
    const homes = [];
    for (let x = 1; x < WIDTH / 2; x++) {
      for (let y = 1 + (x % 2); y < HEIGHT - 1 && homes.length < count; y += 2) {
        const pair = [cellAt([x, y]), opposite(cellAt([x, y]))];
        if (pair.every((cell) => !walls[cell])) homes.push(...pair);
      }
    }
    const rows = [...walls].map((wall, cell) => (cell % WIDTH ? "" : "\n") + (wall ? "@" : "."));
    const map = new TextEncoder().encode(`type octile\nheight ${HEIGHT}\nwidth ${WIDTH}\nmap${rows.join("")}\n`);
    await this.#engine.ask({ op: "crowd_clear" });
    await this.#engine.ask({ op: "load_map", name: "yard.map", bytes: toBase64(map) });
    this.#goals = homes.map(opposite);
    const agents = homes.map((home) => ({ at: point(home), goal: { stay: point(opposite(home)) } }));
    await this.#engine.ask({ op: "crowd_join", agents });
    this.#frames = [{ ground: { width: WIDTH, height: HEIGHT, walls }, cells: Int32Array.from(homes), trips: 0, moved: 0 }];
    [this.#forgotten, this.beacon] = [0, null];
    this.#untold.clear();
  }

  /** Calls everyone to a cell, or with null lets them cross again. @param {number | null} cell */
  call(cell) {
    this.beacon = cell;
    this.#untold = new Set(this.#goals.keys());
  }

  /**
   * The engine builds no wall on an agent, and a busy lane never empties. So whoever is in the way
   * is lifted to the nearest empty cell, while there is one.
   * @param {number[]} cells
   */
  async build(cells) {
    const { ground, cells: standing } = this.now;
    const [planned, taken] = [new Set(cells), ground.walls.slice()];
    for (const cell of [...standing, ...cells]) taken[cell] = 1;
    const lifted = [];
    for (const [agent, cell] of standing.entries()) {
      if (!planned.has(cell)) continue;
      const refuge = nearestEmpty(taken, cell);
      if (refuge === null) {
        planned.delete(cell);
      } else {
        taken[refuge] = 1;
        lifted.push({ agent, refuge });
      }
    }
    if (lifted.length) {
      // Each takes the lowest free number, and so its own again.
      await this.#engine.ask({ op: "crowd_leave", agents: lifted.map(({ agent }) => agent) });
      const agents = lifted.map(({ refuge }) => ({ at: point(refuge), goal: { stay: point(refuge) } }));
      await this.#engine.ask({ op: "crowd_join", agents });
    }
    for (const { agent, refuge } of lifted) {
      standing[agent] = refuge;
      this.#untold.add(agent);
    }
    await this.#edit("block", [...planned]);
  }

  /** @param {number[]} cells */
  erase(cells) {
    return this.#edit("open", cells);
  }

  async tick() {
    await this.#tellGoals();
    /** @type {{moved: number[], cells: number[][], arrived: number[]}} */
    const { moved, cells, arrived } = await this.#engine.ask({ op: "crowd_tick" });
    const next = { ...this.now, cells: this.now.cells.slice(), moved: moved.length };
    moved.forEach((agent, entry) => (next.cells[agent] = cellAt(cells[entry])));
    for (const agent of arrived.filter((agent) => next.cells[agent] === this.#goals[agent])) {
      this.#goals[agent] = opposite(this.#goals[agent]);
      this.#untold.add(agent);
      next.trips++;
    }
    this.#frames.push(next);
    this.#forgotten += this.#frames.splice(0, this.#frames.length - MEMORY).length;
  }

  /** A goal under a wall is held back until the wall is gone. */
  async #tellGoals() {
    const goal = (/** @type {number} */ agent) => this.beacon ?? this.#goals[agent];
    const told = [...this.#untold].filter((agent) => !this.now.ground.walls[goal(agent)]);
    if (!told.length) return;
    for (const agent of told) this.#untold.delete(agent);
    const agents = told.map((agent) => ({ agent, goal: { stay: point(goal(agent)) } }));
    await this.#engine.ask({ op: "crowd_set_goal", agents });
  }

  /** @param {"block" | "open"} op @param {number[]} cells */
  async #edit(op, cells) {
    if (!cells.length) return;
    await this.#engine.ask({ op, cells: cells.map(point) });
    // Earlier ticks keep the walls that they had.
    const walls = this.now.ground.walls.slice();
    for (const cell of cells) walls[cell] = Number(op === "block");
    this.now.ground = { ...this.now.ground, walls };
  }
}

/** The cell across the yard. @param {number} cell */
function opposite(cell) {
  const [x, y] = point(cell);
  return cellAt([WIDTH - 1 - x, y]);
}

/** @param {Uint8Array} taken @param {number} cell */
function nearestEmpty(taken, cell) {
  const [x, y] = point(cell);
  let [nearest, least] = [-1, Infinity];
  for (let other = taken.indexOf(0); other >= 0; other = taken.indexOf(0, other + 1)) {
    const squared = ((other % WIDTH) - x) ** 2 + (Math.floor(other / WIDTH) - y) ** 2;
    if (squared < least) [nearest, least] = [other, squared];
  }
  return nearest < 0 ? null : nearest;
}
