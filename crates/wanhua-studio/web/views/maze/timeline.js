// Keeps searches abreast. They differ in how many events an expansion takes, so each waits for the
// others before its next; at any position all have expanded the same number of nodes, or ended.

/** @typedef {import("studio/views/maze/tape.js").Tape} Tape */

export class Timeline {
  /** The position at which each expansion begins. */
  #beats = [0];

  /** @param {Tape[]} tapes */
  constructor(tapes) {
    const count = Math.max(0, ...tapes.map((tape) => tape.beats.length));
    for (let beat = 0; beat < count; beat++) {
      let longest = 0;
      for (const tape of tapes) longest = Math.max(longest, start(tape, beat + 1) - start(tape, beat));
      this.#beats.push(this.#beats[beat] + longest);
    }
    this.length = this.#beats[count];
  }

  /** How many of a tape's events have been played at a position. @param {Tape} tape @param {number} position */
  played(tape, position) {
    let [beat, past] = [0, this.#beats.length];
    while (past - beat > 1) {
      const middle = (beat + past) >> 1;
      if (this.#beats[middle] <= position) beat = middle;
      else past = middle;
    }
    return Math.min(start(tape, beat) + position - this.#beats[beat], start(tape, beat + 1));
  }
}

/** @param {Tape} tape @param {number} beat */
function start(tape, beat) {
  return tape.beats[beat] ?? tape.length;
}
