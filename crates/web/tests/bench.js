// The site's size, the cost of busy frames, and the bot's speed. docs/performance.md has the results.
// `npm run bench -- FOLDER` also measures the site that was built there, in turns with this one.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { gzipSync } from "node:zlib";
import { bytesToFirstFrame, launch, root, serve } from "./site.js";

/** As many as leave room to move in. */
const PIECES_ON_BOARD = { blocks: 24, chains: 15 };
const ROUNDS = 20;
const MOVES_A_ROUND = 10;
const HINTS = 21;
const BATTLE_FILLS_MS = 20_000;
/** Boards on which an upright I at the right wall sets off the most effects, by their rows of nine cells. */
const FEATS = { "a quad near the top": 18, "a quad that is a perfect clear": 4 };
/** The frames of so long after the drop are timed. */
const FEAT_MS = 500;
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

/**
 * What a first visit fetches from `tilefall serve` before its first frame, in each language.
 * @param {import("playwright-core").Browser} browser
 */
async function reportFirstVisits(browser) {
  const home = mkdtempSync(`${tmpdir()}/tilefall-`);
  const server = spawn(`${root}target/debug/tilefall`, ["serve", "--listen", "127.0.0.1:0"], { env: { TILEFALL_HOME: home } });
  const url = String(await once(server.stdout, "data")).trim().split(" ").at(-1);
  for (const language of ["en", "es", "ru", "ja", "zh"]) {
    const bytes = await bytesToFirstFrame(browser, `${url}/?game=blocks&lang=${language}`);
    console.log(`before the first frame, in ${language}: ${bytes} bytes`);
  }
  server.kill();
  await once(server, "exit");
  rmSync(home, { recursive: true });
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
 * Runs in the page: whether some words are written on the canvas within a second.
 * @param {string} words
 * @returns {Promise<boolean>}
 */
function writes(words) {
  const { fillText } = CanvasRenderingContext2D.prototype;
  return new Promise((resolve) => {
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      if (text === words) resolve(true);
      fillText.call(this, text, x, y);
    };
    setTimeout(() => resolve(false), 1000);
  });
}

/** Runs in the page: notes the nodes that each question to a bot asks for, and when it is answered. */
function timeBots() {
  const post = Worker.prototype.postMessage;
  window.searches = [];
  Worker.prototype.postMessage = function (message) {
    const nodes = typeof message === "string" && message.match(/"nodes":(\d+)/);
    if (nodes) {
      const start = performance.now();
      const onMessage = ({ data }) => {
        if (!data.includes('"moves"')) return;
        this.removeEventListener("message", onMessage);
        window.searches.push({ nodes: Number(nodes[1]), ms: performance.now() - start });
      };
      this.addEventListener("message", onMessage);
    }
    post.call(this, message);
  };
}

/**
 * The median speed of the hints for the first pieces of a game, in millions of nodes a second.
 * @param {import("playwright-core").Browser} browser
 * @param {string} folder
 * @returns {Promise<number>}
 */
