// Measures the studio against its targets, in Chromium. Use a release build on a quiet machine:
// WANHUA=../../target/release/wanhua node browser/bench.js

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { binary, launch } from "./harness.js";
import { cellsOf, openFile, press, settled } from "./maze.js";

const SIDE = 1024;
const SAMPLES = 60;

function report(what, times, target) {
  const sorted = times.toSorted((one, other) => one - other);
  const [median, p95, worst] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]);
  const figures = Object.entries({ median, p95, worst }).map(([name, ms]) => `${name} ${ms.toFixed(1)} ms`);
  console.log(`${what}: ${figures.join(", ")}; target ${target} ms ${p95 < target ? "met" : "MISSED"} at p95`);
  if (p95 >= target) process.exitCode = 1;
}

/** Opens a generated map with one strategy, and returns the page and the map's goal. */
async function openMap(studio, kind) {
  const file = join(studio.folder, `${kind}.txt`);
  const made = ["maze", "--kind", kind, "--size", `${SIDE}x${SIDE}`, "--seed", "1", "-o", file, "--json"];
  const { goals } = JSON.parse(execFileSync(binary, made));
  const page = await studio.open("maze");
  await press(page, "Remove this strategy");
  await settled(page);
  const short = await page.locator(".scrub").getAttribute("max");
  await openFile(page, "map.txt", readFileSync(file));
  await page.waitForSelector(`.scrub:not([max="${short}"], [max="0"])`, { timeout: 120_000 });
  await settled(page);
  return [page, goals[0]];
}

/** From a pointer's move to the end of the script of the frame that draws the new way. */
async function timeDrags(page, [x, y]) {
  const at = await cellsOf(page, SIDE, SIDE);
  await page.mouse.move(...at(x, y));
  await page.mouse.down();
  await page.evaluate(() => {
    const outcome = document.querySelector(".outcome");
    let [moved, last] = [0, outcome.textContent];
    window.times = [];
    addEventListener("pointermove", (event) => (moved = event.timeStamp), true);
    new MutationObserver(() => {
      if (outcome.textContent === last) return;
      last = outcome.textContent;
      requestAnimationFrame(() => window.times.push(performance.now() - moved));
    }).observe(outcome, { childList: true });
  });
  for (let step = 1; step <= SAMPLES; step++) {
    await page.mouse.move(...at(x - 5 * step, y - 3 * step));
    await page.waitForTimeout(250);
  }
  return page.evaluate(() => window.times);
}

/** The script time of each jump of the slider: its handler, and the frame that follows. */
function timeScrubs(page) {
  return page.evaluate(async (samples) => {
    const scrub = document.querySelector(".scrub");
    const times = [];
    for (let turn = 0; turn < samples; turn++) {
      let drawing;
      requestAnimationFrame(() => (drawing = performance.now()));
      const before = performance.now();
      scrub.value = Math.floor(((turn * 0.618) % 1) * scrub.max);
      scrub.dispatchEvent(new Event("input"));
      const seeking = performance.now() - before;
      const drawn = await new Promise((done) => requestAnimationFrame(() => done(performance.now())));
      times.push(seeking + drawn - drawing);
    }
    return [Number(scrub.max), times];
  }, SAMPLES);
}

const studio = await launch();
try {
  for (const kind of ["rooms", "braided"]) {
    const [page, goal] = await openMap(studio, kind);
    const [events, times] = await timeScrubs(page);
    report(`Scrubbing ${events.toLocaleString("en")} events, ${kind}`, times, 16);
    report(`A new path on ${SIDE}², ${kind}`, await timeDrags(page, goal), 50);
    await studio.closePages();
  }
} finally {
  await studio.close();
}

const crowd = spawnSync(process.execPath, [join(import.meta.dirname, "crowd.bench.js")], { stdio: "inherit" });
if (crowd.status !== 0) process.exitCode = 1;
