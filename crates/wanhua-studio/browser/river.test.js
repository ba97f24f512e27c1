// The River view, and the replay of a solution.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { PHONE, pressAtOnce, reopen, sharedLink, staticFolder, studioTests, TABLET, touch } from "./harness.js";
import { assertStaysText, cancelNext, control, enter, follow, HOSTILE_FILE, middles, press, says, still } from "./puzzles.js";

const test = studioTests();

/** Opens a puzzle to be played by hand. */
async function play(studio, name, options) {
  const page = await studio.open("river", { ...still, ...options });
  await press(page, "Play by hand");
  await control(page, "Puzzle").selectOption(name);
  await says(page, ".side h2", { tiles: "Sliding tiles", "huarong-dao": "Huarong Dao" }[name]);
  return page;
}

test("a replay takes the six animals across, offline and in Chinese", async (studio) => {
  const page = await studio.replay(["puzzle", "solve", "six-animals"], { language: "zh" });
  const [[river]] = await middles(page, ".landscape");
  const across = async () => (await middles(page, ".traveller")).map(([x]) => x > river);
  assert.deepEqual(await across(), Array(6).fill(false));
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await across(), [false, false, false, false, true, true]);
  await says(page, ".telling [aria-current]", "大老虎和小老虎去对岸");
  await page.keyboard.press("End");
  assert.deepEqual(await across(), Array(6).fill(true));
});

test("a hostile name stays text in a replay", async (studio) => {
  writeFileSync(join(studio.folder, "hostile.toml"), HOSTILE_FILE);
  await assertStaysText(await studio.replay(["puzzle", "solve", "hostile.toml"]));
});

test("the river crossing plays until everyone is across", async (studio) => {
  const page = await studio.open("river", still);
  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Play (Space)");
  await says(page, ".player output", "13 / 13");
  await page.getByRole("button", { name: "Play (Space)" }).waitFor();
  const [[river]] = await middles(page, ".landscape");
  assert.deepEqual((await middles(page, ".traveller")).map(([x]) => x > river), Array(6).fill(true));
});

test("a player is told who would be eaten, takes a hint, and loses nothing by a reload", async (studio) => {
  const page = await studio.open("river");
  await press(page, "Play by hand");
  await press(page, "wolf");
  await page.keyboard.press("c");
  await says(page, ".status", "the wolf cub would be eaten");
  await page.keyboard.press("h");
  await says(page, ".status", "Steps to go: 13");
  assert.equal(await page.locator(".traveller.aboard").count(), 2);
  await page.keyboard.press("c");
  await says(page, ".player output", "1 / 1");
  await page.reload();
  await says(page, ".player output", "1 / 1");
  await page.keyboard.press("u");
  await says(page, ".player output", "0 / 0");
});

test("of those who are alike, the one chosen crosses", async (studio) => {
  const page = await studio.open("river", still);
  await page.getByLabel("Puzzle", { exact: true }).selectOption("missionaries");
  await press(page, "Play by hand");
  await page.getByRole("button", { name: "cannibal" }).last().click();
  await page.keyboard.press("c");
  await says(page, ".telling li", "1 cannibal goes across");
  const [[river]] = await middles(page, ".landscape");
  assert.deepEqual((await middles(page, ".traveller")).map(([x]) => x > river), [false, false, false, false, false, true]);
});

test("a tile slides into the blank", async (studio) => {
  const page = await studio.open("river", still);
  await page.getByLabel("Puzzle", { exact: true }).selectOption("tiles");
  await page.getByLabel("Board", { exact: true }).fill("123/456/708");
  await page.keyboard.press("Enter");
  await says(page, ".player output", "0 / 1");
  await press(page, "Play by hand");
  await press(page, "1");
  await says(page, ".status", "tile 1 is not beside the blank");
  await press(page, "8");
  await says(page, ".status", "Solved");
  const tiles = await middles(page, ".in-play .tile");
  assert.deepEqual(tiles[7].map(Math.round), [tiles[4][0], tiles[6][1]].map(Math.round));
});

test("a replay opens in the language that it was made in, or else in the reader's", async (studio) => {
  const asked = await studio.replay(["puzzle", "solve", "six-animals", "--lang", "zh"], { language: "en" });
  await says(asked, ".telling h2", "步骤");
  const graph = await studio.replay(["puzzle", "solve", "romania", "--lang", "en"], { language: "zh" });
  await says(graph, ".did", "Bucharest is a goal.");
});

