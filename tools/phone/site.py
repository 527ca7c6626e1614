"""The static app's folder, but for its engine."""

from __future__ import annotations

import hashlib
import json
import shutil
from pathlib import Path, PurePosixPath

from gridglance.page.routes import find, fixed_replies
from gridglance.web import static_files
from tools.phone.archives import LINKED
from tools.phone.engine.fetching import BuildError

APP = Path(__file__).parent / "app"
SERVICE_WORKER = "service-worker.js"
TYPES = static_files.TYPES | {
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".pack": "application/octet-stream",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
SHARE_TARGET = {
    "action": "share",
    "method": "POST",
    "enctype": "multipart/form-data",
    "params": {"text": "text", "url": "url", "files": [{"name": "image", "accept": ["image/*"]}]},
}
PAGE_SCRIPT = '<script type="module" src="static/main.js"></script>'
FIRST_IN_HEAD = '<meta charset="utf-8">'


def write_site(folder: Path) -> None:
    """Last of all, since the service worker lists every file that the folder holds."""
    templates = shutil.ignore_patterns("*.html")
    shutil.copytree(static_files.FOLDER, folder / "static", ignore=templates)
    elsewhere = shutil.ignore_patterns("*.py", "__pycache__", SERVICE_WORKER)
    shutil.copytree(APP, folder / "app", ignore=elsewhere)
    _write(folder / "index.html", _page())
    manifest = static_files.manifest() | {"share_target": SHARE_TARGET}
    _write(folder / "manifest.webmanifest", json.dumps(manifest))

    fixed = dict(fixed_replies())
    for path, reply in fixed.items():
        (folder / "page" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "page" / path).write_bytes(reply.body)
    built = {"FIXED_PATHS": [*fixed], "LINKED": LINKED, "ENGINE": _engine_hash(folder)}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in built.items())
    _write(folder / "app/built.js", "".join(lines))
    write_service_worker(folder)


def write_service_worker(folder: Path) -> None:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    paths = [file.relative_to(folder).as_posix() for file in files]
    listed = json.dumps({path: _entry(folder, path) for path in paths if path != SERVICE_WORKER})
    worker = (APP / SERVICE_WORKER).read_text(encoding="utf-8")
    _write(folder / SERVICE_WORKER, f"const FILES = {listed};\n\n{worker}")


def _engine_hash(folder: Path) -> str:
    """Of all that a snapshot of Python's memory depends on."""
    files = [*sorted(folder.glob("engine/*")), folder / "app/python.js", folder / "app/worker.js"]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()


def _page() -> str:
    page = (static_files.FOLDER / "index.html").read_text(encoding="utf-8")
    policy = f'<meta http-equiv="Content-Security-Policy" content="{static_files.CONTENT_POLICY}">'
    app = '<link rel="stylesheet" href="app/app.css">' + PAGE_SCRIPT.replace("static/", "app/")
    head = f'{FIRST_IN_HEAD}{policy}<script type="module" src="app/early.js" async></script>'
    for old, new in ((FIRST_IN_HEAD, head), (PAGE_SCRIPT, app + PAGE_SCRIPT)):
        if old not in page:
            raise BuildError(f"index.html no longer has {old}.")
        page = page.replace(old, new)
    return page


def _entry(folder: Path, path: str) -> dict[str, object]:
    data = (folder / path).read_bytes()
    route = find("GET", path.removeprefix("page/")) if path.startswith("page/") else None
    media_type = route.media_type if route else TYPES[PurePosixPath(path).suffix]
    return {"hash": hashlib.sha256(data).hexdigest(), "size": len(data), "type": media_type}


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")
