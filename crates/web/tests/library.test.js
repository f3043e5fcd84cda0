// The list of replays and the viewer.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { root } from "./site.js";
import { PRACTICE, watchPracticeGame } from "./steps.js";
import { eventually } from "./tab.js";
import { visit } from "./visit.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {import("./tab.js").Tab} tab */
async function trashOf(tab) {
  return Object.keys(await tab.shelf("files")).filter((key) => key.startsWith("trash/"));
}

test("a replay is saved as a file, opened again and stepped through", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.keys("Space 100 Home Space Escape");
  await watchPracticeGame(tab);
  await tab.click("More");
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.click("Save as a file")]);
  const buffer = await readFile(await file.path());
  await tab.click("Back", "Open");
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("File")]);
  await picker.setFiles({ name: "game.json", mimeType: "application/json", buffer });
  await tab.has("slider", "Time");
  await tab.keys("Home ArrowRight");
  await tab.sees("#1/2");
}));

test("TETR.IO files that are picked together are imported, and outlive a reload", visit(async ({ open }) => {
  const tab = await open("#/replays");
  await tab.click("Open");
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("File")]);
  await picker.setFiles(["solo.ttr", "match.ttrm"].map((name) => `${root}fuzz/seeds/import/${name}`));
  await tab.sees("5 games");
  await eventually(async () => assert.equal((await tab.replays()).length, 5));
  await tab.page.reload();
  await tab.sees("5 games");
}));

test("a deleted game can be brought back, and leaves the trash after 30 days", visit(async ({ open, context }) => {
  const tab = await open(PRACTICE);
  await tab.keys("Space Escape");
  const stored = await tab.replays();
  await tab.click("Menu", "Replays", "Blocks · Practice", "Delete");
  assert.deepEqual(await tab.replays(), []);
  await tab.click("Bring back 1 deleted");
  assert.deepEqual(await tab.replays(), stored);
  assert.deepEqual(await trashOf(tab), []);

  await tab.click("Blocks · Practice", "Delete");
  await tab.shelf("files");
  await context.clock.setSystemTime(Date.now() + 29 * DAY_MS);
  const sooner = await open("#/replays");
  await sooner.sees("0 games");
  assert.equal((await trashOf(sooner)).length, 1);
  await context.clock.setSystemTime(Date.now() + 31 * DAY_MS);
  const later = await open("#/replays");
  await eventually(async () => assert.deepEqual(await trashOf(later), []));
}));

test("a star stays on a game that is played on in another tab", visit(async ({ open }) => {
  const first = await open(PRACTICE);
  await first.keys("Space Escape");
  await first.click("Menu", "Replays", "Blocks · Practice", "Star");
  const second = await open();
  await second.click("Continue Practice");
  await second.has("application");
  await second.keys("100 Space Escape");
  assert.deepEqual((await second.replays()).map((replay) => replay.pieces), [2]);
  await (await open("#/replays/starred")).has("button", "Blocks · Practice");
}));
