"""The whole static app, from the engine and this checkout."""

from __future__ import annotations

import gzip
import re
import shutil
import tempfile
from pathlib import Path

from tools.phone.archives import ROOT, write_archives
from tools.phone.engine.compiling import Engine, engine
from tools.phone.engine.fetching import BuildError
from tools.phone.licences import licences
from tools.phone.site import SERVICE_WORKER, write_site

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
OWN_FOLDERS = ("app", "engine", "page", "static")


def build(folder: Path, jobs: int | None = None) -> None:
    """An earlier build in `folder` is replaced, and whatever else is there stays."""
    _check_target(folder)
    parts = engine(jobs)
    _check_opencv(parts)
    with tempfile.TemporaryDirectory() as temporary:
        fresh = Path(temporary)
        (fresh / "engine").mkdir()
        for name in PYODIDE_FILES:
            shutil.copyfile(parts.sources / "pyodide" / name, fresh / "engine" / name)
        write_archives(parts, fresh / "engine")
        (fresh / "licences.txt").write_text(licences(parts), encoding="utf-8-sig")
        write_site(fresh)
        folder.mkdir(parents=True, exist_ok=True)
        for name in OWN_FOLDERS:
            shutil.rmtree(folder / name, ignore_errors=True)
        for made in fresh.iterdir():
            shutil.move(made, folder / made.name)


def gzipped_megabytes(folder: Path) -> float:
    files = filter(Path.is_file, folder.rglob("*"))
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def _check_target(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file; name a folder.")
    is_ours = (folder / SERVICE_WORKER).exists() and (folder / "engine/gridglance.pack").exists()
    if not is_ours and any(folder.glob("[!.]*")):
        raise BuildError(f"{folder} holds other files; name an empty or a new folder.")


def _check_opencv(parts: Engine) -> None:
    """A function that was left out would be missed only when a phone calls it."""
    module = (parts.modules / "cv2.so").read_bytes()
    for layer in ("gridglance", "vision"):
        for path in (ROOT / layer).rglob("*.py"):
            for name in re.findall(r"\bcv2\.(\w+)\(", path.read_text(encoding="utf-8")):
                is_bound = f"{name}\0".encode() in module
                # Only what it still has to import is there under its C++ name.
                if not is_bound or f"_ZN2cv{len(name)}{name}E".encode() in module:
                    raise BuildError(
                        f"{path} calls cv2.{name}, which tools/phone/engine/CMakeLists.txt omits."
                    )
