// Map files. Their readers and writers are a second module, which the first `load` or `save` fetches.

import startReaders, { Reader, write } from "../built/wanhua_wasm_readers.js";
import { movesName } from "./arguments.js";
import { bytes, entries, failure, fields, flag, isList, number, refusal, text, whole } from "./checks.js";
import { fileAt, locate, moduleAt } from "./files.js";
import { Grid, setCaps, SETTINGS } from "./grid.js";

const OPTIONS = ["wall", "floor", "cost", "kind", "level", "threshold", "pixels", "thinWalls", "name", "companions", ...SETTINGS];
/** A file is held twice over while it is read, within 4 GiB. */
const MAX_BYTES = 512 << 20;

/** @type {Promise<unknown> | undefined} */
let started;

async function loadReaders() {
  started ??= moduleAt(new URL("../built/wanhua_wasm_readers_bg.wasm", import.meta.url)).then(startReaders);
  await started.catch((error) => {
    started = undefined;
    throw error;
  });
}

/** @type {typeof import("../wanhua.js").load} */
export async function load(source, options = {}) {
  const given = fields(options, "the options of `load`", OPTIONS);
  await loadReaders();
  const reader = readerFor(given);
  try {
    if (given.moves !== undefined) useMoves(reader, movesName(given.moves, "moves"));
    const builtIn = typeof source === "string" ? inOurWords(source, () => reader.built_in(source)) : undefined;
    const grid = /** @type {any} */ (Grid.fromSnapshot(builtIn ?? (await read(reader, source, given))));
    setCaps(grid, given);
    return grid;
  } finally {
    reader.free();
  }
}

/** @type {typeof import("../wanhua.js").save} */
export async function save(grid, name) {
  if (!(Object(grid) instanceof Grid)) throw refusal("the first argument of `save`", "a grid", grid);
  text(name, "name");
  // Before the wait, so that later edits are not saved.
  const snapshot = grid.snapshot({ stateOnly: true });
  await loadReaders();
  const [content, ...losses] = inOurWords(name, () => write(name, snapshot));
  return { bytes: content, losses };
}

/** @param {Record<string, any>} options */
function readerFor(options) {
  const { level, threshold, pixels = false, thinWalls = false } = options;
  const reader = new Reader(
    level === undefined ? undefined : things(level, "level").join(),
    threshold === undefined ? undefined : whole(threshold, "threshold", 0, 255),
    flag(pixels, "pixels"),
    flag(thinWalls, "thinWalls"),
  );
  for (const [rule, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (rule === "wall" || rule === "floor") {
      for (const what of things(value, rule)) reader[rule](what);
    } else if (rule === "kind") {
      for (const [what, kind] of entries(value, rule)) reader.kind(String(what), whole(kind, rule, 0, 255));
    } else if (rule === "cost" && (typeof value !== "object" || isList(value))) {
      for (const what of things(value, rule)) reader.cost(what);
    } else if (rule === "cost") {
      for (const [what, cost] of entries(value, rule)) reader.cost(String(what), number(cost, rule));
    }
  }
  return reader;
}

/** @param {Reader} reader @param {string} moves */
function useMoves(reader, moves) {
  try {
    reader.moves(moves);
  } catch (error) {
    throw failure(/** @type {Error} */ (error).message);
  }
}

/** @param {unknown} value @param {string} name */
function things(value, name) {
  return Array.from(isList(value) ? value : [value], (what) => (typeof what === "number" ? String(what) : text(what, name)));
}

/** @param {Reader} reader @param {any} source @param {Record<string, any>} options */
async function read(reader, source, options) {
  if (typeof source === "string" && /[\n\r]/.test(source)) {
    throw failure("a string names a file; to read a map's own text, pass `new Blob([text])`");
  }
  const url = typeof source === "string" ? locate(source) : source instanceof URL ? source : undefined;
  const name = text(options.name ?? url?.pathname.split("/").pop() ?? source?.name ?? "the map", "name");
  const content = await bytesOf(url ? await fileAt(url) : source, "a map");
  const companion = companionsOf(options.companions, url);

  // The readers cannot wait. So one that lacks a file stops, and begins again once that has come.
  /** @type {Map<string, Uint8Array | undefined>} */
  const files = new Map();
  for (;;) {
    /** @type {string | undefined} */
    let lacking;
    const beside = { bytes: (/** @type {string} */ path) => (files.has(path) ? files.get(path) : void (lacking ??= path)) };
    try {
      const snapshot = inOurWords(name, () => reader.read(name, content, beside));
      if (lacking === undefined) return snapshot;
    } catch (error) {
      if (lacking === undefined) throw error;
    }
    const file = await companion(lacking);
    const given = typeof file === "string" ? new Blob([file]) : file;
    files.set(lacking, given === undefined ? undefined : await bytesOf(given, `the companion \`${lacking}\``));
  }
}

/** @param {any} given @param {URL | undefined} url @returns {(path: string) => unknown} */
function companionsOf(given, url) {
  if (typeof given === "function") return given;
  if (given === undefined && url) {
    // Encoded, so that a map can name no other server.
    return (path) => fileAt(new URL(`./${path.split(/[/\\]/).map(encodeURIComponent).join("/")}`, url));
  }
  const files = new Map(entries(given ?? {}, "companions"));
  return (path) => files.get(path);
}

/** @param {any} file @param {string} what */
async function bytesOf(file, what) {
  if (file?.ok === false) throw failure(`cannot read ${file.url}: the server answers ${file.status}`, "bad-data");
  const content = bytes(typeof file?.arrayBuffer === "function" ? await file.arrayBuffer() : file, what, "bytes, a Blob or a Response");
  if (content.length > MAX_BYTES) throw failure(`${what} may have ${MAX_BYTES >> 20} MiB at most`, "limit");
  return content;
}

/** The readers name options as the command's flags. @template T @param {string} name @param {() => T} work */
function inOurWords(name, work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const hint = error.message.includes("--") ? " (in JavaScript, a flag such as --wall 1 is the option { wall: 1 })" : "";
    throw Object.assign(error, { message: `${name}: ${error.message}${hint}`, code: "bad-data" });
  }
}
