// Making and replacing a grid's world. The engine's table gives the class the rest of its methods.

import { Engine } from "../built/wanhua_wasm.js";
import { movesName } from "./arguments.js";
import { bytes, fields, flag } from "./checks.js";
import { Crowd } from "./held.js";
import { readLayer, readLayers } from "./layers.js";
import { engineOf, Part, sharedOf } from "./methods.js";

/** @import { Shared } from "./methods.js" */

export const SETTINGS = ["moves", "repairSteps", "memoryCap"];
const OPTIONS = ["free", "walls", "cost", "kinds", "width", "height", "axes", ...SETTINGS];

/** @param {any} grid @param {Record<string, unknown>} settings */
export function setCaps(grid, { repairSteps, memoryCap }) {
  if (repairSteps !== undefined) grid.setRepairSteps(repairSteps);
  if (memoryCap !== undefined) grid.setMemoryCap(memoryCap);
}

export class Grid extends Part {
  #isByColumns;

  /** @param {any} options */
  constructor(options) {
    const { moves } = fields(options, "the options of `Grid`", OPTIONS);
    const { width, height, free, cost, kinds } = readLayers(options);
    const engine = new Engine(width, height, moves === undefined ? moves : movesName(moves, "moves"), free, cost, kinds);
    /** @type {Shared} */
    const shared = { engine, layout: "", holders: new Map() };
    super(shared);
    this.#isByColumns = options.axes === "xy";
    this.#readFacts();
    this.crowd = new Crowd(shared);
    setCaps(this, options);
  }

  /** @param {unknown} snapshot @param {unknown} [options] */
  static fromSnapshot(snapshot, options) {
    const grid = new Grid({ width: 1, height: 1 });
    grid.restore(snapshot, options);
    return grid;
  }

  /** @param {unknown} snapshot @param {unknown} options */
  restore(snapshot, options = {}) {
    const { stateOnly = false } = fields(options, "the options of `restore`", ["stateOnly"]);
    const content = bytes(snapshot, "a snapshot", "bytes");
    Engine.check_bytes(content.length);
    const isExact = engineOf(sharedOf(this)).restore(content, flag(stateOnly, "stateOnly"));
    this.#readFacts();
    return isExact;
  }

  /** Hexagons may need another row or column. @param {unknown} moves */
  setMoves(moves) {
    /** @type {any} */ (this)._setMoves(moves);
    this.#readFacts();
  }

  /** @param {unknown} heights @param {unknown} climb @param {unknown} [drop] */
  steepSteps(heights, climb, drop) {
    const grid = /** @type {any} */ (this);
    return grid._steepSteps(readLayer(heights, "heights", Float64Array, grid, this.#isByColumns), climb, drop);
  }

  get furtherCrowds() {
    return /** @type {any} */ (this)._crowds().map((/** @type {bigint} */ handle) => new Crowd(sharedOf(this), handle));
  }

  /** These are plain properties, since loops over the map read them. */
  #readFacts() {
    const { width, height, bounds } = Object.assign(this, engineOf(sharedOf(this)).facts());
    sharedOf(this).layout = `${width} ${height} ${bounds}`;
  }

  free() {
    sharedOf(this).engine?.free();
    sharedOf(this).engine = null;
  }
}
