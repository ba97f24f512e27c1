// The live crowd, and the replays of `wanhua crowd`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { acrossRestart, boardPoint, colourAt, makeSteps, overhear, step, switchLanguage } from "./crowds.js";
import { binary, PHONE, pressAtOnce, reopen, staticFolder, studioTests, TABLET, touch } from "./harness.js";

const test = studioTests();
const at = (page, cell) => boardPoint(page, [120, 66], cell);
const press = (page, name) => page.getByRole("button", { name }).click();

/** A paused crowd, and what it says to the engine. */
async function open(studio, people, options) {
  const page = await studio.open("crowd", { reducedMotion: "reduce", ...options });
  const talk = await overhear(page);
  await page.locator(".view select").first().selectOption(String(people));
  await page.locator(".counts").getByText(people.toLocaleString("en")).waitFor();
  return { page, talk };
}

/** One stroke, with a single event for each corner. */
async function drag(page, first, ...others) {
  await page.mouse.move(...(await at(page, first)));
  await page.mouse.down();
  for (const cell of others) await page.mouse.move(...(await at(page, cell)));
  await page.mouse.up();
}

function walls(talk) {
  const cells = new Set();
  for (const request of talk.sinceLoad()) {
    if (request.op === "block" || request.op === "open") for (const cell of request.cells) cells[request.op === "block" ? "add" : "delete"](String(cell));
  }
  return cells;
}

/** Makes ticks, and gives each agent's cell by the engine's own words. */
async function play(page, talk, ticks) {
  await makeSteps(page, ticks);
  const last = (await step(page, "max")) - 1;
  await talk.until(() => talk.replies("crowd_tick").at(-1)?.tick === last && talk.sinceLoad().at(-1).op === "crowd_motion");
  return talk.replies("crowd_motion").at(-1).to;
}

/** What the picture shows at each cell, in the light theme. */
async function shown(page, ...cells) {
  const kind = ([red, , blue]) => (red < 150 ? "wall" : red - blue > 30 ? "mud" : "floor");
  const kinds = [];
  for (const cell of cells) kinds.push(kind(await colourAt(page, await at(page, cell))));
  return kinds.join();
}

async function comesToShow(page, cells, expected) {
  for (let frame = 0; frame < 600 && (await shown(page, ...cells)) !== expected; ) frame++;
  assert.equal(await shown(page, ...cells), expected);
}

test("a wall through a crowd moves people aside, and nobody into a sealed box", async (studio) => {
  const { page, talk } = await open(studio, 1000);
  await drag(page, [18, 10], [24, 10], [24, 30], [18, 30], [18, 10]);
  const isInBox = ([x, y]) => x > 19 && x < 24 && y > 11 && y < 30;
  for (const x of [16, 14, 12, 10]) await drag(page, [x, 8], [x, 32]);
  await talk.until(() => walls(talk).has("11,33"));
  const cells = await play(page, talk, 3);
  assert.ok(talk.replies("crowd_make_room").flatMap(({ moved }) => moved).length > 80);
  assert.deepEqual(cells.filter((cell) => isInBox(cell) || walls(talk).has(String(cell))), []);
  assert.equal(new Set(cells.map(String)).size, 1000);
  assert.deepEqual(talk.refusals(), []);
});

test("a wall that leaves people no room is built in part, and the page says so", async (studio) => {
  const { page, talk } = await open(studio, 1000, { language: "zh" });
  await drag(page, [2, 10], [6, 10], [6, 14], [2, 14], [2, 10]);
  await talk.until(() => walls(talk).has("2,12"));
  await drag(page, [4, 12]);
  await page.locator(".notice.beside").getByText("无处可去").waitFor();
  const { taken } = talk.replies("crowd_make_room").at(-1);
  assert.ok(taken.length > 0 && taken.every((cell) => !walls(talk).has(String(cell))));
});

