"""Tries the built app in WebKit or Firefox: installs it, cuts the network, and compares answers.

xvfb-run python -m tools.phone.other_engine webkit|firefox APP_FOLDER

WebKit needs Debian's webkit2gtk-driver; Firefox needs firefox-esr and geckodriver.
"""

from __future__ import annotations

import argparse
import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tools.phone.archives import ROOT
from tools.phone.benchmark import compare, images_in
from tools.phone.driving import PATIENCE_MS, hosting

DRIVERS = {"webkit": "WebKitWebDriver", "firefox": "geckodriver"}
UNTIL_OFFLINE = """() => new Promise((done) =>
    setInterval(() => document.documentElement.dataset.offline && done(), 100))"""
# Firefox gives each of the driver's scripts its own copies of the page's modules.
CONNECT = """async () => {
    const { ask, startEngine } = await import("./app/engine.js");
    document.server = await import("./static/server.js");
    document.server.answerWith(ask);
    startEngine();
}"""


class Tab:
    """As much of Playwright's page as the comparison uses. Playwright cannot drive these builds."""

    def __init__(self, send: Callable[[str, object], Any]) -> None:
        self._send = send

    def visit(self, url: str) -> None:
        self._send("url", {"url": url})
        self.evaluate(UNTIL_OFFLINE)

    def evaluate(self, expression: str, arg: Any = None) -> Any:
        script = f"return ({expression})(arguments[0]);"
        return self._send("execute/sync", {"script": script, "args": [arg]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=DRIVERS)
    parser.add_argument("app", type=Path)
    parser.add_argument("images", type=Path, nargs="*", default=[ROOT / "samples"])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth image")
    given = parser.parse_args()
    with hosting(given.app) as host, _tab_of(DRIVERS[given.engine]) as tab:
        tab.visit(host.url)
        host.is_cut = True
        tab.visit(host.url)
        tab.evaluate(CONNECT)
        compare(tab, images_in(given.images)[:: given.every])


@contextmanager
def _tab_of(program: str) -> Iterator[Tab]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([program, f"--port={port}"], stdout=subprocess.DEVNULL) as driver:
        try:
            _wait_for(port, driver)
            url = f"http://127.0.0.1:{port}/session"
            wanted = {"alwaysMatch": {"timeouts": {"script": PATIENCE_MS}}}
            session = f"{url}/{_call(url, {'capabilities': wanted})['sessionId']}"
            try:
                yield Tab(lambda command, details: _call(f"{session}/{command}", details))
            finally:
                _call(session, {}, "DELETE")
        finally:
            driver.terminate()


def _wait_for(port: int, driver: subprocess.Popen[bytes]) -> None:
    while driver.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.2)


def _call(url: str, details: object, method: str = "POST") -> Any:
    headers = {"Content-Type": "application/json"}
    request = Request(url, json.dumps(details).encode(), headers, method=method)
    try:
        return json.load(build_opener(ProxyHandler({})).open(request))["value"]
    except HTTPError as error:
        raise SystemExit(error.read().decode()) from None


if __name__ == "__main__":
    main()
