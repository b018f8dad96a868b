"""Chromium, and axe-core in its pages."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

# The same engine with no window around it, which opens a page for a third of the work.
PROGRAM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
# Preloading fetches the style sheets again, which file:// forbids.
SERIOUS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes[0].html])"""


@contextmanager
def chromium():
    """Playwright runs an event loop in this thread for as long as it lives: end it with the module."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM)


def serious_violations(page):
    """Each with its first element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(SERIOUS)
