// A crowd on its ground: a dot for each agent, with a tail that shows its way.

import { Board } from "studio/lib/board.js";
import { reducedMotion } from "studio/lib/dom.js";
import { colour, onTheme } from "studio/lib/theme.js";
import { masonry } from "studio/views/crowd/masonry.js";

/** @typedef {import("studio/views/crowd/masonry.js").Ground} Ground */
/** A tick. A cell is its place in reading order. @typedef {{ground: Ground, cells: Int32Array}} Frame */
/**
 * @typedef {object} Source
 * @property {(tick: number) => Frame} frame the nearest that there is
 * @property {(agent: number, frame: Frame) => boolean} isLit a yellow dot, or else a ring of ink
 * @property {(context: CanvasRenderingContext2D) => void} [overlay]
 */

const TAIL_TICKS = 3;
const DOT = 0.72;
/** In CSS pixels, so that a crowd shows on a large map too. */
const SMALLEST_DOT = 2;

export class Picture {
  #position = 0;
  #source;
  /** @type {ReturnType<typeof masonry> | null} */
  #masonry = null;

  /** @param {Source} source @param {Omit<import("studio/lib/board.js").BoardOptions, "draw">} options */
  constructor(source, options) {
    this.#source = source;
    this.board = new Board({ ...options, draw: (context) => this.#draw(context) });
    onTheme(() => (this.#masonry = null));
  }

  /** @param {number} position a tick, with a fraction on the way to the next */
  show(position) {
    this.#position = position;
    const { width, height } = this.#source.frame(Math.ceil(position)).ground;
    this.board.setSize(width, height);
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { frame, isLit, overlay } = this.#source;
    const tick = Math.ceil(this.#position);
    const now = frame(tick);
    const { ground } = now;
    this.#masonry ??= masonry(ground, { floor: colour("floor"), brick: colour("brick"), shadow: "#0002" });
    this.#masonry(context, ground.walls);
    Object.assign(context, { strokeStyle: colour("line"), lineWidth: 1 / this.board.scale });
    context.strokeRect(0, 0, ground.width, ground.height);

    const past = Array.from({ length: TAIL_TICKS + 1 }, (_, age) => frame(tick - age).cells);
    const early = tick - this.#position;
    const radius = Math.max(DOT, SMALLEST_DOT / this.board.scale) / 2;
    /** Where an agent is, so many ticks before the position. @param {number} agent @param {number} age */
    const place = (agent, age) => {
      const [to, from] = [past[age][agent], past[age + 1][agent]];
      const [x, y] = [to % ground.width, Math.floor(to / ground.width)];
      return [x + 0.5 + early * ((from % ground.width) - x), y + 0.5 + early * (Math.floor(from / ground.width) - y)];
    };
    const ages = reducedMotion() ? 1 : TAIL_TICKS;
    Object.assign(context, { lineCap: "round", lineJoin: "round", lineWidth: radius });
    for (let agent = 0; agent < now.cells.length; agent++) {
      const [x, y] = place(agent, 0);
      const lit = isLit(agent, now);
      context.fillStyle = context.strokeStyle = colour(lit ? "lantern" : "ink");
      context.globalAlpha = 0.2;
      context.beginPath();
      context.moveTo(x, y);
      for (let age = 1; age < ages; age++) context.lineTo(.../** @type {[number, number]} */ (place(agent, age)));
      context.stroke();
      context.globalAlpha = 1;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      if (!lit && radius * this.board.scale > SMALLEST_DOT) context.arc(x, y, radius * 0.55, 0, 2 * Math.PI, true);
      context.fill();
    }
    overlay?.(context);
  }
}
