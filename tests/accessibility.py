"""axe-core, in a page."""

from axe_playwright_python.sync_playwright import Axe

# Preloading fetches the style sheets again, which file:// forbids.
SERIOUS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes[0].html])"""


def serious_violations(page):
    """Each with its first element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(SERIOUS)
