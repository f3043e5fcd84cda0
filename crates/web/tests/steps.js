// Things that a player does, which several tests need.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { root } from "./site.js";
import { browser } from "./visit.js";

/** @typedef {import("./tab.js").Tab} Tab */

export const binary = `${root}target/debug/tilefall`;
export const PRACTICE = "?game=blocks&mode=practice&seed=1";
export const RUNNING = /^\/play\/[^/]+\/running$/;
export const NOT_RUNNING = /^\/play\/[^/]+$/;

/** One move, which misses a perfect clear. */
export const BLUNDER = JSON.stringify({
  version: 1,
  game: "blocks",
  mode: "practice",
  seed: 1,
  start: { board: Array(4).fill("#########."), queue: "OSZSZO", hold: "I" },
  inputs: [[0, "wall-right"], [0, "hard"]],
});

/** Drops that come faster than this are taken for slips. */
const DROP_INTERVAL_MS = 40;

/**
 * Drops pieces where they appear, until the game or the match has ended.
 * @param {Tab} tab
 */
export async function topOut(tab) {
  // If a busy machine stalls the page, the game pauses, and the next Space resumes it.
  for (let drops = 0; (await tab.page.getByRole("table").count()) === 0; drops++) {
    assert.ok(drops < 2000, "the game does not end");
    await tab.keys(`Space ${DROP_INTERVAL_MS}`);
  }
}

/**
 * Opens the viewer on the newest Blocks practice game, from its pause card.
 * @param {Tab} tab
 */
export function watchPracticeGame(tab) {
  return tab.click("Menu", "Replays", "Blocks · Practice", "Watch");
}

/**
 * Runs a real server on loopback, which has the site inside it.
 * @param {(server: {url: string, home: string, env: Record<string, string>}) => Promise<void>} body
 */
export async function withServer(body) {
  const home = mkdtempSync(`${tmpdir()}/tilefall-`);
  const env = { PATH: process.env.PATH, TILEFALL_HOME: home, LANG: "C" };
  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0"], { env });
  const ended = once(server, "exit");
  try {
    const firstLine = String(await Promise.race([once(server.stdout, "data"), ended]));
    await body({ url: firstLine.trim().split(" ").at(-1), home, env });
  } finally {
    // A tab that outlived the server would try to connect again, and log an error.
    const pages = browser.contexts().flatMap((context) => context.pages());
    await Promise.all(pages.map((page) => page.close()));
    server.kill();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * Takes a name, from the server's front door.
 * @param {Tab} tab
 * @param {string} name
 */
export async function register(tab, name) {
  await tab.click("Choose a name");
  await (await tab.has("textbox", "Your name")).fill(name);
  await tab.keys("Enter");
  await tab.has("heading", `Online · ${name}`);
}
