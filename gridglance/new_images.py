"""The images that arrive in a folder, each once, when it has been written whole."""

from __future__ import annotations

import os
import stat
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridglance import files
from gridglance.solver import GridglanceError

TICK_MS = 200
QUIET_SECONDS = 0.4
"""A file that has not changed for this long is looked at."""
PATIENCE_SECONDS = 30
"""A file that stays unreadable for this long is broken, and no longer on its way."""


class _Version(NamedTuple):
    """A renamed file keeps its version."""

    inode: int
    size: int
    written: int


@dataclass
class _Wait:
    version: _Version
    since: float
    is_unreadable: bool = False


def new_images(folder: Path, on_watching: Callable[[], None]) -> Iterator[Path]:
    """Never ends. A broken image comes too, late, so that it can be reported."""
    from watchfiles import watch

    check_folder(folder)
    ticks = watch(
        folder,
        watch_filter=None,
        debounce=TICK_MS,
        rust_timeout=TICK_MS,
        yield_on_timeout=True,
        recursive=False,
    )
    try:
        next(ticks)
    except OSError as error:
        raise GridglanceError(f"{folder} cannot be watched: {files.cause(error)}.") from None
    doorstep = _Doorstep(folder.iterdir())
    on_watching()
    for changes in ticks:
        check_folder(folder)
        yield from doorstep.ready(folder / Path(name).name for _, name in changes)


def check_folder(folder: Path) -> None:
    if not files.has_kind(folder, stat.S_IFDIR):
        fault = "is not a folder" if files.look_up(folder) else "does not exist"
        raise GridglanceError(f"{folder} {fault}.")
    if not os.access(folder, os.R_OK):
        raise GridglanceError(f"{folder} cannot be read: permission denied.")


class _Doorstep:
    def __init__(self, old: Iterable[Path]) -> None:
        versions = {path: version for path in old if (version := _version(path))}
        self._seen = set(versions.values())
        # Sync programs touch and rewrite files. An old one is known by its size, unread.
        self._old_sizes = {path: version.size for path, version in versions.items()}
        self._checksums: dict[Path, int] = {}
        self._waiting: dict[Path, _Wait] = {}

    def ready(self, changed: Iterable[Path]) -> Iterator[Path]:
        for path in sorted({*changed, *self._waiting}):
            version, wait = _version(path), self._waiting.get(path)
            if version is None or version in self._seen:
                self._waiting.pop(path, None)
            elif wait is None or wait.version != version:
                self._waiting[path] = _Wait(version, time.monotonic())
            elif self._has_landed(path, wait):
                del self._waiting[path]
                self._seen.add(version)
                if self._is_new(path, version):
                    yield path

    def _has_landed(self, path: Path, wait: _Wait) -> bool:
        quiet = time.monotonic() - wait.since
        if quiet >= QUIET_SECONDS and not wait.is_unreadable:
            wait.is_unreadable = not _decodes(path)
            return not wait.is_unreadable
        return quiet >= PATIENCE_SECONDS

    def _is_new(self, path: Path, version: _Version) -> bool:
        if self._old_sizes.get(path) == version.size or files.is_ours(files.read_head(path)):
            return False
        checksum = 0
        with suppress(GridglanceError):
            checksum = zlib.crc32(files.read_file(path, path.name))
        before, self._checksums[path] = self._checksums.get(path), checksum
        return checksum != before


def _version(path: Path) -> _Version | None:
    """None for all but an image under its final name."""
    is_wanted = path.suffix.lower() in files.IMAGE_SUFFIXES and not path.name.startswith(".")
    found = files.look_up(path) if is_wanted and not path.name.endswith(".answer.png") else None
    if found is None or not stat.S_ISREG(found.st_mode):
        return None
    return _Version(found.st_ino, found.st_size, found.st_mtime_ns)


def _decodes(path: Path) -> bool:
    from gridglance.vision.image.load import load_image

    try:
        load_image(files.read_file(path, path.name))
    except GridglanceError:
        return False
    return True
