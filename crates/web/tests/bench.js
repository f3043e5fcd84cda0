// The site's size, and the cost of a busy frame. docs/performance.md has the results.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch, root, serve } from "./site.js";

const files = readdirSync(`${root}dist/web`, { recursive: true }).map((name) => `${root}dist/web/${name}`);
const sizes = files.filter((file) => statSync(file).isFile()).map((file) => gzipSync(readFileSync(file), { level: 9 }).length);
console.log(`whole site, gzipped: ${Math.round(sizes.reduce((a, b) => a + b) / 1000)} KB`);

const [browser, site] = [await launch(), await serve()];
for (const [game, fill] of [["blocks", 24], ["chains", 24]]) {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.costs = [];
    window.requestAnimationFrame = (draw) => request((time) => {
      const start = performance.now();
      draw(time);
      window.costs.push(performance.now() - start);
    });
  });
  await page.goto(`${site.url}?game=${game}&mode=practice&seed=1`);
  await page.waitForFunction(() => window.tilefall);
  for (let piece = 0; piece < fill; piece++) {
    for (const key of [["Home"], ["End"], []][piece % 3].concat("Space")) await page.keyboard.press(key);
    await page.waitForTimeout(game === "chains" ? 900 : 30);
  }
  await page.evaluate(() => (window.costs = []));
  for (let step = 0; step < 200; step++) await page.keyboard.press(step % 2 ? "Home" : "End", { delay: 40 });
  const costs = (await page.evaluate(() => window.costs)).sort((a, b) => a - b);
  const mean = costs.reduce((a, b) => a + b) / costs.length;
  console.log(`${game}: median ${costs[costs.length >> 1].toFixed(1)} ms, mean ${mean.toFixed(2)} ms, ${costs.length} frames`);
  await page.close();
}
site.stop();
await browser.close();
