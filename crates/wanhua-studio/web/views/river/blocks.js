// The pictures of a board's pieces, walls and targets.

import { svg } from "studio/lib/dom.js";
import { say } from "studio/lib/story.js";
import { CELL, putAt } from "studio/views/river/tray.js";

/** @import { PieceKind } from "studio/lib/story.js" */

/** A piece's rounded stroke fills most of this. */
const INSET = 12;
const COLOURS = 4;

/** A shape's cells, joined to their neighbours. @param {number[][]} shape */
function outline(shape) {
  const cells = new Set(shape.map(String));
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => cells.has(`${x},${y}`);
  /** @type {(x: number, y: number, across: number, down: number) => string} */
  const block = (x, y, across, down) => {
    const [width, height] = [across * CELL - 2 * INSET, down * CELL - 2 * INSET];
    return has(x + across - 1, y) && has(x, y + down - 1) && has(x + across - 1, y + down - 1)
      ? `M${x * CELL + INSET} ${y * CELL + INSET}h${width}v${height}h${-width}z`
      : "";
  };
  return shape.map(([x, y]) => block(x, y, 1, 1) + block(x, y, 2, 1) + block(x, y, 1, 2) + block(x, y, 2, 2)).join("");
}

/** The middle and the width of the room for a name: all of a rectangle, or else the first cell. @param {number[][]} shape */
function nameplate(shape) {
  const [across, down] = [0, 1].map((axis) => new Set(shape.map((cell) => cell[axis])).size);
  const [width, height] = across * down === shape.length ? [across, down] : [1, 1];
  return { x: (width * CELL) / 2, y: (height * CELL) / 2, room: width * CELL - 2 * INSET };
}

/** @param {PieceKind} kind */
export const nameOf = ({ name }) => say(name).replace(/^the /, "");

/** @param {PieceKind} kind @param {number} number the kind's, for its colour */
export function block(kind, number) {
  const [name, { x, y, room }] = [nameOf(kind), nameplate(kind.shape)];
  const ems = [...name].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1.05 : 0.52), 0);
  return svg(
    "g",
    { class: "piece", "data-colour": kind.targets.length ? "wanted" : number % COLOURS },
    svg("path", { d: outline(kind.shape) }),
    svg("text", { x, y, "font-size": Math.min(room / ems, 18 + 8 * kind.shape.length, 40) }, name),
  );
}

/** Where the goal wants each piece. @param {PieceKind[]} kinds */
export function targets(kinds) {
  return kinds.flatMap(({ shape, targets }) => targets.map((cell) => putAt(svg("path", { class: "target", d: outline(shape) }), cell)));
}

/** Every cell that is no wall. @param {string[]} rows */
export function floor(rows) {
  const cells = rows.flatMap((row, y) => [...row].map((mark, x) => (mark === "#" ? "" : `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`)));
  return svg("path", { class: "floor", d: cells.join("") });
}
