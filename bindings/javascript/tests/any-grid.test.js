// The forms in which JavaScript gives steps, heights and cells. The conformance suite has the rest.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid, load, pairs, save } from "wanhua";

const square = (options) => new Grid({ width: 3, height: 3, moves: 4, ...options });
const STEP = [[1, 0], [2, 0]];

test("steps come in any form", () => {
  const objects = STEP.map(([x, y]) => ({ x, y }));
  for (const steps of [STEP, [STEP], objects, [objects], new Set([STEP]), STEP.flat(), Int32Array.from(STEP.flat())]) {
    const grid = square();
    grid.blockSteps(steps);
    assert.deepEqual(grid.stepRules, [{ from: [1, 0], to: [2, 0], blocked: true, cost: 0 }]);
  }
});

test("what is no step, or no pixel, is refused", () => {
  const grid = square();
  for (const steps of [undefined, 5, "ab", [1, 0], [[1, 0]], [[1, 0, 2, 0]], [[0, 0], ...STEP], [STEP, [1, 0]], [1, 0, 2, NaN]]) {
    assert.throws(() => grid.blockSteps(steps), { code: "bad-value" }, String(steps));
  }
  for (const size of [undefined, 32, [32], [32, NaN], [32, "32"], { width: 32, height: 32 }]) {
    assert.throws(() => grid.toPixel([0, 0], size), { code: "bad-value", message: /`size`/ });
  }
  assert.deepEqual([grid.stepRules, grid.fromPixel({ x: 40, y: 5 }, [32, 32])], [[], [1, 0]]);
});

test("heights are indexed as the grid's layers are", () => {
  const [rows, columns] = [[[0, 1, 3], [1, 1, 2], [1, 1, 1]], [[0, 1, 1], [1, 1, 1], [3, 2, 1]]];
  for (const [grid, heights] of [[square(), rows], [square(), Float64Array.from(rows.flat())], [square({ axes: "xy" }), columns]]) {
    assert.deepEqual(pairs(grid.steepSteps(heights, 1)), STEP);
  }
  for (const bad of [undefined, rows.slice(1), new Float64Array(9).fill(NaN)]) {
    assert.throws(() => square().steepSteps(bad, 1), { code: "bad-value", message: /`heights/ });
  }
});

test("a range reads a cell as its grid does, and can be sent to a worker", async () => {
  const grid = await load(new URL("../../../examples/levels/harbour.tmx", import.meta.url), { wall: "Water", pixels: true });
  const range = grid.range("Start", 3);
  const [x, y] = pairs(range.cells).at(-1);
  const path = pairs(range.pathTo({ x: x + 0.5, y }));
  assert.deepEqual([path[0], path.at(-1), pairs(range.parents)[0]], [grid.start, [x, y], grid.start]);
  assert.deepEqual([pairs(range.pathTo("Start")), range.pathTo("Goal")], [[grid.start], null]);
  assert.deepEqual(structuredClone(range), { ...range });
});

test("a maze is read with thin walls", async () => {
  const grid = await load(new Blob(["+---+---+\n|   |   |\n+   +   +\n|       |\n+---+---+"]), { thinWalls: true });
  assert.deepEqual([grid.width, grid.height, grid.distance([0, 0], [1, 0])], [2, 2, 3]);
});

test("a file of hexagons refuses another rule, and a change to hexagons may add a row", async () => {
  const { bytes } = await save(square({ moves: "hex-odd-r" }), "a.wanhua");
  await assert.rejects(load(bytes, { moves: 4 }), { code: "bad-data", message: /hex-odd-r/ });
  await assert.rejects(load(bytes, { moves: 5 }), { code: "bad-value" });

  const frame = { origin: [0, 1], corner: [0, 0], across: [1, 0], down: [0, 1], pixels: false };
  const grid = await load(new Blob([JSON.stringify({ format: "wanhua", version: 2, size: [2, 1], moves: "4", frame, walls: [".."] })]));
  grid.setMoves("hex-odd-r");
  assert.deepEqual([grid.height, grid.bounds], [2, [[0, 0], [1, 1]]]);
});
