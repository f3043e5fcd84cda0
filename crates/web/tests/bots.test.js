// The bots and the coach, in their workers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUNDER, PRACTICE, topOut } from "./steps.js";
import { eventually } from "./tab.js";
import { visit } from "./visit.js";

test("a bot thinks in a worker, and plays its side of a match", visit(async ({ open }) => {
  const tab = await open();
  await tab.click("Versus", "Start the match");
  await tab.keys("5000");
  await topOut(tab);
  await tab.has("heading", "You lose");
  const [match] = await tab.replays();
  assert.equal(match.winner, 1);
  assert.ok(match.opponent.pieces > 0);
  assert.equal(tab.page.workers().length, 1);
}));

test("a game is reviewed, and its mistake is solved after a reload", visit(async ({ open }) => {
  const tab = await open();
  await tab.paste(BLUNDER);
  await tab.click("Review");
  await tab.sees("Misses a perfect clear");
  await tab.click("Retry my mistakes");
  await tab.isAt(/^\/mistakes/);
  await tab.reload();
  await tab.click(/#1$/);
  await tab.has("application", "Blocks · Practice");
  await tab.keys("KeyC KeyX End Space");
  await tab.has("dialog", "Solved!");
}));

test("a worker that is stuck on a cancelled request does not hold up the next", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.page.evaluate(() => {
    // The first worker never gets its task, so to the page it is busy for ever.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      window.stuck ??= this;
      if (this !== window.stuck) post.call(this, message);
    };
  });
  await tab.keys("KeyH");
  await eventually(() => assert.equal(tab.page.workers().length, 1));
  await tab.keys("Escape");
  await tab.click("Menu");
  await tab.paste(BLUNDER);
  await tab.click("Review");
  await tab.sees("Misses a perfect clear");
  await eventually(() => assert.equal(tab.page.workers().length, 1));
}));

test("a worker that will not load is reported", visit(async ({ open }) => {
  const tab = await open(PRACTICE);
  await tab.page.evaluate(() => {
    window.Worker = class extends Worker {
      constructor() {
        super("missing.js", { type: "module" });
      }
    };
  });
  await tab.keys("KeyH");
  await tab.sees("the browser would not run the bot");
  tab.errors = tab.errors.filter((error) => !error.includes("404"));
}));
