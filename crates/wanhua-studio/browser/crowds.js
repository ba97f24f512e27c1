// What the tests and the measure of the race and the crowd share.

import { EventEmitter, once } from "node:events";

import { ready, serve } from "./harness.js";

/** In the page: passes on each request and its reply, whether a socket or a worker carries them. */
function tap() {
  for (const [name, send] of [["WebSocket", "send"], ["Worker", "postMessage"]]) {
    window[name] = class extends window[name] {
      #waiting = [];

      constructor(...settings) {
        super(...settings);
        this.addEventListener("message", ({ data }) => window.heard(this.#waiting.shift(), data));
      }

      [send](request) {
        this.#waiting.push(request);
        super[send](request);
      }
    };
  }
}

/** Reloads a page, and from then on notes what it and the engine say. */
export async function overhear(page) {
  const [exchanges, news] = [[], new EventEmitter()];
  await page.exposeFunction("heard", (request, reply) => {
    exchanges.push({ request: JSON.parse(request), reply: JSON.parse(reply) });
    news.emit("reply");
  });
  await page.addInitScript(tap);
  await page.reload();
  await ready(page);
  const of = (op) => exchanges.filter(({ request }) => request.op === op);
  return {
    requests: (op) => of(op).map(({ request }) => request),
    replies: (op) => of(op).map(({ reply }) => reply),
    /** All that was asked since the map was last loaded. */
    sinceLoad: () => exchanges.slice(exchanges.findLastIndex(({ request }) => request.op === "load_map")).map(({ request }) => request),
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

/** The step in sight, or with `max` or `min` an end of the player's range. */
export const step = (page, end = "value") => page.locator(".scrub").evaluate((scrub, end) => Number(scrub[end]), end);

/** Presses End until the engine has made so many more steps. */
export function makeSteps(page, count) {
  return page.evaluate(async (count) => {
    const scrub = document.querySelector(".scrub");
    const end = Number(scrub.max) + count;
    while (Number(scrub.max) < end) {
      const before = scrub.max;
      let observer, timer;
      await new Promise((resolve, reject) => {
        timer = setTimeout(() => reject(new Error(`step ${before} was never made`)), 30_000);
        observer = new MutationObserver(() => scrub.max !== before && resolve());
        observer.observe(scrub, { attributes: true });
        dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
      });
      clearTimeout(timer);
      observer.disconnect();
    }
  }, count);
}

/** Red, green and blue at a point of the screen, on the board as it is next drawn. */
export function colourAt(page, point) {
  return page.locator(".board canvas").evaluate(async (canvas, [x, y]) => {
    await new Promise(requestAnimationFrame);
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1).data.slice(0, 3)];
  }, point);
}

export async function switchLanguage(page) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: /^(中文|English)$/ }).click()]);
  await ready(page);
}

/** Opens a view on a server of its own, which is stopped after `before` and started again for `after`. */
export async function acrossRestart(studio, view, { before, whileDown, after }) {
  let server = await serve();
  try {
    const page = await studio.visit(`${server.url}#${view}`, { reducedMotion: "reduce" });
    await before(page);
    await server.stop();
    await page.locator(".banner").waitFor();
    await whileDown(page);
    await page.close();
    server = await serve(["--port", new URL(server.url).port]);
    const next = await page.context().newPage();
    await next.goto(`${server.url}#${view}`);
    await ready(next);
    await after(next);
    await next.close();
    studio.errors.splice(0, Infinity, ...studio.errors.filter((error) => !error.startsWith("WebSocket connection")));
  } finally {
    await server.stop();
  }
}
