// What is drawn over the ground: the search tree, ways and ends. A unit is a cell.

import { colour } from "studio/lib/theme.js";
import { number } from "studio/lib/words.js";
import { NONE } from "studio/views/maze/tape.js";

/** @typedef {import("studio/lib/board.js").Board} Board */
/** @typedef {import("studio/lib/board.js").Cell} Cell */
/** @typedef {import("studio/views/maze/ground.js").Ground} Ground */
/** @typedef {import("studio/views/maze/tape.js").Tape} Tape */
/** @typedef {CanvasRenderingContext2D} Context */

/** The least side of a cell, in pixels, at which it shows its branch of the tree, and its f. */
const [TREE_FROM, NUMBERS_FROM] = [9, 44];
const LONGEST_TRAIL = 30_000;

/** Each node in sight: a line to its parent and, close up, its f. @param {Context} context @param {Board} board @param {Ground} ground @param {Tape} tape */
export function drawTree(context, board, ground, tape) {
  if (board.scale < TREE_FROM) return;
  const { left, top, right, bottom } = board.visible;
  context.beginPath();
  // Browsers cannot set a font below a pixel, so it is set large and scaled down.
  context.font = `21px ${colour("sans")}`;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const event = tape.latest[ground.index([x, y])];
      if (event === NONE) continue;
      if (board.scale >= NUMBERS_FROM) {
        context.save();
        context.scale(0.01, 0.01);
        context.fillStyle = colour(tape.isOpen(event) ? "paper" : "ink");
        context.fillText(number(Math.round(tape.f(event) * 10) / 10), 100 * x + 4, 100 * y + 23, 40);
        context.restore();
      }
      if (tape.parents[event] === NONE) continue;
      const [fromX, fromY] = ground.cell(tape.cells[tape.parents[event]]);
      context.moveTo(fromX + 0.5, fromY + 0.5);
      context.lineTo(x + 0.5, y + 0.5);
    }
  }
  stroke(context, `${colour("open")}66`, 1 / board.scale);
}

/** The cells from an event's node back towards the start. @param {Ground} ground @param {Tape} tape @param {number} event */
export function trail(ground, tape, event) {
  const cells = [];
  for (let at = event; at !== NONE && cells.length < LONGEST_TRAIL; at = tape.parents[at]) {
    cells.push(ground.cell(tape.cells[at]));
  }
  return cells;
}

/** A way in lantern light, broken after each place in `links`. @param {Context} context @param {Board} board @param {Cell[]} cells @param {number[]} links */
export function drawWay(context, { scale }, cells, links = []) {
  const breaks = new Set(links);
  let last = cells[0];
  context.beginPath();
  cells.forEach((cell, at) => {
    // A turn within two pixels of the last cannot be seen, and a long way has many.
    const isNear = (Math.abs(cell[0] - last[0]) + Math.abs(cell[1] - last[1])) * scale < 2;
    if (at === 0 || breaks.has(at - 1)) context.moveTo(cell[0] + 0.5, cell[1] + 0.5);
    else if (isNear && at < cells.length - 1 && !breaks.has(at)) return;
    context.lineTo(cell[0] + 0.5, cell[1] + 0.5);
    last = cell;
  });
  const width = Math.max(3, Math.min(0.65 * scale, 7)) / scale;
  stroke(context, `${colour("on-lantern")}70`, width + 1.2 / scale);
  stroke(context, colour("lantern"), width);
}

/** @param {Context} context @param {Board} board @param {Cell[][]} links */
export function drawLinks(context, { scale }, links) {
  context.beginPath();
  for (const [from, to] of links) {
    context.moveTo(from[0] + 0.5, from[1] + 0.5);
    context.lineTo(to[0] + 0.5, to[1] + 0.5);
  }
  context.setLineDash([4 / scale, 4 / scale]);
  stroke(context, colour("ink"), 1 / scale);
  context.setLineDash([]);
}

/** In cells. An end stays large enough to see and to grab. @param {Board} board */
export function endRadius({ scale }) {
  return Math.max(0.42, 7 / scale);
}

/** The start is a disc, and each goal a diamond. @param {Context} context @param {Board} board @param {Cell[]} ends */
export function drawEnds(context, board, ends) {
  const radius = endRadius(board);
  ends.forEach(([x, y], at) => {
    context.beginPath();
    if (at === 0) context.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
    else for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) {
      context.lineTo(x + 0.5 + 1.25 * radius * dx, y + 0.5 + 1.25 * radius * dy);
    }
    context.closePath();
    stroke(context, colour("floor"), 3.5 / board.scale);
    context.fillStyle = colour(at === 0 ? "start" : "goal");
    context.fill();
  });
}

/** @param {Context} context @param {Board} board @param {Cell} cell @param {string} token */
export function drawFrame(context, { scale }, [x, y], token) {
  const side = Math.max(1, 6 / scale);
  context.beginPath();
  context.rect(x + 0.5 - side / 2, y + 0.5 - side / 2, side, side);
  stroke(context, colour(token), 2 / scale);
}

/** @param {Context} context @param {string} strokeStyle @param {number} lineWidth */
function stroke(context, strokeStyle, lineWidth) {
  Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
}
