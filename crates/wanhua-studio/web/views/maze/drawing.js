// What the user has drawn: a map, the edits to it and its ends. It keeps the engine's map the same as
// the page's.

import { latticeOf } from "studio/lib/lattice.js";
import { Queue } from "studio/lib/queue.js";
import { GridMap, WALL } from "studio/views/maze/map.js";

const CELLS_A_REQUEST = 200_000;

/** @typedef {import("studio/lib/board.js").Cell} Cell */
/** @typedef {{op: string} & Record<string, any>} Source the request that made a map */
/**
 * Its cells are in the map's own coordinates.
 * @typedef {object} Draft
 * @property {Source | null} source null for the command's own map
 * @property {string} [moves] the movement rule, if it may differ from the source's
 * @property {[Cell, number][]} [costs]
 * @property {[Cell, Cell, boolean][]} [steps] whether each is blocked
 * @property {Cell[]} [ends]
 */

export class Drawing {
  /** @type {Source | null} */
  source = null;
  /** While another map is on its way, the engine no longer has this one. */
  isLoading = false;
  /** @type {Map<number, {now: number, first: number}>} The cost of each cell that was edited. */
  #costs = new Map();
  /** @type {Map<string, {from: Cell, to: Cell, first: boolean}>} The steps that were edited. */
  #steps = new Map();
  /** @type {[Cell, Cell, boolean][]} Edits of sides that only another lattice has. They come back with it. */
  #otherSteps = [];
  /** The edits that the engine has yet to hear of. */
  #unsent = { cells: /** @type {Set<number>} */ (new Set()), steps: /** @type {Set<string>} */ (new Set()) };
  #isEngineBehind = false;
  /** Whatever may replace the engine's map waits its turn here. */
  #queue = new Queue();
  #home;

  /** @param {import("studio/lib/engine.js").Engine} engine @param {any} home its map as it began */
  constructor(engine, home) {
    this.engine = engine;
    /** @type {string} The engine's movement rule. */
    this.moves = this.#home = home.moves;
    this.map = new GridMap(home);
    /** The start, then the goals. */
    this.ends = [...this.map.ends];
  }

