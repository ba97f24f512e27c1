// From arrays of any type and shape to the flat layers that the engine takes.

import { Engine } from "../built/wanhua_wasm.js";
import { failure, isList, refusal, whole } from "./checks.js";

/** What each layer may hold, and the number that the engine gets for it; NaN if it is refused. */
const LAYERS = {
  free: { wanted: "0 or 1 (weights go in `cost`)", take: (/** @type {number} */ n) => (n === 0 || n === 1 ? n : NaN) },
  walls: { wanted: "a number", take: (/** @type {number} */ n) => (Number.isNaN(n) ? NaN : Number(n === 0)) },
  cost: { wanted: "a number", take: (/** @type {number} */ n) => n },
  heights: { wanted: "a number", take: (/** @type {number} */ n) => n },
  kinds: { wanted: "a whole number from 0 to 255", take: (/** @type {number} */ n) => (n === (n & 255) ? n : NaN) },
};

/** @typedef {{width: number, height: number, free?: Uint8Array, cost?: Float64Array, kinds?: Uint8Array}} Layers */

/** @param {Record<string, any>} options @returns {Layers} */
export function readLayers(options) {
  const given = ["free", "walls", "cost"].filter((name) => options[name] !== undefined);
  if (given.length > 1) throw failure(`\`${given[0]}\` does not combine with \`${given[1]}\`; give one of them`, "combination");
  const isByColumns = options.axes === "xy";
  if (!isByColumns && (options.axes ?? "yx") !== "yx") throw refusal("`axes`", "one of yx, xy", options.axes);
  const { width, height } = sizeOf(options, options[given[0] ?? "kinds"], isByColumns);
  Engine.check_size(whole(width, "width", 1), whole(height, "height", 1));

  /** @template {Uint8Array | Float64Array} T @param {keyof LAYERS} name @param {new (length: number) => T} Type */
  const read = (name, Type) => (options[name] === undefined ? undefined : readLayer(options[name], name, Type, { width, height }, isByColumns));
  const free = read("free", Uint8Array) ?? read("walls", Uint8Array);
  return { width, height, free, cost: read("cost", Float64Array), kinds: read("kinds", Uint8Array) };
}

/**
 * One layer, in reading order.
 * @template {Uint8Array | Float64Array} T
 * @param {unknown} layer @param {keyof LAYERS} name @param {new (length: number) => T} Type
 * @param {{width: number, height: number}} size @param {boolean} isByColumns
 * @returns {T}
 */
export function readLayer(layer, name, Type, { width, height }, isByColumns) {
  const lines = linesOf(layer, name, isByColumns ? [width, height] : [height, width]);
  // The engine checks these itself.
  if (layer instanceof Type && name !== "walls" && !isByColumns) return layer;
  return flatten(lines, name, new Type(width * height), isByColumns ? [1, width] : [width, 1], width);
}

/**
 * The size that is stated, or else that of a layer.
 * @param {Record<string, any>} options @param {any} layer @param {boolean} isByColumns
 */
function sizeOf({ width, height }, layer, isByColumns) {
  if (layer === undefined) return { width, height };
  if (!isList(layer) || layer.length === 0) throw refusal("a layer", "an array of rows or of numbers", layer);
  if (isList(layer[0])) {
    const [rows, columns] = isByColumns ? [layer[0].length, layer.length] : [layer.length, layer[0].length];
    return { width: width ?? columns, height: height ?? rows };
  }
  if (width === undefined && height === undefined) throw failure("a flat array needs `width`");
  return { width: width ?? Math.ceil(layer.length / height), height: height ?? Math.ceil(layer.length / width) };
}

/**
 * A layer's rows, or its columns, each as an array and where it begins in that.
 * @param {any} layer @param {string} name @param {[number, number]} shape How many lines, and how long.
 * @returns {{values: ArrayLike<unknown>, begin: number, length: number}[]}
 */
function linesOf(layer, name, [count, length]) {
  const isNested = isList(layer?.[0]);
  const entries = isNested ? count : count * length;
  if (!isList(layer) || layer.length !== entries) {
    const has = isList(layer) ? `; it has ${layer.length}` : "";
    throw failure(`\`${name}\` must be an array of ${entries} entries, to fit ${count} lines of ${length}${has}`);
  }
  return Array.from({ length: count }, (_, line) => {
    if (!isNested) return { values: layer, begin: line * length, length };
    if (isList(layer[line]) && layer[line].length === length) return { values: layer[line], begin: 0, length };
    throw refusal(`\`${name}[${line}]\``, `an array of ${length} entries`, layer[line]);
  });
}

/**
 * @template {Uint8Array | Float64Array} T
 * @param {ReturnType<typeof linesOf>} lines @param {keyof LAYERS} name @param {T} flat
 * @param {[number, number]} strides How far apart two lines, and two of a line's values, lie in `flat`.
 * @param {number} width
 */
function flatten(lines, name, flat, [across, along], width) {
  const { wanted, take } = LAYERS[name];
  lines.forEach(({ values, begin, length }, line) => {
    for (let at = 0, cell = line * across; at < length; at++, cell += along) {
      const value = values[begin + at];
      const isNumeric = typeof value === "number" || typeof value === "boolean" || typeof value === "bigint";
      const taken = isNumeric ? take(Number(value)) : NaN;
      if (Number.isNaN(taken)) throw refusal(`\`${name}\` at ${cell % width},${Math.floor(cell / width)}`, wanted, value);
      flat[cell] = taken;
    }
  });
  return flat;
}
