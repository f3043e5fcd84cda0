// The site as a real server serves it, with a terminal at the other end of a match.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { binary, register, topOut, withServer } from "./steps.js";
import { Tab, eventually } from "./tab.js";
import { PHONE, browser, visit } from "./visit.js";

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
    await watcher.has("button", "Bo");
    await watcher.has("button", "<i>Ana");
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

test("a browser, a terminal and a bot play one battle, and their chat stays text", visit(({ open }) => withServer(async ({ url, home, env }) => {
  const socket = `${home}/tmux`;
  const tmux = (...words) => execFileSync("tmux", ["-S", socket, ...words], { env, encoding: "utf8" });
  const terminalShows = (words) => eventually(() => {
    const screen = tmux("capture-pane", "-p");
    assert.ok(screen.includes(words), screen);
  });
  try {
    const host = await open(`${url}/#/online`);
    await register(host, "Ana");
    const code = await openRoom(host);
    tmux("new-session", "-d", "-x", "80", "-y", "24", binary, "join", url, code, "--name", "Bo");
    await host.has("button", "Bo");
    await host.click("Add a bot");
    await host.page.getByRole("tab", { name: "Chat" }).dispatchEvent("click");
    await host.page.getByRole("textbox").fill("<img src=x onerror=alert(1)>");
    await host.keys("Enter");
    await host.sees("Ana: <img src=x onerror=alert(1)>");
    assert.equal(await host.page.locator("img").count(), 0);
    await terminalShows("Chat (1)");
    await host.page.getByRole("tab", { name: "Players" }).dispatchEvent("click");

    tmux("send-keys", "Enter");
    await host.click("Ready");
    await terminalShows("0:01");
    tmux("send-keys", ...Array(20).fill("Space"));
    await terminalShows("Place 3");
    await topOut(host);
    await host.has("heading", "Place 2 of 3");
    await terminalShows("Place 3 of 3");
    await host.sees("verified and stored");

    const [{ replay, players }] = (await (await fetch(`${url}/api/v1/players/Bo/games`)).json()).games;
    assert.deepEqual(players, ["bot:normal", "Ana", "Bo"]);
    const input = await (await fetch(`${url}/api/v1/replays/${replay}`)).text();
    const stored = JSON.parse(execFileSync(binary, ["verify", "--json", "-"], { input }));
    const file = `${home}/replays/${readdirSync(`${home}/replays`)[0]}`;
    const theirs = JSON.parse(execFileSync(binary, ["verify", "--json", file]));
    const [mine] = await host.replays();
    assert.deepEqual(theirs.players, stored.players);
    assert.equal(mine.hash, stored.hash);
    assert.ok(stored.players[2].score > 0);
  } finally {
    spawnSync("tmux", ["-S", socket, "kill-server"]);
  }
})));

test("a reload returns to the room", visit(({ open }) => withServer(async ({ url }) => {
  const tab = await open(`${url}/#/online`);
  await register(tab, "Ana");
  const code = await openRoom(tab);
  await tab.reload();
  await tab.has("button", "Ana");
  await tab.isAt(`/online/rooms/${code}`);
})));

test("a name that is taken in one tab is known in another", visit(({ open }) => withServer(async ({ url }) => {
  const waiting = await open(url);
  await register(await open(`${url}/#/online`), "Ana");
  await waiting.keys("500");
  await waiting.click("Online");
  await waiting.has("heading", "Online · Ana");
})));

const COUNTED = "verified and stored";

/**
 * Seats a player in each tab, and begins their match.
 * @param {Tab} host
 * @param {Tab} guest
 * @param {string} url
 */
async function beginMatch(host, guest, url) {
  await register(host, "Ana");
  await register(guest, "Bo");
  await guest.page.goto(`${url}/#/online/rooms/${await openRoom(host)}`);
  await guest.click("Ready");
  await host.click("Ready");
  await host.isAt("/online/game/running");
}

/**
 * The one stored game of the player in a tab.
 * @param {Tab} tab
 * @param {string} url
 */
