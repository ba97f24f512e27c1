// A shorter set in Firefox, which Puppeteer drives since Playwright cannot.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { serveFiles } from "./files.js";
import { binary, serve, staticFolder } from "./harness.js";

const LEVELS = join(import.meta.dirname, "../../../examples/levels");
const folder = mkdtempSync(join(tmpdir(), "wanhua-"));
const errors = [];
let [server, browser] = [];

before(async () => {
  server = await (staticFolder ? serveFiles(staticFolder) : serve());
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 800 } });
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  rmSync(folder, { recursive: true });
});

async function visit(url) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(url);
  await page.waitForSelector(".view[data-ready]");
  return page;
}

const shows = (page, outcome) => page.waitForFunction((text) => document.querySelector(".outcome").textContent === text, {}, outcome);

test("a level is opened with choices, drawn on, and kept after its tab has closed", async () => {
  const page = await visit(`${server.url}#maze`);
  await shows(page, "cost 203.41");
  await page.select('select[aria-label="Moves"]', "4");
  await (await page.$("input[multiple]")).uploadFile(join(LEVELS, "harbour.tmx"), join(LEVELS, "harbour.tsx"));
  for (const [what, meaning] of [["class:Water", "wall"], ["object:Bridge", "floor"], ["property:effort=4", "cost"]]) {
    await page.waitForSelector("dialog[aria-busy=false]");
    await page.select(`select[aria-label="${what}"]`, meaning);
  }
  await page.locator("dialog[aria-busy=false] .primary").click();
  await shows(page, "cost 12");

  const { x, y, width, height } = await (await page.$(".pane canvas")).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2 - 20);
  await page.mouse.down();
  for (const down of [-height / 2 + 1, height / 2 - 1]) await page.mouse.move(x + width / 2, y + height / 2 + down);
  await page.mouse.up();
  await shows(page, "no path");
  const link = await page.evaluate(async () => (await import("studio/lib/link.js")).pack({ algos: ["bfs"] }));
  await page.close();
  await shows(await visit(`${server.url}#maze`), "no path");
  const shared = await visit(`${server.url}#maze/${link}`);
  assert.deepEqual(await shared.$$eval(".pane select", (all) => all.map((one) => one.value)), ["bfs"]);
});

test("every other view mounts, and has a picture", async () => {
  for (const view of ["river", "puzzles", "race", "crowd"]) {
    const page = await visit(`${server.url}#${view}`);
    await page.waitForSelector(".scene :is(canvas, svg), .stage canvas", { visible: true });
    assert.equal(await page.$(".notice"), null, view);
    await page.close();
  }
});

test("a replay opens from a file, and steps", async () => {
  execFileSync(binary, ["compare", "huanghua", "--algo", "astar,jps", "-o", "run.html"], { cwd: folder });
  const page = await visit(pathToFileURL(join(folder, "run.html")).href);
  await shows(page, "cost 203.41");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.$eval(".code [aria-current]", (line) => line.textContent), "put the start in OPEN");
});
