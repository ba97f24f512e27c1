// What the player has asked for, turned into one action a round. The engine judges each.

import { WALL } from "studio/lib/ground.js";

/** @typedef {import("studio/views/race/renderer.js").Cell} Cell */

const NEAR = [[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]];

export class Steering {
  /** Where a click has asked to go. @type {Cell | null} */
  target = null;
  /** Where the next turn is to set a barrier. @type {Cell | null} */
  barrier = null;
  /** The cell that the lantern last left. @type {Cell | null} */
  behind = null;
  /** A turn that is asked for early is taken at the first opening. @type {Cell | null} */
  #turn = null;
  /** @type {Cell | null} */
  #heading = null;
  /** @type {Cell | null} */
  #at = null;
  #ground;

  /** @param {import("studio/lib/ground.js").Ground} ground */
  constructor(ground) {
    this.#ground = ground;
  }

  /** @param {Cell} heading */
  turn(heading) {
    [this.#turn, this.target] = [heading, null];
  }

  /** @param {Cell} cell */
  walkTo(cell) {
    [this.target, this.#turn, this.#heading] = [cell, null, null];
  }

  /** Notes where the lantern is after a round. @param {Cell | null} at */
  follow(at) {
    if (String(at) !== String(this.#at)) [this.behind, this.#at] = [this.#at, at];
    if (!at || String(at) === String(this.target)) this.target = null;
  }

  /** @returns {import("studio/views/race/game.js").Action} */
  next() {
    const [at, barrier] = [this.#at, this.barrier];
    this.barrier = null;
    if (!at) return "wait";
    if (barrier) return { barrier };
    if (this.target) return { towards: this.target };
    for (const heading of [this.#turn, this.#heading]) {
      const step = heading && at.map((along, axis) => along + heading[axis]);
      if (!step || !this.#isFloor(step)) continue;
      this.#heading = heading;
      return { step };
    }
    return "wait";
  }

  /** Corridors are narrow, so a press on their wall counts. @param {Cell} cell */
  floorNear([x, y]) {
    return NEAR.map(([across, down]) => /** @type {Cell} */ ([x + across, y + down])).find((cell) => this.#isFloor(cell));
  }

  /** @param {number[]} cell */
  #isFloor([x, y]) {
    const { width, height, cells } = this.#ground;
    return x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] !== WALL;
  }
}
