// One tab of the site, worked as a player works it: by the roles and labels of its controls.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 20000;

/**
 * Runs a check until it passes, and throws its last failure if it never does.
 * @template T
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
      await sleep(25);
    }
  }
}

/** Runs in the page: counts the canvas's frames, and keeps the texts and images of the last one. */
function spyOnCanvas() {
  const calls = CanvasRenderingContext2D.prototype;
  const { fillRect, fillText, drawImage } = calls;
  window.painted = { frames: 0, texts: [], images: [] };
  calls.fillRect = function (x, y, width, height) {
    const isBackground = width === this.canvas.width && height === this.canvas.height && this.globalAlpha === 1;
    if (isBackground) window.painted = { frames: window.painted.frames + 1, texts: [], images: [] };
    fillRect.call(this, x, y, width, height);
  };
  calls.fillText = function (text, x, y) {
    window.painted.texts.push(text);
    fillText.call(this, text, x, y);
  };
  calls.drawImage = function (sheet, ...numbers) {
    window.painted.images.push(numbers);
    drawImage.call(this, sheet, ...numbers);
  };
}

/**
 * Runs in the page: one shelf of the database, after every write that has begun.
 * @param {string} name
 */
async function readShelf(name) {
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await answer(indexedDB.open("tilefall"));
  // The old copy of a game that has moved is deleted by a transaction that follows its save.
  await answer(database.transaction(name).objectStore(name).count());
  const shelf = database.transaction(name).objectStore(name);
  const [keys, texts] = await Promise.all([answer(shelf.getAllKeys()), answer(shelf.getAll())]);
  database.close();
  return Object.fromEntries(keys.map((key, index) => [key, texts[index]]));
}

export class Tab {
  /** What the page has thrown or logged as an error, and any blocking dialog that it has opened. */
  errors = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (line) => {
      if (line.type() === "error") this.errors.push(line.text());
    });
    page.on("dialog", (dialog) => {
      this.errors.push(`a blocking ${dialog.type()}`);
      dialog.dismiss();
    });
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} url
   */
  static async open(context, url) {
    const tab = new Tab(await context.newPage());
    await tab.page.addInitScript(spyOnCanvas);
    await tab.page.goto(url);
    await tab.started();
    return tab;
  }

  async started() {
    await this.page.waitForFunction(() => window.tilefall && window.painted.frames);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Presses the browser's Back button. */
  async back() {
    await this.page.goBack({ waitUntil: "commit" });
  }

  async forward() {
    await this.page.goForward({ waitUntil: "commit" });
  }

  /** What follows `#`. */
  address() {
    return this.page.evaluate(() => location.hash.slice(1));
  }

  /**
   * Waits for an address, and gives it.
   * @param {string | RegExp} expected
   */
  isAt(expected) {
    return eventually(async () => {
      const address = await this.address();
      if (expected instanceof RegExp) assert.match(address, expected);
      else assert.equal(address, expected);
      return address;
    });
  }

  /**
   * @param {string} role
   * @param {string | RegExp} [name]
   */
  find(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  /** The accessibility tree, as text. */
  tree() {
    return this.page.locator("body").ariaSnapshot();
  }

  /**
   * Waits for an element, and gives it.
   * @param {string} role
   * @param {string | RegExp} [name]
   */
  async has(role, name) {
    const element = this.find(role, name).first();
    await element.waitFor({ state: "attached" }).catch(async () => {
      assert.fail(`no ${role} "${name}" in:\n${await this.tree()}\n${this.errors}`);
    });
    return element;
  }

  /**
   * Waits for words anywhere on the screen, as a screen reader finds them.
   * @param {string} words
   */
  sees(words) {
    return eventually(async () => {
      const screen = await this.page.evaluate(() => {
        const parts = [...document.querySelectorAll("main, main *")];
        const wordsOf = (part) => [part.ariaLabel, part.ariaDescription, part.ariaValueText, part.textContent];
        return parts.flatMap(wordsOf).filter(Boolean).join("\n");
      });
      assert.ok(screen.includes(words), `no "${words}" in:\n${screen}\n${this.errors}`);
    });
  }

  /**
   * Clicks on each of these buttons in turn, after moving to it as Tab would.
   * @param {...(string | RegExp)} names
   */
  async click(...names) {
    for (const name of names) {
      const button = await this.has("button", name);
      if (await button.evaluate((element) => element.className === "unseen")) {
        await button.focus();
        await this.settle();
      }
      await button.click();
    }
  }

  /**
   * Taps a button on a phone, which brings back the on-screen controls, and otherwise clicks it.
   * @param {string | RegExp} name
   */
  async press(name) {
    const button = await this.has("button", name);
    if (await this.page.evaluate(() => navigator.maxTouchPoints > 0)) await button.tap();
    else await button.click();
  }

  /**
   * Presses keys, and waits for the numbers among them, in milliseconds.
   * @param {string} words
   */
  async keys(words) {
    for (const word of words.split(" ")) {
      if (Number(word)) await sleep(Number(word));
      else await this.page.keyboard.press(word);
    }
  }

  /**
   * Pastes on the page, outside any text input.
   * @param {string} text
   */
  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, text);
  }

  /** Waits until what has been done so far is shown. */
  settle() {
    return this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  /** The name of the element that has the focus. */
  focusedName() {
    return this.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  }

  /** What the live region last gave a screen reader to say. */
  async announced() {
    const texts = await this.find("status").getByRole("paragraph").allTextContents();
    return texts.join("\n");
  }

  painted() {
    return this.page.evaluate(() => window.painted);
  }

  /**
   * The texts on a shelf of the database, by key.
   * @param {string} name
   * @returns {Promise<Record<string, string>>}
   */
  shelf(name) {
    return this.page.evaluate(readShelf, name);
  }

  /** The stored replays, each with what `verify` says of it. Losing the focus saves first. */
  async replays() {
    await this.page.evaluate(() => dispatchEvent(new Event("blur")));
    await this.shelf("replays");
    const replays = [];
    for (const text of Object.values(await this.shelf("replays"))) {
      const { id, inputs } = JSON.parse(text);
      const verdict = await this.page.evaluate((text) => window.tilefall.verify(text), text);
      replays.push({ id, inputs: inputs.map(([, input]) => input), ...JSON.parse(verdict) });
    }
    return replays;
  }
}
