"""Serves a vault's site on loopback, and reloads the page when the vault changes."""

import json
import mimetypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from vaultgen.environment.watcher import Watcher
from vaultgen.errors import InputError
from vaultgen.site.assets import source
from vaultgen.site.preview import BuildNews, Preview, Snapshot

HOST = "127.0.0.1"

# Builds the vault if that is due, and tells when it starts and how it went.
Rebuild = Callable[[Callable[[BuildNews], None]], object]


def serve(vault: Path, watcher: Watcher, *, port: int, rebuild: Rebuild | None = None) -> None:
    """Runs until interrupted. Port 0 takes any free port. The site is held in memory."""
    preview = Preview(vault)

    def update() -> None:
        if rebuild:
            rebuild(preview.tell)
        preview.refresh()

    with serving(preview, port) as url:
        update()
        if preview.state.site is None:
            raise InputError("there is no site to serve, for the reason above.")
        print(f"Serving {vault} at {url} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        while True:
            watcher.wait()
            update()


@contextmanager
def serving(preview: Preview, port: int) -> Iterator[str]:
    """Answers requests in the background; yields the site's URL."""
    try:
        server = _Server((HOST, port), partial(_Handler, preview))
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} cannot be used ({error}). Try another --port.") from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    # On Windows, reuse would share a port that another program is listening on.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *arguments: Any) -> None:
        self.preview = preview
        with suppress(ConnectionError):  # a browser that reloads drops its open requests
            super().__init__(*arguments)

    def do_GET(self) -> None:
        # A page elsewhere could point its own host name at this address and read the notes.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        state = self.preview.state
        address = unquote(self.path.partition("?")[0])
        address = (address + "index.html" if address.endswith("/") else address)[1:]
        status, body = HTTPStatus.OK, _content(state, address)
        moved = state.new_address(address) if body is None else None
        if moved:
            status, body = HTTPStatus.FOUND, b""
        elif body is None:
            status, body, address = HTTPStatus.NOT_FOUND, state.missing_page(address), "_.html"
        if address.endswith(".html"):
            script = f'<script src="/.preview.js" data-version="{state.version}"></script>'
            body = body.replace(b"</body>", script.encode() + b"</body>")
        self.send_response(status)
        if moved:
            self.send_header("Location", f"/{quote(moved)}")
        self.send_header("Content-Type", mimetypes.guess_type(address)[0] or "text/plain")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The page asks for the status several times a second, which would bury the reports."""


def _content(state: Snapshot, address: str) -> bytes | None:
    if address == ".preview.js":
        return source("reload.js")
    if address == ".preview.json":
        return json.dumps(state.status()).encode()
    content = state.site.files.get(address) if state.site else None
    if isinstance(content, Path):
        return content.read_bytes() if content.is_file() else None
    return content
