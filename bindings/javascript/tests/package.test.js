// The tarball, installed in an empty folder: its size, the manual's examples, its types, and a page.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import { build, createServer } from "vite";

import { serveFiles } from "../../../crates/wanhua-studio/browser/files.js";

const crate = join(import.meta.dirname, "..");
const root = join(crate, "../..");
const folder = mkdtempSync(join(tmpdir(), "wanhua-"));
const node = (...command) => execFileSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
const examples = ["README.md", "docs/javascript.md", "docs/any-grid.md", "bindings/javascript/README.md"]
  .flatMap((page) => [...readFileSync(join(root, page), "utf8").matchAll(/^```js\r?\n(.*?)^```/gms)])
  .map(([, code]) => code);

before(() => {
  const npm = (command, cwd) => execSync(`npm ${command} --silent`, { cwd, encoding: "utf8" }).trim();
  const tarball = npm(`pack --ignore-scripts --pack-destination "${folder}"`, crate);
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  npm(`install --offline --no-audit --no-fund ./${tarball}`, folder);
  for (const name of ["pathfinding", "heap"]) cpSync(join(crate, "node_modules", name), join(folder, "node_modules", name), { recursive: true });
  cpSync(join(root, "examples"), join(folder, "examples"), { recursive: true });
  cpSync(join(root, "examples/web"), folder, { recursive: true });
});
after(() => rmSync(folder, { recursive: true }));

test("the module is at most 950 KB gzipped, and the readers are not needed until `load`", (context) => {
  const built = join(folder, "node_modules/wanhua/built");
  const [engine, readers] = ["wanhua_wasm_bg.wasm", "wanhua_wasm_readers_bg.wasm"].map((name) => join(built, name));
  const gzipped = (file) => gzipSync(readFileSync(file)).length;
  context.diagnostic(`the engine has ${gzipped(engine)} bytes, and the readers ${gzipped(readers)}`);
  assert.ok(gzipped(engine) <= 950_000, `the engine has ${gzipped(engine)} bytes`);
  renameSync(readers, `${readers}.away`);
  try {
    assert.equal(node("--input-type=module", "-e", examples.at(-1)).trim(), "4");
  } finally {
    renameSync(`${readers}.away`, readers);
  }
});

test("the manual's examples print what they say", () => {
  assert.ok(examples.length > 5);
  for (const code of examples) {
    writeFileSync(join(folder, "example.js"), code);
    assert.deepEqual(node("example.js").trimEnd().split("\n"), [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line));
  }
});

test("TypeScript takes the examples, and refuses a misspelt option", () => {
  const mistake = 'import { Grid } from "wanhua";\n// @ts-expect-error\nnew Grid({ width: 1 }).path([0, 0], [0, 0], { partal: true });';
  const sources = [...examples.filter((code) => !/"node:|"pathfinding"|\.cells\./.test(code)), mistake];
  const names = sources.map((code, at) => (writeFileSync(join(folder, `${at}.ts`), code), `${at}.ts`));
  node(join(crate, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext", ...names);
});

test("the example page works in Chromium: as it is, bundled, and under Vite's server", async (t) => {
  await build({ root: folder, base: "./", logLevel: "error" });
  const vite = await createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1" } });
  t.after(() => vite.close());
  const urls = [(await vite.listen()).resolvedUrls.local[0]];
  for (const root of [folder, join(folder, "dist")]) {
    const { url, stop } = await serveFiles(root);
    t.after(stop);
    urls.push(url);
  }
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  t.after(() => browser.close());
  const asked = 'const g = await (await import("wanhua")).load("huanghua"); console.log(g.distance("north", "pavilion").toFixed(2), ...g.start)';
  const [cost, x, y] = node("--input-type=module", "-e", asked).trim().split(" ");
  for (const url of urls) {
    const [page, errors] = [await browser.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(url);
    await page.getByText(`costs ${cost}`).waitFor().catch(() => assert.fail(`${url}: ${errors}`));
    await page.locator("canvas").click({ position: { x: 8 * x + 4, y: 8 * y + 4 } });
    await page.getByText("blocked").waitFor();
    await page.close();
  }
});
