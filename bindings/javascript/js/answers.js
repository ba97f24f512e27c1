// The engine calls these to make its answers. The arrays that it lends are views of its own memory.

import { memory } from "./buffer.js";
import { failure } from "./checks.js";

/** The engine's constant texts, by their address and length. @type {Map<number, string>} */
const words = new Map();

/** What the engine's messages call a method or an option, and its name here. @type {Map<string, string>} */
export const spellings = new Map(["drop_route", "drop_search", "drop_field"].map((name) => [name, "free"]));

/** @param {number} word */
export function spelled(word) {
  let text = words.get(word);
  if (text === undefined) {
    text = new TextDecoder().decode(new Uint8Array(memory.buffer, Math.floor(word / 256), word % 256));
    words.set(word, text);
  }
  return text;
}

/**
 * @param {number} status @param {number | undefined} cost @param {Int32Array} waypoints @param {number} promise
 * @param {number} engine @param {number} expanded @param {number} generated
 * @param {number} hasGoal @param {number} x @param {number} y
 */
export const pathAnswer = (status, cost, waypoints, promise, engine, expanded, generated, hasGoal, x, y) => ({
  status: spelled(status), cost: cost ?? null, waypoints: waypoints.slice(), goal: hasGoal ? [x, y] : null,
  promise: spelled(promise), engine: spelled(engine), expanded, generated,
});

export const emptyAnswer = () => ({});
export const { fromEntries } = Object;

/** @param {Record<string, unknown>} answer @param {number} key @param {unknown} value */
export const put = (answer, key, value) => void (answer[spelled(key)] = value);

/** @param {number} x @param {number} y */
export const point = (x, y) => [x, y];

/** @param {number} code @param {string} message */
export function refused(code, message) {
  return failure(message.replace(/(?<=`)\w+(?=`)/g, (name) => spellings.get(name) ?? name), spelled(code));
}
