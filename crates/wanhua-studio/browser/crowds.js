// What the tests and the measure of the race and the crowd share.

import { EventEmitter, once } from "node:events";

import { ready } from "./harness.js";

/** Reloads a page, and from then on notes what it and the engine say. */
export async function overhear(page) {
  const [exchanges, news] = [[], new EventEmitter()];
  page.on("websocket", (socket) => {
    const waiting = [];
    socket.on("framesent", ({ payload }) => waiting.push(JSON.parse(payload)));
    socket.on("framereceived", ({ payload }) => {
      exchanges.push({ request: waiting.shift(), reply: JSON.parse(payload) });
      news.emit("reply");
    });
  });
  await page.reload();
  await ready(page);
  const of = (op) => exchanges.filter(({ request }) => request.op === op);
  return {
    requests: (op) => of(op).map(({ request }) => request),
    replies: (op) => of(op).map(({ reply }) => reply),
    refusals: () => exchanges.filter(({ reply }) => reply.status === "error"),
    async until(holds) {
      const signal = AbortSignal.timeout(30_000);
      while (!holds()) await once(news, "reply", { signal });
    },
  };
}

/** Where the middle of a cell is on the screen, on a board that is fitted. */
export async function boardPoint(page, [width, height], [x, y]) {
  const box = await page.locator(".view:not([hidden]) .board canvas").boundingBox();
  const scale = Math.min((box.width - 20) / width, (box.height - 20) / height);
  return [box.x + box.width / 2 + (x + 0.5 - width / 2) * scale, box.y + box.height / 2 + (y + 0.5 - height / 2) * scale];
}

/**
 * The milliseconds of script in each of so many frames, while 1,000 agents walk and a wall is drawn
 * among them. A frame is charged with all script since the last, replies from the engine included.
 */
export async function crowdFrames(studio, frames = 300) {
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
