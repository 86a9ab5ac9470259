"""A browser that keeps its cache shows nothing that a later export has withdrawn."""

import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.browser import search
from support.sites import PRIVATE, export_files

pytestmark = pytest.mark.slow

FILES = {"Home.md": "Before. [[Plan]] ![[Plan]]", "Plan.md": "A zebra."}


class CachingHost(SimpleHTTPRequestHandler):
    """Lets browsers keep every file for ten minutes, as GitHub Pages does."""

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Whole seconds cannot tell two quick exports apart.
        self.server.requests.append(self.path)
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(CachingHost, directory=folder)) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", server.requests
        finally:
            server.shutdown()


def test_a_note_that_was_made_private_is_neither_found_nor_opened(browser, tmp_path):
    site = export_files(tmp_path, FILES).folder
    with hosted(site) as (url, requests), closing(browser.new_context()) as context:
        page = context.new_page()
        for address in ("plan.html", "index.html"):
            page.goto(url + address)
        assert search(page, "zebra") == ["Plan"]
        assert sum("/assets/site." in path for path in requests) == 2, "the cache is in use"
        page.close()

        export_files(tmp_path, {"Home.md": "After. [[Plan]]", "Plan.md": PRIVATE + "A zebra."})
        page = context.new_page()
        page.goto(url + "index.html", wait_until="commit")
        page.get_by_text("After.").wait_for()
        page.wait_for_load_state()
        assert search(page, "zebra") == []
        page.goto(url + "plan.html", wait_until="commit")
        page.get_by_text("File not found").wait_for()


def test_an_open_page_is_checked_when_the_reader_returns_to_it(browser, tmp_path):
    site = export_files(tmp_path, FILES).folder
    returns = "document.dispatchEvent(new Event('visibilitychange'))"
    with hosted(site) as (url, _), closing(browser.new_context()) as context:
        page = context.new_page()
        with page.expect_request_finished(
            lambda request: request.resource_type != "document" and request.url == url
        ):
            page.goto(url)
        assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "navigate"
        export_files(tmp_path, {"Home.md": "After."})
        page.evaluate(returns)
        page.get_by_text("After.").wait_for()
