// Keeps the site readable with no network. Files come in bundles, the site's own and one for each
// game, and each version of a bundle is one cache: a new publication fetches only what changed.
// A game's pictures have a cache of their own, which exists only if the reader asked for it.
"use strict";
const { site, games, eager } = {{ plan | tojson }};
const ROOT = registration.scope;
const PREFIX = `arbitre ${ROOT} `;
const [PATIENCE, QUIET_SPELL, DOWNLOADS_AT_ONCE] = [2500, 20000, 6];
const PICTURE = /^games\/[^/]+\/pictures\//;
const bundles = new Map([["", site], ...Object.entries(games).map(([game, version]) => [`games/${game}/`, version])]);
const cacheName = (folder) => `${PREFIX}${folder} ${bundles.get(folder)}`;
const picturesName = (folder) => `${PREFIX}${folder} pictures`;
const listAddress = (folder) => `${ROOT}${folder}offline.json`;
const keeping = new Map();
const readingCopy = new Set();
let offlineUntil = 0;

// A network's login page, or a host's own error page, may answer for any file, and with any status.
async function isOurs(response, wantsPage) {
  const isPage = /html/.test(response.headers.get("content-type"));
  if (!wantsPage) return response.ok && !isPage;
  return (response.ok || response.status === 404) && /<html[^>]* data-arbitre/.test(await response.clone().text());
}

async function fetchFile(path, version) {
  // With its version, no cache between here and the host can answer with an older one.
  const response = await fetch(`${ROOT}${path}?v=${version}`, { cache: "no-cache" });
  // Many hosts give the not-found page with its usual status, even when it is asked for by name.
  const found = response.ok || path === "{{ paths.NOT_FOUND }}";
  if (!found || !(await isOurs(response, path.endsWith(".html")))) throw new Error(`${path} is not the site's`);
  // A browser refuses a redirected response for a navigation, and some hosts redirect page.html to page.
  return new Response(response.body, { headers: response.headers });
}

async function fill(cache, paths, version, progress = () => {}) {
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = paths.filter((path) => !held.has(ROOT + path));
  const download = async () => {
    for (let path; (path = missing.pop()); ) {
      await cache.put(ROOT + path, await fetchFile(path, version));
      progress(Math.round(100 - (100 * missing.length) / paths.length));
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  const failure = ends.find(({ reason }) => reason);
  if (failure) throw failure.reason;
}

const listing = async (folder) => (await caches.match(listAddress(folder), { cacheName: cacheName(folder) }))?.json();

async function download(folder) {
  if (await listing(folder)) return;
  const response = await fetchFile(`${folder}offline.json`, bundles.get(folder));
  const { version, files } = await response.clone().json();
  if (version !== bundles.get(folder)) throw new Error("the host has another publication");
  const cache = await caches.open(cacheName(folder));
  await fill(cache, files, version);
  // Stored last, it vouches for the whole bundle.
  await cache.put(listAddress(folder), response);
}

function keep(folder) {
  if (!keeping.has(folder)) keeping.set(folder, download(folder).finally(() => keeping.delete(folder)));
  return keeping.get(folder);
}

// Those that the game no longer has go first, whether or not the new ones can be had.
async function keepPictures(folder, progress) {
  const { pictures, version } = await listing(folder);
  const cache = await caches.open(picturesName(folder));
  const wanted = new Set(pictures.map((path) => ROOT + path));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  await fill(cache, pictures, version, progress);
}

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function install() {
  const kept = (await ownCaches()).map((name) => name.slice(PREFIX.length).split(" ")[0]);
  for (const folder of bundles.keys()) {
    if (!folder || eager || kept.includes(folder)) await keep(folder);
    // The new rules do not wait for a picture that fails.
    if (await caches.has(picturesName(folder))) await keepPictures(folder).catch(() => {});
  }
  await skipWaiting();
}

async function activate() {
  const current = new Set([...bundles.keys()].flatMap((folder) => [cacheName(folder), picturesName(folder)]));
  for (const name of await ownCaches()) if (!current.has(name)) await caches.delete(name);
  await clients.claim();
}

// What assets/offline.js asks for: to `open` a game, or to `keep` or `drop` its pictures.
async function obey({ verb, game }, reply) {
  const folder = game ? `games/${game}/` : "";
  if (!bundles.has(folder)) return;
  await keep(folder);
  if (verb === "drop") await caches.delete(picturesName(folder));
  let pictures = "absent";
  if (verb === "keep" || (await caches.has(picturesName(folder)))) {
    const progress = (percent) => reply({ text: true, pictures: "keeping", percent });
    if (verb === "keep") progress(0);
    pictures = await keepPictures(folder, progress).then(() => "kept", () => "failed");
  }
  reply({ text: true, pictures });
}

// Hosts let an address go without `.html`, or a folder without its slash.
async function stored(path) {
  const folder = `${path}/`.match(/^games\/[^/]+\//)?.[0] ?? "";
  const cacheOptions = { cacheName: (PICTURE.test(path) ? picturesName : cacheName)(folder), ignoreVary: true };
  const held = (name) => caches.match(ROOT + name, cacheOptions);
  return /(^|\/)$/.test(path) ? held(`${path}index.html`) : ((await held(path)) ?? held(`${path}.html`));
}

// The browser's own error page would be a dead end on a home screen, which has no address bar.
function notKept() {
  const [lang, title, text, home] = {{ [lang, t.offline, t.offline_text, t.all_games] | tojson }};
  const page = `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width">
<title>${title}</title><link rel="stylesheet" href="${ROOT}assets/site.css"><link rel="icon" href="${ROOT}assets/icon.svg">
<main><div class="hero"><h1>${title}</h1><p class="lead">${text}</p></div><a class="button" href="${ROOT}">${home}</a></main>`;
  return new Response(page, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
}

// The host's own answer, or null. A navigation hides where it is redirected to, so this asks anew.
async function fromHost({ url, mode }, copy) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!(await isOurs(response, /html/.test(copy.headers.get("content-type"))))) return null;
  return response.redirected && mode === "navigate" ? new Response(response.body, response) : response;
}

// The network comes first, so that a new publication shows at once. A poor one is not waited for.
async function answer({ request, resultingClientId }) {
  const { origin, pathname, search } = new URL(request.url);
  const path = (origin + pathname).slice(ROOT.length);
  if (bundles.has(`${path}/`)) return Response.redirect(`${ROOT}${path}/${search}`);
  const copy = await stored(path);
  // A picture is named by its content, and never changes.
  if (PICTURE.test(path)) return copy ?? fetch(request);
  if (!copy) {
    const fresh = fetch(request, { cache: "no-cache" });
    if (request.mode !== "navigate") return fresh;
    // A chapter may have been cut anew, and its book knows where each rule went.
    const [, book] = path.match(/^(games\/[^/]+\/rules\/[^/]+?)--/) ?? [];
    return fresh.catch(() => (book ? Response.redirect(`${ROOT}${book}.html${search}`) : notKept()));
  }
  if (Date.now() >= offlineUntil) {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, "late"));
    const response = await Promise.race([fromHost(request, copy).catch(() => null), late]);
    if (response instanceof Response) return response;
    if (response === "late") offlineUntil = Date.now() + QUIET_SPELL;
  }
  if (resultingClientId) readingCopy.add(resultingClientId);
  return copy;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  const reply = (state) => event.ports[0]?.postMessage({ ...state, copy: readingCopy.has(event.source.id) });
  event.waitUntil(obey(event.data ?? {}, reply).catch(() => reply({ text: false, pictures: "absent" })));
});
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event));
});
