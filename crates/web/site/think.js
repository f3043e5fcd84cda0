// A worker in which the bots think. Its first message is the compiled module, and the rest are tasks.
import { initSync, think } from "./tilefall.js";

/** @param {string} report */
function post(report) {
  self.postMessage(report);
}

self.addEventListener("message", (event) => {
  if (typeof event.data === "string") {
    think(event.data, post);
  } else {
    initSync({ module: event.data });
  }
});
