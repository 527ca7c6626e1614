"""What the page sends. A cell is `row * size + column`, from 0."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from gridglance.findings import Mode
from gridglance.options import options_of
from gridglance.solver import GridglanceError
from gridglance.solver.text.json_form import markings_from_json
from gridglance.vision.options import Fix, ReadOptions

Details = Mapping[str, Any]

MODES: tuple[Mode, ...] = ("answer", "hint", "mistakes")


@dataclass(frozen=True)
class Upload:
    data: bytes
    filename: str | None = None

    @property
    def name(self) -> str:
        """What a message calls it."""
        return self.filename or "The upload"


@contextmanager
def understanding() -> Iterator[None]:
    """Anything missing or misshapen inside the block is the request's fault."""
    try:
        yield
    except GridglanceError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise GridglanceError("The request was not understood; reload the page.") from None


def as_mode(value: object) -> Mode:
    for mode in MODES:
        if value == mode:
            return mode
    raise GridglanceError(f"The mode is answer, hint or mistakes, not {value!r}.")


def as_level(value: object) -> int:
    if str(value) not in ("1", "2", "3"):
        raise GridglanceError(f"A hint's level is 1, 2 or 3, not {value!r}.")
    return int(str(value))


def by_cell(sent: Details, key: str) -> dict[int, Any]:
    return {int(cell): value for cell, value in (sent.get(key) or {}).items()}


def as_options(sent: Details) -> ReadOptions:
    """The player's corrections, as the options that the command line would give."""
    read_options = options_of(**(sent.get("placement") or {}))
    if sent.get("markings"):
        # Markings mean something only on a board of their own family and size.
        puzzle, size = str(sent["puzzle"]), int(sent["size"])
        markings = markings_from_json(sent["markings"], size)
        read_options = replace(
            read_options, puzzle=puzzle, size=size, markings=markings, box=markings.box
        )
    return replace(
        read_options,
        fixes=tuple(_fix(cell, fix, sent["size"]) for cell, fix in by_cell(sent, "fixes").items()),
        notes={cell: frozenset(map(int, own)) for cell, own in by_cell(sent, "notes").items()},
        crossed={cell: bool(crossed) for cell, crossed in by_cell(sent, "crosses").items()},
    )


def _fix(cell: int, fix: Details, size: int) -> Fix:
    row, column = divmod(cell, int(size))
    return Fix(row + 1, column + 1, str(fix["mark"]), bool(fix["entered"]))
