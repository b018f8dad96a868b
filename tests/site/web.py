"""Ways to reach a site: in-process, over HTTP, and link by link."""

import asyncio
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import httpx
from lxml import html

SERVE = """
import sys, pathlib
from arbitre_site.serve import serve
serve(pathlib.Path(sys.argv[1]), "127.0.0.1", 0, sys.argv[2], "fr")
"""


class Client:
    def __init__(self, datasette):
        self.datasette = datasette
        self.transport = httpx.ASGITransport(datasette.app())

    async def fetch(self, url, method="GET", **options):
        async with httpx.AsyncClient(transport=self.transport, base_url="http://localhost") as client:
            return await client.request(method, url, **options)

    def get(self, url, **options):
        # In a thread of its own: once Playwright has started, this one has a running loop.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, self.fetch(url, **options)).result()

    def page(self, url, **options):
        response = self.get(url, **options)
        assert response.status_code == 200, response.text
        return html.fromstring(response.text)


def text(element):
    return " ".join(element.text_content().split())


def texts(page, selector):
    return [text(element) for element in page.cssselect(selector)]


def crawl(root, read):
    """Every page under `root`, by URL, after checking each link and anchor. `read` gives a URL's bytes."""
    pages, anchors, seen = {}, set(), {f"{root}index.html"}
    waiting = list(seen)
    while waiting:
        url = waiting.pop()
        content = read(url)
        if not url.partition("?")[0].endswith(".html"):
            continue
        page = pages[url] = html.fromstring(content.decode())
        ids = page.xpath("//@id[not(ancestor::template)]")
        assert len(ids) == len(set(ids)), url
        # A card's web address is the one link that may leave the site.
        for link in page.xpath(
            "(//@href | //@src | //@action)[not(ancestor::template or ../@rel='noreferrer')]"
        ):
            target, fragment = urldefrag(urljoin(url, link))
            if url.endswith("qr.html") and target.startswith("http") and not target.startswith(root):
                continue
            assert target.startswith(root), f"{url} leaves the site for {link}"
            # The page viewer's script finds a rule's lines; a browser test follows those links.
            if "/pages/" not in target:
                anchors.add((target, unquote(fragment)))
            if target not in seen:
                seen.add(target)
                waiting.append(target)
    ids = {url: set(page.xpath("//@id")) for url, page in pages.items()}
    dangling = {(url, fragment) for url, fragment in anchors if fragment and fragment not in ids[url]}
    # Past the first screens of a long list, a script shows the entry that an anchor names.
    indexes = {url: re.sub(r"(cards|glossary)\.html$", r"data/\1-index.js", url) for url, _ in dangling}
    listed = {url: read(index).decode() for url, index in indexes.items() if index != url}
    dangling = {(url, fragment) for url, fragment in dangling if f'"{fragment}"' not in listed.get(url, "")}
    assert not dangling, sorted(dangling)[:10]
    return pages


def crawl_folder(folder):
    return crawl(
        f"{folder.as_uri()}/",
        lambda url: Path(unquote(url.removeprefix("file://").partition("?")[0])).read_bytes(),
    )


def files(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@contextmanager
def served(db, base_url="/"):
    """The real server, in a process of its own. Gives the address that it printed."""
    with subprocess.Popen(
        [sys.executable, "-c", SERVE, db, base_url], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://"))
        finally:
            server.kill()


class Host(SimpleHTTPRequestHandler):
    """Like GitHub Pages: a missing file gets the 404.html of the site in the first folder."""

    def log_message(self, *_):
        pass

    def send_head(self):
        # Dates have a grain of one second, which a test can republish within.
        del self.headers["If-Modified-Since"]
        self.server.requested.append(self.path)
        return super().send_head()

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, self.path.split("/")[1], "404.html")
        self.send_response(code)
        self.send_header("content-type", "text/html")
        self.end_headers()
        if self.command == "GET" and page.is_file():
            self.wfile.write(page.read_bytes())


@contextmanager
def hosted(folder, host=Host):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=folder)) as server:
        server.requested = []
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def unplug(server):
    server.shutdown()
    server.server_close()


def installed(page):
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
    return page
