// The map under a crowd or a race.

export const [FLOOR, WALL, MUD] = [0, 1, 2];

/**
 * `cells` has one of the three for each cell in reading order, and is never changed in place.
 * @typedef {{width: number, height: number, cells: Uint8Array}} Ground
 */

/** Reads a recording's map. @param {string[]} rows @returns {Ground} */
export function groundOfRows(rows) {
  const cells = Uint8Array.from(rows.join(""), (symbol) => ".#~".indexOf(symbol));
  return { width: rows[0].length, height: rows.length, cells };
}
