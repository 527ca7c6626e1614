"""The images that arrive in a folder, each once, when it has been written whole."""

from __future__ import annotations

import os
import stat
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridglance import files
from gridglance.solver import GridglanceError

TICK_MS = 200
QUIET_SECONDS = 0.4
"""A file that has not changed for this long is looked at."""
PATIENCE_SECONDS = 30
"""An image that stays unreadable for this long is broken, and a missing folder is gone for good."""
RENAME_SECONDS = 1
"""An image that leaves this shortly before its like arrives has only changed its name."""
CHECKED_BYTES = 256 * 2**20
"""Of the newest images that are already there. Any change to an older one makes it new."""


class _Version(NamedTuple):
    """A renamed file keeps its version."""

    inode: int
    size: int
    written: int


class _Known(NamedTuple):
    version: _Version
    moved: int
    """When its name or anything else about it last changed."""
    checksum: int | None
    """Sync programs touch and rewrite files, which only this tells from replacing them."""


@dataclass
class _Wait:
    version: _Version
    first_seen: float
    since: float
    is_unreadable: bool = False


def new_images(
    folder: Path, on_watching: Callable[[], None], inbox: Inbox | None = None
) -> Iterator[Path]:
    """Ends only if the folder stays away. A broken image comes too, late, to be reported."""
    inbox = inbox or Inbox(folder)
    for tick, changes in enumerate(_changes(folder)):
        if not tick:
            on_watching()
        inbox.notice(changes)
        yield from inbox.landed()


def check_folder(folder: Path) -> None:
    if not files.has_kind(folder, stat.S_IFDIR):
        fault = "is not a folder" if files.look_up(folder) else "does not exist"
        raise GridglanceError(f"{folder} {fault}.")
    if not os.access(folder, os.R_OK):
        raise GridglanceError(f"{folder} cannot be read: permission denied.")


def _changes(folder: Path) -> Iterator[list[tuple[Path, bool]] | None]:
    """For each tick, the paths that changed and whether each was deleted; None if any may have.

    A watch ends with its folder, and at a name that is not UTF-8. Then another is started.
    """
    from watchfiles import Change, watch

    while True:
        _await(folder)
        watched, own_path = files.identity(folder), folder.absolute()
        ticks = watch(
            own_path,
            watch_filter=None,
            debounce=TICK_MS,
            rust_timeout=TICK_MS,
            yield_on_timeout=True,
            recursive=False,
        )
        with closing(ticks), suppress(OSError, RuntimeError, UnicodeError):
            for tick, changes in enumerate(ticks):
                paths = [(Path(name), kind == Change.deleted) for kind, name in changes]
                yield [(folder / path.name, is_deleted) for path, is_deleted in paths]
                # A folder that is made again may well get the old one's inode.
                if (own_path, True) in paths or files.identity(folder) != watched:
                    break
                if not tick:
                    yield None
        yield None
        time.sleep(TICK_MS / 1000)


