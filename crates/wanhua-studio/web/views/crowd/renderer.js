// Draws a crowd on its ground: a dot for each agent, with a tail that shows where it has been.

import { Board } from "studio/lib/board.js";
import { reducedMotion } from "studio/lib/dom.js";
import { groundPainter } from "studio/lib/painter.js";
import { colour, onTheme } from "studio/lib/theme.js";

/**
 * A tick.
 * @typedef {object} Frame
 * @property {import("studio/lib/ground.js").Ground} ground
 * @property {Float32Array} places x and y of each agent's top left corner, with fractions during a slow step
 */
/**
 * @typedef {object} Source
 * @property {(tick: number) => Frame} frame the nearest that there is
 * @property {(agent: number, tick: number) => boolean} isLit a yellow dot, or else a ring of ink
 * @property {(agent: number) => number} size the cells along its side
 * @property {(context: CanvasRenderingContext2D, tick: number) => void} [under] draws beneath the agents
 * @property {(context: CanvasRenderingContext2D) => void} [over]
 */

const TAIL_TICKS = 3;
const DOT = 0.72;
/** In CSS pixels, so that a crowd shows on a large map too. */
const SMALLEST_DOT = 2;

export class CrowdRenderer {
  #position = 0;
  #source;
  /** @type {ReturnType<typeof groundPainter> | null} */
  #paintGround = null;
  /** @type {Frame | null} */
  #shown = null;

  /** @param {Source} source @param {Omit<import("studio/lib/board.js").BoardOptions, "draw">} options */
  constructor(source, options) {
    this.#source = source;
    this.board = new Board({ ...options, draw: (context) => this.#draw(context) });
    onTheme(() => (this.#paintGround = null));
  }

  /** @param {number} position a tick, with a fraction on the way to the next */
  show(position) {
    this.#position = position;
    this.#shown = this.#source.frame(Math.ceil(position));
    this.board.setSize(this.#shown.ground.width, this.#shown.ground.height);
  }

  /** Where an agent's top left corner is drawn. @param {number} agent */
  placeOf(agent) {
    const [from, to] = [Math.floor, Math.ceil].map((round) => this.#source.frame(round(this.#position)).places);
    return [2 * agent, 2 * agent + 1].map((at) => from[at] + (to[at] - from[at]) * (this.#position % 1));
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    if (!this.#shown) return;
    const { ground } = this.#shown;
    const palette = { floor: colour("floor"), mud: colour("costly"), brick: colour("brick"), shadow: "#0002" };
    this.#paintGround ??= groundPainter(ground, palette);
    this.#paintGround(context, ground.cells);
    Object.assign(context, { strokeStyle: colour("line"), lineWidth: 1 / this.board.scale });
    context.strokeRect(0, 0, ground.width, ground.height);
    this.#source.under?.(context, Math.floor(this.#position));
    for (const isLit of [true, false]) this.#drawAgents(context, isLit);
    this.#source.over?.(context);
  }

  /** Draws those of one colour, since a change of colour is slow. @param {CanvasRenderingContext2D} context @param {boolean} isLit */
  #drawAgents(context, isLit) {
    const source = this.#source;
    const [last, tick] = [Math.floor(this.#position), Math.ceil(this.#position)];
    const past = Array.from({ length: TAIL_TICKS + 1 }, (_, age) => source.frame(tick - age).places);
    const agents = [];
    for (let agent = 0; 2 * agent < past[0].length; agent++) if (source.isLit(agent, last) === isLit) agents.push(agent);
    const early = tick - this.#position;
    /** An agent's middle on one axis, so many ticks ago. @param {number} agent @param {number} axis @param {number} age */
    const middle = (agent, axis, age) => {
      const to = past[age][2 * agent + axis];
      return to + early * (past[age + 1][2 * agent + axis] - to) + source.size(agent) / 2;
    };
    const radius = Math.max(DOT, SMALLEST_DOT / this.board.scale) / 2;
    const style = colour(isLit ? "lantern" : "ink");
    Object.assign(context, { fillStyle: style, strokeStyle: style, lineCap: "round", lineJoin: "round", lineWidth: radius });

    context.globalAlpha = 0.2;
    for (const agent of reducedMotion() ? [] : agents) {
      context.beginPath();
      for (let age = 0; age < TAIL_TICKS; age++) context.lineTo(middle(agent, 0, age), middle(agent, 1, age));
      context.stroke();
    }
    context.globalAlpha = 1;
    const hole = !isLit && radius * this.board.scale > SMALLEST_DOT ? radius * 0.55 : 0;
    for (const agent of agents) {
      const [x, y, size] = [middle(agent, 0, 0), middle(agent, 1, 0), source.size(agent)];
      context.beginPath();
      if (size === 1) context.arc(x, y, radius, 0, 2 * Math.PI);
      else context.roundRect(x - 0.42 * size, y - 0.42 * size, 0.84 * size, 0.84 * size, 0.2 * size);
      if (hole) {
        context.moveTo(x + hole * size, y);
        context.arc(x, y, hole * size, 0, 2 * Math.PI, true);
      }
      context.fill();
    }
  }
}