test("a game outlives its tab, and nothing erases it for good", async (studio) => {
  let page = await play(studio, "tiles");
  for (const tile of ["1", "3", "2"]) await press(page, tile);
  await says(page, ".player output", "3 / 3");
  page = await reopen(page);
  await says(page, ".player output", "3 / 3");
  await page.keyboard.press("Home");
  await page.keyboard.press("u");
  await says(page, ".player output", "2 / 2");
  for (const [erase, left] of [
    [() => press(page, "Start again"), "0 / 0"],
    [() => control(page, "Puzzle").selectOption("missionaries"), "0 / 0"],
    [() => page.keyboard.press("Home").then(() => press(page, "4")), "1 / 1"],
  ]) {
    await erase();
    await says(page, ".player output", left);
    await press(page, "Undo (Ctrl+Z)");
    await says(page, ".player output", "2 / 2");
  }
});

test("an unsolvable board is announced, and another goal solves it", async (studio) => {
  const page = await play(studio, "tiles");
  await enter(page, "Board", "283/164/705");
  await says(page, ".status", "the parity is wrong");
  await press(page, "6");
  await says(page, ".player output", "1 / 1");
  await says(page, ".status", "the parity is wrong");
  await enter(page, "Goal", "123/804/765");
  await press(page, "Watch");
  await says(page, ".player output", "0 / 5");
});

test("a mistyped board stays beside its message, and the last verdict goes", async (studio) => {
  const page = await studio.open("river", { language: "zh" });
  await control(page, "谜题").selectOption("tiles");
  await enter(page, "棋盘", "213/456/780");
  await says(page, ".status", "奇偶性不符");
  await enter(page, "棋盘", "113/456/780");
  await says(page, ".notice.beside", "缺少滑块 2");
  assert.equal(await control(page, "棋盘").inputValue(), "113/456/780");
  assert.equal(await page.locator(".status").textContent(), "");
  await enter(page, "棋盘", "123/456/708");
  await says(page, ".player output", "0 / 1");
});

test("a board may be of any size", async (studio) => {
  const page = await play(studio, "tiles");
  await enter(page, "Board", "1 2 3 4 5/6 7 8 9 10/11 12 13 0 14");
  await press(page, "14");
  await says(page, ".status", "Solved");
  const tiles = await middles(page, ".in-play .tile");
  assert.deepEqual([0, 1].map((axis) => new Set(tiles.map((tile) => Math.round(tile[axis]))).size), [5, 3]);
});

test("the rules have their numbers", async (studio) => {
  const page = await studio.open("river");
  await control(page, "Puzzle").selectOption("jealous-couples");
  await says(page, ".side", /3 couples.*At most 2/s);
  await control(page, "Puzzle").selectOption("bridge-and-torch");
  await says(page, ".facts", "A 1, B 2, C 5 and D 10");
  await says(page, ".traveller", "D · 10");
});

test("Cao Cao reaches the gate", async (studio) => {
  const page = await studio.open("river", still);
  await control(page, "Puzzle").selectOption("huarong-dao");
  await says(page, ".player output", "0 / 116");
  const place = async (selector) => (await middles(page, `.in-play ${selector}`))[0].map(Math.round);
  assert.notDeepEqual(await place("[data-colour=wanted]"), await place(".target"));
  await page.keyboard.press("End");
  assert.deepEqual(await place("[data-colour=wanted]"), await place(".target"));
});

test("a piece goes by a click, a drag or a key, unless the engine refuses", async (studio) => {
  const page = await play(studio, "huarong-dao");
  await press(page, "Cao Cao");
  await says(page, ".status", "that piece cannot move");
  const soldier = page.getByRole("button", { name: "soldier" }).nth(2);
  const soldiers = () => middles(page, "[aria-label=soldier]");
  const [[x, y], [nextX]] = await soldiers();
  const cell = nextX - x;
  await page.mouse.move(x - cell, y + cell);
  await page.mouse.down();
  await page.mouse.move(x + cell, y + cell);
  await says(page, ".player output", "2 / 2");
  await page.mouse.up();
  await soldier.press("ArrowUp");
  await says(page, ".status", "another piece is in the way");
  await soldier.press("ArrowLeft");
  await says(page, ".telling li", "The soldier at 2,4 goes left");
  await soldier.click();
  await press(page, "Left");
  await says(page, ".player output", "4 / 4");
  assert.deepEqual((await soldiers())[2].map(Math.round), [x - cell, y + cell].map(Math.round));
});

