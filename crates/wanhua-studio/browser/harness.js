// Starts a server and one Chromium, for tests, benchmarks and pictures. The server is the command's,
// or a plain file server if STUDIO_FOLDER names a folder that `cargo web studio` has built.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { serveFiles } from "./files.js";

const here = import.meta.dirname;
export const binary = resolve(process.env.WANHUA ?? join(here, "../../../target/debug/wanhua"));
export const staticFolder = process.env.STUDIO_FOLDER;

/** Runs `wanhua studio` on a free port, unless `flags` name one. */
export async function serve(flags = ["--port", "0"]) {
  const child = spawn(binary, ["studio", "--no-open", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const failed = ended.then(([status]) => Promise.reject(new Error(`the server ended with ${status}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return { url, stop: () => (child.kill(), ended) };
}

/** A server and a browser. `errors` gathers what its pages log or throw. */
export async function launch() {
  const server = await (staticFolder ? serveFiles(staticFolder) : serve());
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" }).catch(async (error) => {
    // A server that is left would keep this process alive.
    await server.stop();
    throw error;
  });
  const folder = mkdtempSync(join(tmpdir(), "wanhua-"));
  const errors = [];

  async function visit(url, { language = "en", theme = "light", ...options } = {}) {
    const viewport = { width: 1366, height: 768 };
    const context = await browser.newContext({ locale: language, colorScheme: theme, viewport, ...options });
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (thrown) => errors.push(thrown.error().stack));
    if (process.env.STUDIO_LIVE) {
      await context.route(/^http.*\.(m?js|css)$/, (route) =>
        route.fulfill({ path: join(here, "../web", new URL(route.request().url()).pathname) }));
    }
    const page = await context.newPage();
    await page.goto(url);
    await ready(page).catch((error) => assert.fail([error.message, ...errors].join("\n")));
    return page;
  }

  return {
    errors,
    folder,
    visit,
    /** Opens a view. Options are `language`, `theme` and those of a Playwright context. */
    open: (view, options) => visit(`${server.url}#${view}`, options),
    /** Runs a command with `-o run.html` added, and opens that page offline. */
    replay(command, options) {
      execFileSync(binary, [...command, "-o", "run.html"], { cwd: folder });
      return visit(pathToFileURL(join(folder, "run.html")).href, { offline: true, ...options });
    },
    closePages: () => Promise.all(browser.contexts().map((context) => context.close())),
    async close() {
      await Promise.all([browser.close(), server.stop()]);
      rmSync(folder, { recursive: true });
    },
  };
}

/** Waits until the view in sight has mounted. */
export function ready(page) {
  return page.waitForSelector(".view[data-ready]:not([hidden])");
}

/** Gives a file its `test(name, async (studio) => …)`, which fails on any console error. */
export function studioTests() {
  let studio;
  before(async () => (studio = await launch()));
  after(() => studio?.close());
  return (name, body) =>
    test(name, { timeout: 180_000 }, async (t) => {
      t.after(() => studio.closePages().then(() => (studio.errors.length = 0)));
      await body(studio);
      assert.deepEqual(studio.errors, []);
    });
}

/** Closes a page's tab, and opens the same view in a new one. */
export async function reopen(page) {
  const [context, url] = [page.context(), page.url()];
  await page.close();
  const next = await context.newPage();
  await next.goto(url);
  await ready(next);
  return next;
}

/** Options for `open`: a portrait tablet and a phone, with touch. */
export const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/**
 * Puts fingers down, moves them and lifts them. Each frame has the `[x, y]` of every finger that is down.
 * The frames have times of their own, so that a stroke is as quick on a busy machine.
 */
export async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  let [down, timestamp] = [0, Date.now() / 1000];
  for (const frame of [...frames, []]) {
    const type = frame.length > down ? "touchStart" : frame.length ? "touchMove" : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, timestamp, touchPoints: frame.map(([x, y], id) => ({ x, y, id })) });
    [down, timestamp] = [frame.length, timestamp + 0.01];
  }
  await session.detach();
}

/** Drops files or folders from the disk on an element, as from a file manager. */
export async function dropFiles(page, locator, files) {
  const [session, box] = [await page.context().newCDPSession(page), await locator.boundingBox()];
  const drag = { x: box.x + box.width / 2, y: box.y + box.height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, ...drag });
  await session.detach();
}

/** The link that the static studio's Share gives. */
export async function sharedLink(page) {
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** Presses keys in one instant, so that the engine answers none before the last. Each is what a `KeyboardEvent` takes. */
export function pressAtOnce(locator, ...keys) {
  return locator.evaluate((element, keys) => {
    for (const key of keys) element.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...key }));
  }, keys);
}
