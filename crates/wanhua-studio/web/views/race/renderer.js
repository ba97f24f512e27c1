// Draws the race by night. The map is laid on its side, with north to the left, if it is larger so.

import { Board } from "studio/lib/board.js";
import { reducedMotion } from "studio/lib/dom.js";
import { WALL } from "studio/lib/ground.js";
import { groundPainter } from "studio/lib/painter.js";
import { barrier, haze, lantern, light, pavilion, paving, placed, ribbon, write } from "studio/views/race/art.js";

/** @typedef {[number, number]} Cell */
/** @typedef {{gate: Cell, cell: Cell | null, barriers: number, place?: number, finished?: number}} Lantern */
/**
 * The engine's report of a round.
 * @typedef {object} Round
 * @property {number} round
 * @property {boolean} over
 * @property {Cell} goal
 * @property {Lantern[]} lanterns
 * @property {{cell: Cell, lantern: number, last_round: number}[]} barriers
 * @property {{event: string, lantern: number, place?: number}[]} events
 */
/** @typedef {{rounds: Round[], fade: number, entrants: {name: string, sign: string}[], player: number | null}} Race */

const MOONLIT = { floor: "#10151f", mud: "#10151f", brick: "#3b424e", shadow: "#05070c" };
const MARGIN = 3;
/** In cells. The roof covers the one cell that ends the race, and no other's middle. */
const ROOF = 0.85;
const TRAIL_ROUNDS = 36;
/** In CSS pixels, so that a lantern's sign can be read on any map. */
const SMALLEST_LANTERN = 11;

export class RaceRenderer {
  /** The cell that the player has asked to walk to. @type {Cell | null} */
  target = null;
  /** @type {Race | null} */
  #race = null;
  #position = 0;
  #ground;
  #isTurned = false;
  /** @type {(context: CanvasRenderingContext2D) => void} */
  #paint = () => {};

