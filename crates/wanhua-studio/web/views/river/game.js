// What River keeps: a puzzle, and the moves made in it by hand.

import { checked, isRecordOf, isStep, isText } from "studio/lib/checks.js";

/** @import { Catalogue } from "studio/lib/solver.js" */

/**
 * @typedef {object} Game
 * @property {string} name a built-in puzzle's, or `OWN`
 * @property {string} start of sliding tiles
 * @property {string} goal of sliding tiles; empty for the usual one
 * @property {string | null} own the file that the Puzzles view handed over
 * @property {Record<string, string | number> | null} method the search whose path is shown; null for a best path
 * @property {boolean} byHand
 * @property {string[]} moves
 * @property {number | null} step the one to open at, in a shared link
 */

export const OWN = "own";

/** @type {Game} */
const FIRST = { name: "six-animals", start: "813/402/765", goal: "", own: null, method: null, byHand: false, moves: [], step: null };

/** Throws if what was kept is unsound. @param {any} kept @param {Catalogue} catalogue */
export function readGame(kept, { puzzles }) {
  const isMethod = isRecordOf((value) => isText(value) || typeof value === "number");
  return checked(FIRST, kept, {
    name: (name) => (name === OWN ? isText(kept.own) : puzzles.some((one) => one.name === name)),
    start: isText,
    goal: isText,
    own: (own) => own === null || isText(own),
    method: (method) => method === null || isMethod(method),
    byHand: (byHand) => typeof byHand === "boolean",
    moves: (moves) => Array.isArray(moves) && moves.every(isText),
    step: (step) => step === null || isStep(step),
  });
}

/** A game's puzzle, as a request names it. With `text`, refusals come in both languages. @param {Game} game @param {Catalogue} catalogue */
export function puzzleOf({ name, start, goal, own }, { puzzles }) {
  const text = puzzles.find((one) => one.name === name)?.toml ?? own;
  return { text, set: name === "tiles" ? { start, goal: goal.trim() || undefined } : {} };
}
