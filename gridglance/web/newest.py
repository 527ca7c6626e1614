"""The puzzles that have come into a watched folder, which the page asks for."""

from __future__ import annotations

import secrets
import sys
import threading
from contextlib import suppress
from pathlib import Path

from gridglance import files, pipeline
from gridglance.new_images import check_folder, new_images
from gridglance.solver import GridglanceError
from gridglance.vision.options import ReadOptions
from gridglance.web.budget import room_for


class Watcher:
    """Holds only their paths, so that however many wait for a hidden tab, none is dropped."""

    def __init__(self, folder: Path) -> None:
        check_folder(folder)
        self.folder = folder
        self.name = _printable(folder.resolve())
        self._run = secrets.token_hex(8)
        """A page counts the arrivals that it has taken, and must count afresh after a restart."""
        self._arrivals: list[Path] = []
        self._ended: str | None = None
        self._started = threading.Event()

    def start(self) -> None:
        """Returns once nothing that arrives can be missed."""
        threading.Thread(target=self._watch, daemon=True).start()
        self._started.wait()

    def listing(self) -> dict[str, object]:
        names = [*map(_printable, self._arrivals)]
        return {"run": self._run, "folder": self.name, "ended": self._ended, "names": names}

    def file(self, run: str, number: int) -> bytes | None:
        """Of the arrival with this index, unless it has been deleted since."""
        if run == self._run and number < len(self._arrivals):
            with suppress(GridglanceError):
                return files.read_file(self._arrivals[number], "It")
        return None

    def _watch(self) -> None:
        try:
            for path in new_images(self.folder, self._started.set):
                self._take(path)
        except GridglanceError as error:
            print(f"{error} It is no longer watched.", file=sys.stderr)
        finally:
            self._ended = f"The folder {self.name} is no longer watched."
            self._started.set()

    def _take(self, path: Path) -> None:
        name = _printable(path)
        try:
            data = files.read_file(path, name)
            with room_for(data):
                if pipeline.take_in(data, name, ReadOptions()).reading:
                    self._arrivals.append(path)
        except Exception as error:  # One picture must not end the watch.
            print(f"Passed over {name!r}: {error}", file=sys.stderr)


def _printable(path: Path) -> str:
    """A file's name need not be valid Unicode."""
    return path.name.encode(errors="replace").decode()
