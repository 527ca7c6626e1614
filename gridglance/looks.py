"""The looks that the player has taught us: one file each, in the user's data folder."""

from __future__ import annotations

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from gridglance import files
from gridglance.position import Position
from gridglance.solver import Family, GridglanceError
from gridglance.solver.families import FAMILIES
from gridglance.vision.learnt import LearntLook

SUFFIX = ".json"
LONGEST_NAME = 60
PUNCTUATION = " -_.'()"


class _Version(NamedTuple):
    changed: int
    size: int
    path: str


_loaded: dict[_Version, LearntLook | None] = {}


class NameTaken(GridglanceError):  # noqa: N818
    """A look of this name exists, and replacing it was not asked for."""

    def __str__(self) -> str:
        return f"There is already a look named {self.args[0]}."


def folder() -> Path:
    return files.home() / "looks"


def names() -> list[str]:
    """Of broken looks too, which can still be forgotten or replaced."""
    return sorted(map(_name_of, _files()), key=str.casefold)


def stored() -> tuple[LearntLook, ...]:
    """Newest first. A file that cannot be used is left out, with one warning."""
    global _loaded
    before = _loaded
    versions = sorted(_versions(), reverse=True)
    _loaded = now = {v: before[v] if v in before else _load(Path(v.path)) for v in versions}
    return tuple(filter(None, now.values()))


def can_remember(position: Position) -> bool:
    """Whether it was read from an image, and has symbols to know the game by."""
    reading, board = position.reading, position.board
    return bool(reading and reading.evidence and board and any(reading.cells))


def remember(name: str, position: Position, replace: bool = False) -> LearntLook:
    """Keep the look of the game in `position`'s image, whose reading is taken as the truth."""
    from gridglance.vision.looks.file_form import look_to_bytes
    from gridglance.vision.looks.learning import learn

    path = path_for(name, replace)
    image, reading = position.image, position.reading
    if image is None or not (reading and reading.evidence and reading.board):
        raise GridglanceError(
            "There is no puzzle here to learn from: say where the board is and what it is."
        )
    look = learn(_name_of(path), image, reading, reading.board)
    _keep(path, look_to_bytes(look), replace)
    return look


def export_look(name: str) -> bytes:
    """The look's file, for `import_look` or for another computer's folder of looks."""
    path = _existing(name)
    return files.read_file(path, str(path))


def import_look(name: str, data: bytes, replace: bool = False) -> LearntLook:
    """Keep a look's file as it is, under `name`."""
    path = path_for(name, replace)
    try:
        look = _usable(data, _name_of(path))
    except GridglanceError as error:
        raise GridglanceError(f"The look {_name_of(path)} cannot be used: {error}.") from None
    _keep(path, data, replace)
    return look


def path_for(name: str, replace: bool = False) -> Path:
    """Where a look of this name would be written, if it may be."""
    name = unicodedata.normalize("NFC", name.strip())
    is_plain = all(unicodedata.category(c)[0] in "LMN" or c in PUNCTUATION for c in name)
    if not (is_plain and re.match(r"\w", name) and len(name) <= LONGEST_NAME):
        raise GridglanceError(
            f"A look's name starts with a letter or digit, and is at most {LONGEST_NAME} letters, "
            f"digits, spaces and {' '.join(PUNCTUATION.strip())} long."
        )
    if PureWindowsPath(name + SUFFIX).is_reserved():
        raise GridglanceError(f"A look cannot be named {name}, which Windows keeps for a device.")
    if (path := _find(name)) and not replace:
        raise NameTaken(_name_of(path))
    return path or folder() / (name + SUFFIX)


def forget(name: str) -> None:
    path = _existing(name)
    try:
        path.unlink()
    except OSError as error:
        raise GridglanceError(f"{path} cannot be removed: {files.cause(error)}.") from None


def _keep(path: Path, data: bytes, replace: bool) -> None:
    files.make_folder(path.parent)
    if replace:
        files.write_whole(path, data)
    elif not files.write_new(path, data):
        raise NameTaken(_name_of(path))


def _existing(name: str) -> Path:
    if path := _find(name):
        return path
    known = f"The looks are: {', '.join(names())}." if names() else "None is stored."
    raise GridglanceError(f"There is no look named {name}. {known}")


def _versions() -> Iterator[_Version]:
    """Every reading asks for these, so they are got without a Path each."""
    with suppress(OSError), os.scandir(folder()) as entries:
        for entry in entries:
            if entry.name.endswith(SUFFIX) and not entry.name.startswith("."):
                with suppress(OSError):
                    if stat.S_ISREG((seen := entry.stat()).st_mode):
                        yield _Version(seen.st_mtime_ns, seen.st_size, entry.path)


def _files() -> list[Path]:
    return [Path(version.path) for version in _versions()]


def _name_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem)


def _find(name: str) -> Path | None:
    """Whatever its case, since many file systems would take it for the same file."""
    wanted = unicodedata.normalize("NFC", name.strip())
    alike = [path for path in _files() if _name_of(path).casefold() == wanted.casefold()]
    return min(alike, key=lambda path: _name_of(path) != wanted, default=None)


def _load(path: Path) -> LearntLook | None:
    import logging

    try:
        return _usable(files.read_file(path, "it"), _name_of(path))
    except GridglanceError as error:
        cause = str(error).rstrip(".")
        logging.getLogger("gridglance").warning("The look %r is skipped: %s.", str(path), cause)
        return None


def _usable(data: bytes, name: str) -> LearntLook:
    """A GridglanceError's text is a clause that says why not."""
    from gridglance.vision.looks.file_form import look_from_bytes

    look = look_from_bytes(data, name)
    family = next((each for each in FAMILIES if each.name == look.puzzle), None)
    if family is None or look.size not in family.sizes:
        raise GridglanceError("it is for a puzzle that this Gridglance does not know")
    if look.symbol_count != _symbol_count(family, look.size):
        raise GridglanceError(
            f"it has {look.symbol_count} symbols, which no {look.size}x{look.size} "
            f"{family.noun} has"
        )
    return look


@cache
def _symbol_count(family: Family, size: int) -> int:
    return family.plain_rules(size).symbols