test("a call on a wall gathers everyone, and a wall over their goals strands nobody", async (studio) => {
  const { page, talk } = await open(studio, 200);
  await drag(page, [0, 0], [0, 65]);
  await press(page, "Call them");
  await drag(page, [34, 14]);
  assert.ok(walls(talk).has("34,14"));
  const cells = await play(page, talk, 260);
  assert.ok(cells.filter(([x, y]) => Math.hypot(x - 34, y - 14) < 16).length > 180);

  await press(page, "Wall");
  await drag(page, [10, 0], [10, 65]);
  await press(page, "Let them go");
  const since = talk.replies("crowd_tick").length;
  await play(page, talk, 350);
  assert.equal(new Set(talk.replies("crowd_tick").slice(since).flatMap(({ arrived }) => arrived)).size, 200);
  assert.deepEqual(talk.refusals(), []);
});

test("a quick stroke off the edge leaves no gap", async (studio) => {
  const { page, talk } = await open(studio, 200);
  await drag(page, [25, 30], [25, -8]);
  await talk.until(() => Array.from({ length: 31 }, (_, y) => `25,${y}`).every((cell) => walls(talk).has(cell)));
  assert.equal(await shown(page, [25, 0], [25, 33]), "wall,floor");
});

test("a step or a rewind that is asked for while an edit is on its way is still made", async (studio) => {
  const { page, talk } = await open(studio, 200);
  await drag(page, [25, 20]);
  await pressAtOnce(page.locator("body"), { key: "z", ctrlKey: true }, { key: "ArrowRight" });
  await page.getByText("1 / 2", { exact: true }).waitFor();
  const walled = talk.replies("block").length;
  await pressAtOnce(page.locator("body"), { key: "y", ctrlKey: true }, { key: "Home" });
  await talk.until(() => talk.replies("block").length > walled);
  assert.equal(await step(page), 0);
});

test("mud slows a step, which is drawn part of the way, and the choices reach the engine", async (studio) => {
  const { page, talk } = await open(studio, 200);
  const kinds = () => new Set(talk.requests("crowd_join").at(-1).agents.map(({ size, speed }) => `${size} ${speed}`));
  const hasDiagonal = () => talk.replies("crowd_motion").some(({ from, to }) => to.some(([x, y], agent) => x !== from[agent][0] && y !== from[agent][1]));
  assert.ok(kinds().has("2 0.5") && kinds().has("1 0.7"));
  await play(page, talk, 20);
  assert.ok(hasDiagonal());

  await page.getByLabel("Sizes and speeds").selectOption("alike");
  await page.getByLabel("Moves").selectOption("4");
  await press(page, "Mud");
  await drag(page, [5, 0], [5, 65]);
  await talk.until(() => talk.requests("cost").at(-1).cells.some((cell) => String(cell) === "5,65"));
  assert.deepEqual([talk.requests("crowd_clear").at(-1).moves, ...kinds()], ["4", "1 1"]);
  const slow = () => talk.replies("crowd_motion").at(-1).progress.indexOf(0.5);
  for (let tick = 0; tick < 30 && (tick === 0 || slow() < 0); tick++) await play(page, talk, 1);
  const { from, to } = talk.replies("crowd_motion").at(-1);
  const halfWay = to[slow()].map((along, axis) => (along + from[slow()][axis]) / 2);
  assert.deepEqual(await colourAt(page, await at(page, halfWay)), [0xf0, 0xb4, 0x29]);
});

test("the drawing outlasts its tab and the language button, and Clear can be undone", async (studio) => {
  let { page } = await open(studio, 200);
  const cells = [[20, 20], [25, 40], [34, 14]];
  await drag(page, cells[0]);
  await page.keyboard.press("2");
  await drag(page, cells[1]);
  await comesToShow(page, cells, "wall,mud,wall");
  await press(page, "Clear");
  await comesToShow(page, cells, "floor,floor,floor");
  await page.keyboard.press("Control+z");
  await comesToShow(page, cells, "wall,mud,wall");
  page = await reopen(page);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  await switchLanguage(page);
  assert.equal(await shown(page, ...cells), "wall,mud,wall");
  assert.equal(await page.getByLabel("人数").inputValue(), "200");
});

if (!staticFolder) {
  test("with the server down each action says so, and the drawing is there when it is back", (studio) =>
    acrossRestart(studio, "crowd", {
      before: (page) => drag(page, [25, 20]),
      async whileDown(page) {
        for (const act of [() => press(page, "Start again"), () => drag(page, [25, 40])]) {
          await act();
          await page.locator(".notice.beside").getByText("not running").waitFor();
          await press(page, "Close");
        }
      },
      after: async (page) => assert.equal(await shown(page, [25, 20], [25, 40], [25, 30]), "wall,wall,floor"),
    }));
}

