// What the tests and the measure of the race and the crowd share.

import { EventEmitter, once } from "node:events";

import { ready } from "./harness.js";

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
