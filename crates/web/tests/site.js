// The built site on a loopback server, in Chromium, with a view of what its canvas shows.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves the site from a folder that is not the root. `rename` makes it pass for another build. */
export async function serve() {
  const site = { rename: (text) => text, original: (path) => path };
  const server = createServer(async (request, response) => {
    const path = site.original(new URL(request.url, "http://x").pathname.replace("/games/", "")) || "index.html";
    const body = await readFile(`${root}dist/web/${path}`).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(["index.html", "offline.js"].includes(path) ? site.rename(String(body)) : body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}/games/`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}

/** Runs in the page: keeps the texts and images of the last frame, in CSS pixels. */
function spy() {
  const calls = CanvasRenderingContext2D.prototype;
  const { fillRect, fillText, drawImage } = calls;
  window.shown = { frames: 0, texts: [], images: [] };
  calls.fillRect = function (x, y, w, h) {
    const isBackground = w === this.canvas.width && h === this.canvas.height && this.globalAlpha === 1;
    if (isBackground) window.shown = { frames: window.shown.frames + 1, texts: [], images: [] };
    fillRect.call(this, x, y, w, h);
  };
  calls.fillText = function (text, x, y) {
    window.shown.texts.push({ text, x: (x + 4) / devicePixelRatio, y: (y - 4) / devicePixelRatio });
    fillText.call(this, text, x, y);
  };
  calls.drawImage = function (...all) {
    const [x, y, w, h] = all.slice(5).map((length) => length / devicePixelRatio);
    window.shown.images.push({ x: x + w / 2, y: y + h / 2, w, h });
    drawImage.apply(this, all);
  };
}

export class Tab {
  static async open(context, url) {
    const tab = Object.assign(new Tab(), { page: await context.newPage(), errors: [] });
    tab.page.on("pageerror", (error) => tab.errors.push(String(error)));
    tab.page.on("console", (line) => line.type() === "error" && tab.errors.push(line.text()));
    await tab.page.addInitScript(spy);
    await tab.page.goto(url);
    await tab.page.waitForFunction(() => window.tilefall && window.shown.frames);
    return tab;
  }

  shown() {
    return this.page.evaluate(() => window.shown);
  }

  /** Waits for words on the canvas, and gives their place. */
  async sees(words) {
    const find = (words) => window.shown.texts.findLast(({ text }) => text === words) ?? window.shown.texts.findLast(({ text }) => text.includes(words));
    const found = await this.page.waitForFunction(find, words, { timeout: 20000 }).catch(async () => {
      assert.fail(`no "${words}" in ${(await this.shown()).texts.map(({ text }) => text).join(" | ")} ${this.errors}`);
    });
    return found.jsonValue();
  }

  async click(words) {
    const { x, y } = await this.sees(words);
    await this.page.mouse.click(x, y);
  }

  /** Key codes to press, and milliseconds to wait. */
  async keys(words) {
    for (const word of words.split(" ")) {
      await (Number(word) ? this.page.waitForTimeout(Number(word)) : this.page.keyboard.press(word));
    }
  }

  /** The centres of the 81 cells of Lines, from the bottom left. */
  async cells() {
    const { images } = await this.shown();
    const isBoard = (first) => images.slice(first, first + 81).every(({ w, h }) => w === images[first].w && h === w);
    return images.slice(images.findIndex((_, first) => isBoard(first))).slice(0, 81);
  }

  /** The stored replays, each with what `verify` says of it. Losing the focus saves first. */
  replays() {
    return this.page.evaluate(async () => {
      window.dispatchEvent(new Event("blur"));
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open("tilefall"));
      await answer(database.transaction("replays").objectStore("replays").count());
      await new Promise((resolve) => setTimeout(resolve, 100));
      const texts = await answer(database.transaction("replays").objectStore("replays").getAll());
      return texts.map((text) => ({ id: JSON.parse(text).id, inputs: JSON.parse(text).inputs.map(([, input]) => input), ...JSON.parse(window.tilefall.verify(text)) }));
    });
  }
}

/** A test body that gets a fresh browser profile, and fails on any console error. */
export function visit(body, options = {}) {
  return async () => {
    const [browser, site, tabs] = [await launch(), await serve(), []];
    try {
      const context = await browser.newContext({ locale: "en-GB", ...options });
      const open = async (query = "") => tabs[tabs.push(await Tab.open(context, site.url + query)) - 1];
      await body({ open, context, site });
      assert.deepEqual(tabs.flatMap((tab) => tab.errors), []);
    } finally {
      site.stop();
      await browser.close();
    }
  };
}
