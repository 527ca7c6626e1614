"""From the arguments to one job for each board."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridglance import files, sources
from gridglance.solver import GridglanceError
from gridglance.sources import Typed

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Job:
    given: str
    """The argument, or the path of a folder's image."""
    name: str
    """What a sentence calls it."""
    stem: str
    """What its outputs are named after."""
    source: Path | bytes | Image | Typed | GridglanceError
    path: Path | None = None
    """The file that it came from."""
    content_signature: bytes = files.signature()
    """What tells it from other inputs that came from no file."""
    target: Path | None = None
    ending: str | None = None
    """That of `target`, if we chose the name and so may choose another."""
    board: int | None = None
    """Which of an image's several boards `target` is for."""
    debug_dir: Path | None = None

    @property
    def signature(self) -> bytes:
        """The comment that marks a picture at `target` as the answer to this input."""
        whole = files.signature(self.target, self.path) if self.path else self.content_signature
        return whole.replace(b";", b", board %d;" % self.board) if self.board else whole

    @property
    def is_image(self) -> bool:
        return not isinstance(self.source, Typed | GridglanceError)


@dataclass
class Inputs:
    jobs: list[Job] = field(default_factory=list)
    protected: set[files.Identity | None] = field(default_factory=set)
    """The files that were read, which must never be written."""
    skipped: int = 0
    """Our own answer images, in folders."""
    puzzle: str | None = None
    """The family of typed boards that name none."""
    board: int | None = None
    """The only one to take of each text's boards, from 1."""


def gather(
    arguments: Sequence[str],
    *,
    clipboard: bool,
    puzzle: str | None = None,
    board: int | None = None,
) -> Inputs:
    inputs = Inputs(puzzle=puzzle, board=board)
    if clipboard:
        _add(inputs, Job("--clipboard", "The clipboard", "clipboard", b""), from_clipboard=True)
    for argument in arguments:
        _add(inputs, _file_job(argument))
    inputs.protected |= {files.identity(job.path) for job in inputs.jobs if job.path}
    inputs.protected.discard(None)
    return inputs


def _add(inputs: Inputs, job: Job, *, from_clipboard: bool = False) -> None:
    try:
        inputs.jobs += list(_pasted(job, inputs) if from_clipboard else _expand(job, inputs))
    except GridglanceError as error:
        inputs.jobs.append(replace(job, source=error))


def _file_job(argument: str) -> Job:
    path = Path(argument)
    # "Screenshot 10.42.07" has no ending to drop.
    stem = path.stem if path.suffix[1:2].isalpha() else path.name
    return Job(argument, argument, stem, path, path)


def _expand(job: Job, inputs: Inputs) -> Iterator[Job]:
    path = Path(job.given)
    if not job.given:
        raise GridglanceError("An input is empty; give an image, a text file or a typed board.")
    if job.given == "-":
        piped = Job("-", "Standard input", "stdin", b"")
        yield from _from_bytes(piped, _standard_input(inputs), inputs)
    elif boards := sources.board_in_argument(job.given, inputs.puzzle):
        typed = Job(job.given, "The typed board", "board", b"")
        yield from _each(_holding(typed, os.fsencode(job.given)), boards, inputs.board)
    elif files.has_kind(path, stat.S_IFDIR):
        images, answers = sources.images_in(path)
        inputs.skipped += answers
        if not images:
            but = " but Gridglance's own answers" if answers else ""
            raise GridglanceError(f"The folder {job.name} holds no images{but}.")
        yield from (_file_job(str(image)) for image in images)
    elif files.is_image(files.read_head(path)):
        yield job
    else:
        origin = path if files.has_kind(path, stat.S_IFREG) else None
        yield from _from_bytes(replace(job, path=origin), files.read_file(path, job.name), inputs)


def _pasted(job: Job, inputs: Inputs) -> Iterator[Job]:
    from gridglance.cli.clipboard import paste

    content = paste()
    if isinstance(content, list):
        for name in content:
            yield from _expand(_file_job(name), inputs)
    elif isinstance(content, bytes):
        yield from _from_bytes(job, content, inputs)
    else:
        yield replace(_holding(job, content.tobytes()), source=content)


def _standard_input(inputs: Inputs) -> bytes:
    if sys.stdin is None:
        raise GridglanceError("Standard input is closed.")
    with suppress(OSError):
        redirected = os.fstat(sys.stdin.fileno())
        inputs.protected.add((redirected.st_dev, redirected.st_ino))
    return files.read_stream(sys.stdin.buffer, "Standard input")


def _holding(job: Job, content: bytes) -> Job:
    return replace(job, content_signature=files.content_signature(content))


def _from_bytes(job: Job, data: bytes, inputs: Inputs) -> Iterator[Job]:
    job = _holding(job, data)
    if files.is_image(data):
        yield replace(job, source=data)
    else:
        yield from _each(job, sources.boards_in_text(data, job.name, inputs.puzzle), inputs.board)


def _each(job: Job, boards: list[Typed], wanted: int | None) -> Iterator[Job]:
    if wanted and wanted > len(boards):
        held = f"{len(boards)} board{'s' * (len(boards) > 1)}"
        raise GridglanceError(f"{job.name} holds {held}, so there is no board {wanted}.")
    if len(boards) == 1:
        yield replace(job, source=boards[0])
        return
    for number, board in enumerate(boards, 1):
        if wanted in (None, number):
            name, stem = f"{job.name}, board {number}", f"{job.stem}-{number}"
            yield replace(job, name=name, stem=stem, source=board)
