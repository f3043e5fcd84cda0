// Typing, pasting and copying, through real inputs that block nothing.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { root } from "./site.js";
import { PHONE, visit } from "./visit.js";

const CLIPBOARD = ["clipboard-read", "clipboard-write"];

test("an IME composes in an input, and its Enter submits nothing", visit(async ({ open, context }) => {
  const tab = await open("#/open");
  const input = await tab.has("textbox", "Open");
  const session = await context.newCDPSession(tab.page);
  for (const text of ["に", "にほ", "にほん"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await tab.settle();
    assert.equal(await input.inputValue(), text);
  }
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
  await tab.settle();
  assert.equal(await tab.announced(), "");
  await session.send("Input.insertText", { text: "日本" });
  await tab.isAt(`/open?text=${encodeURIComponent("日本")}`);
  assert.equal(await input.inputValue(), "日本");
}));

test("keys in an input edit its text at the caret, once each, and Esc leaves", visit(async ({ open }) => {
  const tab = await open("#/open");
  const input = await tab.has("textbox", "Open");
  await tab.page.keyboard.type("ad?");
  await tab.keys("Backspace ArrowLeft 50 b 50 c");
  await tab.isAt("/open?text=abcd");
  assert.equal(await input.inputValue(), "abcd");
  await tab.keys("Escape");
  await tab.has("main", "Replays");
}));

test("the Space that opens a form is not typed into it", visit(async ({ open }) => {
  const tab = await open("#/replays");
  await (await tab.has("button", "Open")).press("Space");
  assert.equal(await (await tab.has("textbox", "Open")).inputValue(), "");
}));

test("a board of several lines is pasted whole, and Enter opens it", visit(async ({ open, context }) => {
  await context.grantPermissions(CLIPBOARD);
  const board = "T.........\nIIII......";
  const tab = await open("#/open");
  const input = await tab.has("textbox", "Open");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), board);
  await tab.keys("Control+V");
  assert.equal(await input.inputValue(), board);
  await tab.keys("Enter");
  await tab.has("gridcell", "a2, T");
  await tab.has("gridcell", "d1, I");
}));

test("a phone's keyboard changes no layout, and slow typing loses nothing", visit(async ({ open }) => {
  const tab = await open("#/replays");
  await tab.find("button", "Open").tap();
  const input = await tab.has("textbox", "Open");
  assert.equal(await tab.focusedName(), "Open");
  const fontSize = await input.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  assert.ok(fontSize >= 16, "iOS would zoom");
  const box = await input.boundingBox();
  await tab.page.setViewportSize({ width: 390, height: 330 });
  await tab.page.keyboard.type("IIII......", { delay: 600 });
  assert.deepEqual(await input.boundingBox(), box);
  await tab.page.setViewportSize(PHONE.viewport);
  await tab.find("button", "Done").tap();
  await tab.has("gridcell", "d1, I");
}, PHONE));

test("a position is painted by touch, copied, and pasted back", visit(async ({ open, context }) => {
  await context.grantPermissions(CLIPBOARD);
  const tab = await open("#/editor");
  await tab.find("gridcell", "e9, empty").tap();
  await tab.click("More", "Copy the position");
  await tab.sees("Copied");
  assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /v115@.+wh/);
  await tab.page.evaluate(() => navigator.clipboard.writeText("https://www.puyop.com/s/pg0ra09i0"));
  await tab.keys("Control+V");
  await tab.isAt("/editor/chains");
}, PHONE));

test("a page with no clipboard shows the text, selected for copying", visit(async ({ open, context }) => {
  await context.addInitScript(() => delete Navigator.prototype.clipboard);
  const tab = await open("#/editor");
  await tab.click("Copy the position");
  const text = await tab.has("textbox", "Select this text and copy it");
  const selected = await text.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));
  assert.match(selected, /^https:.+v115@/);
  assert.equal(await text.isEditable(), false);
  await tab.keys("Escape");
  await tab.has("grid", "Board");
}));

test("the build has no blocking dialog, and never sets HTML", () => {
  const scripts = readdirSync(`${root}dist/web`, { recursive: true }).filter((name) => name.endsWith(".js"));
  assert.ok(scripts.some((name) => name.endsWith("tilefall.js")));
  for (const name of scripts) {
    assert.doesNotMatch(readFileSync(`${root}dist/web/${name}`, "utf8"), /\b(prompt|alert|confirm)\(|innerHTML/, name);
  }
});
