// How the Puzzles view gives River a puzzle to animate.

/** @typedef {{text: string, method: Record<string, string | number>}} Handover a puzzle file, and the search that was studied */

/** @type {Handover | undefined} */
let waiting;

/** @param {Handover} handover */
export function animate(handover) {
  waiting = handover;
  location.hash = "river";
}

export function takeHandover() {
  const handover = waiting;
  waiting = undefined;
  return handover;
}