test("rewinding stops at the earliest tick that is remembered, and names it", async (studio) => {
  const page = await studio.open("crowd", { reducedMotion: "reduce" });
  await page.getByLabel("People").selectOption("200");
  await page.getByText("of 200 walking").waitFor();
  await makeSteps(page, 20);
  const counts = await page.locator(".counts").textContent();
  await makeSteps(page, 3000);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".player output").textContent(), "20 / 3,021");
  assert.equal(await page.locator(".counts").textContent(), counts);
  await press(page, "Start again");
  await page.getByText("0 / 1", { exact: true }).waitFor();
  assert.equal(await step(page, "min"), 0);
});

for (const [name, screen] of Object.entries({ tablet: TABLET, phone: PHONE })) {
  test(`on a ${name} a finger draws and calls, and a pinch only zooms`, async (studio) => {
    const { page, talk } = await open(studio, 200, screen);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
    await touch(page, [await at(page, [25, 10])], [await at(page, [25, 20])], [await at(page, [25, 30])]);
    await talk.until(() => walls(talk).has("25,10") && walls(talk).has("25,29"));
    await page.getByRole("button", { name: "Call them" }).tap();
    await page.touchscreen.tap(...(await at(page, [60, 33])));
    await play(page, talk, 1);
    assert.deepEqual(talk.requests("crowd_set_goal").at(-1).agents[0].goal, { stay: [60, 33] });

    await page.getByRole("button", { name: "Wall" }).tap();
    const before = walls(talk);
    const [near, far] = await Promise.all([[50, 69], [40, 79]].map((xs) => Promise.all(xs.map((x) => at(page, [x, 32.5])))));
    await touch(page, [near[0]], near, far);
    await comesToShow(page, [[25, 25]], "floor");
    await play(page, talk, 1);
    assert.deepEqual(walls(talk), before);
  });
}

test("the replay of a plan shows its goals and figures, and ends with everyone there", async (studio) => {
  writeFileSync(join(studio.folder, "hall.map"), "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
  writeFileSync(join(studio.folder, "hall.scen"), "version 1\n0 hall.map 5 2 0 0 4 0 4\n0 hall.map 5 2 4 0 0 0 4\n");
  const page = await studio.replay(["crowd", "hall.map", "hall.scen", "--agents", "2", "--steps", "20000"]);
  await page.getByText("0 of 2 agents").waitFor();
  assert.equal(await page.locator(".figures").textContent(), "Sum of costs 11 · lower bound 8 · makespan 6");
  assert.deepEqual(await colourAt(page, await boardPoint(page, [5, 2], [4, 0.42])), [0xa8, 0x3a, 0x78]);
  await page.keyboard.press("End");
  await page.getByText("2 of 2 agents").waitFor();
  assert.equal(await page.locator(".player output").textContent(), "6 / 6");
});

test("the replay of a live crowd has every tick, and the command's figures", async (studio) => {
  writeFileSync(join(studio.folder, "room.txt"), "......\n".repeat(4));
  const command = ["crowd", "room.txt", "--lifelong", "--agents", "14", "--ticks", "40"];
  const printed = JSON.parse(execFileSync(binary, [...command, "--json"], { cwd: studio.folder }));
  const page = await studio.replay(command);
  await page.getByText("14 agents have reached 0 goals").waitFor();
  await page.keyboard.press("End");
  await page.getByText("40 / 40").waitFor();
  await page.getByText(`14 agents have reached ${Math.round(40 * printed.goals_per_tick)} goals`).waitFor();
  await page.getByText(`${printed.never_arrived} agents never arrived · the longest trip took ${printed.longest_trip} ticks`).waitFor();
  await page.mouse.move(...(await boardPoint(page, [6, 4], [0, 0])));
  await page.mouse.move(...(await boardPoint(page, [6, 4], [5, 3])), { steps: 8 });
  await page.getByText("Following agent").waitFor();
});
