"""What the page sends. A cell is `row * size + column`, from 0."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from gridglance.findings import Mode
from gridglance.options import options_of
from gridglance.solver import GridglanceError, Markings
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


def as_markings(sent: Details) -> Markings | None:
    return markings_from_json(sent["markings"], int(sent["size"])) if sent.get("markings") else None


def as_options(sent: Details) -> ReadOptions:
    """The player's corrections, as the options that the command line would give."""
    told: dict[str, Any] = {"puzzle": sent.get("family"), **(sent.get("placement") or {})}
    read_options = options_of(**told, board=None if "corners" in told else sent.get("number"))
    if markings := as_markings(sent):
        # Markings mean something only on a board of their own family and size.
        puzzle, size = str(sent["puzzle"]), int(sent["size"])
        read_options = replace(
            read_options, puzzle=puzzle, size=size, markings=markings, box=markings.box
        )
    return replace(
        read_options,
        fixes=_fixes(sent),
        entered={cell: bool(entered) for cell, entered in by_cell(sent, "kinds").items()},
        notes={cell: frozenset(map(int, own)) for cell, own in by_cell(sent, "notes").items()},
        crossed={cell: bool(crossed) for cell, crossed in by_cell(sent, "crosses").items()},
    )


def _fixes(sent: Details) -> tuple[Fix, ...]:
    """One cell of each picture names it. The others' fixes are by those names, so they follow."""
    said = {cell: str(fix["mark"]) for cell, fix in by_cell(sent, "fixes").items()}
    entered = {cell: bool(fix["entered"]) for cell, fix in by_cell(sent, "fixes").items()}
    named = by_cell(sent, "names").items()
    examples = {str(n): cell for cell, n in named if said.get(cell, str(n)) == str(n)}
    naming = {cell: mark for mark, cell in examples.items()}
    fixes = []
    for cell, mark in (naming | said).items():
        row, column = divmod(cell, int(sent["size"]))
        fixes.append(Fix(row + 1, column + 1, mark, entered.get(cell), alone=cell not in naming))
    return tuple(fixes)
