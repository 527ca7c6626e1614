"""The engine's Python, as archives of bytecode: compiling it on the phone takes seconds."""

from __future__ import annotations

import gzip
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.phone.engine.compiling import Engine
from tools.phone.engine.fetching import run

ROOT = Path(__file__).parents[2]
EXTENSION_SUFFIX = ".cpython-314-wasm32-emscripten.so"

LINKED = {
    module + EXTENSION_SUFFIX: module.rpartition("/")[2].lstrip("_") + ".wasm"
    for module in (
        "numpy/_core/_multiarray_umath",
        "numpy/linalg/_umath_linalg",
        "cv2",
        "PIL/_imaging",
        "PIL/_imagingft",
    )
}
"""The libraries that every picture needs -> the files from which python.js links them."""

UNUSED_STANDARD = re.compile(
    r"(_pyrepl|doctest|email|http|imaplib|mailbox|multiprocessing|pdb|pydoc|unittest|wsgiref|xmlrpc)\b"
)
UNUSED_NUMPY = re.compile(
    r"\.(pyi|pxd|a|h)$|_tests\.|/(tests|testing|f2py|distutils|include|_pyinstaller|fft|random)/"
)
UNUSED_GRIDGLANCE = re.compile(r"__pycache__|^gridglance/(cli|web|check|samples|solver|vision)\b")
"""The last three are links to the folders beside it."""

WITHOUT_DOCSTRINGS = 2  # Python's level of optimisation

Members = Iterator[tuple[str, Path]]


def write_archives(engine: Engine, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(engine.sources / "pyodide/python_stdlib.zip", scratch)
        standard = (m for m in _files(Path(scratch), "") if not UNUSED_STANDARD.match(m[0]))
        _write_zip(_compiled(standard, engine), folder / "python_stdlib.zip")
    libraries = _compiled(_libraries(engine), engine, WITHOUT_DOCSTRINGS)
    for path, name in LINKED.items():
        (folder / name).write_bytes(libraries[path])
        libraries[path] = b""  # Python must still find a file there.
    _write_pack(libraries, folder / "libraries.pack")
    _write_pack(_compiled(_gridglance(), engine, WITHOUT_DOCSTRINGS), folder / "gridglance.pack")


def _libraries(engine: Engine) -> Members:
    numpy = _files(engine.sources / "numpy/numpy", "numpy/")
    yield from (member for member in numpy if not UNUSED_NUMPY.search(member[0]))
    pillow = _files(engine.sources / "pillow/src/PIL", "PIL/")
    yield from (member for member in pillow if member[0].endswith(".py"))
    for module in engine.modules.glob("*.so"):
        package = "" if module.stem == "cv2" else "PIL/"
        yield package + module.stem + EXTENSION_SUFFIX, module


def _gridglance() -> Members:
    own = _files(ROOT / "gridglance", "gridglance/")
    yield from (member for member in own if not UNUSED_GRIDGLANCE.search(member[0]))
    for layer in ("solver", "vision"):
        members = _files(ROOT / layer, f"gridglance/{layer}/")
        yield from (member for member in members if "__pycache__" not in member[0])
    yield from ((path.name, path) for path in (ROOT / "tools/phone/app").glob("*.py"))


def _files(folder: Path, prefix: str) -> Members:
    for path in folder.rglob("*"):
        if path.is_file():
            yield prefix + path.relative_to(folder).as_posix(), path


def _compiled(members: Members, engine: Engine, level: int = 0) -> dict[str, bytes]:
    """The same sources give the same bytes, so that an update leaves out what has not changed."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        for name, path in members:
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, scratch / name)
        options = ("-q", "-b", f"-o{level}", "-s", scratch, "--invalidation-mode=unchecked-hash")
        run("python", "-m", "compileall", *options, scratch, toolchain=engine.toolchain)
        made = sorted(_files(scratch, ""))
        return {name: path.read_bytes() for name, path in made if path.suffix != ".py"}


def _write_zip(files: dict[str, bytes], target: Path) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def _write_pack(files: dict[str, bytes], target: Path) -> None:
    """A line of names and sizes, then the files, all gzipped.

    The browser inflates this while Python starts. Python would take a second over a zip.
    """
    index = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    target.write_bytes(gzip.compress(b"".join([index, b"\n", *files.values()]), 6, mtime=0))
