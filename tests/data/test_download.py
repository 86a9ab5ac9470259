"""Only ever against a server that the test itself starts on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from vaultgen.data.mnist import Archive, download, ensure_mnist
from vaultgen.errors import InputError

CONTENT = b"pixels" * 1000
ARCHIVES = {"images": Archive(hashlib.md5(CONTENT).hexdigest(), "")}


@pytest.fixture
def server(monkeypatch):
    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            running.asked.append(self.path)
            if self.path.startswith("/down/"):
                return  # Hangs up without an answer.
            body = {"/good/images.gz": CONTENT, "/corrupt/images.gz": b"other"}.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Mirror) as running:
        running.asked = []
        running.mirrors = lambda *names: [
            f"http://127.0.0.1:{running.server_port}/{n}/" for n in names
        ]
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def test_it_downloads_once_with_progress(server, tmp_path, capsys):
    for _ in range(2):
        download(tmp_path, server.mirrors("good"), ARCHIVES)
    assert (tmp_path / "images.gz").read_bytes() == CONTENT
    assert server.asked == ["/good/images.gz"]
    assert "100%" in capsys.readouterr().err


def test_it_tries_the_next_mirror(server, tmp_path):
    download(tmp_path, server.mirrors("missing", "corrupt", "good"), ARCHIVES)
    assert (tmp_path / "images.gz").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("mirror", "cause"),
    [("corrupt", "checksum is wrong"), ("missing", "status 404"), ("down", "no connection")],
)
def test_a_failure_keeps_nothing_and_says_what_to_do(server, tmp_path, mirror, cause):
    with pytest.raises(InputError, match=f"(?s){cause}.*VAULTGEN_MNIST.*--data digits"):
        download(tmp_path, server.mirrors(mirror), ARCHIVES)
    assert list(tmp_path.iterdir()) == []


def test_a_named_folder_that_is_absent_is_not_downloaded_into(tmp_path, monkeypatch):
    monkeypatch.setenv("VAULTGEN_MNIST", str(tmp_path / "absent"))
    with pytest.raises(InputError, match="VAULTGEN_MNIST names"):
        ensure_mnist()
