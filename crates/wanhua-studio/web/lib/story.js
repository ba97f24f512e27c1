// What the engine says of a puzzle.

import { language } from "studio/lib/words.js";

/** @typedef {{en: string, zh: string}} Text */
/** @typedef {{id: string, count: number}} Party */
/**
 * @typedef {object} Scene one of these is given
 * @property {{near: Party[], far: Party[], boat_across: boolean}} [banks]
 * @property {number[]} [tiles]
 * @property {string[]} [board] its rows
 * @property {[string, string][]} [variables]
 * @property {string} [node]
 */
/** @typedef {{label: string, text: Text, scene: Scene, places?: number[][][]}} Position `places` has the cells of each kind of piece */
/** @typedef {{name: Text, shape: number[][], places: number[][], targets: number[][]}} PieceKind */
/** @typedef {{move: Text, text: Text, cost: number, crossers: Party[], to: Position}} Step */
/**
 * @typedef {object} Story
 * @property {Text} title
 * @property {Text} about
 * @property {Text[]} facts the numbers in the rules
 * @property {(Party & {name: Text, time: number})[]} travellers
 * @property {PieceKind[]} pieces
 * @property {number[] | null} goal
 * @property {number} width the tiles in a row of the goal
 * @property {Position} start
 * @property {Step[]} steps
 * @property {number} cost
 * @property {boolean} solved
 * @property {Text | null} verdict
 */

/** A text in the reader's language. @param {Text} text */
export const say = (text) => text[language];
