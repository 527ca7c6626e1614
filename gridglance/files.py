"""Reading and writing files, so that a failure is one sentence and nothing is lost."""

from __future__ import annotations

import os
import re
import stat
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gridglance.solver import GridglanceError

MAX_FILE_BYTES = 100 * 2**20
HEAD_BYTES = 128
"""Enough of a file's start to tell its format, and to hold our signature."""

IMAGE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)
WRITTEN_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif")
LABEL_SUFFIXES = (".txt", ".dat")

_IMAGE_START = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0\0\0|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]"
    rb"|.{4}ftyp(avi[fs]|he[iv][cxms]|m[is]f1)",
    re.DOTALL,
)
_SIGNATURE = b"Gridglance answer"

Identity = tuple[int, int]


def is_image(data: bytes) -> bool:
    return _IMAGE_START.match(data) is not None


def look_up(path: Path) -> os.stat_result | None:
    """None where there is no such file, or could be none: the name may be a whole typed board."""
    try:
        return path.stat()
    except (OSError, ValueError):
        return None


def has_kind(path: Path, kind: int) -> bool:
    """`kind` is `stat.S_IFREG` or `stat.S_IFDIR`."""
    found = look_up(path)
    return found is not None and stat.S_IFMT(found.st_mode) == kind


def identity(path: Path) -> Identity | None:
    """The same for every name and link of one file."""
    found = look_up(path)
    return None if found is None else (found.st_dev, found.st_ino)


def read_head(path: Path) -> bytes:
    """The start of a regular file; nothing for any other, since reading would drain a pipe."""
    with suppress(OSError):
        if has_kind(path, stat.S_IFREG):
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
    return b""


def read_file(path: Path, name: str) -> bytes:
    try:
        if path.is_dir():
            raise GridglanceError(f"{name} is a folder, not a file.")
        check_size(path.stat().st_size, name)
        with path.open("rb") as file:
            return read_stream(file, name)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise GridglanceError(f"{name} does not exist.") from None
    except OSError as error:
        raise GridglanceError(f"{name} cannot be read: {cause(error)}.") from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    check_size(len(data), name)
    return data


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise GridglanceError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")


def picture_suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in WRITTEN_SUFFIXES:
        endings = ".png, .jpg or .gif"
        raise GridglanceError(f"{path} cannot be written: a picture's name ends in {endings}.")
    return suffix


def write_whole(path: Path, data: bytes) -> None:
    """Write beside the file and rename, so that it is complete or else as it was."""
    target = Path(os.path.realpath(path))
    if look_up(target) and not has_kind(target, stat.S_IFREG):
        raise GridglanceError(f"{path} cannot be written: it is a folder or a device.")
    if (old := look_up(target)) and not (old.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise GridglanceError(f"{path} cannot be written: it is read-only.")
    draft = target.with_name(f".gridglance-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except FileNotFoundError:
        raise GridglanceError(f"{path} cannot be written: its folder does not exist.") from None
    except OSError as error:
        raise GridglanceError(f"{path} cannot be written: {cause(error)}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def home() -> Path:
    """The folder of what Gridglance keeps for its user. It may not exist yet."""
    if chosen := os.environ.get("GRIDGLANCE_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("gridglance", appauthor=False)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GridglanceError(f"The folder {path} cannot be made: {cause(error)}.") from None


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower().rstrip(".")


def signature(target: Path | None = None, source: Path | None = None) -> bytes:
    """The comment that marks an image as ours, with a checksum of the way to its input.

    The way is relative, so it holds when a folder moves, and hashed, so it reveals no name.
    """
    if target is None or source is None:
        return _SIGNATURE + b";"
    way = os.path.realpath(source)
    with suppress(ValueError):  # On another drive.
        way = os.path.relpath(way, os.path.realpath(target.parent))
    return b"%s to %08x;" % (_SIGNATURE, zlib.crc32(os.fsencode(way)))


def is_ours(head: bytes) -> bool:
    return _SIGNATURE in head
