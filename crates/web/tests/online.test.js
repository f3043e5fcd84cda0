// The site as a real server serves it, with a terminal at the other end of a match.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { binary, register, topOut, withServer } from "./steps.js";
import { Tab, eventually } from "./tab.js";
import { browser, visit } from "./visit.js";

/**
 * Opens a room from the server's front door, and gives its code.
 * @param {Tab} tab
 */
async function openRoom(tab) {
  await tab.click("Open a room");
  const address = await tab.isAt(/^\/online\/rooms\/\w+$/);
  return address.split("/").at(-1);
}

test("a terminal plays a browser to the end while a third watches, and all agree with the replay", visit(({ open }) => withServer(async ({ url, home, env }) => {
  const socket = `${home}/tmux`;
  const tmux = (...words) => execFileSync("tmux", ["-S", socket, ...words], { env, encoding: "utf8" });
  const terminalShows = (words) => eventually(() => {
    const screen = tmux("capture-pane", "-p");
    assert.ok(screen.includes(words), screen);
  });
  const otherProfile = await browser.newContext({ locale: "en-GB" });
  try {
    const player = await open(`${url}/#/online`);
    await register(player, "<i>Ana");
    const code = await openRoom(player);
    tmux("new-session", "-d", "-x", "80", "-y", "24", binary, "join", url, code, "--name", "Bo");
    await terminalShows("<i>Ana");
    const watcher = await Tab.open(otherProfile, `${url}/?room=${code}`);
    await watcher.has("rowheader", "Bo");
    await watcher.has("rowheader", "<i>Ana");
    tmux("send-keys", "Enter");
    await player.click("Ready");
    await terminalShows("0:01");
    tmux("send-keys", "Home", "Space", "End", "Space");
    await topOut(player);
    await player.has("heading", "You lose");
    await watcher.has("heading", "Bo wins!");
    await terminalShows("You win!");
    await player.sees("verified and stored");

    const [mine] = await player.replays();
    const file = `${home}/replays/${readdirSync(`${home}/replays`)[0]}`;
    const theirs = JSON.parse(execFileSync(binary, ["verify", "--json", file]));
    const stored = await (await fetch(`${url}/api/v1/replays/${mine.id}`)).json();
    assert.equal(mine.hash, stored.result.hash);
    assert.equal(theirs.hash, mine.opponent.hash);
    assert.equal(theirs.pieces, 2);
    await watcher.has("cell", String(stored.result.score));
    assert.deepEqual(watcher.errors, []);

    // The link to the replay acts once: a reload stays with the game that is played from it.
    const reader = await open(`${url}/?replay=${mine.id}`);
    await reader.has("slider", "Time");
    await reader.keys("Home");
    await reader.click("Play from here");
    await reader.keys("100 Space Escape");
    await reader.reload();
    await reader.has("dialog", "Paused");
  } finally {
    await otherProfile.close();
    spawnSync("tmux", ["-S", socket, "kill-server"]);
  }
})));

test("a reload returns to the room", visit(({ open }) => withServer(async ({ url }) => {
  const tab = await open(`${url}/#/online`);
  await register(tab, "Ana");
  const code = await openRoom(tab);
  await tab.reload();
  await tab.has("rowheader", "Ana");
  await tab.isAt(`/online/rooms/${code}`);
})));

test("a name that is taken in one tab is known in another", visit(({ open }) => withServer(async ({ url }) => {
  const waiting = await open(url);
  await register(await open(`${url}/#/online`), "Ana");
  await waiting.keys("500");
  await waiting.click("Online");
  await waiting.has("heading", "Online · Ana");
})));
