// Storage that is full, closed or upgraded under a running page, and backups between hosts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { root } from "./site.js";
import { PRACTICE, binary, topOut } from "./steps.js";
import { eventually } from "./tab.js";
import { visit } from "./visit.js";

/** Runs in the page: while the tab's storage says so, every transaction that writes is aborted. */
function allowFullDisk() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...values) {
    if (sessionStorage.full) throw new DOMException("the disk is full", "QuotaExceededError");
    return put.apply(this, values);
  };
}

const setFull = (tab, isFull) => tab.page.evaluate((isFull) => (sessionStorage.full = isFull ? "yes" : ""), isFull);
const pieces = async (tab) => (await tab.replays()).map((replay) => replay.pieces);

test("a game and a setting that found no room are stored once there is some", visit(async ({ open, context }) => {
  await context.addInitScript(allowFullDisk);
  const tab = await open(PRACTICE);
  await setFull(tab, true);
  await tab.keys("Space Escape");
  await tab.click("Settings");
  await tab.find("spinbutton", "Theme").press("ArrowRight");
  await tab.sees("Could not save, and will try again: the disk is full");
  await setFull(tab, false);
  await tab.sees("Everything is saved now");
  assert.deepEqual(await pieces(tab), [1]);
  assert.match((await tab.shelf("files"))["settings.toml"], /light/);
}));

test("a game that found no room outlives a reload", visit(async ({ open, context }) => {
  await context.addInitScript(allowFullDisk);
  const tab = await open(PRACTICE);
  await setFull(tab, true);
  await tab.keys("Space Escape");
  await tab.sees("Could not save");
  await tab.reload();
  await tab.sees("Could not save");
  await tab.page.evaluate(() => (location.hash = "#/settings/backup"));
  await tab.click("Back up everything");
  await tab.sees("-1-games.json");
  await setFull(tab, false);
  await eventually(async () => assert.deepEqual(await pieces(tab), [1]));
}));

test("a running game is saved after the site's data is cleared", visit(async ({ open, context, site }) => {
  const tab = await open(PRACTICE);
  await tab.keys("Space");
  assert.deepEqual(await pieces(tab), [1]);
  const session = await context.newCDPSession(tab.page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(site.url).origin, storageTypes: "indexeddb" });
  await tab.click("Resume");
  await tab.keys("100 Space Escape");
  await eventually(async () => assert.equal((await tab.page.evaluate(() => indexedDB.databases())).length, 1));
  await eventually(async () => assert.deepEqual(await pieces(tab), [2]));
}));

/** Runs in the page: asks for a later version of the database, and gives what came of that. */
function upgrade() {
  const request = indexedDB.open("tilefall", 2);
  return new Promise((resolve) => {
    request.onblocked = () => resolve("blocked");
    request.onsuccess = () => {
      request.result.close();
      resolve("upgraded");
    };
  });
}

test("another tab's upgrade is not blocked, and saving goes on after it", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  assert.equal(await tab.page.evaluate(upgrade), "upgraded");
  await tab.keys("Space Escape");
  await eventually(async () => assert.deepEqual(await pieces(tab), [1]));
}));

test("nothing is lost while a tab of the first release blocks an upgrade", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.page.evaluate(() => new Promise((resolve) => {
    const request = indexedDB.open("tilefall", 1);
    request.onsuccess = () => resolve(void (window.oldTab = request.result));
  }));
  assert.equal(await tab.page.evaluate(upgrade), "blocked");
  await tab.keys("Space Escape");
  await tab.sees("storage does not answer");
  await tab.page.evaluate(() => window.oldTab.close());
  await tab.sees("Everything is saved now");
  assert.deepEqual(await pieces(tab), [1]);
}));

test("the browser is asked to keep the data once a game has been finished", visit(async ({ open, context }) => {
  await context.addInitScript(() => {
    StorageManager.prototype.persist = async () => (window.wasAsked = true);
  });
  const tab = await open(PRACTICE);
  assert.equal(await tab.page.evaluate(() => window.wasAsked), undefined);
  await topOut(tab);
  await tab.page.waitForFunction(() => window.wasAsked);
}));

test("a backup moves everything from a terminal to a browser and back", visit(async ({ open }) => {
  const folder = mkdtempSync(`${tmpdir()}/tilefall-`);
  const run = (home, ...words) => execFileSync(binary, words, { env: { TILEFALL_HOME: `${folder}/${home}` }, encoding: "utf8" });
  cpSync(`${root}crates/cli/tests/v1`, `${folder}/old`, { recursive: true });
  rmSync(`${folder}/old/settings.toml`);
  const games = readdirSync(`${folder}/old/replays`).length;
  run("old", "backup", `${folder}/old.json`);

  const tab = await open(PRACTICE);
  await tab.keys("Space Escape");
  await tab.click("Settings", "Backup");
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.click("Restore");
  await (await chooser).setFiles(`${folder}/old.json`);
  await tab.sees(`New games: ${games}.`);
  await eventually(async () => assert.match((await tab.shelf("files"))["accounts.toml"], /tokens/));

  const download = tab.page.waitForEvent("download");
  await tab.click("Back up everything");
  await (await download).saveAs(`${folder}/browser.json`);
  const report = JSON.parse(run("old", "restore", `${folder}/browser.json`, "--json"));
  rmSync(folder, { recursive: true });
  assert.deepEqual(report, { added: 1, present: games, files: [], damaged: [], other_accounts: [] });
}));
