// Pieces that slide on a board, as in Huarong Dao. The engine judges every move.

import { svg } from "studio/lib/dom.js";
import { preventFling } from "studio/lib/gestures.js";
import { words } from "studio/lib/words.js";
import { block, floor, nameOf, targets } from "studio/views/river/blocks.js";
import { ease, mix, pressable } from "studio/views/river/stage.js";
import { besideGoal, CELL, putAt, tray } from "studio/views/river/tray.js";

/** @import { Position, Step, Story } from "studio/lib/story.js" */
/** @import { Hand, Stage } from "studio/views/river/stage.js" */

const t = words({
  help: ["Drag a piece, or choose it.", "拖动或点击棋子。"],
  stuck: ["that piece cannot move", "这个棋子动不了"],
  up: ["Up", "上"],
  down: ["Down", "下"],
  left: ["Left", "左"],
  right: ["Right", "右"],
});
const DIRECTIONS = /** @type {const} */ (["right", "down", "left", "up"]);
/** How far a piece is pulled before it goes, and before that is no longer a click, in cells. */
const [PULL, SLOP] = [0.55, 0.15];

/** @typedef {{kind: number, element: SVGElement, place: number[]}} Piece */

/** The nearest of the four. @param {number[]} from @param {number[]} to */
const direction = (from, to) => DIRECTIONS[(Math.round(Math.atan2(to[1] - from[1], to[0] - from[0]) / (Math.PI / 2)) + 4) % 4];

/** Where each piece stands in another position. Like pieces have no names, so those that can stay do. @param {Piece[]} all @param {Position} position */
function placesIn(all, { places = [] }) {
  const free = places.map((cells) => new Map(cells.map((cell) => [String(cell), cell])));
  const stays = all.map(({ kind, place }) => free[kind].delete(String(place)));
  const rest = free.map((cells) => [...cells.values()]);
  return all.map(({ kind, place }, at) => (stays[at] ? place : (rest[kind].shift() ?? place)));
}

/** @param {Story} story @param {Hand} [hand] @returns {Stage} */
export function pieces({ pieces: kinds, start }, hand) {
  const rows = start.scene.board ?? [];
  const [width, height] = [[...rows[0]].length, rows.length];
  /** @type {Piece[]} */
  const all = kinds.flatMap((one, kind) => one.places.map((place) => ({ kind, place, element: block(one, kind) })));
  const arrows = svg("g");
  const board = tray(width, height, floor(rows), ...targets(kinds), ...all.map(({ element }) => element), arrows);
  const wanted = kinds.flatMap((one, kind) => one.targets.map((cell) => putAt(block(one, kind), cell)));

  /** Where a step takes a piece, if it moves it. @param {Piece} piece @param {Step} step */
  function destination(piece, step) {
    const place = placesIn(all, step.to)[all.indexOf(piece)];
    return place === piece.place ? undefined : place;
  }

  /** A button on the edge of a piece that makes a step. @param {Piece} piece @param {Step} step */
  function arrow(piece, step) {
    const [to, { shape }] = [destination(piece, step) ?? piece.place, kinds[piece.kind]];
    const heading = direction(piece.place, to);
    const edge = [0, 1].map((axis) => {
      const along = shape.map((cell) => cell[axis]);
      const [low, high] = [Math.min(...along), Math.max(...along) + 1];
      return piece.place[axis] + (low + high) / 2 + Math.sign(to[axis] - piece.place[axis]) * ((high - low) / 2 + 0.35);
    });
    const head = svg("path", { d: "M-7-15L10 0-7 15", transform: `rotate(${90 * DIRECTIONS.indexOf(heading)})` });
    const element = putAt(svg("g", { class: "arrow" }, svg("circle", { r: 30 }), head), edge);
    pressable(element, t(heading), () => hand?.move(step.move.en));
    return element;
  }

  /** Makes a piece's one move, or offers its several. @param {Piece} piece @param {Hand} hand */
  async function choose(piece, hand) {
    const choices = await hand.choices();
    hand.settle();
    const own = choices.filter((step) => destination(piece, step));
    arrows.replaceChildren(...own.map((step) => arrow(piece, step)));
    if (own.length === 0) hand.refuse(t("stuck"));
    if (own.length === 1) await hand.move(own[0].move.en);
  }

  /** @param {PointerEvent} event in cells */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
    return [x / CELL, y / CELL];
  }

  /** Lets the pointer, a finger and the arrow keys move a piece. @param {Piece} piece @param {Hand} hand */
  function listen(piece, hand) {
    const { element } = piece;
    /** @type {{hold: number[], pointer: number[], tried: string} | null} `hold` is from the piece's first cell */
    let drag = null;
    let [wasDragged, isPulling] = [false, false];

    /** Takes the piece after the pointer, a cell at a time, for as long as the engine lets it. */
    async function pull() {
      const own = drag;
      isPulling = true;
      try {
        while (own) {
          const to = own.pointer.map((at, axis) => at - own.hold[axis]);
          const far = Math.max(...to.map((at, axis) => Math.abs(at - piece.place[axis])));
          const move = `${piece.place} ${direction(piece.place, to)}`;
          wasDragged ||= far > SLOP;
          if (far < PULL || move === own.tried) return;
          own.tried = move;
          // The piece is under the pointer already, so the move is not played out.
          await hand.move(move, 1);
        }
      } finally {
        isPulling = false;
      }
    }

    // A pointer chooses as it lifts, since a browser sends no click for a finger that has slipped a little.
    pressable(element, nameOf(kinds[piece.kind]), (event) => event.detail || choose(piece, hand));
    element.onpointerup = () => drag && !wasDragged && choose(piece, hand);
    element.onpointerdown = (event) => {
      if (event.button !== 0) return;
      hand.settle();
      element.setPointerCapture(event.pointerId);
      const pointer = pointOf(event);
      [drag, wasDragged] = [{ hold: pointer.map((at, axis) => at - piece.place[axis]), pointer, tried: "" }, false];
    };
    element.onpointermove = (event) => {
      if (!drag) return;
      drag.pointer = pointOf(event);
      if (!isPulling) pull();
    };
    element.onlostpointercapture = () => (drag = null);
    element.addEventListener("keydown", (event) => {
      const heading = DIRECTIONS.find((name) => event.key.toLowerCase() === `arrow${name}`);
      if (!heading) return;
      event.preventDefault();
      // An undo that came first has set a new stage, where another piece may have this place.
      hand.move(() => (element.isConnected ? `${piece.place} ${heading}` : null));
    });
  }
  if (hand) for (const piece of all) listen(piece, hand);
  if (hand) preventFling(board);

  return {
    element: besideGoal(board, tray(width, height, floor(rows), ...wanted)),
    help: t("help"),
    speed: 3,
    draw(from, to, fraction) {
      arrows.replaceChildren();
      placesIn(all, from).forEach((place, at) => (all[at].place = place));
      placesIn(all, to).forEach((next, at) => {
        const { element, place } = all[at];
        putAt(element, place.map((here, axis) => mix(here, next[axis], ease(fraction, 0, 0.9))));
        element.classList.toggle("moving", next !== place && fraction > 0);
      });
    },
    suggest(step) {
      const piece = all.find((one) => destination(one, step));
      arrows.replaceChildren(piece ? arrow(piece, step) : "");
    },
  };
}
