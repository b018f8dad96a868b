// The not-found page: searches for the last words of the address that was asked for.
"use strict";
(({ part, root, config, decoded, addressWords }) => {
  const given = new URLSearchParams(location.search);
  if (given.has("q")) return;
  const form = part("search");
  const asked = given.get("missing") ?? location.href.slice(root.length).replace(/^([^#?]*)\?[^#]*/, "$1");
  const missing = asked.replace(/^404(\.html)?(?=#|$)/, "");
  // Chapters are cut anew as a book changes, and its own address knows where each rule went.
  const [, book, chapter, anchor] = missing.match(/^(games\/[^/]+\/rules\/[^/#]+?)--([^/#.]+)[^/#]*(#.+)?$/s) ?? [];
  if (book) return location.replace(`${root}${book}.html${anchor ?? `#${chapter}`}`);
  // The printed pages of a book that was renamed, or whose pictures were turned off: its text knows more.
  const [, folder, printed] = missing.match(/^(games\/[^/]+)\/pages\/(.+)$/s) ?? [];
  if (printed) return location.replace(`${root}${folder}/rules/${printed.replace(/#p=\d*$/, "")}`);
  // The server has searched already, but is never told the anchor.
  if (config.live && !location.hash) return;
  const [, game, rest] = missing.match(/^(?:games\/([^/]+)\/(?=.))?(.*)$/s);
  const name = decoded(rest.split(/[/#]/).filter(Boolean).pop() ?? "");
  form.elements.q.value = addressWords(name.replace(/\.html?$/, ""));
  const menu = form.elements.game;
  if ([...((menu?.list ?? menu)?.options ?? [])].some(({ value }) => value === game)) menu.value = game;
  form.elements.q.dispatchEvent(new Event("input"));
})(Arbitre);
