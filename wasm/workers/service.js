/**
 * Keeps a copy of the whole site, and serves only that. `SITE` is put before it.
 *
 * A new version is fetched whole beside the old, and takes over only when no tab has the old one
 * open. So an update never interrupts a game, and a page never meets another version's files.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites on this host have caches too. */
const FAMILY = `sabretache ${scope} `;
const CACHE = FAMILY + SITE.version;

worker.addEventListener("install", (event) => event.waitUntil(copySite()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function copySite() {
  const cache = await caches.open(CACHE);
  const copy = async (/** @type {string} */ name) => {
    // The query gets past any cache on the way that has an older file.
    const response = await fetch(`${name}?${SITE.version}`);
    if (!response.ok) throw new Error(`the host has no ${name}`);
    // A page cannot be given a response that was redirected, as some hosts do with `.html`.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    await cache.put(name, new Response(await response.blob(), { headers }));
  };
  await Promise.all(SITE.files.map(copy));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  const kept = (/** @type {string} */ name) => caches.match(name, { cacheName: CACHE });
  const page = address === scope ? "index.html" : `${address}.html`;
  return (await kept(address)) ?? (await kept(page)) ?? fetch(request);
}
