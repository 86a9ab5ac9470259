"""Real browsers for slow tests. A missing browser is a failure, not a skip."""

import os
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

from support.sites import export_files

BROWSERS = ("chromium", "firefox")
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
SETTLED = "async () => { for (const _ of Array(5)) await new Promise(requestAnimationFrame) }"

_COARSE, _FINE_AND_HOVERING = 1, 6
# The background traffic that Playwright leaves on.
_QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
}


def committed_vault():
    """The vault in the repository, or the one that VAULTGEN_TEST_VAULT names."""
    vault = Path(os.environ.get("VAULTGEN_TEST_VAULT") or Path(__file__).parents[2] / "vault")
    assert (vault / "Home.md").is_file(), f"{vault} is not a built vault"
    return vault


class Firefox:
    """The system's Firefox, over WebDriver BiDi, with the `new_context` of Playwright's browsers.

    It takes the theme and the kind of pointer only as preferences, so each pair gets a process.
    """

    def __init__(self, playwright):
        self._playwright, self._running = playwright, {}

    def new_context(self, color_scheme="light", has_touch=False, is_mobile=False, **options):
        key = (color_scheme, has_touch or is_mobile)
        if key not in self._running:
            self._running[key] = self._launch(*key)
        return self._running[key].new_context(**options)

    def _launch(self, color_scheme, is_phone):
        program = _installed("firefox-esr", "firefox")
        assert program, "Firefox is not installed"
        pointer = _COARSE if is_phone else _FINE_AND_HOVERING
        preferences = _QUIET_FIREFOX | {
            "layout.css.prefers-color-scheme.content-override": int(color_scheme != "dark"),
            "ui.primaryPointerCapabilities": pointer,
            "ui.allPointerCapabilities": pointer,
            "ui.useOverlayScrollbars": 1,
            "browser.sessionhistory.max_total_viewers": 0,  # the driver loses a page kept for Back
            "security.fileuri.strict_origin_policy": True,  # as a reader has it
        }
        return self._playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=preferences
        )

    def close(self):
        for browser in self._running.values():
            browser.close()


def _installed(*names):
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched(name):
    """One of `BROWSERS`. Without a system's Chromium, that of `playwright install chromium`."""
    from playwright.sync_api import sync_playwright  # quick tests run without it

    with sync_playwright() as playwright:
        if name == "firefox":
            browser = Firefox(playwright)
        else:
            program = _installed("chromium", "chromium-browser", "google-chrome")
            browser = playwright.chromium.launch(executable_path=program)
        with closing(browser):
            yield browser


def chromium():
    return launched("chromium")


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
        if "_ABORTED" not in request.failure:  # that is only the test moving on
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


@contextmanager
def opened(browser, tmp_path, files, address="index.html", **options):
    """A watched page of the site that these files make."""
    site = export_files(tmp_path, files).folder
    with watched_page(browser, site.as_uri(), **options) as page:
        page.goto((site / address).as_uri())
        yield page


def search(page, query):
    """The titles of the pages that are found."""
    if not page.is_visible("dialog.search"):
        page.keyboard.press("/")
    page.get_by_role("combobox").fill(query)
    page.locator(".search [role=status]", has_text="found").wait_for()
    return [text.split(" › ")[0] for text in page.locator("[role=option] b").all_text_contents()]