  /** @returns {Draft} */
  get draft() {
    const { map, source, moves } = this;
    const steps = [...this.#steps.values()].filter(({ from, to, first }) => map.isBlocked(from, to) !== first);
    return {
      source,
      moves,
      costs: Array.from(this.#costs, ([index, { now }]) => [map.toOwn(map.cell(index)), now]),
      steps: this.#otherSteps.concat(steps.map(({ from, to, first }) => [map.toOwn(from), map.toOwn(to), !first])),
      ends: this.ends.map((end) => map.toOwn(end)),
    };
  }

  /** The ends, as the engine takes them. */
  get trip() {
    const [from, ...goals] = this.ends.map((cell) => this.map.toOwn(cell));
    return { from, goals };
  }

  /** Puts another drawing in this one's place, unless the engine refuses its map. @param {Draft} draft */
  open(draft) {
    return this.#queue.run(async () => {
      const moves = draft.moves ?? this.moves;
      if (draft.source !== this.source || latticeOf(moves).name !== this.map.lattice.name) {
        const reply = await this.#load(draft.source, draft.moves);
        [this.source, this.moves, this.map] = [draft.source, reply.moves, new GridMap(reply)];
        [this.#costs, this.#steps, this.#unsent.cells, this.#unsent.steps].forEach((edits) => edits.clear());
      } else if (moves !== this.moves) {
        await this.engine.ask({ op: "set_moves", moves });
        this.moves = moves;
      }
      this.#edit(draft);
    });
  }

  /** @param {number} index @param {number} cost */
  paint(index, cost) {
    const old = this.map.costs[index];
    if (old === Math.fround(cost)) return;
    const first = this.#costs.get(index)?.first ?? old;
    if (first === Math.fround(cost)) this.#costs.delete(index);
    else this.#costs.set(index, { now: cost, first });
    this.#unsent.cells.add(index);
    this.map.set(index, cost);
  }

  /** @param {Cell} from @param {Cell} to @param {boolean} isBlocked */
  setBlocked(from, to, isBlocked) {
    if (this.map.isBlocked(from, to) === isBlocked) return;
    const key = `${from} ${to}`;
    if (!this.#steps.has(key)) this.#steps.set(key, { from, to, first: !isBlocked });
    this.#unsent.steps.add(key);
    this.map.setBlocked(from, to, isBlocked);
  }

  /** Ends the engine's work. It is given the map again when that is next needed. */
  restart() {
    this.engine.restart();
    this.#isEngineBehind = true;
  }

  /** Waits until the engine has this map, but for the edits that `flush` sends. */
  ready() {
    return this.#queue.run(async () => {
      if (!this.#isEngineBehind) return;
      await this.#load(this.source, this.moves);
      this.#unsent = { cells: new Set(this.#costs.keys()), steps: new Set(this.#steps.keys()) };
    });
  }

  /** Tells the engine of the edits so far. Every request is sent before it returns. */
  flush() {
    const { map } = this;
    /** @type {Map<number, Cell[]>} */
    const byCost = new Map();
    for (const index of this.#unsent.cells) {
      // The page has seven digits of the map's own costs.
      const cost = this.#costs.get(index)?.now ?? Number(map.costs[index].toPrecision(7));
      const cells = byCost.get(cost) ?? [];
      cells.push(map.toOwn(map.cell(index)));
      byCost.set(cost, cells);
    }
    const requests = [];
    for (const [cost, all] of byCost) {
      while (all.length) {
        const cells = all.splice(0, CELLS_A_REQUEST);
        if (cost === WALL) requests.push({ op: "block", cells });
        else requests.push({ op: "open", cells }, { op: "cost", cells, cost });
      }
    }
    const steps = [...this.#unsent.steps].flatMap((key) => this.#steps.get(key) ?? []);
    for (const op of ["block_steps", "open_steps"]) {
      const alike = steps.filter(({ from, to }) => map.isBlocked(from, to) === (op === "block_steps"));
      if (alike.length) requests.push({ op, pairs: alike.map(({ from, to }) => [map.toOwn(from), map.toOwn(to)]) });
    }
    this.#unsent = { cells: new Set(), steps: new Set() };
    return Promise.all(requests.map((request) => this.engine.ask(request)));
  }

  /** Gives the engine a map with no edits. @param {Source | null} source @param {string} [moves] */
  async #load(source, moves = source ? undefined : this.#home) {
    const { engine } = this;
    this.isLoading = true;
    try {
      const reply = await engine.ask(source ?? { op: "reset_map" });
      // If the rule is refused, the engine is left with a map that the page does not show.
      this.#isEngineBehind = true;
      const needsRule = moves !== undefined && moves !== reply.moves;
      if (needsRule) await engine.ask({ op: "set_moves", moves });
      const changed = needsRule ? await engine.ask({ op: "get_map" }) : reply;
      this.#isEngineBehind = false;
      return changed;
    } finally {
      this.isLoading = false;
    }
  }

  /** Makes a draft's edits the only ones. With another lattice, some cells and sides are gone. @param {Draft} draft */
  #edit({ costs = [], steps = [], ends }) {
    const { map } = this;
    const wanted = new Map(costs.filter(([cell]) => map.has(map.fromOwn(cell))).map(([cell, cost]) => [map.index(map.fromOwn(cell)), cost]));
    for (const [index, { first }] of this.#costs) if (!wanted.has(index)) this.paint(index, first);
    for (const [index, cost] of wanted) this.paint(index, cost);
    for (const { from, to, first } of this.#steps.values()) this.setBlocked(from, to, first);
    this.#otherSteps = [];
    for (const [ownFrom, ownTo, isBlocked] of steps) {
      const [from, to] = [map.fromOwn(ownFrom), map.fromOwn(ownTo)];
      if (map.has(from) && map.neighbours(from).some((cell) => String(cell) === String(to))) this.setBlocked(from, to, isBlocked);
      else this.#otherSteps.push([ownFrom, ownTo, isBlocked]);
    }
    const moved = ends?.map((end) => map.fromOwn(end));
    this.ends = moved && moved.length > 1 && moved.every((end) => map.has(end)) ? moved : [...map.ends];
  }
}
