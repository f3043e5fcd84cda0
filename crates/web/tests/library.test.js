// The viewer, the editor, the settings, and positions in links, in a real browser.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, visit } from "./site.js";

test("a replay is saved as a file, opened again and stepped through", visit(async ({ open }) => {
  const tab = await open("?game=blocks&mode=practice");
  await tab.keys("Space Home Space Escape");
  for (const words of ["Menu", "Replays", "Blocks · Practice", "More"]) await tab.click(words);
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.click("Save as a file")]);
  const buffer = await readFile(await file.path());
  await tab.keys("Escape");
  await tab.click("Open");
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("File")]);
  await picker.setFiles({ name: "game.json", mimeType: "application/json", buffer });
  await tab.sees("/2 ·");
  await tab.keys("Home ArrowRight");
  await tab.sees("#1/2");
}));

test("a position is painted by touch, copied, and pasted back", visit(async ({ open, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await open();
  await tab.click("Editor");
  await tab.sees("Queue");
  await tab.page.touchscreen.tap(195, 300);
  await tab.click("Copy the position");
  await tab.sees("Copied");
  assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /v115@.+wh/);
  await tab.page.evaluate(() => navigator.clipboard.writeText("https://www.puyop.com/s/pg0ra09i0"));
  await tab.keys("Control+V");
  await tab.sees("Chains");
}, PHONE));

test("a link that was not escaped starts its position", visit(async ({ open }) => {
  const tab = await open("?from=https://puyonexus.com/chainsim/?w=6&h=12&chain=444000&seed=1");
  await tab.keys("End Space");
  assert.match((await tab.replays())[0].board.at(-1), /^RRR/);
}));

test("a game is reviewed in the worker, and its mistake is solved after a reload", visit(async ({ open }) => {
  const start = { board: Array(4).fill("#########."), queue: "OSZSZO", hold: "I" };
  const replay = { version: 1, game: "blocks", mode: "practice", seed: 1, start, inputs: [[0, "wall-right"], [0, "hard"]] };
  const tab = await open();
  await tab.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, JSON.stringify(replay));
  await tab.click("Review");
  await tab.sees("Misses a perfect clear");
  await tab.click("Retry my mistakes");
  await tab.sees("#1");
  await tab.replays();
  await tab.page.reload();
  await tab.click("Mistakes");
  await tab.click("#1");
  await tab.sees("Find a better move");
  await tab.keys("KeyC KeyX End Space");
  await tab.sees("Solved!");
}));
