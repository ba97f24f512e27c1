// Opening and saving. The engine reads and writes maps; a drawing adds terrain and ends to one.

import { fromBase64, toBase64 } from "studio/lib/bytes.js";
import { download, notify } from "studio/lib/dom.js";
import { checkSize, Refusal } from "studio/lib/engine.js";
import { WALL } from "studio/views/maze/ground.js";
import { t } from "studio/views/maze/words.js";

export const DRAWING = "wanhua";
const VERSION = 1;

/** @typedef {import("studio/views/maze/drawing.js").Drawing} Drawing */

/** @param {Drawing} drawing @param {File} file */
export async function openFile(drawing, file) {
  checkSize(file.size);
  const { name } = file;
  if (name.toLowerCase().endsWith(`.${DRAWING}`)) return drawing.open(readDrawing(name, await file.text()));
  const bytes = toBase64(new Uint8Array(await file.arrayBuffer()));
  try {
    await drawing.open({ source: { op: "load_map", name, bytes }, edits: [] });
  } catch (error) {
    if (error instanceof Refusal && /--|folder/.test(error.message)) error.message += `\n${t("flags")}`;
    throw error;
  }
}

/** @param {Drawing} drawing @param {string} extension */
export async function saveFile(drawing, extension) {
  const { engine, ground, ends, trip } = drawing;
  const isDrawing = extension === DRAWING;
  const name = `maze.${isDrawing ? "map" : extension}`;
  await drawing.flush();
  const { bytes, losses } = await engine.ask({ op: "save_map", name, start: trip.from, goals: trip.goals });
  if (isDrawing) {
    /** @type {number[][]} */
    const terrain = [];
    ground.costs.forEach((cost, index) => cost !== 1 && cost !== WALL && terrain.push([index, cost]));
    const size = [ground.width, ground.height];
    download(`maze.${DRAWING}`, JSON.stringify({ version: VERSION, size, ends, terrain, map: bytes }));
  } else {
    download(name, fromBase64(bytes));
  }
  const kept = isDrawing ? ["places", "terrain", "ends"] : ["places"];
  /** @type {import("studio/views/maze/words.js").Word[]} */
  const lost = losses.filter((/** @type {string} */ loss) => !kept.includes(loss));
  notify(lost.length ? t("losses", { losses: lost.map((loss) => t(loss)).join(", ") }) : "");
}

/** @param {string} name @param {string} text @returns {import("studio/views/maze/drawing.js").Draft} */
function readDrawing(name, text) {
  const within = (/** @type {number} */ value, /** @type {number} */ end) => Number.isInteger(value) && value >= 0 && value < end;
  try {
    /** @type {{version: number, size: number[], ends: [number, number][], terrain: [number, number][], map: string}} */
    const { version, size: [width, height], ends, terrain, map } = JSON.parse(text);
    const isSound =
      version === VERSION &&
      atob(map).includes(`height ${height}\nwidth ${width}\n`) &&
      ends.length >= 2 &&
      ends.every(([x, y]) => within(x, width) && within(y, height)) &&
      terrain.every(([index, cost]) => within(index, width * height) && Number.isFinite(cost) && cost >= 0.001 && cost <= 1e6);
    if (isSound) return { source: { op: "load_map", name: "maze.map", bytes: map }, edits: terrain, ends };
  } catch {
    // Whatever is amiss, the user is told the same.
  }
  throw new Refusal(t("badDrawing", { name }));
}
