"""The files of a static site that belong to no one game."""

import json
import sqlite3
from dataclasses import replace
from html import escape
from pathlib import Path

from arbitre_kb import club
from arbitre_site import paths, wording
from arbitre_site.rendering import Site, assets, render
from arbitre_site.staging import Manifest
from arbitre_site.views.library import tiles

OFFLINE_LIST = "offline.json"
PAGES = {paths.HOME: "home.html", paths.ASK: "ask.html", paths.NOT_FOUND: "not_found.html"}

# A site with up to this much text is kept whole for use offline; of a larger one, the games that were opened.
_MAX_KEPT_WHOLE_BYTES = 12_000_000
_MAX_SITEMAP_URLS = 50_000
_XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_SITEMAP_SCHEMA = "http://www.sitemaps.org/schemas/sitemap/0.9"


def _web_manifest(site: Site, name: str) -> bytes:
    icons = [
        {"src": f"assets/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": name,
        "short_name": name,
        "description": wording.words(site.lang)["description"],
        "lang": site.lang,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#fbf8f1",
        "theme_color": "#fbf8f1",
        "icons": icons,
    }
    return json.dumps(manifest, ensure_ascii=False, indent=1).encode()


def shell(
    connection: sqlite3.Connection, db: Path, site: Site, games: list[str], root: str | None
) -> dict[str, bytes]:
    """What a phone keeps whatever the game. `root` is the site's path on its host, if it is known."""
    from arbitre_site.static_index import site_files

    listed = tiles(connection, db, set(games))
    name = club.name(connection)
    anywhere = replace(site, root=root)
    return {
        **{
            path: render(
                anywhere if path == paths.NOT_FOUND else site, template, path, tiles=listed, club=name
            ).encode()
            for path, template in PAGES.items()
        },
        **{path: file.read_bytes() for path, file in assets().items()},
        **site_files(connection, games),
        "manifest.webmanifest": _web_manifest(
            site, name or (listed[0].title if len(listed) == 1 else "Arbitre")
        ),
    }


def _xml(outer: str, inner: str, addresses: list[str]) -> bytes:
    lines = "".join(f"<{inner}><loc>{escape(address)}</loc></{inner}>\n" for address in addresses)
    return f'{_XML_DECLARATION}\n<{outer} xmlns="{_SITEMAP_SCHEMA}">\n{lines}</{outer}>\n'.encode()


def _sitemaps(address: str, pages: list[str]) -> dict[str, bytes]:
    urls = [
        address + page.removesuffix(paths.HOME) if page.count("/") < 3 else address + page for page in pages
    ]
    if len(urls) <= _MAX_SITEMAP_URLS:
        return {"sitemap.xml": _xml("urlset", "url", urls)}
    parts = {
        f"sitemap-{number}.xml": _xml("urlset", "url", urls[start : start + _MAX_SITEMAP_URLS])
        for number, start in enumerate(range(0, len(urls), _MAX_SITEMAP_URLS), 1)
    }
    return parts | {"sitemap.xml": _xml("sitemapindex", "sitemap", [address + name for name in parts])}


def for_hosts(site: Site, manifest: Manifest) -> dict[str, bytes]:
    """The files that describe all the others: the service worker and the sitemap."""
    text_sizes = (
        size
        for game, bundle in manifest.items()
        for path, size in bundle.sizes.items()
        if not path.startswith(paths.picture(game, ""))
    )
    plan = {
        "site": manifest[""].version,
        "games": {game: bundle.version for game, bundle in sorted(manifest.items()) if game},
        "eager": sum(text_sizes) <= _MAX_KEPT_WHOLE_BYTES,
    }
    pages = [page for _, bundle in sorted(manifest.items()) for page in bundle.indexed]
    return {
        "sw.js": render(site, "sw.js", "sw.js", plan=plan).encode(),
        # GitHub Pages would otherwise run Jekyll over the site.
        ".nojekyll": b"",
        **(_sitemaps(site.address, pages) if site.address else {}),
    }
