"""The built app on a host of its own, in Chromium as a phone. For its checks and its benchmark."""

from __future__ import annotations

import base64
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Protocol

from playwright.sync_api import BrowserContext, Page, Playwright

SUB_PATH = "/some/where/"
PATIENCE_MS = 300_000
QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    # The address bar would start renderers of its own, which a phone does not have.
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,WebUIReloadButton",
]

_ANSWER = "#solve-view[aria-busy=false] #picture[src]"
_NOTE_ANSWER = f"""new MutationObserver(() => {{
    if (document.querySelector("{_ANSWER}")) window.answeredAt ??= Date.now();
}}).observe(document, {{ attributes: true, subtree: true }})"""
_AS_FILE = "new File([Uint8Array.fromBase64(base64)], name)"
_SHARE = f"""([action, name, base64]) => {{
    document.body.innerHTML = "<form method=post enctype=multipart/form-data><input type=file name=image>";
    const [form, files] = [document.forms[0], new DataTransfer()];
    files.items.add({_AS_FILE});
    form.image.files = files.files;
    form.action = action;
    form.submit();
}}"""  # noqa: E501
_POST = f"""async ([path, details, name, base64]) => {{
    const {{ postForJson }} = document.server ?? (await import("./static/server.js"));
    const file = base64 ? {_AS_FILE} : undefined;
    const start = performance.now();
    const reply = await postForJson(path, details, {{ file }}).catch(
        ({{ message, status }}) => ({{ refused: message, code: status }}));
    return {{ ...reply, seconds: (performance.now() - start) / 1000 }};
}}"""


class RunsScripts(Protocol):
    def evaluate(self, expression: str, arg: Any = None) -> Any: ...


class Host(ThreadingHTTPServer):
    """Serves `folder` below a sub-path, and notes what is asked for."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, self))
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked: list[str] = []
        self.is_cut = False


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: Host, *connection: Any) -> None:
        self.host = host
        super().__init__(*connection, directory=str(host.folder))

    def do_GET(self) -> None:
        if self.host.is_cut:
            return
        self.host.asked.append(self.path)
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
            return
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        del self.headers["If-Modified-Since"]  # Two builds may be of the same second.
        super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


def open_phone(playwright: Playwright, profile: Path, **options: Any) -> BrowserContext:
    """What it stores lasts in `profile`."""
    phone = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=shutil.which("chromium"),
        args=QUIET_BROWSER,
        viewport={"width": 390, "height": 760},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
        reduced_motion="reduce",
        **options,
    )
    phone.set_default_timeout(PATIENCE_MS)
    return phone


def visit(page: Page, url: str) -> Page:
    """Returns once the app needs no network."""
    page.goto(url)
    page.wait_for_selector("html[data-offline=ready][data-started]", state="attached")
    return page


def share(blank_page: Page, url: str, picture: Path) -> None:
    """As Android does: it opens the app by posting a form to it."""
    blank_page.evaluate(_SHARE, [f"{url}share", picture.name, _base64(picture.read_bytes())])


def wait_for_answer(page: Page) -> None:
    page.wait_for_selector(_ANSWER)


def seconds_to_answer(blank_page: Page, url: str, picture: Path) -> float:
    """By the page's own clock, since Playwright looks only every half second."""
    blank_page.add_init_script(_NOTE_ANSWER)
    start = time.time()
    share(blank_page, url, picture)
    wait_for_answer(blank_page)
    return float(blank_page.evaluate("window.answeredAt")) / 1000 - start


def post(
    page: RunsScripts, path: str, details: object, data: bytes = b"", name: str = "shot"
) -> Any:
    """A route's reply, or `refused` and `code`, with the `seconds` that it took."""
    return page.evaluate(_POST, [path, details, name, _base64(data)])


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
