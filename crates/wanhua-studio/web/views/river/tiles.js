// Numbered tiles that slide.

import { svg } from "studio/lib/dom.js";
import { words } from "studio/lib/words.js";
import { ease, mix, pressable } from "studio/views/river/stage.js";
import { besideGoal, CELL, putAt, tray } from "studio/views/river/tray.js";

/** @import { Hand, Stage } from "studio/views/river/stage.js" */

const t = words({ help: ["Choose a tile beside the blank to slide it.", "点击空格旁边的滑块来移动它。"] });
const GAP = 3;

/** @param {number[]} goal @param {number} width */
function trayOfTiles(goal, width) {
  const pieces = new Map(goal.filter(Boolean).toSorted((a, b) => a - b).map((tile) => {
    const face = svg("rect", { x: GAP, y: GAP, width: CELL - 2 * GAP, height: CELL - 2 * GAP, rx: 9 });
    const digits = svg("text", { x: CELL / 2, y: CELL / 2, "font-size": CELL * 0.44 }, String(tile));
    return [tile, svg("g", { class: "tile" }, face, digits)];
  }));

  /** @param {number[]} from @param {number[]} to @param {number} fraction */
  function place(from, to, fraction) {
    for (const [tile, piece] of pieces) {
      const [here, there] = [from.indexOf(tile), to.indexOf(tile)];
      putAt(piece, [mix(here % width, there % width, fraction), mix(Math.floor(here / width), Math.floor(there / width), fraction)]);
      piece.classList.toggle("moving", here !== there && fraction > 0);
    }
  }
  place(goal, goal, 0);
  return { element: tray(width, goal.length / width, ...pieces.values()), pieces, place };
}

/** @param {number[]} goal @param {number} width @param {Hand} [hand] @returns {Stage} */
export function tiles(goal, width, hand) {
  const { element, pieces, place } = trayOfTiles(goal, width);
  let blank = 0;
  if (hand) for (const [tile, piece] of pieces) pressable(piece, String(tile), () => hand.move(String(tile)));
  return {
    element: besideGoal(element, trayOfTiles(goal, width).element),
    help: t("help"),
    speed: 2,
    draw({ scene: { tiles: from = goal } }, { scene: { tiles: to = goal } }, fraction) {
      blank = from.indexOf(0);
      place(from, to, ease(fraction, 0, 0.8));
    },
    suggest: ({ to }) => pieces.get(to.scene.tiles?.[blank] ?? 0)?.classList.add("moving"),
  };
}
