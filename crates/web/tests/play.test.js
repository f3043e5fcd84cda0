// Each game, played with real key, mouse, touch and gamepad events.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visit } from "./site.js";

const heard = (tab) => tab.page.locator("[aria-live]").textContent();

for (const [game, keys] of [["Blocks", "Enter"], ["Chains", "ArrowRight Enter"]]) {
  test(`${game} is played from the menu to its end by keys, and read aloud`, visit(async ({ open }) => {
    const tab = await open();
    assert.equal(await heard(tab), "Blocks");
    await tab.keys(`${keys} Enter`);
    for (let drops = 0; drops < 400 && !(await heard(tab)).includes("Game over"); drops++) await tab.keys("Space 100");
    await tab.sees("Game over");
    assert.deepEqual((await tab.replays()).map((replay) => [replay.game, replay.status]), [[game.toLowerCase(), "lost"]]);
  }));

  test(`${game} is played by taps, drags and buttons, with no zoom or scroll`, visit(async ({ open, context }) => {
    const tab = await open(`?game=${game}&mode=practice`);
    const session = await context.newCDPSession(tab.page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [x, y] of [[300, 300], [300, 300], [50, 800]]) await tab.page.touchscreen.tap(x, y);
    await touch("touchStart", { x: 150, y: 300 });
    await touch("touchMove", { x: 230, y: 300 });
    await touch("touchEnd");
    await tab.page.touchscreen.tap(140, 725);
    const [{ inputs }] = await tab.replays();
    assert.match(inputs.join(" "), /^cw cw \+left -left (right )+hard$/);
    const view = await tab.page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection()), document.querySelector("canvas").width]);
    assert.deepEqual(view, [1, 0, "", 1170]);
  }, PHONE));
}

for (const [device, options] of [["mouse", {}], ["touch", PHONE]]) {
  test(`Lines is played by ${device}`, visit(async ({ open }) => {
    const tab = await open("?game=lines&seed=3");
    for (const { x, y } of await tab.cells()) await (device === "mouse" ? tab.page.mouse.click(x, y) : tab.page.touchscreen.tap(x, y));
    assert.ok((await tab.replays())[0].turns >= 5);
  }, options));
}

test("keys go by their place, repeats do nothing, and losing the focus pauses and lets go", visit(async ({ open, context }) => {
  const tab = await open("?game=blocks&mode=practice");
  const session = await context.newCDPSession(tab.page);
  for (let count = 0; count < 11; count++) {
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "Я", autoRepeat: count > 0 });
  }
  await tab.page.keyboard.down("ArrowRight");
  assert.deepEqual((await tab.replays())[0].inputs, ["ccw", "+right", "-right"]);
  await tab.sees("Paused");
}));

test("a gamepad works the menu and the game, and rocking through Up drops nothing", visit(async ({ open }) => {
  const tab = await open();
  await tab.page.evaluate(async () => {
    const [A, UP, LEFT] = [0, 12, 14];
    // Each state lasts for so many readings, which are 4 ms apart.
    const states = [[[A], 9], [[], 9], [[A], 9], [[], 9], [[LEFT], 9], [[LEFT, UP], 4], [[UP], 1], [[], 50], [[UP], 9], [[], 9]];
    const readings = states.flatMap(([held, count]) => Array(count).fill(held));
    await new Promise((resolve) => {
      navigator.getGamepads = () => {
        const held = readings.shift() ?? resolve() ?? [];
        return [null, { axes: [0, 0], buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: held.includes(index) })) }];
      };
      window.dispatchEvent(new Event("gamepadconnected"));
    });
  });
  assert.deepEqual((await tab.replays())[0].inputs, ["+left", "-left", "hard"]);
}));

test("a key shows in the next frame and is heard, and a still screen draws nothing", visit(async ({ open }) => {
  const tab = await open("?game=blocks&mode=practice");
  await tab.page.evaluate(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      window.loudest = Math.max(...this.buffer.getChannelData(0));
      start.call(this);
    };
    window.changed = new Promise((resolve) => addEventListener("keydown", () => {
      const before = JSON.stringify(window.shown.images);
      requestAnimationFrame(() => resolve(JSON.stringify(window.shown.images) !== before));
    }));
  });
  await tab.keys("ArrowLeft Escape 500");
  assert.deepEqual(await tab.page.evaluate(async () => [await window.changed, window.loudest > 0.01]), [true, true]);
  const { frames } = await tab.shown();
  await tab.keys("1000");
  assert.equal((await tab.shown()).frames, frames);
}));

test("a page that was frozen does not catch up", visit(async ({ open }) => {
  const tab = await open("?game=blocks");
  await tab.keys("ArrowLeft");
  await tab.page.evaluate(() => { for (const end = performance.now() + 3000; performance.now() < end;); });
  await tab.sees("Paused");
  assert.ok((await tab.replays())[0].time_ms < 2500);
}));

test("the language comes from the browser or the address, and a bad mode is named", visit(async ({ open }) => {
  await (await open()).sees("Ajustes");
  await (await open("index.html?game=blocks&mode=sprint&seed=42&lang=ja")).sees("ホールド");
  await (await open("?game=blocks&mode=<b>x")).sees("<b>x");
}, { locale: "es-MX" }));

test("a bot thinks in a worker, and plays its side of a match", visit(async ({ open }) => {
  const tab = await open();
  for (const words of ["Versus", "Start the match"]) await tab.click(words);
  await tab.keys("5000 Space Space Space Space Space Space Space Space Space Space Space Space Space Space");
  await tab.sees("You lose");
  const [match] = await tab.replays();
  assert.ok(match.winner === 1 && match.opponent.pieces > 0 && tab.page.workers().length === 1);
}));
