"""Debian's WebKitGTK, over WebDriver. Playwright only drives its own patched build of WebKit."""

import base64
import json
import os
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

from support.waiting import until


class WebKit:
    """One session of the driver on this port."""

    def __init__(self, port):
        self._port, self._session = port, ""
        started = self.send("POST", "/session", {"capabilities": {}})
        self._session = f"/session/{started['sessionId']}"

    def send(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=180)) as connection:
            connection.request(method, self._session + path, body and json.dumps(body))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def goto(self, url):
        self.send("POST", "/url", {"url": url})

    def evaluate(self, expression):
        return self.send("POST", "/execute/sync", {"script": f"return {expression}", "args": []})

    def _element(self, selector):
        found = self.send("POST", "/element", {"using": "css selector", "value": selector})
        return f"/element/{next(iter(found.values()))}"

    def click(self, selector):
        self.send("POST", f"{self._element(selector)}/click", {"button": 0})

    def type(self, selector, text):
        self.send("POST", f"{self._element(selector)}/value", {"text": text})

    def screenshot(self):
        return base64.b64decode(self.send("GET", "/screenshot"))

    def drag(self, start, end):
        steps = []
        for (x, y), action in (start, "pointerDown"), (end, "pointerUp"):
            steps.append({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 50})
            steps.append({"type": action, "button": 0})
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("POST", "/actions", {"actions": [mouse]})


@contextmanager
def launched_webkit(home):
    """WebKit on a screen of its own, with its files in the folder `home`."""
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)
            return process

        screen = ("-screen", "0", "1280x1024x24", "-nolisten", "tcp")
        xvfb = start("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE, text=True)
        environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        start("WebKitWebDriver", f"--port={port}", env=environment | {"HOME": str(home)})
        until(lambda: _listens(port), seconds=60)
        browser = WebKit(port)
        stack.callback(browser.send, "DELETE", "")
        yield browser


def _listens(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