async function botSpeed(browser, folder) {
  const site = await serve(folder);
  const page = await browser.newPage();
  await page.addInitScript(timeBots);
  await page.goto(`${site.url}?game=blocks&mode=practice&seed=1`);
  await page.waitForFunction(() => window.tilefall);
  for (let hint = 0; hint < HINTS; hint++) {
    await page.keyboard.press("h");
    await page.waitForFunction((count) => window.searches.length > count, hint);
    const shift = ["Home", "End", null][hint % 3];
    if (shift) await page.keyboard.press(shift);
    await page.keyboard.press("Space");
  }
  const searches = await page.evaluate(() => window.searches);
  await page.close();
  site.stop();
  const speeds = searches.map(({ nodes, ms }) => nodes / ms / 1000).toSorted((a, b) => a - b);
  return speeds[speeds.length >> 1];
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

/** One build of the site, with a game whose board is filled. */
class Subject {
  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} folder
   * @param {string} address
   */
  static async visit(browser, folder, address) {
    const site = await serve(folder);
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    await page.addInitScript(timeFrames);
    await page.goto(`${site.url}${address}`);
    await page.waitForFunction(() => window.tilefall);
    return Object.assign(new Subject(), { folder, site, page, session, costs: [], threadMs: 0 });
  }

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} folder
   * @param {"blocks" | "chains"} game
   */
  static async open(browser, folder, game) {
    const subject = await Subject.visit(browser, folder, `?game=${game}&mode=practice&seed=1`);
    const { page } = subject;
    for (let piece = 0; piece < PIECES_ON_BOARD[game]; piece++) {
      const shift = ["Home", "End", null][piece % 3];
      if (shift) await page.keyboard.press(shift);
      await page.keyboard.press("Space");
      await page.waitForTimeout(SETTLING_MS[game]);
    }
    assert.equal(await page.getByRole("dialog").count(), 0, `${game} ended while its board was filled`);
    return subject;
  }

  /**
   * A battle of 64 against bots, once their boards have begun to fill.
   * @param {import("playwright-core").Browser} browser
   * @param {string} folder
   */
  static async openBattle(browser, folder) {
    const subject = await Subject.visit(browser, folder, "#/battle?set=0,8,0,8");
    await subject.page.keyboard.press("Enter");
    await subject.page.waitForTimeout(BATTLE_FILLS_MS);
    assert.match(subject.page.url(), /running$/);
    return subject;
  }

  async playRound() {
    await this.page.evaluate(() => (window.costs = []));
    const before = await threadMs(this.session);
    for (let move = 0; move < MOVES_A_ROUND; move++) {
      await this.page.keyboard.press(move % 2 ? "Home" : "End", { delay: 40 });
    }
    this.threadMs += (await threadMs(this.session)) - before;
    this.costs.push(...(await this.page.evaluate(() => window.costs)));
  }

  /**
   * Times the frames after a drop into the well of a new board.
   * @param {number} rows
   */
  async playFeat(rows) {
    const position = [...Array(rows).fill("ZSJLOTZSJ."), "queue: I"].join("\n");
    await this.page.goto(`${this.site.url}?mode=practice&seed=1&from=${encodeURIComponent(position)}`);
    await this.page.waitForFunction(() => window.tilefall);
    await this.page.keyboard.press("ArrowUp");
    await this.page.keyboard.press("End", { delay: 300 });
    await this.page.evaluate(() => (window.costs = []));
    const before = await threadMs(this.session);
    await this.page.keyboard.press("Space");
    await this.page.waitForTimeout(FEAT_MS);
    this.threadMs += (await threadMs(this.session)) - before;
    this.costs.push(...(await this.page.evaluate(() => window.costs)));
    assert.ok(await this.page.evaluate(writes, "QUAD"), "the frames were not those of a quad");
  }

  summary() {
    const costs = this.costs.toSorted((a, b) => a - b);
    const median = costs[costs.length >> 1].toFixed(1);
    const mean = (sum(costs) / costs.length).toFixed(2);
    const thread = (this.threadMs / costs.length).toFixed(2);
    return `median ${median} ms, mean ${mean} ms, main thread ${thread} ms a frame, ${costs.length} frames`;
  }

  async close() {
    await this.page.close();
    this.site.stop();
  }
}

const folders = [`${root}dist/web`, ...process.argv.slice(2)];
for (const folder of folders) console.log(`${folder}: ${gzippedKilobytes(folder)} KB gzipped`);
const browser = await launch();
await reportFirstVisits(browser);
for (const folder of folders) {
  console.log(`${folder}: the bot: ${(await botSpeed(browser, folder)).toFixed(2)} million nodes a second`);
}
for (const game of ["blocks", "chains"]) {
  const subjects = [];
  for (const folder of folders) subjects.push(await Subject.open(browser, folder, game));
  // Short turns give each build the same share of whatever else the machine is doing.
  for (let round = 0; round < ROUNDS; round++) {
    for (const subject of subjects) await subject.playRound();
  }
  for (const subject of subjects) {
    console.log(`${subject.folder}: ${game}: ${subject.summary()}`);
    await subject.close();
  }
}
for (const [name, rows] of Object.entries(FEATS)) {
  const subject = await Subject.visit(browser, folders[0], "");
  for (let round = 0; round < ROUNDS; round++) await subject.playFeat(rows);
  console.log(`${subject.folder}: ${name}: ${subject.summary()}`);
  await subject.close();
}
const battle = await Subject.openBattle(browser, folders[0]);
for (let round = 0; round < ROUNDS; round++) await battle.playRound();
console.log(`${battle.folder}: a battle of 64: ${battle.summary()}`);
await battle.close();
await browser.close();