test("keys that come before the engine has answered act in their order", async (studio) => {
  const page = await play(studio, "huarong-dao");
  const soldier = page.getByRole("button", { name: "soldier" }).nth(2);
  await pressAtOnce(soldier, { key: "ArrowRight" }, { key: "ArrowRight" });
  await says(page, ".telling li", "The soldier at 1,4 goes right");
  await pressAtOnce(soldier, { key: "ArrowLeft" }, { key: "z", ctrlKey: true });
  await page.getByRole("button", { name: "Redo" }).click();
  await says(page, ".telling li", "The soldier at 2,4 goes left");
  await says(page, ".player output", "3 / 3");
});

test("undo and redo by key wait for the change before them", async (studio) => {
  const page = await play(studio, "huarong-dao");
  const soldier = page.getByRole("button", { name: "soldier" }).nth(2);
  const [undo, redo] = ["z", "y"].map((key) => ({ key, ctrlKey: true }));
  await pressAtOnce(soldier, { key: "ArrowRight" }, undo, { key: "ArrowRight" });
  await page.getByRole("button", { name: "Redo" }).click();
  await says(page, ".player output", "1 / 1");
  await pressAtOnce(soldier, { key: "ArrowRight" }, undo, redo);
  await says(page, ".player output", "2 / 2");
  await page.keyboard.press("u");
  await says(page, ".player output", "1 / 1");
});

test("a finger drags a piece, and taps one", async (studio) => {
  const page = await play(studio, "huarong-dao", TABLET);
  const [[x, y], [nextX]] = await middles(page, "[aria-label=soldier]");
  const cell = nextX - x;
  await touch(page, [[x, y]], [[x, y + cell / 3]], [[x, y + cell]]);
  await says(page, ".telling li", "The soldier at 1,3 goes down");
  await page.getByRole("button", { name: "soldier" }).nth(3).tap();
  await says(page, ".telling li", "The soldier at 3,4 goes left");
  await touch(page, [[x, y + cell]], [[x, y + cell / 2]], [[x, y]]);
  await says(page, ".telling li", "The soldier at 1,4 goes up");
  await page.getByRole("button", { name: "Take back" }).tap();
  await says(page, ".player output", "2 / 2");
});

test("on a phone the picture and its controls are on the screen together", async (studio) => {
  const page = await play(studio, "tiles", PHONE);
  for (const [name, title] of [["tiles", "Sliding"], ["huarong-dao", "Huarong"], ["missionaries", "Missionaries"]]) {
    await control(page, "Puzzle").selectOption(name);
    await says(page, ".side h2", title);
    const [tools, picture, player] = await Promise.all([".tools", ".picture", ".player"].map((part) => page.locator(part).boundingBox()));
    assert.ok(tools.y >= 0 && picture.height > 200 && picture.y + picture.height <= player.y, name);
    assert.ok(player.y + player.height <= PHONE.viewport.height + 1, name);
  }
  await press(page, "Watch");
  await says(page, ".player output", "0 / 11");
  await page.keyboard.press("End");
  assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth]), [0, PHONE.viewport.width]);
});

test("a search can be cancelled, and another made", async (studio) => {
  const page = await studio.open("river");
  await control(page, "Puzzle").selectOption("tiles");
  await says(page, ".player output", "0 / 14");
  await cancelNext(page, () => enter(page, "Board", "123/456/078"));
  await says(page, ".status", "Cancelled");
  await press(page, "Watch");
  await says(page, ".player output", "0 / 2");
});

test("a link opens a game at its step, and an unsound one is refused", async (studio) => {
  const page = await studio.open("river");
  await follow(page, "river", { name: "tiles", start: "123/456/078", byHand: true, moves: ["7", "8"], step: 1 });
  await says(page, ".player output", "1 / 2");
  for (const [unsound, why] of [[{ moves: "7" }, "“moves”"], [{ name: "own" }, "“name”"], [{ name: "tiles", start: "1" }, "tiles"], [[1], "link"]]) {
    await follow(page, "river", unsound);
    await says(page, ".notice", why);
    await says(page, ".side h2", "Sliding tiles");
  }
  await follow(page, "river", { name: "own", own: HOSTILE_FILE });
  await assertStaysText(page);
});

if (staticFolder) {
  test("Share holds the game and the step", async (studio) => {
    const page = await play(studio, "tiles");
    for (const tile of ["1", "3"]) await press(page, tile);
    await says(page, ".player output", "2 / 2");
    await page.keyboard.press("ArrowLeft");
    await says(await studio.visit(await sharedLink(page)), ".player output", "1 / 2");
  });
}
