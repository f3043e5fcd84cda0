// Keeps one build of the site for use offline. `cargo xtask web` fills in the build and its files.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `tilefall ${worker.registration.scope} `;
const current = `${prefix}BUILD`;
const files = "FILES".split(" ").map((file) => new URL(file, worker.registration.scope).href);
const index = new URL("index.html", worker.registration.scope).href;

async function install() {
  const cache = await caches.open(current);
  // The page has just fetched the build's own files, and those never change.
  const request = (/** @type {string} */ file) => new Request(file, { cache: file.includes("BUILD") ? "force-cache" : "no-cache" });
  await cache.addAll(files.map(request));
  await worker.skipWaiting();
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A network's sign-in page may have come in its place.
 * @param {Response} response
 * @returns {boolean}
 */
function isThePage(response) {
  return response.ok && [index, worker.registration.scope].includes(response.url);
}

/**
 * The page comes from the network if it can, and names the newest build's files.
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function answer(file) {
  const kept = await caches.match(file, { cacheName: current });
  if (!kept) return fetch(file);
  if (file !== index) return kept;
  const fresh = fetch(file, { cache: "no-cache", signal: AbortSignal.timeout(2500) });
  const page = await fresh.then((page) => (isThePage(page) ? page : kept), () => kept);
  // Some hosts redirect `index.html` to its folder, and a browser refuses such an answer from here.
  return new Response(page.body, page);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = origin + pathname.replace(/\/$/, "/index.html");
  if (files.includes(file)) event.respondWith(answer(file));
});
