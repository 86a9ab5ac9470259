"""A real Chromium for slow tests. A missing browser is a failure, not a skip."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from vaultgen.site.assets import mathjax_script

__all__ = ["chromium", "committed_vault", "mathjax_script", "watched_page"]


def committed_vault():
    """The vault in the repository, or the one that VAULTGEN_TEST_VAULT names."""
    vault = Path(os.environ.get("VAULTGEN_TEST_VAULT") or Path(__file__).parents[2] / "vault")
    assert (vault / "Home.md").is_file(), f"{vault} is not a built vault"
    return vault


@contextmanager
def chromium():
    """The system's Chromium or Chrome, or else the one from `playwright install chromium`."""
    from playwright.sync_api import sync_playwright  # quick tests run without it

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(found, None))
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_page(browser, origin, **options):
    """A page that fails the test on a console error, a failed request or one outside `origin`."""
    context = browser.new_context(**{"viewport": {"width": 1400, "height": 900}, **options})
    page, faults = context.new_page(), []

    def on_console(message):
        if message.type == "error":
            faults.append(f"{page.url}: {message.text}")

    def on_request(request):
        if not request.url.startswith((origin, "data:")):
            faults.append(f"{page.url}: outside request to {request.url}")

    def on_failure(request):
        if "ERR_ABORTED" not in request.failure:  # that is only the test moving on
            faults.append(f"{page.url}: {request.url} failed")

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.on("request", on_request)
    page.on("requestfailed", on_failure)
    page.set_default_timeout(20_000)
    try:
        yield page
    finally:
        context.close()
    assert faults == []
