// The live crowd, and the replays of `wanhua crowd`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { boardPoint, overhear } from "./crowds.js";
import { ready, studioTests } from "./harness.js";

const test = studioTests();
const YARD = [120, 66];

/** Where every agent is, by the engine's own words, when tick `until` has been played. */
async function playTo(page, talk, until) {
  for (let tick = talk.replies("crowd_tick").length; tick < until; tick++) {
    await page.keyboard.press("End");
    await talk.until(() => talk.replies("crowd_tick").length > tick);
    await page.waitForFunction((max) => Number(document.querySelector(".scrub").max) > max, tick + 1);
  }
  const cells = talk.requests("crowd_join")[0].agents.map(({ at }) => at);
  const rejoined = talk.requests("crowd_join").slice(1).flatMap(({ agents }) => agents);
  talk.requests("crowd_leave").flatMap(({ agents }) => agents).forEach((agent, at) => (cells[agent] = rejoined[at].at));
  for (const { moved, cells: to } of talk.replies("crowd_tick")) moved.forEach((agent, at) => (cells[agent] = to[at]));
  return cells;
}

async function drag(page, from, to) {
  await page.mouse.move(...(await boardPoint(page, YARD, from)));
  await page.mouse.down();
  await page.mouse.move(...(await boardPoint(page, YARD, to)));
  await page.mouse.up();
}

test("a wall drawn through the crowd lifts people aside, holds, and outlasts a reload", async (studio) => {
  const page = await studio.open("crowd", { reducedMotion: "reduce" });
  const talk = await overhear(page);
  assert.equal(talk.requests("crowd_join")[0].agents.length, 1000);
  const built = () => new Set(talk.requests("block").flatMap(({ cells }) => cells.map(String)));
  await drag(page, [15, 10], [15, 19]);
  await talk.until(() => built().size === 22);
  const cells = await playTo(page, talk, 8);
  assert.ok(cells.every((cell) => !built().has(String(cell))));
  assert.equal(new Set(cells.map(String)).size, 1000);
  const numbers = (list) => list.map(({ agents }) => agents);
  assert.deepEqual(numbers(talk.replies("crowd_join").slice(1)), numbers(talk.requests("crowd_leave")));
  assert.ok(talk.requests("crowd_leave").length > 0);
  assert.deepEqual(talk.refusals(), []);

  await page.reload();
  await ready(page);
  const map = Buffer.from(talk.requests("load_map").at(-1).bytes, "base64").toString().split("\n").slice(4);
  assert.equal(map[12].slice(14, 18), ".@@.");
  await page.keyboard.press("2");
  await drag(page, [15, 12], [15, 12]);
  await talk.until(() => talk.replies("open").length === 1);
});

test("a call gives everyone one goal, until they are let go", async (studio) => {
  const page = await studio.open("crowd", { reducedMotion: "reduce", language: "zh" });
  const talk = await overhear(page);
  const goals = () => new Set(talk.requests("crowd_set_goal").at(-1).agents.map(({ goal }) => String(goal.stay)));
  await page.getByRole("button", { name: "召集" }).click();
  await drag(page, [60, 33], [60, 33]);
  await playTo(page, talk, 1);
  assert.deepEqual([...goals()], ["60,33"]);
  await page.getByRole("button", { name: "解散" }).click();
  await playTo(page, talk, 2);
  assert.equal(goals().size, 1000);
});

test("the replay of a plan ends with everyone on their goals", async (studio) => {
  writeFileSync(join(studio.folder, "hall.map"), "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
  writeFileSync(join(studio.folder, "hall.scen"), "version 1\n0 hall.map 5 2 0 0 4 0 4\n0 hall.map 5 2 4 0 0 0 4\n");
  const page = await studio.replay(["crowd", "hall.map", "hall.scen", "--agents", "2", "--steps", "20000"]);
  await page.getByText("0 of 2 agents").waitFor();
  await page.keyboard.press("End");
  await page.getByText("2 of 2 agents").waitFor();
  assert.equal(await page.locator(".player output").textContent(), "6 / 6");
});

test("the replay of a live crowd has every tick", async (studio) => {
  const page = await studio.replay(["crowd", "huanghua", "--lifelong", "--agents", "50", "--ticks", "40"]);
  await page.keyboard.press("End");
  await page.getByText("40 / 40").waitFor();
});
