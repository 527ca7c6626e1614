"""Results to standard output; messages and progress to standard error."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from gridglance import files
from gridglance.solver import GridglanceError


def prepare_streams() -> None:
    """Emoji, Hangul and undecodable file names must not be fatal, whatever the code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def emit(result: str) -> None:
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    try:
        print(result if in_colour else click.unstyle(result), flush=True)
    except OSError as error:
        raise _unwritable(error) from None


def _unwritable(error: OSError) -> Exception:
    """What to raise when standard output has failed."""
    # Otherwise Python tries again on its way out, and complains.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows reports a closed pipe as an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        return BrokenPipeError()
    return GridglanceError(f"Standard output cannot be written: {files.cause(error)}.")


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """A file's name may hold line breaks and terminal codes."""
    return "".join("?" if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[], None]]:
    """Yields what to call after each item. The bar shows only on a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    with Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(escape(printable(label)), total=total)
        yield lambda: bar.advance(task)
