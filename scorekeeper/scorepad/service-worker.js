// Loads the page when the server is away. The server fills in RELEASE when it sends this file.
//
// A release's scripts and styles are in a folder named for their contents, so a page can only
// ever get files of one release.

/** @type {{ folder: string, files: string[] }} */
const { folder, files } = JSON.parse("RELEASE");

const WAIT_FOR_SERVER = 3000;

/** @type {any} */
const worker = self;
const home = worker.registration.scope;
const cacheName = home + folder;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.url.split(/[?#]/)[0] === home) event.respondWith(page(request));
  else if (request.url.startsWith(`${home}${folder}/`)) event.respondWith(file(request));
});

async function keepRelease() {
  const index = await fetch(home, { cache: "no-store" });
  if (!(await index.clone().text()).includes(folder)) throw new Error("The release has changed.");
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((name) => `${folder}/${name}`));
  await cache.put(home, index);
  await worker.skipWaiting();
}

async function dropOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${home}scorepad-`) && name !== cacheName) await caches.delete(name);
  }
}

/** The server's if it answers in time, so that a new release is picked up. @param {Request} request */
async function page(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, WAIT_FOR_SERVER));
  if (await Promise.race([fresh.then(isUsable).catch(() => false), late])) return fresh;
  return (await caches.match(home, { cacheName })) ?? fresh;
}

/**
 * A proxy whose server is away answers with a page of its own, under any status. Only its request
 * to sign in is let through.
 * @param {Response} reply
 */
async function isUsable(reply) {
  if (reply.type === "opaqueredirect" || reply.status === 401) return true;
  return reply.ok && /"scorepad-\w+\/main\.js"/.test(await reply.clone().text());
}

/** @param {Request} request */
const file = async (request) =>
  (await caches.match(request.url, { cacheName, ignoreVary: true })) ?? fetch(request);
