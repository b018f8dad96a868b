"""Chromium. The benchmarks use it too, with only the `bench` extra."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The same engine with no window around it, which opens a page for a third of the work.
PROGRAM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


@contextmanager
def chromium():
    """Playwright runs an event loop in this thread for as long as it lives: end it with the module."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM)
