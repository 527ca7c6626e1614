"""The newest puzzle of a watched folder, which the page asks for."""

from __future__ import annotations

import secrets
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from gridglance import files, page
from gridglance.new_images import check_folder, new_images
from gridglance.solver import GridglanceError
from gridglance.web.budget import room_for


@dataclass(frozen=True)
class Arrival:
    id: str
    name: str
    data: bytes


class Watcher:
    newest: Arrival | None = None

    def __init__(self, folder: Path) -> None:
        check_folder(folder)
        self.folder = folder
        self.name = _printable(folder.resolve())
        self._started = threading.Event()

    def start(self) -> None:
        """Returns once nothing that arrives can be missed."""
        threading.Thread(target=self._watch, daemon=True).start()
        self._started.wait()

    def _watch(self) -> None:
        try:
            for path in new_images(self.folder, self._started.set):
                self._take(path)
        except GridglanceError as error:
            print(f"{error} It is no longer watched.", file=sys.stderr)
        finally:
            self._started.set()

    def _take(self, path: Path) -> None:
        name = _printable(path)
        try:
            data = files.read_file(path, name)
            with room_for(data):
                if page.shows_a_board(data, name):
                    self.newest = Arrival(secrets.token_hex(8), name, data)
        except Exception as error:  # One picture must not end the watch.
            print(f"Passed over {name!r}: {error}", file=sys.stderr)


def _printable(path: Path) -> str:
    """A file's name need not be valid Unicode."""
    return path.name.encode(errors="replace").decode()
