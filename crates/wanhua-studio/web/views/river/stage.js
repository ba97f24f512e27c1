// What the stages, which each draw one kind of puzzle, have in common.

/** @import { Position, Step } from "studio/lib/story.js" */

/**
 * How a stage passes on what a person does who plays by hand.
 * @typedef {object} Hand
 * @property {() => void} settle ends any move that is under way
 * @property {(text: string | (() => string | null), begun?: number) => Promise<void>} move a function is asked for
 *   the text, if any, once earlier moves are made; `begun` is how much of the move is already shown
 * @property {() => Promise<Step[]>} choices the legal moves from the position in sight
 * @property {(why: string) => void} refuse
 */
/**
 * @typedef {object} Stage
 * @property {Element} element
 * @property {number} speed steps a second
 * @property {(from: Position, to: Position, fraction: number) => void} draw
 * @property {(step: Step) => void} [suggest] points out a hint
 * @property {HTMLElement} [control] what makes the move, if no part of the picture does
 * @property {string} [help] how to move; without it, the legal moves are offered as buttons
 */

/** @param {number} from @param {number} to @param {number} fraction */
export const mix = (from, to, fraction) => from + (to - from) * fraction;

/** Eases from 0 to 1 while `fraction` goes from `start` to `end`. @param {number} fraction */
export function ease(fraction, start = 0, end = 1) {
  const part = Math.max(0, Math.min(1, (fraction - start) / (end - start)));
  return part * part * (3 - 2 * part);
}

/**
 * Makes part of a picture a button, for the pointer and the keyboard.
 * @param {SVGElement} element @param {string} label @param {(event: UIEvent) => unknown} press
 */
export function pressable(element, label, press) {
  Object.assign(element, { role: "button", tabIndex: 0, ariaLabel: label, onclick: press });
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press(event);
  };
}
