"""All that a board shows besides its symbols."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import NamedTuple

from gridglance.solver.model.shapes import sides


class Cage(NamedTuple):
    """Cells whose symbols differ and add up to `total`."""

    total: int
    cells: tuple[int, ...]


class Sign(NamedTuple):
    """On the edge between two cells: they hold the same symbol, or different ones."""

    first: int
    second: int
    same: bool


OPERATORS = {"+": "+", "-": "\N{MINUS SIGN}", "*": "\N{MULTIPLICATION SIGN}", "/": "÷"}
"""As typed -> as printed."""
LARGEST_TARGET = 10**9
"""A larger product may have too many divisors to go through."""


class MathCage(NamedTuple):
    """Cells whose numbers make `target` by `op`. A number may repeat, as far as lines allow.

    Minus and division start from the largest. `op` is None for one cell, and where it is hidden.
    """

    target: int
    op: str | None
    cells: tuple[int, ...]

    @property
    def label(self) -> str:
        """As it stands in the cage's corner."""
        return f"{self.target}{OPERATORS.get(self.op or '', '')}"


class Inequality(NamedTuple):
    """On the edge between two cells: the one holds a smaller number than the other."""

    smaller: int
    larger: int


class Wall(NamedTuple):
    """On the edge between two cells: a path does not cross it."""

    first: int
    second: int


GOALS = ("gap-last", "gap-first", "spiral")
"""The orders that tiles may have to reach, the usual one first."""
KIND_NAMES = {"math_cages": "cages", "inequalities": "signs", "distinct": "rule of distinct lines"}
"""A field of Markings -> what users call it, where that differs."""


@dataclass(frozen=True)
class Markings:
    """Kept in one order, so that markings which show the same are equal."""

    regions: tuple[int, ...] = ()
    """Each cell's region. Any numbers will do: they become 1, 2, ... in reading order."""
    cages: tuple[Cage, ...] = ()
    diagonals: bool = False
    signs: tuple[Sign, ...] = ()
    box: tuple[int, int] | None = None
    """A box's rows and columns; None for the usual ones, if there are any."""
    from_zero: bool = False
    """The symbols are written from 0, as in a 16x16 Sudoku of 0 to F. Symbol 1 is then "0"."""
    math_cages: tuple[MathCage, ...] = ()
    inequalities: tuple[Inequality, ...] = ()
    walls: tuple[Wall, ...] = ()
    distinct: bool = False
    """No two rows are alike, and no two columns."""
    goal: str = ""
    """One of GOALS. The usual one becomes the empty string."""

    def __post_init__(self) -> None:
        numbers = {region: n for n, region in enumerate(dict.fromkeys(self.regions), 1)}
        cages = (Cage(int(total), tuple(sorted(map(int, cells)))) for total, cells in self.cages)
        signs = {Sign(int(min(a, b)), int(max(a, b)), bool(same)) for a, b, same in self.signs}
        math_cages = (
            MathCage(int(target), op or None, tuple(sorted(map(int, cells))))
            for target, op, cells in self.math_cages
        )
        tidy = {
            "regions": tuple(numbers[region] for region in self.regions),
            "cages": tuple(sorted(cages, key=lambda cage: cage.cells)),
            "diagonals": bool(self.diagonals),
            "signs": tuple(sorted(signs)),
            "box": (int(self.box[0]), int(self.box[1])) if self.box else None,
            "math_cages": tuple(sorted(math_cages, key=lambda cage: cage.cells)),
            "inequalities": tuple(
                sorted({Inequality(*map(int, own)) for own in self.inequalities})
            ),
            "walls": tuple(sorted({Wall(*sorted(map(int, wall))) for wall in self.walls})),
            "distinct": bool(self.distinct),
            "goal": "" if self.goal in (None, GOALS[0]) else self.goal,
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The names of the fields that hold something."""
        return tuple(field.name for field in fields(self) if getattr(self, field.name))

    @property
    def goal_name(self) -> str:
        return self.goal or GOALS[0]

    def with_flag(self, kind: str) -> Markings:
        """With a field that is only on or off, such as the diagonals, turned on."""
        return Markings(**{**vars(self), kind: True})

    @property
    def region_cells(self) -> tuple[tuple[int, ...], ...]:
        """The cells of region 1, 2, ..."""
        return tuple(
            tuple(cell for cell, region in enumerate(self.regions) if region == number)
            for number in range(1, max(self.regions, default=0) + 1)
        )


UNMARKED = Markings()


def short_name(cell: int, size: int) -> str:
    """Such as "r3c4", as the text format names a cell."""
    return f"r{cell // size + 1}c{cell % size + 1}"


def misfit(markings: Markings, size: int) -> str | None:
    """Why the markings cannot lie on a board of `size` cells a side, in one sentence."""
    count = size * size
    if markings.regions and len(markings.regions) != count:
        return f"The regions cover {len(markings.regions)} cells, but the board has {count}."
    if markings.regions and max(markings.regions) != size:
        return f"A {size}x{size} board needs {size} regions, not {max(markings.regions)}."
    if markings.goal_name not in GOALS:
        return f"The goal must be {', '.join(GOALS[:-1])} or {GOALS[-1]}, not {markings.goal!r}."
    caged = [cell for cage in markings.cages for cell in cage.cells]
    caged += [cell for cage in markings.math_cages for cell in cage.cells]
    signed = [cell for sign in (*markings.signs, *markings.inequalities) for cell in sign[:2]]
    if not all(0 <= cell < count for cell in (*caged, *signed)):
        return f"A cage or a sign lies outside the {size}x{size} board."
    if not all(0 <= cell < count for wall in markings.walls for cell in wall):
        return f"A wall lies outside the {size}x{size} board."
    if len(set(caged)) < len(caged):
        twice = next(cell for cell in caged if caged.count(cell) > 1)
        return f"The cages hold {short_name(twice, size)} twice."
    if any(cage.total < 1 or not cage.cells for cage in markings.cages):
        return "A cage needs a sum above 0 and at least one cell."
    return next(_cage_faults(markings, size), None) or next(_edge_faults(markings, size), None)


def _cage_faults(markings: Markings, size: int) -> Iterator[str]:
    for target, op, cells in markings.math_cages:
        if not cells:
            yield f"The cage of {target} has no cells."
            continue
        cage = f"The cage at {short_name(cells[0], size)}"
        if op and op not in OPERATORS:
            yield f"{cage} has the operator {op!r}, which is none of {' '.join(OPERATORS)}."
        # Only a difference can be nought.
        if target < (0 if op in ("-", None) and len(cells) > 1 else 1):
            yield f"{cage} needs a target above 0, not {target}."
        if target > LARGEST_TARGET:
            yield f"{cage} has a target above {LARGEST_TARGET:,}, the largest that can be solved."
        if op in ("-", "/") and len(cells) == 1:
            yield f"{cage} has one cell, but {op} needs two or more."


def _edge_faults(markings: Markings, size: int) -> Iterator[str]:
    signs = [sorted(sign[:2]) for sign in (*markings.signs, *markings.inequalities)]
    for kind, edges in ("sign", signs), ("wall", [list(wall) for wall in markings.walls]):
        for first, second in edges:
            between = f"{short_name(first, size)} and {short_name(second, size)}"
            if second not in sides(size)[first]:
                yield f"A {kind} lies between neighbours, which {between} are not."
            if edges.count([first, second]) > 1:
                yield f"There are two {kind}s between {between}."
