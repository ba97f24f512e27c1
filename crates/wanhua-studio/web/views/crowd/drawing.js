// The walls and mud that the user has drawn, with their brushes and their steps of undo.

import { FLOOR, MUD, WALL } from "studio/lib/ground.js";
import { History } from "studio/lib/history.js";
import { cellAt, HEIGHT, WIDTH } from "studio/views/crowd/demo.js";

/** What each brush paints, and the offsets of its square on both axes. */
const BRUSHES = {
  wall: { kind: WALL, offsets: [0, 1] },
  mud: { kind: MUD, offsets: [-1, 0, 1, 2] },
  erase: { kind: FLOOR, offsets: [-1, 0, 1] },
};

/** @param {unknown} cells @returns {cells is Uint8Array} */
export function isDrawing(cells) {
  return cells instanceof Uint8Array && cells.length === WIDTH * HEIGHT && cells.every((kind) => kind <= MUD);
}

export class Drawing {
  #onChange;

  /**
   * @param {HTMLElement} root @param {Uint8Array} cells
   * @param {(isFinal: boolean) => unknown} onChange a change is not final in the middle of a stroke
   */
  constructor(root, cells, onChange) {
    /** It is never changed in place. */
    this.cells = cells;
    this.#onChange = onChange;
    this.history = new History(root, cells, (state) => this.#restore(state));
  }

  /** @param {keyof typeof BRUSHES} brush @param {number[]} first @returns {import("studio/lib/gestures.js").Drag} */
  stroke(brush, first) {
    const [{ kind, offsets }, before] = [BRUSHES[brush], this.cells];
    /** @param {number[]} at */
    const move = ([x, y]) => {
      const square = offsets.flatMap((across) => offsets.map((down) => [x + across, y + down]));
      const under = square.filter(([x, y]) => x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT).map(cellAt);
      // Mud washes no wall away.
      const changed = under.filter((cell) => this.cells[cell] !== kind && (kind !== MUD || this.cells[cell] !== WALL));
      if (!changed.length) return;
      this.cells = this.cells.slice();
      for (const cell of changed) this.cells[cell] = kind;
      this.#onChange(false);
    };
    move(first);
    return { move, end: () => this.cells === before || this.#commit(), undo: () => this.#restore(before) };
  }

  clear() {
    if (this.cells.every((kind) => kind === FLOOR)) return;
    this.cells = new Uint8Array(this.cells.length);
    return this.#commit();
  }

  /** Takes back walls that could not be built. @param {Set<number>} taken @param {Uint8Array} built the map as it is */
  retract(taken, built) {
    this.cells = this.cells.map((kind, cell) => (taken.has(cell) ? built[cell] : kind));
  }

  #commit() {
    this.history.push(this.cells);
    return this.#onChange(true);
  }

  /** @param {Uint8Array} cells */
  #restore(cells) {
    this.cells = cells;
    return this.#onChange(true);
  }
}
