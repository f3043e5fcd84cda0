// Every screen and dialog, on a desktop and on a phone held both ways: axe-core finds nothing
// serious, no text is cut, and a finger's targets are large enough.
// With SCREENSHOTS set to a folder, each is also saved there as a picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { BLUNDER, register, topOut, withServer } from "./steps.js";
import { PHONE, PHONE_ON_ITS_SIDE, visit } from "./visit.js";

/** @typedef {import("./tab.js").Tab} Tab */
/** @typedef {(name: string) => Promise<void>} Inspect */

const DEVICES = {
  desktop: { viewport: { width: 1920, height: 1080 } },
  portrait: { ...PHONE, deviceScaleFactor: 2 },
  landscape: { ...PHONE_ON_ITS_SIDE, deviceScaleFactor: 2 },
};
const LEAST_TARGET_PX = 44;
const PLAIN_ADDRESSES = [
  "/modes/blocks", "/modes/chains", "/modes/lines", "/versus", "/bots", "/replays", "/records", "/mistakes", "/open",
  "/settings", "/settings/handling", "/settings/handling/try", "/settings/controls", "/settings/controls/keys",
  "/help", "/help/friends", "/help/viewer", "/help/review", "/help/editor", "/editor/chains", "/editor/lines", "/editor",
];

/** Runs in the page. */
async function seriousViolations() {
  // The mirror is transparent, so its contrast means nothing. The themes' own tests check theirs.
  const options = { resultTypes: ["violations"], rules: { "color-contrast": { enabled: false } } };
  const { violations } = await window.axe.run(options);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/**
 * Runs in the page. A board's cells are as large as the board lets them be.
 * @param {number} least
 */
function smallTargets(least) {
  const controls = document.querySelectorAll("main [tabindex='0']:not([role=gridcell], .unseen)");
  const faults = [];
  for (const control of controls) {
    const { width, height } = control.getBoundingClientRect();
    const name = control.ariaLabel ?? control.textContent;
    if (Math.round(Math.min(width, height)) < least) faults.push(`"${name}" is only ${width} by ${height}`);
  }
  return faults;
}

/**
 * @param {Tab} tab
 * @param {string} address
 */
async function goTo(tab, address) {
  await tab.page.evaluate((address) => (location.hash = address), address);
  await tab.isAt(address);
}

/**
 * @param {Tab} tab
 * @param {Inspect} inspect
 */
async function tourPlainScreens(tab, inspect) {
  await inspect("menu");
  for (const address of PLAIN_ADDRESSES) {
    await goTo(tab, address);
    await inspect(address.slice(1).replaceAll("/", "-"));
  }
  await tab.click("More");
  await inspect("editor-more");
  await tab.click("Copy the position");
  await tab.has("textbox");
  await inspect("copy");
  await tab.click("Done");
  await goTo(tab, "/settings/controls/keys");
  await tab.click("Move left");
  await inspect("binding");
  await tab.click("Cancel");
}

/**
 * @param {Tab} tab
 * @param {Inspect} inspect
 */
async function tourGames(tab, inspect) {
  await goTo(tab, "/modes/lines");
  await tab.click("Classic");
  await inspect("lines");
  await goTo(tab, "/modes/chains");
  await tab.click("Endless");
  await inspect("chains");
  await goTo(tab, "/modes/blocks");
  await tab.click("Marathon");
  await inspect("blocks");
  await tab.click("Pause");
  await inspect("paused");
  await tab.click("Hint");
  await inspect("question");
  await tab.click("Keep playing");
  await topOut(tab);
  await inspect("result");
  await tab.click("Menu", "Versus");
  await tab.press("Start the match");
  await inspect("match");
  await topOut(tab);
  await inspect("match-result");
  await tab.click("Menu", "Records");
  await inspect("records-filled");
  await tab.click("Back", "Replays");
  await inspect("replays-filled");
  await tab.click("Blocks · Marathon");
  await inspect("replay-card");
}

/**
 * @param {Tab} tab
 * @param {Inspect} inspect
 */
async function tourCoach(tab, inspect) {
  await goTo(tab, "/");
  await tab.paste(BLUNDER);
  await tab.has("slider");
  await inspect("viewer");
  await tab.click("More");
  await inspect("viewer-more");
  await tab.click("Close", "Review");
  await tab.sees("Misses a perfect clear");
  await inspect("review");
  await tab.click("Retry my mistakes");
  await inspect("mistakes-filled");
  await tab.press(/#1$/);
  await inspect("retry");
  await tab.keys("End Space");
  await tab.has("button", "Try again");
  await inspect("retry-verdict");
}

/**
 * @param {Tab} tab
 * @param {Inspect} inspect
 */
async function tourOnline(tab, inspect) {
  await goTo(tab, "/online");
  await tab.click("Choose a name");
  await inspect("name");
  await tab.click("Back");
  await register(tab, "Ana");
  await inspect("online");
  await tab.click("Ranked games");
  await tab.sees("No results yet");
  await inspect("leaderboard");
  await tab.click("Back", "Open a room");
  await tab.has("button", "Ready");
  await inspect("room");
}

for (const [device, options] of Object.entries(DEVICES)) {
  test(`every screen and dialog is sound on the ${device} device`, visit(({ open, context }) => withServer(async (server) => {
    await context.addInitScript(() => delete Navigator.prototype.clipboard);
    const tab = await open(server.url);
    await tab.page.evaluate(axe.source);
    const faults = [];
    const inspect = async (name) => {
      await tab.settle();
      if (process.env.SCREENSHOTS) await tab.page.screenshot({ path: `${process.env.SCREENSHOTS}/${device}-${name}.png` });
      const { texts } = await tab.painted();
      const found = texts.filter((text) => text.endsWith("…")).map((text) => `"${text}" is cut`);
      found.push(...(await tab.page.evaluate(seriousViolations)));
      if (options.hasTouch) found.push(...(await tab.page.evaluate(smallTargets, LEAST_TARGET_PX)));
      faults.push(...found.map((fault) => `${name}: ${fault}`));
    };
    for (const tour of [tourPlainScreens, tourGames, tourCoach, tourOnline]) await tour(tab, inspect);
    assert.deepEqual(faults, []);
  }), options));
}
