// Input in every form gives the same answer, and bad input an ordinary error.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid, load, pairs } from "wanhua";

import { dice } from "./plain.js";

const ROWS = [[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]];
const FLAT = ROWS.flat();
const COLUMNS = ROWS[0].map((_, x) => ROWS.map((row) => row[x]));
const TYPES = [Array, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
const yard = () => new Grid({ free: ROWS, moves: 4 });

function assertRefused(call, message) {
  assert.throws(call, (error) => error.constructor === Error && typeof error.code === "string" && (assert.match(error.message, message), true), `${call}`);
}

test("arrays of any type, nesting and order make the same grid", () => {
  const layers = [
    ...TYPES.flatMap((Type) => [{ layer: Type.from(FLAT), width: 4 }, { layer: ROWS.map((row) => Type.from(row)) }]),
    { layer: BigInt64Array.from(FLAT, BigInt), height: 3 },
    { layer: FLAT.map(Boolean), width: 4, height: 3 },
    { layer: Buffer.from([9, ...FLAT]).subarray(1), width: 4 },
    { layer: COLUMNS, axes: "xy" },
    { layer: Uint8Array.from(COLUMNS.flat()), width: 4, axes: "xy" },
  ];
  const expected = yard().path([0, 0], [2, 0]);
  assert.equal(expected.cost, 8);
  for (const { layer, ...shape } of layers) {
    for (const name of ["free", "cost"]) assert.deepEqual(new Grid({ [name]: layer, ...shape, moves: 4 }).path([0, 0], [2, 0]), expected);
    assert.equal(new Grid({ walls: layer, ...shape, moves: 4 }).distance([1, 0], [2, 1]), 2);
    const grid = new Grid({ kinds: layer, ...shape });
    assert.deepEqual([grid.kind([2, 0]), grid.kind([2, 1])], [1, 0]);
  }
  assert.equal(new Grid({ cost: [[1, 2.5, Infinity]] }).distance([0, 0], [2, 0], { partial: true }), 2.5);
});

test("cells in any form are the same cells", () => {
  for (const cells of [[[0, 1]], [0, 1], Int32Array.of(0, 1), [{ x: 0, y: 1 }], { x: 0, y: 1 }, new Set([Float32Array.of(0, 1)])]) {
    const grid = yard();
    grid.block(cells);
    assert.deepEqual(pairs(grid.range({ x: 0, y: 0 }, 9).cells), [[0, 0]]);
  }
});

test("a bad grid is refused, and the message names the cause", () => {
  for (const [options, message] of [
    [{ free: [[1, 1], [1]] }, /`free\[1\]` must be an array of 2/],
    [{ free: [[1, 1], [1, 2]] }, /at 1,1 .*`cost`.* not 2/],
    [{ free: Uint8Array.of(1, 2), width: 2 }, /1,0.*cost/],
    [{ free: [1, 256], width: 2 }, /not 256/],
    [{ walls: [[0, NaN]] }, /at 1,0 .* not NaN/],
    [{ walls: [[0, "1"]] }, /not "1"/],
    [{ cost: Float64Array.of(1, NaN), width: 2 }, /NaN/],
    [{ cost: [[1, -1]] }, /-1/],
    [{ kinds: [[1.5]] }, /whole number/],
    [{ free: FLAT }, /needs `width`/],
    [{ free: FLAT, width: 5 }, /it has 12/],
    [{ free: ROWS, width: 3, height: 4 }, /it has 3/],
    [{ free: ROWS, kinds: [[0]] }, /`kinds`/],
    [{ free: ROWS, cost: ROWS }, /does not combine/],
    [{ free: [] }, /not \[\]/],
    [{ wall: ROWS }, /unknown "wall"/],
    [{ free: ROWS, moves: 6 }, /8-squeeze/],
    [{ width: 2 ** 32 + 5, height: 1 }, /`width`/],
    [{ width: 16_384, height: 16_384 }, /memory/],
    [{ width: 16_385, height: 1 }, /16385/],
    [ROWS, /must be an object/],
  ]) assertRefused(() => new Grid(options), message);
});

test("a bad call is refused, and changes nothing", () => {
  const grid = yard();
  const ask = (options) => () => grid.path([0, 0], [2, 0], options);
  for (const [call, message] of [
    [() => grid.path([0.5, 0], [2, 0]), /whole numbers/],
    [() => grid.path([NaN, 0], [2, 0]), /NaN/],
    [() => grid.path([0, 0], [4, 0]), /4,0 is outside/],
    [() => grid.path([0, 0], [2 ** 32, 0]), /4294967296/],
    [() => grid.path([null, 0], [2, 0]), /\[null, 0\]/],
    [() => grid.path(0, 0, 2, 0), /a cell must be/],
    [() => grid.path("door", [2, 0]), /no place is called `door`/],
    [() => grid.block([[0, 1], [9, 9]]), /outside/],
    [() => grid.block([0, 1, 2]), /an x and a y/],
    [() => grid.setCost([0, 1], 0), /out of range/],
    [() => grid.setKind([0, 1], 256), /255/],
    [() => grid.paths([0, 0, 0, 1], []), /each start needs a goal/],
    [() => grid.block([0, 1], [0, 2]), /in one list/],
    [() => pairs([[0, 1], [0, 2]]), /a flat list/],
    [() => grid.field([0, 0], { values: [] }), /one number for each/],
    [() => grid.distance([0, 0], [2, 0], { algo: "dfs" }), /`algo` does not combine with `distance`/],
    [() => grid.isReachable([0, 0], [2, 0], { stopAt: [1, 0] }), /`stopAt` does not combine with `isReachable`/],
    [() => grid.route("orc"), /no route has the id "orc"; begin one with `startRoute`/],
    [() => grid.startRoute([0, 0], [2, 0], { id: 1.5 }), /whole number or a string/],
    [() => grid.restore("text"), /must be bytes/],
    [ask({ partal: true }), /unknown "partal".*partial/],
    [ask({ partial: "no" }), /true or false/],
    [ask({ size: 1.5 }), /whole number/],
    [ask({ goals: [[0, 0]] }), /either/],
    [ask({ algo: "a-star" }), /astar/],
    [ask({ weight: 2 }), /weighted-astar/],
    [ask({ prices: { water: 2 } }), /"water"/],
    [ask({ avoid: [[0, 1]], within: -1 }), /0 or more/],
  ]) assertRefused(call, message);
  assert.equal(grid.distance([0, 0], [2, 0], {}), 8);
});

test("a list may be long, and may ask the grid as it is read", () => {
  const grid = new Grid({ width: 300, height: 300, moves: 4 });
  const wall = Int32Array.from({ length: 2 * 300 * 298 }, (_, at) => (at % 2 ? 2 + Math.floor(at / 600) : (at >> 1) % 300));
  grid.block(wall);
  function* door() {
    // This grows the module's memory.
    new Grid({ width: 4096, height: 2048, kinds: new Uint8Array(4096 * 2048) }).free();
    grid.block(wall);
    if (grid.isFree([5, 0])) yield [5, 0];
  }
  assert.deepEqual([grid.freeCount, grid.distance([0, 0], [9, 0], { size: 1, avoid: door(), within: 1 })], [600, 10]);
});

test("one start or one goal serves a whole batch", () => {
  const several = [[2, 0], [0, 1], [0, 0]];
  assert.deepEqual([...yard().distances([0, 0], several)], [8, 1, 0]);
  assert.deepEqual([...yard().distances(several, [0, 0])], [8, 1, 0]);
});

test("nothing can be used after it is freed", () => {
  const grid = yard();
  const [field, ...held] = [grid.field([0, 0]), ...[0, 1].flatMap(() => [grid.startRoute([0, 0], [2, 0]), grid.startSearch([0, 0], [2, 0])])];
  held[0].free();
  held[1].free();
  assertRefused(() => held[0].step(), /route was dropped/);
  assertRefused(() => held[1].advance(1), /search was dropped/);
  grid.free();
  grid.free();
  held[0].free();
  const calls = [() => grid.path([0, 0], [2, 0]), () => grid.crowd.tick(), () => field.cost([0, 0]), () => held[2].step(), () => held[3].advance(1)];
  for (const call of calls) assertRefused(call, /grid has been freed/);
});

test("no mix of arguments traps the module or throws anything but an Error", async () => {
  const { pick, below } = dice(1);
  const numbers = [0, 1, 2, 3, -1, 0.5, 64, 1e9, 2 ** 31, 2 ** 32 - 1, 1e300, NaN, Infinity, -Infinity];
  const odd = [undefined, null, true, "", "north", "astar", "steered", 5n, [], {}, [[]], new Int32Array(3), () => {}];
  const keys = "goals within partial size diagonal prices avoid surcharge algo depth weight smooth cells values at goal period stay exit chase from to loops cost 1 id defer share threads maxCost agent stateOnly".split(" ");
  const cell = () => [below(4), below(3)];
  const value = (depth = 0) => pick([
    cell, cell, cell,
    () => pick(numbers),
    () => pick(odd),
    () => [pick(numbers), pick(numbers)],
    () => (depth > 1 ? cell() : Array.from({ length: below(3) }, () => value(depth + 1))),
    () => (depth > 1 ? 1 : Object.fromEntries(Array.from({ length: 1 + below(2) }, () => [pick(keys), value(depth + 1)]))),
  ])();
  const grids = [yard(), await load("huanghua")];
  grids[1].prepare();
  const calls = grids.flatMap((grid) => [grid, grid.crowd]).flatMap((owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(owner)))
      .filter(([name, { value }]) => value && !["constructor", "free", "prepare", "setMoves"].includes(name))
      .map(([name]) => [owner, name]));
  let answered = 0;
  for (let round = 0; round < 40_000; round++) {
    const [[owner, name], values] = [pick(calls), Array.from({ length: 1 + below(3) }, () => value())];
    try {
      owner[name](...values);
      answered++;
    } catch (error) {
      if (error.constructor !== Error || !error.code) assert.fail(new Error(`${name}: ${error.stack}`, { cause: values }));
    }
  }
  assert.ok(answered > 2000);
  assert.equal(yard().distance([0, 0], [2, 0]), 8);
});
