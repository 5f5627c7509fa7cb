// Keeps one whole version of the site, so that it works offline. The build puts this file beside
// index.html, and writes BUILD ahead of it.

/** @type {{version: string, files: string[]}} */
const { version, files } = Reflect.get(globalThis, "BUILD");
/** @type {any} The page's types don't describe a service worker. */
const worker = globalThis;
const HOME = new URL("./", location.href).href;
const CACHE = `${HOME}${version}/`;

async function install() {
  const cache = await caches.open(CACHE);
  const page = await fetch(HOME, { cache: "reload" });
  // While a host is being updated, it may still send the page of another version.
  if (!(await page.clone().text()).includes(`"${version}/`)) throw new Error("versions differ");
  const fetchOnce = async (/** @type {string} */ file) =>
    (await cache.match(HOME + file)) ?? cache.add(HOME + file);
  await Promise.all(files.map(fetchOnce));
  await cache.put(HOME, page);
}

async function activate() {
  // Other sites may share the host, and with it the list of caches.
  const isOurs = (/** @type {string} */ name) => name.replace(/\w+\/$/, "") === HOME;
  const old = (await caches.keys()).filter((name) => name !== CACHE && isOurs(name));
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.replace(/[?#].*/, "");
  const name = path === `${HOME}index.html` ? HOME : path;
  return (await caches.match(name, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/**
 * A page asks for this between games. Another tab may be in one, so then it must wait.
 * @param {string} asker Its tab may have closed by now, so counting the tabs wouldn't do.
 */
async function takeOver(asker) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = tabs.filter((/** @type {{url: string}} */ tab) => tab.url.startsWith(HOME));
  if (ours.every((/** @type {{id: string}} */ tab) => tab.id === asker)) await worker.skipWaiting();
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver(event.source?.id));
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(HOME)) event.respondWith(answer(event.request));
};
