// The typeface, the background, the music, skins, and what a first visit fetches.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bytesToFirstFrame, root } from "./site.js";
import { withServer } from "./steps.js";
import { eventually } from "./tab.js";
import { browser, visit } from "./visit.js";

const loadedFonts = () => [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.unicodeRange.split(",")[0]);

function hide() {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

async function pickSheet(tab, name, buffer) {
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.click("Open a PNG sheet");
  await (await chooser).setFiles({ name, mimeType: "image/png", buffer });
}

test("a first visit fetches less than a megabyte before its first frame, in the largest language", () => withServer(async ({ url }) => {
  const bytes = await bytesToFirstFrame(browser, `${url}/?game=blocks&lang=ru`);
  assert.ok(bytes > 100_000 && bytes < 1_000_000, `${bytes} bytes`);
}));

test("the typeface is there for the first frame, and a language brings its words and letters when chosen", visit(async ({ open }) => {
  const tab = await open("#/settings");
  assert.deepEqual(await tab.page.evaluate(loadedFonts), ["U+20-7E", "U+20-7E"]);
  await tab.keys("ArrowRight");
  await tab.has("heading", "Ajustes");
  await tab.keys("ArrowRight");
  await tab.has("heading", "Настройки");
  await eventually(async () => assert.ok((await tab.page.evaluate(loadedFonts)).includes("U+400-45F")));
}));

test("the background drifts and the music plays on, and a hidden tab has neither", visit(async ({ open }) => {
  const tab = await open();
  await tab.page.evaluate(() => {
    window.notes = 0;
    AudioBufferSourceNode.prototype.start = () => window.notes++;
  });
  const activity = () => tab.page.evaluate(() => [window.painted.frames, window.notes]);
  await tab.keys("ArrowRight");
  await eventually(async () => assert.ok(Math.min(...(await activity())) > 15));
  await tab.page.evaluate(hide);
  await tab.keys("600");
  const before = await activity();
  await tab.keys("1000");
  assert.deepEqual(await activity(), before);
}));

test("a PNG sheet becomes the skin and outlasts a reload, and a file that is no picture is refused", visit(async ({ open }) => {
  const tab = await open("#/settings/skin");
  await pickSheet(tab, "broken.png", Buffer.from("no picture"));
  await tab.sees("Could not read broken.png");
  await pickSheet(tab, "photo.jpg", Buffer.from("no picture"));
  await tab.sees("Could not read photo.jpg");
  await pickSheet(tab, "SKIN.PNG", readFileSync(`${root}examples/skin.png`));
  await tab.sees("Your sheet is now the skin.");
  await tab.reload();
  await eventually(async () => {
    const { texts } = await tab.painted();
    assert.ok(texts.includes("My own"));
    assert.ok(!texts.includes("You have not opened a sheet yet."));
  });
}));

test("a language that cannot be fetched leaves the game in English, and says so", visit(async ({ open, context }) => {
  await context.route("**/ru.json", (route) => route.fulfill({ body: "a network's sign-in page" }));
  const tab = await open("?lang=ru");
  await tab.has("button", "Settings");
  await tab.sees("Could not read ru.json");
}));
