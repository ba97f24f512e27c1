// Runs the scene in the engine, as a game would, and remembers its ticks. The engine finds every step.

import { toBase64 } from "studio/lib/bytes.js";
import { FLOOR, MUD, WALL } from "studio/lib/ground.js";
import { cellAt, HEIGHT, lineUp, MUD_COST, point, WIDTH } from "studio/views/crowd/demo.js";

/** @typedef {import("studio/views/crowd/renderer.js").Frame & {trips: number, walking: number}} Frame */
/** @typedef {{people: number, moves: string, isMixed: boolean}} Choices */

/** How many ticks can be rewound. */
const MEMORY = 3000;

/** @returns {Frame} */
function emptyFrame() {
  const ground = { width: WIDTH, height: HEIGHT, cells: new Uint8Array(WIDTH * HEIGHT) };
  return { ground, places: new Float32Array(), trips: 0, walking: 0 };
}

export class Simulation {
  /** @type {import("studio/views/crowd/demo.js").Walker[]} */
  walkers = [];
  /** The cell to which all are called, if there is one. @type {number[] | null} */
  callSpot = null;
  /** The earliest tick that is remembered. */
  first = 0;
  #frames = [emptyFrame()];
  /** The cell that each agent holds. @type {number[][]} */
  #cells = [];
  /** Whether each is on its way home. @type {boolean[]} */
  #isReturning = [];
  /** The agents that have turned round, and have not been told so. @type {Set<number>} */
  #turned = new Set();
  #areGoalsStale = false;
  #engine;

  /** @param {import("studio/lib/engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  get now() {
    return this.#frames[this.#frames.length - 1];
  }

  /** @param {number} tick */
  frame(tick) {
    return this.#frames[Math.max(0, tick - this.first)] ?? this.now;
  }

  /** @param {Choices} choices @param {Uint8Array} drawing */
  async start({ people, moves, isMixed }, drawing) {
    const map = `type octile\nheight ${HEIGHT}\nwidth ${WIDTH}\nmap\n${`${".".repeat(WIDTH)}\n`.repeat(HEIGHT)}`;
    await this.#engine.ask({ op: "load_map", name: "crowd.map", bytes: toBase64(new TextEncoder().encode(map)), moves });
    const { cells } = await this.#edit(emptyFrame().ground.cells, drawing);
    await this.#engine.ask({ op: "crowd_clear", moves });
    const walkers = lineUp(cells, people, isMixed);
    const agents = walkers.map(({ home, size, speed }) => ({ at: home, goal: "steered", size, speed }));
    await this.#engine.ask({ op: "crowd_join", agents });
    const places = await this.#places();
    this.#frames = [{ ...emptyFrame(), ground: { width: WIDTH, height: HEIGHT, cells }, places }];
    [this.walkers, this.first, this.#isReturning] = [walkers, 0, walkers.map(() => false)];
    this.#turned.clear();
    this.call(null);
    // No steered agent would make room for a wall.
    await this.#tellGoals(null);
  }

  /** Calls everyone to a cell, or with null lets them cross again. @param {number[] | null} cell */
  call(cell) {
    this.callSpot = cell;
    this.reviewGoals();
  }

  /** Has every goal given again in the next tick, since walls may have closed it off or freed it. */
  reviewGoals() {
    this.#areGoalsStale = true;
  }

  /** Makes the map like a drawing. It returns the cells that could not be cleared for their walls. @param {Uint8Array} drawing */
  async draw(drawing) {
    const { now } = this;
    const { cells, taken, hasMoved } = await this.#edit(now.ground.cells, drawing);
    if (hasMoved) now.places = await this.#places();
    // Earlier ticks keep the ground that they had.
    now.ground = { ...now.ground, cells };
    return taken;
  }

  async tick() {
    const spot = this.callSpot;
    const there = await this.#tellGoals(spot);
    const [{ arrived }, places] = await Promise.all([this.#engine.ask({ op: "crowd_tick" }), this.#places()]);
    for (const agent of spot ? [] : new Set([...there, ...arrived])) {
      this.#isReturning[agent] = !this.#isReturning[agent];
      this.#turned.add(agent);
    }
    const { ground, trips, places: before } = this.now;
    const walking = this.walkers.filter((_, agent) => [2 * agent, 2 * agent + 1].some((at) => places[at] !== before[at])).length;
    this.#frames.push({ ground, places, walking, trips: trips + (spot ? 0 : arrived.length) });
    this.first += this.#frames.splice(0, this.#frames.length - MEMORY - 1).length;
  }

  /** It returns those who are on a reviewed goal already, and may not arrive there again. @param {number[] | null} spot */
  async #tellGoals(spot) {
    const isReview = this.#areGoalsStale;
    const told = [...(isReview ? this.walkers.keys() : this.#turned)];
    this.#areGoalsStale = false;
    this.#turned.clear();
    if (!told.length) return [];
    const goal = (/** @type {number} */ agent) => spot ?? this.walkers[agent][this.#isReturning[agent] ? "home" : "away"];
    const agents = told.map((agent) => ({ agent, goal: { stay: goal(agent) } }));
    const { goals } = await this.#engine.ask({ op: "crowd_set_goal", agents, nearest: true });
    return isReview ? told.filter((agent) => cellAt(goals[agent]) === cellAt(this.#cells[agent])) : [];
  }

  async #places() {
    /** @type {{from: number[][], to: number[][], progress: number[]}} */
    const { from, to, progress } = await this.#engine.ask({ op: "crowd_motion" });
    this.#cells = to;
    return new Float32Array(2 * to.length).map((_, at) => {
      const [agent, axis] = [at >> 1, at & 1];
      return from[agent][axis] + (to[agent][axis] - from[agent][axis]) * progress[agent];
    });
  }

  /** @param {Uint8Array} old @param {Uint8Array} drawing */
  async #edit(old, drawing) {
    /** @type {number[]} */
    const changed = [];
    for (let cell = 0; cell < old.length; cell++) if (old[cell] !== drawing[cell]) changed.push(cell);
    const becoming = (/** @type {number} */ kind) => changed.filter((cell) => drawing[cell] === kind);
    /** @param {string} op @param {number[]} cells @param {object} [more] */
    const ask = (op, cells, more) => cells.length > 0 && this.#engine.ask({ op, cells: cells.map(point), ...more });
    await ask("open", changed.filter((cell) => old[cell] === WALL));
    await ask("cost", becoming(FLOOR), { cost: 1 });
    await ask("cost", becoming(MUD), { cost: MUD_COST });
    const room = (await ask("crowd_make_room", becoming(WALL))) || { moved: [], taken: [] };
    /** @type {Set<number>} */
    const taken = new Set(room.taken.map(cellAt));
    await ask("block", becoming(WALL).filter((cell) => !taken.has(cell)));
    const cells = drawing.slice();
    for (const cell of taken) cells[cell] = old[cell];
    return { cells, taken, hasMoved: room.moved.length > 0 };
  }
}
