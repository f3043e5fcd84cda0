// The worker in which the bots think.
import init, { think } from "./tilefall.js";

const ready = init();

self.addEventListener("message", async (event) => {
  await ready;
  self.postMessage(think(event.data));
});
