// The site's size, and the cost of a busy frame. docs/performance.md has the results.
// `npm run bench -- FOLDER` also measures the site that was built there, in turns with this one.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch, root, serve } from "./site.js";

const PIECES_ON_BOARD = 24;
const MOVES = 200;
/** How long a piece takes to settle, in milliseconds. */
const SETTLING_MS = { blocks: 30, chains: 900 };

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @param {string} folder */
function gzippedKilobytes(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
  const files = paths.filter((path) => statSync(path).isFile());
  return Math.round(sum(files.map((file) => gzipSync(readFileSync(file), { level: 9 }).length)) / 1000);
}

/** Runs in the page: notes how long each frame's callback takes. */
function timeFrames() {
  const request = requestAnimationFrame;
  window.costs = [];
  window.requestAnimationFrame = (draw) => request((time) => {
    const start = performance.now();
    draw(time);
    window.costs.push(performance.now() - start);
  });
}

/**
 * The CPU time of the page's main thread so far, in milliseconds. It includes the handlers of
 * events, and the browser's style, layout and paint.
 * @param {import("playwright-core").CDPSession} session
 */
async function threadMs(session) {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} folder
 * @param {"blocks" | "chains"} game
 */
async function measure(browser, folder, game) {
  const site = await serve(folder);
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.addInitScript(timeFrames);
  await page.goto(`${site.url}?game=${game}&mode=practice&seed=1`);
  await page.waitForFunction(() => window.tilefall);
  for (let piece = 0; piece < PIECES_ON_BOARD; piece++) {
    const shift = ["Home", "End", null][piece % 3];
    if (shift) await page.keyboard.press(shift);
    await page.keyboard.press("Space");
    await page.waitForTimeout(SETTLING_MS[game]);
  }

  await page.evaluate(() => (window.costs = []));
  const threadBefore = await threadMs(session);
  for (let move = 0; move < MOVES; move++) await page.keyboard.press(move % 2 ? "Home" : "End", { delay: 40 });
  const thread = (await threadMs(session)) - threadBefore;
  const costs = (await page.evaluate(() => window.costs)).sort((a, b) => a - b);
  await page.close();
  site.stop();

  const median = costs[costs.length >> 1].toFixed(1);
  const mean = (sum(costs) / costs.length).toFixed(2);
  const threadPerFrame = (thread / costs.length).toFixed(2);
  return `median ${median} ms, mean ${mean} ms, main thread ${threadPerFrame} ms a frame, ${costs.length} frames`;
}

const folders = [`${root}dist/web`, ...process.argv.slice(2)];
for (const folder of folders) console.log(`${folder}: ${gzippedKilobytes(folder)} KB gzipped`);
const browser = await launch();
for (const game of ["blocks", "chains"]) {
  for (const folder of folders) console.log(`${folder}: ${game}: ${await measure(browser, folder, game)}`);
}
await browser.close();
