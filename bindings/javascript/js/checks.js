// Types are checked here, since the way into the engine would turn `null` into 0 and 2.5 into 2.

/** A value, short enough for a message. @param {unknown} value @param {boolean} [isInside] @returns {string} */
export function shown(value, isInside = false) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (!isList(value)) return isInside ? "{…}" : `{${Object.keys(value).slice(0, 6).join(", ")}}`;
  if (isInside) return "[…]";
  const first = Array.from({ length: Math.min(value.length, 6) }, (_, at) => shown(value[at], true));
  return `[${first.join(", ")}${value.length > 6 ? ", …" : ""}]`;
}

/** @param {string} message */
export const failure = (message, code = "bad-value") => Object.assign(new Error(message), { code });

/** @param {string} what @param {string} wanted @param {unknown} value */
export function refusal(what, wanted, value) {
  return failure(`${what} must be ${wanted}, not ${shown(value)}`);
}

/** Whether it is an array, plain or typed. @param {unknown} value @returns {value is ArrayLike<any> & Iterable<any>} */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @template T @param {string} wanted @param {(value: unknown) => value is T} fits */
const checked = (wanted, fits) => (/** @type {unknown} */ value, /** @type {string} */ name) => {
  if (fits(value)) return value;
  throw refusal(`\`${name}\``, wanted, value);
};

export const list = checked("an array", isList);
export const flag = checked("true or false", (value) => typeof value === "boolean");
export const text = checked("a string", (value) => typeof value === "string");
export const number = checked("a number", /** @returns {value is number} */ (value) => typeof value === "number" && !Number.isNaN(value));

/** @param {unknown} value @param {string} name @param {number} [least] @param {number} [most] */
export function whole(value, name, least = 0, most = 2 ** 32 - 1) {
  if (typeof value === "number" && Math.floor(value) === value && value >= least && value <= most) return value;
  throw refusal(`\`${name}\``, `a whole number from ${least} to ${most}`, value);
}

/** @param {unknown} value @param {string} what @param {string} wanted */
export function bytes(value, what, wanted) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeof Object(value).byteLength === "number") return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  throw refusal(what, wanted, value);
}

/** @param {unknown} value @param {string} what @returns {Record<string, any>} */
export function object(value, what) {
  if (typeof value === "object" && value !== null && !isList(value)) return value;
  throw refusal(what, "an object", value);
}

/**
 * An object, of which no key may be misspelt.
 * @param {unknown} value @param {string} what @param {readonly string[]} known
 */
export function fields(value, what, known) {
  const given = object(value, what);
  for (const key in given) {
    if (!known.includes(key)) throw failure(`unknown ${shown(key)} in ${what}; expected one of ${known.join(", ")}`);
  }
  return given;
}

/** The entries of an object or a `Map`. @param {unknown} value @param {string} name @returns {[any, any][]} */
export function entries(value, name) {
  return value instanceof Map ? [...value] : Object.entries(object(value, `\`${name}\``));
}
