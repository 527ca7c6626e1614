"""All that a board shows besides its symbols."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import NamedTuple


class Cage(NamedTuple):
    """Cells whose symbols differ and add up to `total`."""

    total: int
    cells: tuple[int, ...]


class Sign(NamedTuple):
    """On the edge between two cells: they hold the same symbol, or different ones."""

    first: int
    second: int
    same: bool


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

    def __post_init__(self) -> None:
        numbers = {region: n for n, region in enumerate(dict.fromkeys(self.regions), 1)}
        cages = (Cage(int(total), tuple(sorted(map(int, cells)))) for total, cells in self.cages)
        signs = {Sign(int(min(a, b)), int(max(a, b)), bool(same)) for a, b, same in self.signs}
        tidy = {
            "regions": tuple(numbers[region] for region in self.regions),
            "cages": tuple(sorted(cages, key=lambda cage: cage.cells)),
            "diagonals": bool(self.diagonals),
            "signs": tuple(sorted(signs)),
            "box": (int(self.box[0]), int(self.box[1])) if self.box else None,
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The names of the fields that hold something."""
        return tuple(field.name for field in fields(self) if getattr(self, field.name))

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
    caged = [cell for cage in markings.cages for cell in cage.cells]
    signed = [cell for sign in markings.signs for cell in sign[:2]]
    if not all(0 <= cell < count for cell in (*caged, *signed)):
        return f"A cage or a sign lies outside the {size}x{size} board."
    if len(set(caged)) < len(caged):
        twice = next(cell for cell in caged if caged.count(cell) > 1)
        return f"The cages hold {short_name(twice, size)} twice."
    if any(cage.total < 1 or not cage.cells for cage in markings.cages):
        return "A cage needs a sum above 0 and at least one cell."
    for first, second, same in markings.signs:
        between = f"{short_name(first, size)} and {short_name(second, size)}"
        if second - first != size and (second - first != 1 or second % size == 0):
            return f"A sign lies between neighbours, which {between} are not."
        if Sign(first, second, not same) in markings.signs:
            return f"There are two signs between {between}."
    return None
