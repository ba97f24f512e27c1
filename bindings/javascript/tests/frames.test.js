// What lasts from frame to frame: handles, snapshots, and what the garbage collector may take.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { Grid, load, pairs } from "wanhua";

const lane = () => new Grid({ width: 9, height: 1 });
const NOT_FOUND = { code: "not-found" };

async function collect() {
  setFlagsFromString("--expose-gc");
  for (let pass = 0; pass < 3; pass++) {
    await setTimeout(1);
    runInNewContext("gc")();
  }
  await setTimeout(1);
}

test("`restore` brings another map's size, bounds and places, and ends the old one's fields", async () => {
  const harbour = await load(new URL("../../../examples/levels/harbour.tmx", import.meta.url), { wall: "Water", moves: 4 });
  const grid = lane();
  const [field, route, saved] = [grid.field([0, 0]), grid.startRoute([0, 0], [8, 0]), grid.snapshot()];
  const facts = ({ width, height, moves, bounds, start, goals, places, objects }) => [width, height, moves, bounds, start, goals, places, objects];
  grid.restore(harbour.snapshot());
  assert.deepEqual(facts(grid), facts(harbour));
  assert.throws(() => field.cost([1, 0]), NOT_FOUND);
  assert.throws(() => route.step(), NOT_FOUND);
  assert.throws(() => grid.restore(saved.subarray(0, -1)), { code: "bad-data" });
  assert.equal(grid.checksum(), harbour.checksum());
  grid.restore(saved.buffer);
  assert.deepEqual([facts(grid), field.cost([3, 0]), route.step()], [facts(lane()), 3, [1, 0]]);
});

test("a new grid from a snapshot finds what has an id", () => {
  const grid = lane();
  const ids = [-7, 2 ** 40, "orc", "兽人"];
  ids.forEach((id, x) => grid.startRoute([x, 0], [8, 0], { id }));
  for (const stateOnly of [false, true]) {
    const twin = Grid.fromSnapshot(grid.snapshot({ stateOnly }), { stateOnly });
    assert.deepEqual(ids.map((id) => twin.route(id).step()[0]), [1, 2, 3, 4]);
    assert.throws(() => twin.route("-7"), NOT_FOUND);
    assert.throws(() => twin.route(-8), /the id -8;/);
  }
});

test("the collector frees what nobody holds, and leaves the checksum alone", async () => {
  const grid = lane();
  const empty = grid.snapshot();
  grid.startRoute([0, 0], [8, 0]);
  grid.restore(empty);
  // It has the handle of the one before.
  const held = grid.startRoute([0, 0], [8, 0]);
  grid.startRoute([0, 0], [8, 0], { id: "orc" });
  const needed = grid.snapshot({ stateOnly: true }).length;
  [grid.startRoute([1, 0], [8, 0]), grid.startSearch([1, 0], [8, 0]), grid.startField([0, 0])].length = 0;
  const [checksum, grown] = [grid.checksum(), grid.snapshot({ stateOnly: true }).length];
  await collect();
  assert.deepEqual([grid.checksum(), grid.snapshot({ stateOnly: true }).length, grown > needed], [checksum, needed, true]);
  assert.deepEqual([held.step(), grid.route("orc").step()], [[1, 0], [1, 0]]);
});

test("a live field is read as a plain one is", () => {
  const grid = new Grid({ width: 6, height: 5 });
  const live = grid.startField([0, 0], { maxCost: 5 });
  grid.block([[1, 0], [1, 1]]);
  assert.deepEqual([live.pending, live.advance(), live.pending], [true, false, false]);
  const { costs, flow } = grid.field([0, 0], { maxCost: 5 });
  assert.deepEqual(live.read(), { costs, next: flow, pending: false });
  assert.deepEqual([pairs(live.read([[0, 1], [1, 1]]).next), live.cost([0, 2]), live.cost([5, 4])], [[[0, 0], [1, 1]], 2, null]);
});

test("an edit tells of the indexes that it pushes past their cap", () => {
  const grid = new Grid({ width: 200, height: 200 });
  grid.prepare();
  grid.setMemoryCap(2 * grid.indexBytes);
  assert.equal(grid.prepare(), "ready");
  grid.setCost([9, 9], 3);
  assert.deepEqual(grid.tooLarge.map(({ size, state }) => [size, state]), [[1, "too-large"]]);
  grid.block([1, 1]);
  assert.deepEqual(grid.tooLarge, []);
});

test("the classes have the members that wanhua.d.ts declares, and no others", () => {
  const types = readFileSync(new URL("../wanhua.d.ts", import.meta.url), "utf8");
  const grid = lane();
  const ends = [[0, 0], [1, 0]];
  for (const one of [grid, grid.crowd, grid.range([0, 0], 1), grid.field(ends), grid.startField(ends), grid.startRoute(...ends), grid.startSearch(...ends)]) {
    const [, body] = new RegExp(`^export \\w+ ${one.constructor.name} \\{(.*?)^\\}`, "ms").exec(types);
    const declared = Array.from(body.matchAll(/^ {2}(?:readonly )?(\w+)([(:])/gm), ([, name, next]) => name + next);
    const real = [];
    for (let owner = one; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) real.push(...Object.getOwnPropertyNames(owner));
    const shown = (names) => names.filter((name) => !/^(_|constructor)/.test(name)).sort();
    assert.deepEqual(shown(real.map((name) => name + (typeof one[name] === "function" ? "(" : ":"))), shown(declared));
  }
});
