"""Each stage of the engine, kept in the user's cache under the hash of what it is made from."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from tools.phone.engine.fetching import RECIPE, fetch_sources, install_toolchain, run

TOOLCHAIN_PINS = ("toolchain.lock", "setup-requirements.txt")
SOURCE_PINS = ("sources.toml",)
INSTRUCTIONS = ("CMakeLists.txt", "compiling.py")

FOUR_BYTES = "ALIGNOF_(LONG|SIZE_T)|SIZEOF_(LONG|PTHREAD_T|SIZE_T|UINTPTR_T|VOID_P)"
ONLY_ON_THE_HOST = "HAVE_GCC_ASM_FOR_X(64|87)|WITH_MIMALLOC"


@dataclass(frozen=True)
class Engine:
    toolchain: Path
    """Its Python writes the bytecode that Pyodide's reads."""
    sources: Path
    modules: Path
    """cv2.so, and Pillow's extension modules."""


def engine(jobs: int | None = None) -> Engine:
    toolchain = _cached("toolchain", TOOLCHAIN_PINS, install_toolchain)
    sources = _cached("sources", SOURCE_PINS, lambda folder: fetch_sources(folder, toolchain))
    modules = _cached(
        "modules",
        TOOLCHAIN_PINS + SOURCE_PINS + INSTRUCTIONS,
        lambda folder: _compile(folder, toolchain, sources, jobs or os.cpu_count() or 1),
    )
    return Engine(toolchain, sources, modules)


def _folder(stage: str, recipe: tuple[str, ...]) -> Path:
    digest = hashlib.sha256(b"".join((RECIPE / name).read_bytes() for name in recipe))
    return user_cache_path("gridglance") / "phone" / f"{stage}-{digest.hexdigest()[:12]}"


def _cached(stage: str, recipe: tuple[str, ...], make: Callable[[Path], None]) -> Path:
    """Made in place, since a toolchain cannot be moved, and marked once it is whole."""
    folder = _folder(stage, recipe)
    if not (folder / ".whole").exists():
        print(f"Making the engine's {stage} in {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        make(folder)
        (folder / ".whole").touch()
    return folder


def _compile(folder: Path, toolchain: Path, sources: Path, jobs: int) -> None:
    # One tree for all instructions, so that a change to them compiles only what it touches.
    tree = _folder("tree", TOOLCHAIN_PINS + SOURCE_PINS)
    headers = tree / "python"
    if not (headers / "pyconfig.h").exists():
        _copy_headers_for_32_bits(toolchain / "include/python3.14", headers)
    shutil.copy(RECIPE / "CMakeLists.txt", tree)
    settings = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_POLICY_VERSION_MINIMUM": "3.5",
        "PYTHON3_EXECUTABLE": toolchain / "bin/python",
        "PYTHON_HEADERS": headers,
        "SOURCES": sources,
    }
    defined = [f"-D{name}={value}" for name, value in settings.items()]
    build = tree / "build"
    run("emcmake", "cmake", "-GNinja", "-S", tree, "-B", build, *defined, toolchain=toolchain)
    print("Compiling OpenCV and Pillow, which takes about 12 minutes of CPU time.", flush=True)
    run("ninja", "-C", build, f"-j{jobs}", "-k0", toolchain=toolchain)
    shutil.copytree(build / "modules", folder)


def _copy_headers_for_32_bits(native: Path, target: Path) -> None:
    shutil.copytree(native, target, ignore=lambda *_: ["pyconfig.h"], dirs_exist_ok=True)
    config = (native / "pyconfig.h").read_text()
    config = re.sub(rf"(?m)^#define ({FOUR_BYTES}) 8$", r"#define \1 4", config)
    config = re.sub(rf"(?m)^#define ({ONLY_ON_THE_HOST}) 1$", "", config)
    (target / "pyconfig.h").write_text(config)
