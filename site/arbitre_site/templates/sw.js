// Keeps the site readable with no network. Files come in bundles, the site's own and one for each
// game, and each version of a bundle is one cache: a new publication fetches only what changed.
"use strict";
const { site, games, eager } = {{ plan | tojson }};
const ROOT = registration.scope;
const PREFIX = `arbitre ${ROOT} `;
const [PATIENCE, QUIET_SPELL] = [2500, 20000];
const bundles = new Map([["", site], ...Object.entries(games).map(([game, version]) => [`games/${game}/`, version])]);
const cacheName = (folder) => `${PREFIX}${folder} ${bundles.get(folder)}`;
const keeping = new Map();
let offlineUntil = 0;

async function download(folder) {
  const cache = await caches.open(cacheName(folder));
  const list = `${ROOT}${folder}offline.json`;
  if (await cache.match(list)) return;
  const response = await fetch(list, { cache: "no-cache" });
  const files = await response.clone().json();
  await cache.addAll(files.map((file) => new Request(ROOT + file, { cache: "no-cache" })));
  // Stored last, it vouches for the whole bundle.
  await cache.put(list, response);
}

function keep(folder) {
  if (!keeping.has(folder)) keeping.set(folder, download(folder).finally(() => keeping.delete(folder)));
  return keeping.get(folder);
}

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function install() {
  const kept = (await ownCaches()).map((name) => name.slice(PREFIX.length).split(" ")[0]);
  for (const folder of bundles.keys()) if (!folder || eager || kept.includes(folder)) await keep(folder);
  await skipWaiting();
}

async function activate() {
  const current = new Set([...bundles.keys()].map(cacheName));
  for (const name of await ownCaches()) if (!current.has(name)) await caches.delete(name);
  await clients.claim();
}

function stored(address) {
  const path = address.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const folder = path.slice(ROOT.length).match(/^games\/[^/]+\//)?.[0] ?? "";
  return caches.match(path, { cacheName: cacheName(folder), ignoreVary: true });
}

// The browser's own error page would be a dead end on a home screen, which has no address bar.
function notKept() {
  const [lang, title, text, home] = {{ [lang, t.offline, t.offline_text, t.all_games] | tojson }};
  const page = `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width">
<title>${title}</title><link rel="stylesheet" href="${ROOT}assets/site.css"><link rel="icon" href="${ROOT}assets/icon.svg">
<main><div class="hero"><h1>${title}</h1><p class="lead">${text}</p></div><a class="button" href="${ROOT}">${home}</a></main>`;
  return new Response(page, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
}

// The network comes first, so that a new publication shows at once. A poor one is not waited for.
async function answer(request) {
  const copy = await stored(request.url);
  if (copy && Date.now() < offlineUntil) return unredirected(copy);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!copy) return request.mode === "navigate" ? fresh.catch(notKept) : fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, "late"));
  const response = await Promise.race([fresh.catch(() => null), late]);
  if (response === "late") offlineUntil = Date.now() + QUIET_SPELL;
  return response?.status < 500 ? response : unredirected(copy);
}

// Some hosts redirect page.html to page, and a browser refuses a redirected response for a navigation.
const unredirected = (response) => (response.redirected ? new Response(response.body, response) : response);

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  const folder = `games/${event.data}/`;
  if (bundles.has(folder)) event.waitUntil(keep(folder).catch(() => {}));
});
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event.request));
});
