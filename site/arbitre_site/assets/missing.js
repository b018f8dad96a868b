// The static not-found page: searches for the last words of the address that was asked for.
"use strict";
(({ part, root }) => {
  const given = new URLSearchParams(location.search);
  if (given.has("q")) return;
  const form = part("search");
  const missing = given.get("missing") ?? location.href.slice(root.length).replace(/^404\.html/, "");
  const [, game, rest] = missing.match(/^(?:games\/([^/]+)\/(?=.))?(.*)$/s);
  const last = rest.split(/[/#]/).filter(Boolean).pop() ?? "";
  const name = new URLSearchParams(`q=${last}`).get("q").replace(/\.html?$/, "");
  form.elements.q.value = name.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  const menu = form.elements.game;
  if ([...((menu?.list ?? menu)?.options ?? [])].some(({ value }) => value === game)) menu.value = game;
  form.elements.q.dispatchEvent(new Event("input"));
})(Arbitre);
