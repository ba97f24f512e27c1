// What the engine says of a search, and how it stands at one step.

/** @import { Position, Text } from "studio/lib/story.js" */

/** @typedef {Position & {h: number, goal: boolean, overestimates: number | null}} State */
/** @typedef {{from: number, to: number, cost: number, inconsistent?: boolean}} Edge */
/**
 * @typedef {object} Branch
 * @property {number} state
 * @property {number | null} parent
 * @property {number} g
 * @property {number} h
 * @property {number} f
 * @property {number} born
 * @property {number | null} ended
 * @property {"expanded" | "reached" | "cut-off" | "replaced" | null} fate
 */
/**
 * @typedef {object} Audit
 * @property {boolean} admissible
 * @property {boolean} consistent
 * @property {Text} scope
 * @property {Text} admissibility
 * @property {Text} consistency
 * @property {number[]} overestimates
 * @property {Edge[]} inconsistencies
 */
/**
 * @typedef {object} Study
 * @property {string} algo
 * @property {Text[]} summary
 * @property {boolean} informed whether the strategy uses the heuristic
 * @property {Text} order what OPEN is sorted by
 * @property {string} heuristic
 * @property {string[]} heuristics
 * @property {State[]} states
 * @property {{states: number, edges: Edge[], whole: boolean}} graph
 * @property {{nodes: Branch[], steps: {root: number, taken: number | null, open: number[], closed: number[]}[], whole: boolean}} tree
 * @property {Audit | null} audit
 */
/** @typedef {"unseen" | "open" | "closed" | "dropped" | "current"} Look */

/**
 * How each node of this round looks after a step, and the path from the current node to the root.
 * @param {Study} study @param {number} step
 */
export function moment({ tree: { nodes, steps } }, step) {
  const { root, taken } = steps[step];
  /** @type {Map<number, Look>} */
  const looks = new Map();
  for (let at = root; at < nodes.length && nodes[at].born <= step; at++) {
    const { ended, fate } = nodes[at];
    const isOpen = ended === null || ended > step;
    looks.set(at, at === taken ? "current" : isOpen ? "open" : fate === "expanded" ? "closed" : "dropped");
  }
  const path = [];
  for (let at = taken; at !== null; at = nodes[at].parent) path.push(at);
  return { root, looks, path };
}

/** To six decimals, as on the command line, so that a slight overestimate shows. @param {number | "inf"} value */
export const amount = (value) => (value === "inf" ? "∞" : String(Number(value.toFixed(6))));
