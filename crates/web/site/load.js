// Loads the game, and the worker that keeps it for use offline.
import init, { start, verify } from "./tilefall.js";

try {
  await init();
  await start(new URL("think.js", import.meta.url).href);
  Object.assign(window, { tilefall: { verify } });
} catch (error) {
  document.body.textContent = `tilefall could not start: ${error}`;
}
// Without the worker, as on plain HTTP, the game needs the network to start.
navigator.serviceWorker?.register("offline.js").catch(() => {});
