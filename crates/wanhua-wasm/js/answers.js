// The engine calls these to make its answers. The arrays that it lends are views of its own memory.

/** @import * as Api from "../wanhua.js" */

/** In entries. An array of up to 16 lives on the JavaScript heap, and is cheap as it is. */
const [POOL, LEAST_POOLED, MOST_POOLED] = [8192, 17, 2048];
let pool = new ArrayBuffer(0);
let used = 0;

/** A buffer of its own would cost about as much as the query. @param {Int32Array} lent */
function pooledCopy(lent) {
  const { length } = lent;
  if (length < LEAST_POOLED || length > MOST_POOLED) return lent.slice();
  // A pool that was transferred away has no length.
  if (4 * (used + length) > pool.byteLength) [pool, used] = [new ArrayBuffer(4 * POOL), 0];
  const copy = new Int32Array(pool, 4 * used, length);
  used += length;
  copy.set(lent);
  return copy;
}

/**
 * @param {Api.Status} status @param {number | undefined} cost @param {Int32Array} waypoints
 * @param {Api.Path["promise"]} promise @param {number} expanded @param {number} generated
 * @returns {Api.Path}
 */
export function pathAnswer(status, cost, waypoints, promise, expanded, generated) {
  return { status, cost: cost ?? null, waypoints: pooledCopy(waypoints), promise, expanded, generated };
}

export function emptyAnswer() {
  return {};
}

/** @param {Record<string, unknown>} answer @param {string} key @param {unknown} value */
export function put(answer, key, value) {
  answer[key] = value;
}

/** @param {Record<string, unknown>} answer @param {string} key @param {Int32Array | Float64Array} lent */
export function putCopy(answer, key, lent) {
  answer[key] = lent.slice();
}