  /**
   * @param {import("studio/lib/ground.js").Ground} ground
   * @param {{label: string, onPress?: (cell: Cell) => ((cell: Cell) => void) | null}} options
   *   `onPress` returns what is told the cells of a drag, or else the board pans
   */
  constructor(ground, { label, onPress }) {
    this.#ground = ground;
    this.board = new Board({
      label,
      draw: (context) => this.#draw(context),
      onPress: (first) => {
        const cell = this.#onMap(first);
        const onDrag = cell && onPress?.(cell);
        if (!onDrag) return undefined;
        return {
          move: (next) => {
            const cell = this.#onMap(next);
            if (cell) onDrag(cell);
          },
        };
      },
    });
    this.#lay(false);
    new ResizeObserver(([{ contentRect: box }]) => {
      const isTurned = (box.width - box.height) * (ground.width - ground.height) < 0;
      if (box.width && isTurned !== this.#isTurned) this.#lay(isTurned);
    }).observe(this.board.element);
  }

  /** @param {boolean} isTurned */
  #lay(isTurned) {
    const shown = isTurned ? turned(this.#ground) : this.#ground;
    const paint = groundPainter(shown, MOONLIT);
    [this.#isTurned, this.#paint] = [isTurned, (context) => paint(context, shown.cells)];
    this.board.setSize(shown.width + 2 * MARGIN, shown.height + 2 * MARGIN);
  }

  /** The map's cell under one of the board's; null in the margin. @param {Cell} cell @returns {Cell | null} */
  #onMap([across, down]) {
    const { width, height } = this.#ground;
    const [x, y] = this.#isTurned ? [width - 1 - (down - MARGIN), across - MARGIN] : [across - MARGIN, down - MARGIN];
    return x >= 0 && y >= 0 && x < width && y < height ? [x, y] : null;
  }

  /** The direction on the map of one on the screen. @param {Cell} direction @returns {Cell} */
  heading([right, down]) {
    return this.#isTurned ? [-down, right] : [right, down];
  }

  /** @param {Race} race @param {number} position a round, with a fraction on the way to the next */
  show(race, position) {
    [this.#race, this.#position] = [race, position];
    this.board.invalidate();
  }

  /** The middle of a cell, on the board. @param {number[]} cell */
  #centre([x, y]) {
    return (this.#isTurned ? [y, this.#ground.width - 1 - x] : [x, y]).map((along) => along + MARGIN + 0.5);
  }

  /** Where a lantern is on the board; null while it queues. @param {Round[]} rounds @param {number} number @param {number} position */
  #whereabouts(rounds, number, position) {
    const [from, to] = [Math.floor(position), Math.ceil(position)].map((round) => {
      const { cell, place } = rounds[round].lanterns[number];
      return cell ?? (place ? rounds[0].goal : null);
    });
    return from && to && this.#centre(from.map((along, axis) => along + (to[axis] - along) * (position % 1)));
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    placed(context, [MARGIN, MARGIN], 1, () => this.#paint(context));
    if (!this.#race) return;
    const { rounds, fade, entrants, player } = this.#race;
    const position = Math.min(this.#position, rounds.length - 1);
    const now = rounds[Math.floor(position)];
    const size = Math.max(0.55, SMALLEST_LANTERN / this.board.scale);
    const goal = this.#centre(now.goal);
    const court = Math.max(1.3 * size, this.#isInTheOpen(now.goal) ? 3.3 : ROOF);
    // Those who have finished hang round the pavilion, the winner at the top.
    const spots = now.lanterns.map(({ place }, number) => {
      if (!place) return this.#whereabouts(rounds, number, position);
      const angle = (2 * Math.PI * (place - 1)) / now.lanterns.length;
      return [goal[0] + (court + size) * Math.sin(angle), goal[1] - (court + size) * Math.cos(angle)];
    });

    /** @param {(context: CanvasRenderingContext2D) => void} glow */
    const shine = (glow) => {
      context.globalAlpha = 1;
      placed(context, goal, court * 3, () => glow(context));
      spots.forEach((spot, number) => {
        context.globalAlpha = now.lanterns[number].place ? 0.2 : Math.min(1, 4 / spots.length + 0.15);
        if (spot) placed(context, spot, size * 8, () => glow(context));
      });
    };
    // Outside the walls there is nothing for light to fall on.
    context.save();
    context.rect(MARGIN, MARGIN, this.board.width - 2 * MARGIN, this.board.height - 2 * MARGIN);
    context.clip();
    shine(light);
    context.restore();
    shine(haze);
    spots.forEach((_, number) => this.#drawTrail(context, rounds, number, position));
    context.globalAlpha = 1;
    if (this.#isInTheOpen(now.goal)) placed(context, goal, 1, () => paving(context));
    placed(context, goal, ROOF, () => pavilion(context));
    this.#drawGates(context, this.#race, size);
    if (this.target) ring(context, this.#centre(this.target), size * 0.6);
    spots.forEach((spot, number) => {
      if (!spot) return;
      if (number === player) ring(context, spot, size * 1.9);
      placed(context, spot, size, () => {
        if (!reducedMotion()) context.rotate(0.09 * Math.sin(position * 0.9 + number * 2));
        lantern(context, number, entrants[number].sign);
      });
    });
    // A lantern that waits at a barrier is large enough to hide it.
    for (const { cell, lantern, last_round } of now.barriers) {
      const life = (last_round - position) / Math.max(fade, 1);
      placed(context, this.#centre(cell), Math.max(0.7, size * 0.6), () => barrier(context, lantern, life));
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {Round[]} rounds @param {number} number @param {number} position */
  #drawTrail(context, rounds, number, position) {
    Object.assign(context, { strokeStyle: ribbon(number), lineWidth: 0.28, lineCap: "butt" });
    let later = this.#whereabouts(rounds, number, position);
    for (let round = Math.ceil(position) - 1; round >= Math.max(0, position - TRAIL_ROUNDS); round--) {
      const earlier = this.#whereabouts(rounds, number, round);
      if (!earlier || !later) return;
      context.globalAlpha = 0.9 * (1 - (position - round) / TRAIL_ROUNDS);
      context.beginPath();
      context.moveTo(later[0], later[1]);
      context.lineTo(earlier[0], earlier[1]);
      context.stroke();
      later = earlier;
    }
  }

  /** Writes each lantern's sign outside its gate, if that is in the outer wall. @param {CanvasRenderingContext2D} context @param {Race} race @param {number} size */
  #drawGates(context, { rounds, entrants }, size) {
    const last = [this.#ground.width - 1, this.#ground.height - 1];
    rounds[0].lanterns.forEach(({ gate }, number, all) => {
      const outside = gate.map((along, axis) => along + 2.3 * (Number(along === last[axis]) - Number(along === 0)));
      const isShared = all.some((other, at) => at !== number && String(other.gate) === String(gate));
      if (isShared || String(outside) === String(gate)) return;
      context.fillStyle = ribbon(number);
      placed(context, this.#centre(outside), 1, () => write(context, entrants[number].sign, size * 1.3));
    });
  }

  /** Whether there is no wall within two cells. @param {Cell} cell */
  #isInTheOpen([x, y]) {
    const [{ width, height, cells }, near] = [this.#ground, [-2, -1, 0, 1, 2]];
    const isInside = x >= 2 && y >= 2 && x < width - 2 && y < height - 2;
    return isInside && near.every((across) => near.every((down) => cells[(y + down) * width + x + across] !== WALL));
  }
}

/** The ground after a quarter turn to the left. @param {import("studio/lib/ground.js").Ground} ground */
function turned({ width, height, cells }) {
  const source = (/** @type {number} */ cell) => (cell % height) * width + width - 1 - Math.floor(cell / height);
  return { width: height, height: width, cells: cells.map((_, cell) => cells[source(cell)]) };
}

/** Marks what is the player's. @param {CanvasRenderingContext2D} context @param {number[]} at @param {number} radius */
function ring(context, at, radius) {
  placed(context, at, radius, () => {
    Object.assign(context, { strokeStyle: "#fff3c4", lineWidth: 0.2 / radius });
    context.beginPath();
    context.arc(0, 0, 1, 0, 2 * Math.PI);
    context.stroke();
  });
}
