"""Puts the same requests to Python and to a published site's engine, and compares the answers."""

import json
import threading
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from arbitre_kb.errors import ArbitreError
from arbitre_search import KnowledgeBase

OPEN = """async (root) => {
    await new Promise((onload, onerror) => document.head.append(
        Object.assign(document.createElement("script"), {src: root + "assets/engine.js", onload, onerror})));
    window.engine = ArbitreEngine.open(root, "unavailable");
}"""
# As JSON text both ways: Playwright's own encoding is slow, and refuses a lone surrogate.
REQUEST = """async (requests) => {
    const answers = [];
    for (const [verb, text, options] of JSON.parse(requests)) {
        answers.push(await engine[verb](text, options).catch(
            (error) => ({error: error.constructor === Error ? "refused" : error.stack})));
    }
    return JSON.stringify(answers);
}"""
# Python rounds a half to the even digit, and browsers away from zero.
LAST_DIGIT = 1.01e-4


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def scripts_until_a_result(browser, site, game, text):
    """Every script that a game's page loads, index included, until it shows a hit for what is typed."""
    root, addresses = f"{site.as_uri()}/", []
    with browser.new_page() as page:
        page.on(
            "request", lambda request: request.resource_type == "script" and addresses.append(request.url)
        )
        page.goto(f"{root}games/{game}/index.html")
        page.locator("input[name=q]").first.press_sequentially(text)
        page.wait_for_selector(".hit")
    return [address.removeprefix(root).partition("?")[0] for address in addresses]


def search(text, **options):
    return "search", text, options


def ask(text, **options):
    return "ask", text, options


def same(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[name], other[name]) for name in one)
    if isinstance(one, list | tuple) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return abs(one - other) < LAST_DIGIT if isinstance(one, float) else one == other


class Pair:
    """A database, and its published site opened at `root`."""

    def __init__(self, browser, db, root):
        self.kb = KnowledgeBase(db)
        self.root = root
        self.page = browser.new_context(service_workers="block").new_page()
        self.page.goto(f"{root}index.html")
        self.page.evaluate(OPEN, root)

    def in_python(self, verb, text, options):
        try:
            return asdict((self.kb.results if verb == "search" else self.kb.ask)(text, **options))
        except ArbitreError:
            return {"error": "refused"}

    def in_browser(self, requests):
        return json.loads(self.page.evaluate(REQUEST, json.dumps(requests)))

    def answers(self, requests):
        """Each request, with Python's answer and the browser's."""
        expected = [self.in_python(*request) for request in requests]
        return list(zip(requests, expected, self.in_browser(requests), strict=True))

    def agreed(self, requests):
        """The answers, which must be the same on both sides."""
        answers = self.answers(requests)
        for request, expected, given in answers:
            if not same(expected, given):
                assert given == json.loads(json.dumps(expected)), request
        return [given for _, _, given in answers]