def _await(folder: Path) -> None:
    """Sync programs and tidy people remove a folder and make it again."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not files.look_up(folder) and time.monotonic() < deadline:
        time.sleep(TICK_MS / 1000)
    check_folder(folder)


class Inbox:
    """Which of a folder's images have been seen, and which are on their way."""

    def __init__(self, folder: Path, is_due: Callable[[Path], bool] = lambda _: False) -> None:
        """Of the images that are there already, only those that are due count as new."""
        check_folder(folder)
        self._folder = folder
        self._known: dict[Path, _Known] = {}
        self._gone: dict[Path, float] = {}
        self._waiting: dict[Path, _Wait] = {}
        old = [(seen, path) for path in self._listed() if (seen := _seen(path))]
        read = 0
        for seen, path in sorted(old, key=lambda each: -each[0].version.written):
            if not is_due(path):
                read += seen.version.size
                checksum = _checksum(path) if read <= CHECKED_BYTES else None
                self._known[path] = seen._replace(checksum=checksum)

    def notice(self, changes: Iterable[tuple[Path, bool]] | None) -> None:
        """Take in one tick of `_changes`."""
        if changes is None:
            changes = [(path, False) for path in (*self._listed(), *self._known)]
        now, changes = time.monotonic(), list(changes)
        present = {path: _seen(path) for path, _ in changes}
        for path, is_deleted in changes:
            if path in self._known and (is_deleted or present[path] is None):
                self._gone.setdefault(path, now)
        left = {self._known[path].version: path for path in self._left_since(now)}
        for path, seen in present.items():
            if seen is None or self._is_unchanged(path, seen):
                continue
            if (before := left.pop(seen.version, path)) != path and before in self._gone:
                self._know(path, seen._replace(checksum=self._forget(before).checksum))
            else:
                self._waiting.setdefault(path, _Wait(seen.version, now, now))

    def landed(self) -> Iterator[Path]:
        """The new images that are whole. Each counts as waiting until the next is asked for."""
        for path, wait in sorted(self._waiting.items()):
            if (seen := _seen(path)) is None or files.is_ours(files.read_head(path)):
                del self._waiting[path]
            elif seen.version != wait.version:
                self._waiting[path] = _Wait(seen.version, wait.first_seen, time.monotonic())
            elif _has_landed(path, wait):
                seen = seen._replace(checksum=_checksum(path))
                if self._is_new(path, seen, wait):
                    yield path
                self._know(path, seen)

    def waiting(self) -> list[Path]:
        """The images that have come and are not yet dealt with, as of this moment."""
        self.notice(None)
        paths = sorted(filter(_seen, self._waiting))
        return [path for path in paths if not files.is_ours(files.read_head(path))]

    def _listed(self) -> list[Path]:
        with suppress(OSError):
            return list(self._folder.iterdir())
        return []

    def _left_since(self, moment: float) -> list[Path]:
        return [path for path, when in self._gone.items() if when > moment - RENAME_SECONDS]

    def _is_unchanged(self, path: Path, seen: _Known) -> bool:
        known = self._known.get(path)
        if known is None or known.version != seen.version:
            return False
        # A drive that comes back has its files as they were, unlike one that is put back by hand.
        if known.moved == seen.moved:
            self._gone.pop(path, None)
        return path not in self._gone

    def _is_new(self, path: Path, seen: _Known, wait: _Wait) -> bool:
        if seen.checksum is None:
            return True
        if path in self._known:
            return path in self._gone or self._known[path].checksum != seen.checksum
        # Some programs rename by copying and deleting.
        for before in self._left_since(wait.first_seen):
            if self._known[before].checksum == seen.checksum:
                self._forget(before)
                return False
        return True

    def _know(self, path: Path, seen: _Known) -> None:
        self._known[path] = seen
        self._gone.pop(path, None)
        self._waiting.pop(path, None)

    def _forget(self, path: Path) -> _Known:
        del self._gone[path]
        return self._known.pop(path)


def _seen(path: Path) -> _Known | None:
    """None for all but an image under its final name."""
    is_wanted = path.suffix.lower() in files.IMAGE_SUFFIXES and not path.name.startswith(".")
    found = files.look_up(path) if is_wanted and not path.name.endswith(".answer.png") else None
    if found is None or not stat.S_ISREG(found.st_mode):
        return None
    return _Known(_Version(found.st_ino, found.st_size, found.st_mtime_ns), found.st_ctime_ns, None)


def _checksum(path: Path) -> int | None:
    with suppress(GridglanceError):
        return zlib.crc32(files.read_file(path, path.name))
    return None


def _has_landed(path: Path, wait: _Wait) -> bool:
    quiet = time.monotonic() - wait.since
    if quiet >= QUIET_SECONDS and not wait.is_unreadable:
        wait.is_unreadable = not _decodes(path)
        return not wait.is_unreadable
    return quiet >= PATIENCE_SECONDS


def _decodes(path: Path) -> bool:
    from gridglance.vision.image.load import load_image

    try:
        load_image(files.read_file(path, path.name))
    except GridglanceError:
        return False
    return True
