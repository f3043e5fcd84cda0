// Lessons and puzzles come after the first frame, are kept for use offline, and keep their progress.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./tab.js";
import { visit } from "./visit.js";

test("the menu does not wait for the lessons, and Learn offers to load them again", visit(async ({ open, context }) => {
  await context.addInitScript(() => {
    const { fetch } = window;
    window.isCut = true;
    window.fetch = (address, ...rest) => {
      const isRefused = window.isCut && String(address).endsWith("learn.json");
      return isRefused ? Promise.reject(new Error("no network")) : fetch(address, ...rest);
    };
  });
  const tab = await open();
  await tab.click("Learn");
  await tab.sees("could not be loaded");
  await tab.page.evaluate(() => (window.isCut = false));
  await tab.click("Try again");
  await tab.has("button", "Flat stacking");
}));

test("after one visit to the menu, a lesson opens with the server stopped", visit(async ({ open, site }) => {
  const first = await open();
  await eventually(async () => {
    const addresses = await first.page.evaluate(async () => {
      await navigator.serviceWorker.ready;
      const [name] = await caches.keys();
      const requests = await (await caches.open(name)).keys();
      return requests.map((request) => request.url);
    });
    assert.ok(addresses.some((address) => address.endsWith("learn.json")));
  });
  site.stop();
  const tab = await open("#/learn/lessons/gtr");
  await tab.sees("Step 1 of");
}));

test("a reload keeps the puzzle and the rating, and Back leads to the list", visit(async ({ open }) => {
  const tab = await open("#/learn/blocks/puzzles");
  await tab.click("Rated puzzles");
  const address = await tab.isAt(/^\/learn\/blocks\/puzzles\/rated\/b\w+/);
  await tab.click("Hint");
  const standing = await tab.page.getByText(/Your rating: \d{3} \(-/).textContent();
  await tab.reload();
  await tab.isAt(address);
  await tab.sees(standing.replace(/ \(.*/, ""));
  await tab.back();
  await tab.has("button", "Daily puzzle");
}));

test("a worker finds the perfect clears of the editor's position", visit(async ({ open }) => {
  const tab = await open();
  await tab.paste("######....\n######....\nqueue: OO");
  await tab.isAt("/editor");
  await tab.keys("KeyF");
  await tab.sees("2-line perfect clear: 100%");
}));
