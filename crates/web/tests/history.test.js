// Back, Forward, a reload, bookmarks and links do what they do on any site.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUNDER, NOT_RUNNING, PRACTICE, RUNNING, topOut, watchPracticeGame } from "./steps.js";
import { eventually } from "./tab.js";
import { visit } from "./visit.js";

const BOOKMARKS = {
  "/settings": "Settings",
  "/replays": "Replays",
  "/records": "Records",
  "/editor": "Editor",
  "/online": "Online",
  "/modes/lines": "Lines",
  "/settings/controls/keys": "Keys",
};

test("Back and Forward go up and down one screen, and the title follows", visit(async ({ open }) => {
  const tab = await open();
  await tab.isAt("/");
  await tab.click("Settings");
  await tab.isAt("/settings");
  await tab.has("main", "Settings");
  assert.equal(await tab.page.title(), "Settings · tilefall");
  await tab.back();
  await tab.has("button", "Blocks");
  assert.equal(await tab.page.title(), "tilefall");
  await tab.forward();
  await tab.has("main", "Settings");
}));

test("leaving a screen from inside goes back, and a tab or a filter adds no entry", visit(async ({ open }) => {
  const tab = await open();
  await tab.click("Settings");
  const entries = await tab.page.evaluate(() => history.length);
  await (await tab.has("tab", "Handling")).click();
  await tab.isAt("/settings/handling");
  await tab.keys("Escape");
  await tab.isAt("/");
  assert.equal(await tab.page.evaluate(() => history.length), entries);
  await tab.forward();
  await tab.has("button", "Try the handling");
}));

test("Back in a game shows the pause card, also after a restart, and then the modes", visit(async ({ open }) => {
  const tab = await open();
  await tab.click("Blocks", "Practice");
  const first = await tab.isAt(RUNNING);
  await tab.keys("Space KeyR");
  await eventually(async () => assert.notEqual(await tab.address(), first));
  const restarted = await tab.isAt(RUNNING);
  await tab.back();
  await tab.has("dialog", "Paused");
  await tab.isAt(restarted.replace("/running", ""));
  await tab.back();
  await tab.has("main", "Blocks");
}));

test("a game that a link has started shows its pause card on Back", visit(async ({ open }) => {
  const tab = await open("?game=chains");
  await tab.isAt(RUNNING);
  await tab.back();
  await tab.has("dialog", "Paused");
  await tab.click("Menu");
  await tab.isAt("/");
}));

test("a game that a link has started is not paused by a slow first frame", visit(async ({ open, context }) => {
  await context.addInitScript(() => {
    const calls = CanvasRenderingContext2D.prototype;
    const { putImageData } = calls;
    calls.putImageData = function (...values) {
      calls.putImageData = putImageData;
      const end = performance.now() + 2000;
      while (performance.now() < end);
      putImageData.apply(this, values);
    };
  });
  const tab = await open("?game=blocks");
  await tab.keys("300");
  assert.match(await tab.address(), RUNNING);
}));

test("pausing over and over stays within Safari's limit, and the address catches up", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.page.evaluate(() => {
    window.changes = 0;
    for (const name of ["pushState", "replaceState", "go"]) {
      history[name] = (...values) => {
        window.changes++;
        History.prototype[name].apply(history, values);
      };
    }
  });
  const began = Date.now();
  for (let press = 0; press < 121; press++) await tab.keys("Escape 10");
  const allowed = 25 + ((Date.now() - began) / 30000) * 75;
  assert.ok((await tab.page.evaluate(() => window.changes)) <= allowed);
  await tab.isAt(NOT_RUNNING);
  await tab.has("dialog", "Paused");
}));

test("a bookmark opens its screen, from which Esc leads up without leaving the site", visit(async ({ open }) => {
  for (const [address, title] of Object.entries(BOOKMARKS)) {
    const tab = await open(`#${address}`);
    await tab.has("main", title);
    await tab.keys("Escape");
    await tab.isAt(address === "/settings/controls/keys" ? "/settings/controls" : "/");
    // The tests' site is no server, so Online's socket is refused.
    tab.errors = tab.errors.filter((error) => !error.includes("WebSocket"));
    await tab.page.close();
  }
}));

test("an edited address goes to its place, and Back returns", visit(async ({ open }) => {
  const tab = await open("#/records");
  await tab.page.evaluate(() => (location.hash = "/settings/handling"));
  await tab.has("button", "Try the handling");
  await tab.back();
  await tab.has("main", "Records");
}));

test("an address of no place shows the menu and says so", visit(async ({ open }) => {
  const tab = await open("#/modes/chess");
  await tab.sees("There is no page at #/modes/chess");
  await tab.has("button", "Blocks");
  await tab.isAt("/");
  const edited = await open("#/records");
  await edited.page.evaluate(() => (location.hash = "nowhere"));
  await edited.sees("There is no page at #nowhere");
  await edited.isAt("/");
}));

test("a reload keeps a list's filter, and the way back", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.keys("Space Escape");
  await tab.click("Menu", "Replays");
  const filter = await tab.has("spinbutton", "Show");
  await filter.press("ArrowRight");
  await tab.isAt(/^\/replays\/\w+/);
  await tab.settle();
  const chosen = await filter.getAttribute("aria-valuetext");
  await tab.reload();
  assert.equal(await filter.getAttribute("aria-valuetext"), chosen);
  await tab.back();
  await tab.has("button", "Continue Practice");
}));

