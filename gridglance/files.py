"""Reading and writing files, so that a failure is one sentence and nothing is lost."""

from __future__ import annotations

import os
import re
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from gridglance.solver import GridglanceError

MAX_FILE_BYTES = 100 * 2**20
HEAD_BYTES = 1024
"""Enough of a file's start to tell its format, and to hold our signature after a GIF's palette."""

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
STAGE_SIGNATURE = _SIGNATURE + b" in the making;"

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
    if (old := look_up(target)) and not stat.S_ISREG(old.st_mode):
        raise GridglanceError(f"{path} cannot be written: it is a folder or a device.")
    if old and not (old.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise GridglanceError(f"{path} cannot be written: it is read-only.")
    with _draft(target, data, path) as draft:
        draft.replace(target)


def write_new(path: Path, data: bytes) -> bool:
    """Like `write_whole`, but False if the name is taken. Of two writers at once, one gets it."""
    if os.path.lexists(path):
        return False
    with _draft(path, data, path) as draft, suppress(FileExistsError):
        # A hard link would claim and fill it in one step, but memory cards have none.
        path.touch(exist_ok=False)
        draft.replace(path)
        return True
    return False


def write_first_free(names: Iterable[Path], data: bytes, signed: bytes) -> Path:
    """Under the first name that is unused, or is that of a file with the signature `signed`."""
    for path in names:
        if signed in read_head(path):
            write_whole(path, data)
            return path
        if write_new(path, data):
            return path
    raise AssertionError("The names must not run out.")


def write_stage(folder: Path, stem: str, png: bytes) -> None:
    """A picture for `--debug`, signed with STAGE_SIGNATURE. It replaces only another such."""
    make_folder(folder)
    write_first_free(numbered(folder, stem, ".png"), png, STAGE_SIGNATURE)


def numbered(folder: Path, stem: str, ending: str) -> Iterator[Path]:
    """NAME, NAME-2, NAME-3 and so on, each with the ending."""
    yield folder / f"{stem}{ending}"
    yield from (folder / f"{stem}-{number}{ending}" for number in count(2))


@contextmanager
def _draft(target: Path, data: bytes, name: Path) -> Iterator[Path]:
    """The data in a file beside `target`, which nobody can read who cannot read that."""
    draft, old = target.with_name(f".gridglance-{os.urandom(6).hex()}.tmp"), look_up(target)
    try:
        draft.touch(stat.S_IMODE(old.st_mode) if old else 0o666, exist_ok=False)
        draft.write_bytes(data)
        if old:
            with suppress(OSError):  # The umask may have narrowed it, on a disk that has modes.
                draft.chmod(stat.S_IMODE(old.st_mode))
        yield draft
    except FileNotFoundError:
        raise GridglanceError(f"{name} cannot be written: its folder does not exist.") from None
    except OSError as error:
        raise GridglanceError(f"{name} cannot be written: {cause(error)}.") from None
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


def content_signature(content: bytes) -> bytes:
    """The same for an input that is no file, and so is known only by what it holds."""
    return b"%s of %08x;" % (_SIGNATURE, zlib.crc32(content))


def is_ours(head: bytes) -> bool:
    return _SIGNATURE in head
