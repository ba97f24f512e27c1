// What lasts from frame to frame. The engine's table gives each class the rest of its methods.

import { failure } from "./checks.js";
import { Part, sharedOf } from "./methods.js";

/** @import { Shared } from "./methods.js" */

class Freeable extends Part {
  free() {
    if (sharedOf(this).engine) /** @type {any} */ (this)._drop();
  }
}

/** It is never left to the garbage collector, whose timing would show in the game. */
export class Crowd extends Freeable {}

/** After `restore`, a new object may get the handle of an old one. So only the last to go abandons it. */
const collected = new FinalizationRegistry((/** @type {[Shared, string, bigint, any]} */ [shared, key, handle, Class]) => {
  const others = (shared.holders.get(key) ?? 1) - 1;
  if (others > 0) return void shared.holders.set(key, others);
  shared.holders.delete(key);
  if (shared.engine) Class.prototype._abandon.call(new Part(shared, handle));
});

class Held extends Freeable {
  /** @param {Shared} shared @param {bigint} handle */
  constructor(shared, handle) {
    super(shared, handle);
    const key = `${KINDS.indexOf(new.target)} ${handle}`;
    shared.holders.set(key, (shared.holders.get(key) ?? 0) + 1);
    collected.register(this, [shared, key, handle, new.target]);
  }
}

export class Route extends Held {}
export class SlicedSearch extends Held {}
export class LiveField extends Held {}
const KINDS = [Route, SlicedSearch, LiveField];

/** It is all in its arrays, and asks its grid only which cell a name or a pixel means. */
export class Range extends Part {
  /** @param {Shared} shared @param {{status: string, cells: Int32Array, costs: Float64Array, parents: Int32Array}} answer */
  constructor(shared, { status, cells, costs, parents }) {
    super(shared);
    this.status = status;
    this.cells = cells;
    this.costs = costs;
    this.parents = parents;
  }

  /** @param {unknown} cell */
  pathTo(cell) {
    const { cells, parents } = this;
    const backwards = [];
    let [x, y] = /** @type {any} */ (this)._own(cell);
    // A parent comes before its children, so one pass from the end finds them all.
    for (let at = cells.length - 2; at >= 0; at -= 2) {
      if (cells[at] !== x || cells[at + 1] !== y) continue;
      backwards.push(y, x);
      [x, y] = [parents[at], parents[at + 1]];
    }
    return backwards.length > 0 ? Int32Array.from(backwards).reverse() : null;
  }
}

/** It is all in its arrays, and asks its grid only where in them a cell is. */
export class Field extends Part {
  #layout;

  /** @param {Shared} shared @param {{costs: Float64Array, flow: Int32Array}} arrays */
  constructor(shared, { costs, flow }) {
    super(shared);
    this.#layout = shared.layout;
    this.costs = costs;
    this.flow = flow;
  }

  /** @param {unknown} cell */
  cost(cell) {
    const cost = this.costs[this.#indexOf(cell)];
    return cost === Infinity ? null : cost;
  }

  /** @param {unknown} cell */
  next(cell) {
    const index = this.#indexOf(cell);
    const next = [this.flow[2 * index], this.flow[2 * index + 1]];
    return this.#indexOf(next) === index ? null : next;
  }

  /** @param {unknown} cell @returns {number} */
  #indexOf(cell) {
    if (this.#layout === sharedOf(this).layout) return /** @type {any} */ (this)._index(cell);
    throw failure("this field is of another map, which `restore` or `setMoves` has replaced", "not-found");
  }
}