test("a reload keeps the viewer's replay and move", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.keys("100 Space 100 Home Space 100 End Space 100 Escape");
  await watchPracticeGame(tab);
  await tab.has("slider", "Time");
  await tab.keys("Home ArrowRight ArrowRight");
  await tab.sees("#2/3");
  await tab.reload();
  await tab.sees("#2/3");
  await tab.has("button", "Play");
}));

test("a reload keeps a replay that was pasted, and is in no library", visit(async ({ open }) => {
  const tab = await open();
  await tab.paste(BLUNDER);
  await tab.has("slider", "Time");
  await tab.reload();
  await tab.has("img", "Blocks · Practice");
  assert.deepEqual(await tab.replays(), []);
}));

test("a reload keeps a result", visit(async ({ open }) => {
  const tab = await open("?game=blocks");
  await topOut(tab);
  const result = await tab.has("dialog", "Game over");
  const figures = await result.getByRole("cell").allTextContents();
  await tab.reload();
  await tab.has("dialog", "Game over");
  assert.deepEqual(await result.getByRole("cell").allTextContents(), figures);
}));

test("a reload keeps the editor's last stroke, even if the database never gets it", visit(async ({ open }) => {
  const tab = await open("#/editor");
  await (await tab.has("gridcell", "a1, empty")).click();
  await tab.shelf("files");
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.get = () => ({});
  });
  await (await tab.has("gridcell", "c2, empty")).click();
  await tab.reload();
  await tab.has("gridcell", /^a1, (?!empty)/);
  await tab.has("gridcell", /^c2, (?!empty)/);
}));

test("a reload leaves a paused game paused, under the same address", visit(async ({ open }) => {
  const tab = await open("?game=blocks");
  await tab.keys("Space Escape");
  const address = await tab.isAt(NOT_RUNNING);
  for (const pieces of [2, 3]) {
    await tab.reload();
    await tab.has("dialog", "Paused");
    assert.equal(await tab.address(), address);
    await tab.click("Resume");
    await tab.keys("100 Space Escape");
    await tab.isAt(address);
    assert.deepEqual((await tab.replays()).map((replay) => replay.pieces), [pieces]);
  }
}));

test("a reload keeps a match against a bot, which then plays on", visit(async ({ open }) => {
  const tab = await open();
  await tab.click("Versus", "Start the match");
  await tab.keys("3500 Home Space 500");
  await tab.reload();
  await tab.has("dialog", "Paused");
  const [before] = await tab.replays();
  assert.equal(before.pieces, 1);
  await tab.click("Resume");
  await topOut(tab);
  await tab.has("heading", "You lose");
  const after = await tab.replays();
  assert.deepEqual(after.map((replay) => replay.id), [before.id]);
}));

test("a bookmark of a game finds it after another tab has played on", visit(async ({ open }) => {
  const first = await open(PRACTICE);
  await first.keys("Space Escape");
  const address = await first.isAt(NOT_RUNNING);
  await first.reload();
  await first.click("Resume");
  await first.keys("100 Space Escape");
  await first.replays();
  await first.page.close();
  const later = await open(`#${address}`);
  await later.click("Resume");
  await later.keys("100 Space Escape");
  assert.deepEqual((await later.replays()).map((replay) => replay.pieces), [3]);
}));

test("a link's game and language act once", visit(async ({ open, site }) => {
  const tab = await open("?game=blocks&mode=practice&lang=ru");
  await tab.isAt(RUNNING);
  assert.ok(tab.page.url().startsWith(`${site.url}#`));
  await tab.keys("Space Escape");
  await tab.reload();
  await tab.click("Настройки");
  const language = await tab.has("spinbutton", "Язык");
  await language.focus();
  await eventually(async () => {
    await tab.keys("ArrowLeft");
    assert.equal(await tab.page.locator("html").getAttribute("lang"), "en");
  });
  await tab.reload();
  await tab.has("main", "Settings");
  assert.equal((await tab.replays()).length, 1);
}));

test("a reload that overtakes a step back keeps the place and the game", visit(async ({ open }) => {
  const tab = await open("?game=blocks&mode=practice");
  await tab.isAt(RUNNING);
  await tab.page.evaluate(() => {
    history.go = () => {};
    addEventListener("pagehide", () => history.replaceState(null, ""));
  });
  await tab.keys("Space Escape");
  await tab.reload();
  await tab.isAt(NOT_RUNNING);
  await tab.has("button", "Settings");
  const [replay] = await tab.replays();
  assert.equal(replay.inputs.length, 1);
}));

test("a link to a position of several pages opens them in the editor", visit(async ({ open }) => {
  const tab = await open("?from=v115@vhCRQJUmBKpB");
  await tab.isAt("/editor");
  await tab.sees("1/3");
  await tab.click("Next page");
  await tab.reload();
  await tab.sees("2/3");
  await (await open("?from=v115@vhCRQJUmBKpB&seed=1")).isAt(RUNNING);
}));

test("a link takes a replay for its position", visit(async ({ open }) => {
  const start = { board: ["###....###"], queue: "I" };
  const json = JSON.stringify({ version: 1, game: "blocks", seed: "1", start, inputs: [] });
  const tab = await open(`?seed=1&from=${encodeURIComponent(json)}`);
  await tab.keys("Space");
  const [replay] = await tab.replays();
  assert.equal(replay.lines, 1);
}));

test("a link that was not escaped starts its position", visit(async ({ open }) => {
  const tab = await open("?from=https://puyonexus.com/chainsim/?w=6&h=12&chain=444000&seed=1");
  await tab.keys("End Space");
  const [replay] = await tab.replays();
  assert.match(replay.board.at(-1), /^RRR/);
}));
