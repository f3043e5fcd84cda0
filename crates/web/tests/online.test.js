// The site as a real server serves it, with a terminal at the other end of a match.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { Tab, launch, root } from "./site.js";

const binary = `${root}target/debug/tilefall`;

test("a terminal plays a browser to the end while a third watches, and all agree with the replay", async () => {
  const home = mkdtempSync(`${tmpdir()}/tilefall-`);
  const env = { PATH: process.env.PATH, TILEFALL_HOME: home, LANG: "C" };
  const [server, browser] = [spawn(binary, ["serve", "--listen", "127.0.0.1:0"], { env }), await launch()];
  const ended = once(server, "exit");
  const tmux = (...words) => execFileSync("tmux", ["-S", `${home}/tmux`, ...words], { env, encoding: "utf8" });
  const shows = async (words) => {
    for (let tries = 0; !tmux("capture-pane", "-p").includes(words); tries++) {
      assert.ok(tries < 300, tmux("capture-pane", "-p"));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  try {
    const site = String(await Promise.race([once(server.stdout, "data"), ended])).trim().split(" ").at(-1);
    const open = async (query) => Tab.open(await browser.newContext({ locale: "en-GB" }), `${site}/${query}`);
    const player = await open("");
    for (const words of ["Online", "Choose a name"]) await player.click(words);
    await player.sees("Your name");
    await player.page.keyboard.type("<i>Ana\n");
    await player.sees("Online · <i>Ana");
    await player.click("Open a room");
    const code = (await player.sees("Room ")).text.slice(5);
    tmux("new-session", "-d", "-x", "80", "-y", "24", binary, "join", site, code, "--name", "Bo");
    await shows("<i>Ana");
    const watcher = await open(`?room=${code}`);
    await watcher.sees("Bo");
    tmux("send-keys", "Enter");
    await player.keys("Home Enter");
    await player.sees("0:00.5");
    tmux("send-keys", "Home", "Space", "End", "Space");
    await player.keys(Array(16).fill("Space 30").join(" "));
    await Promise.all([player.sees("You lose"), watcher.sees("Bo wins!"), shows("You win!")]);
    await player.sees("verified and stored");

    const [own] = await player.replays();
    const file = `${home}/replays/${readdirSync(`${home}/replays`)[0]}`;
    const theirs = JSON.parse(execFileSync(binary, ["verify", "--json", file]));
    const stored = await (await fetch(`${site}/api/v1/replays/${own.id}`)).json();
    assert.deepEqual([own.hash, theirs.hash, theirs.pieces], [stored.result.hash, own.opponent.hash, 2]);
    await watcher.sees(String(stored.result.score));
    await (await open(`?replay=${own.id}`)).sees("Play from here");
    assert.deepEqual([...player.errors, ...watcher.errors], []);
  } finally {
    await browser.close();
    spawn("tmux", ["-S", `${home}/tmux`, "kill-server"]);
    server.kill();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
});
