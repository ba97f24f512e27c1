// The lantern race: watched, played and replayed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { boardPoint, overhear } from "./crowds.js";
import { binary, studioTests } from "./harness.js";

const test = studioTests();

/** The places that the command prints, as the page words them. */
function places(flags) {
  const printed = execFileSync(binary, ["race", ...flags], { encoding: "utf8" });
  return [...printed.matchAll(/(\d)\. lantern (\d).* (\d+)/g)]
    .sort((one, other) => one[2] - other[2])
    .map(([, place, , round]) => `No. ${place} · round ${round}`);
}

async function finalPlaces(page) {
  await page.keyboard.press("End");
  return page.locator(".lanterns li > :last-child").allTextContents();
}

/** A cell of huanghua, which lies on its side within a margin. */
const onScreen = (page, [x, y]) => boardPoint(page, [95, 65], [y + 3, 58 - x + 3]);

test("a watched race ends as the command's does", async (studio) => {
  const page = await studio.open("race", { reducedMotion: "reduce" });
  assert.deepEqual(await finalPlaces(page), places(["--barriers", "3", "--fade", "20", "--seed", "1"]));
  await page.keyboard.press("Home");
  await page.getByText("Nothing yet.").waitFor();
});

test("a lantern obeys keys and clicks, and sets barriers", async (studio) => {
  const page = await studio.open("race", { reducedMotion: "reduce" });
  const talk = await overhear(page);
  const mine = () => talk.replies("race_round").at(-1).lanterns[0];
  let since = 0;
  const way = () => talk.replies("race_round").slice(since).map(({ lanterns }) => String(lanterns[0].cell));
  const reaches = (cell) => talk.until(() => way().includes(String(cell)));
  await talk.until(() => talk.replies("race_round").at(-1)?.over);
  since = talk.replies("race_round").length;
  await page.getByLabel("You", { exact: true }).selectOption("north");
  await page.getByText("North (you)").waitFor();
  await page.keyboard.press("ArrowRight");
  await reaches([29, 1]);
  await page.mouse.click(...(await onScreen(page, [24, 1])));
  await reaches([24, 1]);
  await page.keyboard.press("b");
  await talk.until(() => mine().barriers === 2);
  const { barrier } = talk.requests("race_steer").find(({ action }) => action.barrier).action;
  assert.equal(String(barrier), way().findLast((cell) => cell !== "24,1"));

  await page.getByRole("button", { name: "Place a barrier" }).click();
  await page.mouse.click(...(await onScreen(page, [0, 0])));
  await page.getByText("No barrier there").waitFor();
  since += way().length;
  await page.keyboard.press("s");
  await reaches([23, 1]);
});

test("a replay ends as its race did", async (studio) => {
  const flags = ["--barriers", "2", "--lanterns", "6", "--seed", "3"];
  const page = await studio.replay(["race", ...flags]);
  assert.deepEqual(await finalPlaces(page), places(flags));
  await page.locator(".lanterns").getByText("Lantern 5").waitFor();
});
