// A small vocabulary for drawing figures. Each stands on the origin, and is about 100 units tall.

import { svg } from "studio/lib/dom.js";

export const INK = "#33292a";
export const CREAM = "#fbf1dc";

/** @param {...Node} parts */
export const inked = (...parts) =>
  svg("g", { stroke: INK, "stroke-width": 1.7, "stroke-linejoin": "round", "stroke-linecap": "round" }, ...parts);

/** @type {(transform: string, ...parts: Node[]) => SVGElement} */
export const moved = (transform, ...parts) => svg("g", { transform }, ...parts);

/** An outlined shape. @type {(d: string, fill: string) => SVGElement} */
export const shape = (d, fill) => svg("path", { d, fill });

/** A shape with no outline. @type {(d: string, fill: string) => SVGElement} */
export const patch = (d, fill) => svg("path", { d, fill, stroke: "none" });

/** @type {(d: string, width?: number, stroke?: string) => SVGElement} */
export const line = (d, width = 1.4, stroke = INK) => svg("path", { d, fill: "none", stroke, "stroke-width": width });

/** The path of an ellipse. @type {(x: number, y: number, rx: number, ry?: number) => string} */
export const oval = (x, y, rx, ry = rx) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** Parts, and their mirror image. @param {...Node} parts */
export const both = (...parts) =>
  svg("g", {}, ...parts, moved("scale(-1 1)", ...parts.map((part) => part.cloneNode(true))));

/** A thick outlined stroke, for a tail or an arm. @type {(d: string, width: number, fill: string) => SVGElement} */
export const limb = (d, width, fill) => svg("g", {}, line(d, width + 3.4), line(d, width, fill));

/** @type {(x: number, y: number, size: number) => SVGElement} */
export const eyes = (x, y, size) =>
  svg("g", {}, ...[-x, x].flatMap((at) => [
    patch(oval(at, y, size, size * 1.15), INK),
    patch(oval(at + size * 0.3, y - size * 0.4, size * 0.36), "#fff"),
  ]));

/** @type {(x: number, y: number) => SVGElement} */
export const blush = (x, y) => both(patch(oval(x, y, 3.6, 2.3), "#ee7f6f88"));

/** The path of a ring of scallops about the origin. @type {(radius: number, count: number) => string} */
export function scallops(radius, count) {
  const bulge = (radius * 3.6) / count;
  const points = Array.from({ length: count + 1 }, (_, at) => {
    const angle = ((at + 0.5) / count) * 2 * Math.PI;
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${points.join(`A${bulge} ${bulge} 0 0 1 `)}z`;
}
