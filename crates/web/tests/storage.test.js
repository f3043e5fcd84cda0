// What outlives a page: games, settings, and the site itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { root, visit } from "./site.js";

async function playAcrossReloads({ open }) {
  const tab = await open("?game=blocks&mode=practice&seed=1");
  for (let round = 0; round < 3; round++) {
    await tab.keys("Space");
    await tab.page.reload();
    await tab.sees("PIECES");
  }
  assert.deepEqual((await tab.replays()).map((replay) => replay.pieces), [3]);
}

test("a reload continues the game, in one replay", visit(playAcrossReloads));

test("it does so even if the database never gets a closing page's writes", visit(async (browser) => {
  await browser.context.addInitScript(() => {
    window.addEventListener("beforeunload", () => {
      IDBObjectStore.prototype.put = function () { return this.count(); };
    });
  });
  await playAcrossReloads(browser);
}));

test("two tabs that play on in one game both keep theirs, and both their settings", visit(async ({ open }) => {
  const first = await open("?game=blocks&mode=practice");
  await first.keys("Space Escape");
  const second = await open();
  await second.click("Continue");
  await second.sees("PIECES");
  await second.keys("Home Space Escape");
  await first.keys("Escape End Space Escape");
  assert.deepEqual((await first.replays()).map((replay) => replay.inputs.join(" ")).sort(), ["hard wall-left hard", "hard wall-right hard"]);
  for (const [tab, keys] of [[first, "ArrowDown ArrowRight"], [second, "ArrowRight"]]) {
    await tab.click("Settings");
    await tab.keys(keys);
  }
  const third = await open();
  await third.click("Ajustes");
  await third.sees("Claro");
}));

test("refused storage gives a warning, and play goes on", visit(async ({ open, context }) => {
  await context.addInitScript(() => {
    for (const name of ["indexedDB", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("storage is blocked", "SecurityError"); } });
    }
  });
  const tab = await open("?game=blocks&mode=practice");
  await tab.sees("Could not save: storage is blocked");
  await tab.keys("Space Space Space");
  await tab.sees("3");
}));

test("after one visit it starts with the server stopped, in the newest build", visit(async ({ open, site }) => {
  const cached = (tab, word) => tab.page.evaluate(async (word) => {
    await navigator.serviceWorker.ready;
    for (let names = []; names.length !== 1 || !names[0].includes(word); names = await caches.keys()) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }, word);
  await cached(await open(), "build-");
  site.rename = (text) => text.replaceAll("build-", "newer-");
  site.original = (path) => path.replace("newer-", "build-");
  await cached(await open(), "newer-");
  site.stop();
  const tab = await open("index.html?game=chains");
  await tab.sees("NEXT");
  assert.match(await tab.page.content(), /newer-/);
}));

test("WebAssembly and native verify a replay of every mode alike", visit(async ({ open }) => {
  const [tab, folder] = [await open(), mkdtempSync(`${tmpdir()}/tilefall-`)];
  execFileSync(`${root}target/debug/xtask`, ["samples", folder]);
  const files = readdirSync(folder).map((name) => `${folder}/${name}`);
  const native = execFileSync(`${root}target/debug/tilefall`, ["verify", "--json", ...files], { encoding: "utf8" });
  const texts = files.map((file) => readFileSync(file, "utf8"));
  rmSync(folder, { recursive: true });
  assert.ok(files.length >= 18);
  assert.deepEqual(await tab.page.evaluate((texts) => texts.map(window.tilefall.verify), texts), native.trim().split("\n"));
  await assert.rejects(tab.page.evaluate(() => window.tilefall.verify("{")), /line 1/);
}));
