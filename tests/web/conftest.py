"""A real `gridglance serve` in its own process, and a real browser."""

import http.client
import io
import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from gridglance.solver import parse_label
from gridglance.web import transport
from gridglance.web.access import Gate
from gridglance.web.app import create_app

QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each new window would start renderers for its own address bar, which cost more than the page.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,PaintHolding,Translate,MediaRouter",
]
PATIENCE_SECONDS = 90


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        assert self.headers["Content-Type"] == "application/json"
        return json.loads(self.body)


@dataclass
class Server:
    port: int
    greeting: str
    home: Path | None = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)

    def request(self, path, body=None, **headers):
        """GET, or POST if there is a body. `Content_Type=...` sends Content-Type."""
        connection = self.connect()
        try:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET" if body is None else "POST", path, body, named)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post_form(self, path, image=None, filename="shot.png", details=None):
        fields = {"details": json.dumps(details)}
        if image is not None:
            fields["image"] = FileStorage(io.BytesIO(image), filename)
        boundary, body = encode_multipart(fields)
        return self.request(path, body, Content_Type=f'multipart/form-data; boundary="{boundary}"')


@contextmanager
def _serving(home, *options, **environment):
    command = [sys.executable, "-m", "gridglance", "serve", "--no-browser", "--port", "0", *options]
    own = {"PYTHONUTF8": "1", "GRIDGLANCE_TOKEN": "", "GRIDGLANCE_HOME": str(home)}
    environment = os.environ | own | environment
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as process:
        try:
            greeting = ""
            while "Ctrl-C" not in greeting:
                line = process.stdout.readline()
                assert line, f"The server stopped after printing {greeting!r}"
                greeting += line
            yield Server(int(re.search(r"127\.0\.0\.1:(\d+)", greeting)[1]), greeting, home)
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="session")
def lan_server(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("home"), "--lan") as running:
        yield running


@pytest.fixture
def start_server(tmp_path):
    with ExitStack() as stack:
        yield lambda *options, **environment: stack.enter_context(
            _serving(tmp_path / "home", *options, **environment)
        )


@pytest.fixture
def start_here():
    """The same server in this process, for a test that shrinks its limits or looks inside."""
    with ExitStack() as stack:

        def started():
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            running = transport.Server(create_app(Gate()), listener)
            running.prepare()
            threading.Thread(target=running.serve, daemon=True).start()
            stack.callback(running.stop)
            return Server(listener.getsockname()[1], "")

        yield started


@dataclass
class Sample:
    path: Path

    @property
    def data(self):
        return self.path.read_bytes()

    @property
    def board(self):
        return parse_label(self.path.with_suffix(".txt").read_bytes()).board


@pytest.fixture(scope="session")
def sample():
    folder = Path(str(files("gridglance.samples") / "sudoku-light.txt")).parent
    return lambda stem: Sample(next(folder.glob(f"{stem}.[pj][np]g")))


@pytest.fixture(scope="session")
def browser(chromium_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium_path, args=QUIET_BROWSER)
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser, server):
    """Every test that opens the page also checks for script errors and for outside requests."""
    contexts, faults = [], []

    def opened(url=server.url, beside=None, **options):
        """`beside` is a page whose browser this one is another tab of."""
        contexts.append(
            beside.context if beside else browser.new_context(reduced_motion="reduce", **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        own = (url.partition("?")[0], "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        if page.goto(url).ok:
            page.wait_for_selector("body[data-screen]")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(viewport={"width": 375, "height": 553}, has_touch=True, is_mobile=True)
