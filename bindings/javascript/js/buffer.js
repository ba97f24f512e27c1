// The buffer in the engine's memory to which a call's arguments are written, as Borsh.

import { resize_buffer } from "../built/wanhua_wasm.js";

const USUAL_LENGTH = 1 << 16;
const encoder = new TextEncoder();

/** @type {WebAssembly.Memory} */
export let memory;
/** Where the next value goes. A call that a user's getter or iterator makes writes after the one under way. */
export let end = 0;
/** Both become empty whenever the memory grows. */
let bytes = new Uint8Array();
let view = new DataView(bytes.buffer);

/** @param {WebAssembly.Memory} engines */
export const useMemory = (engines) => void (memory = engines);

/** @param {number} length */
function resize(length) {
  const address = resize_buffer(length);
  bytes = new Uint8Array(memory.buffer, address, length);
  view = new DataView(memory.buffer, address, length);
}

/** Takes so many bytes, and says where they begin. @param {number} count */
function take(count) {
  if (end + count > bytes.length) resize(Math.max(USUAL_LENGTH, 2 * (end + count)));
  return (end += count) - count;
}

/** Forgets what was written from there on. @param {number} begin */
export function rewind(begin) {
  if (begin === 0 && 2 * end > USUAL_LENGTH) resize(USUAL_LENGTH);
  end = begin;
}

/** @param {number} value */
export function u8(value) {
  const at = take(1);
  bytes[at] = value;
}

/** @param {number} value */
export function u32(value) {
  const at = take(4);
  view.setUint32(at, value, true);
}

/** Infinity is written as the greatest. @param {number} value */
export function u64(value) {
  u32(value < 2 ** 64 ? value % 2 ** 32 : -1);
  u32(value < 2 ** 64 ? value / 2 ** 32 : -1);
}

/** @param {number} value */
export function f64(value) {
  const at = take(8);
  view.setFloat64(at, value, true);
}

/** The first variant of a `Location`, in one piece. @param {number} x @param {number} y */
export function xy(x, y) {
  const at = take(17);
  view.setUint8(at, 0);
  view.setFloat64(at + 1, x, true);
  view.setFloat64(at + 9, y, true);
}

/** @param {string} value */
export function utf8(value) {
  const at = take(4 + 3 * value.length);
  const { written } = encoder.encodeInto(value, bytes.subarray(at + 4, end));
  view.setUint32(at, written, true);
  end = at + 4 + written;
}
