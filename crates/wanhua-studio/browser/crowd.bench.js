// Measures the script time of a frame of the crowd. `bench.js` runs it, and it runs alone too.

import assert from "node:assert/strict";
import { once } from "node:events";

import { boardPoint } from "./crowds.js";
import { launch } from "./harness.js";

const FRAMES = Number(process.argv[2] ?? 600);
const TARGET_MS = 16;

/**
 * The milliseconds of script in each of so many frames, while 1,000 agents walk and a wall is drawn
 * among them. A frame is charged with all script since the last, replies from the engine included.
 */
async function timeFrames(studio, frames) {
  const page = await studio.open("crowd");
  const devtools = await page.context().newCDPSession(page);
  const events = [];
  devtools.on("Tracing.dataCollected", ({ value }) => events.push(...value));
  await devtools.send("Tracing.start", { categories: "devtools.timeline,v8.execute" });
  await page.mouse.move(...(await boardPoint(page, [120, 66], [42, 5])));
  await page.mouse.down();
  await page.mouse.move(...(await boardPoint(page, [120, 66], [42, 45])), { steps: 40 });
  await page.mouse.up();
  await page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, frames);
  await Promise.all([once(devtools, "Tracing.tracingComplete"), devtools.send("Tracing.end")]);

  const times = [];
  let [spent, countedTo] = [0, 0];
  for (const { name, ts, dur = 0 } of events.sort((one, other) => one.ts - other.ts)) {
    if (name === "PrePaint" && spent) {
      times.push(spent / 1000);
      spent = 0;
    } else if (["FunctionCall", "RunMicrotasks"].includes(name) && ts >= countedTo) {
      [spent, countedTo] = [spent + dur, ts + dur];
    }
  }
  return times;
}

const studio = await launch();
const times = await timeFrames(studio, FRAMES).finally(studio.close);
assert.deepEqual(studio.errors, []);
assert.ok(times.length >= FRAMES, `the trace holds only ${times.length} frames`);
times.sort((one, other) => one - other);
const at = (share) => times[Math.ceil(share * times.length) - 1];
const isMet = at(0.95) < TARGET_MS;
console.log(
  `A frame of a crowd of 1,000: median ${at(0.5).toFixed(1)} ms, p95 ${at(0.95).toFixed(1)} ms,`,
  `worst ${at(1).toFixed(1)} ms; target ${TARGET_MS} ms ${isMet ? "met" : "MISSED"} at p95`,
);
process.exitCode = isMet ? 0 : 1;
