// What version 1 stored in a browser still opens, whole.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { root, visit } from "./site.js";

const v1 = `${root}crates/cli/tests/v1/`;
const read = (name) => readFileSync(v1 + name, "utf8");
const names = readdirSync(`${v1}replays`).sort();

/** The shelves of the database `tilefall`, at its version 1. */
const SHELVES = {
  replays: names.map((name) => [name.replace(".json", ""), read(`replays/${name}`)]),
  files: ["settings.toml", "accounts.toml", "mistakes.toml"].map((name) => [name, read(name)]),
  entries: [],
  moved: [],
};

test("the replays, settings and mistakes of version 1 open", visit(async ({ open, context, site }) => {
  const page = await context.newPage();
  await page.goto(`${site.url}offline.js`);
  await page.evaluate((shelves) => new Promise((resolve) => {
    const request = indexedDB.open("tilefall", 1);
    request.onupgradeneeded = () => Object.entries(shelves).forEach(([name, texts]) => {
      const shelf = request.result.createObjectStore(name);
      texts.forEach(([key, text]) => shelf.put(text, key));
    });
    request.onsuccess = () => resolve(request.result.close());
  }), SHELVES);
  await (await open()).sees("Ajustes");
  const tab = await open("?lang=en");
  await tab.click("Replays");
  await tab.sees(`${names.length} games`);
  await tab.keys("Escape");
  await tab.click("Mistakes");
  await tab.sees("Blocks · Practice · #5");
  const pinned = read("results.jsonl").trim().split("\n").map((line) => JSON.parse(line).hash);
  assert.deepEqual((await tab.replays()).map((replay) => replay.hash).sort(), pinned.sort());
}));
