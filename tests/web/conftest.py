"""A real `gridglance serve` in its own process, and a real browser."""

import http.client
import io
import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from gridglance.solver import parse_label

QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_SECONDS = 60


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
    pid: int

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
def _serving(*options, **environment):
    command = [sys.executable, "-m", "gridglance", "serve", "--no-browser", "--port", "0", *options]
    environment = os.environ | {"PYTHONUTF8": "1", "GRIDGLANCE_TOKEN": ""} | environment
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as process:
        try:
            greeting = ""
            while "Ctrl-C" not in greeting:
                line = process.stdout.readline()
                assert line, f"The server stopped after printing {greeting!r}"
                greeting += line
            yield Server(int(re.search(r"127\.0\.0\.1:(\d+)", greeting)[1]), greeting, process.pid)
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server():
    with _serving() as running:
        yield running


@pytest.fixture(scope="session")
def lan_server():
    with _serving("--lan") as running:
        yield running


@pytest.fixture
def start_server():
    with ExitStack() as stack:
        yield lambda *options, **environment: stack.enter_context(_serving(*options, **environment))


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

    def opened(url=server.url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        own = (url.partition("?")[0], "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        page.goto(url)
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
    return open_page(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