async function storedGame(tab, url) {
  const [mine] = await tab.replays();
  return (await fetch(`${url}/api/v1/replays/${mine.id}`)).json();
}

test("a reload in a match keeps the seat, and a phone that is frozen for ten seconds plays on", visit(({ open }) => withServer(async ({ url }) => {
  const desk = await open(`${url}/#/online`);
  const phone = await Tab.open(await browser.newContext({ locale: "en-GB", ...PHONE }), `${url}/#/online`);
  await beginMatch(desk, phone, url);
  await desk.keys("2000 Space");
  await desk.reload();
  await desk.isAt("/online/game/running");

  const debug = await phone.page.context().newCDPSession(phone.page);
  await debug.send("Debugger.enable");
  await debug.send("Debugger.pause");
  await desk.keys("10000");
  await debug.send("Debugger.disable");

  await topOut(desk);
  await phone.has("heading", "You win!");
  await desk.sees(COUNTED);
  assert.ok(!JSON.stringify(await storedGame(desk, url)).includes("resign"));
})));

test("a reload in the daily game goes on at the server", visit(({ open }) => withServer(async ({ url }) => {
  const tab = await open(`${url}/#/online`);
  await register(tab, "Ana");
  await tab.click("Daily game", "Play your one attempt");
  const address = await tab.isAt(/^\/online\/leaderboards\/blocks\/daily\/.+\/running$/);
  await tab.keys("2000 Space");
  await tab.reload();
  await tab.isAt(address);
  await topOut(tab);
  await tab.sees(COUNTED);
})));

test("a hidden tab, which gets no frames, keeps its ranked game alive", visit(({ open }) => withServer(async ({ url }) => {
  const tab = await open(`${url}/#/online`);
  await register(tab, "Ana");
  await tab.click("Ranked games", "Play");
  await tab.isAt(/\/running$/);
  // Playwright keeps every page visible, so this does to the page what hiding it would.
  await tab.page.evaluate(() => {
    const requestFrame = window.requestAnimationFrame;
    const send = WebSocket.prototype.send;
    const waiting = [];
    const show = (hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.ticks = 0;
    WebSocket.prototype.send = function (text) {
      window.ticks += Number(text.includes("tick"));
      send.call(this, text);
    };
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.comeBack = () => {
      window.requestAnimationFrame = requestFrame;
      show(false);
      for (const callback of waiting) requestFrame(callback);
    };
    show(true);
  });
  // The effects of a drop ask for frames until they have ended.
  await tab.keys("Space");
  await eventually(async () => assert.ok((await tab.page.evaluate(() => window.ticks)) >= 12));
  await tab.page.evaluate(() => window.comeBack());
  await topOut(tab);
  await tab.sees(COUNTED);
})));

test("the module comes compressed, and once", visit(({ open }) => withServer(async ({ url }) => {
  const tab = await open(url);
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const metrics = await (await fetch(`${url}/metrics`)).text();
  const [, path, requests] = metrics.match(/http_seconds_count\{operation="(.*\.wasm)"\} (\d+)/);
  assert.equal(requests, "1");
  const module = await fetch(url + path, { headers: { "Accept-Encoding": "br" } });
  assert.equal(module.headers.get("content-encoding"), "br");
  assert.equal(module.headers.get("content-type"), "application/wasm");
})));

test("the example bot plays a ranked game, and is on its leaderboard", () => withServer(async ({ url }) => {
  const words = ["--experimental-websocket", "examples/lines-bot.js", url.replace("http", "ws"), "Robot"];
  const result = JSON.parse(execFileSync(process.execPath, words, { timeout: 120_000 }));
  const { entries } = await (await fetch(`${url}/api/v1/leaderboards/lines/classic`)).json();
  assert.deepEqual([entries[0].name, entries[0].replay, entries[0].score], ["Robot", result.replay, result.score]);
  const stored = await (await fetch(`${url}/api/v1/replays/${result.replay}`)).json();
  assert.ok(stored.inputs.length > 20);
}));
