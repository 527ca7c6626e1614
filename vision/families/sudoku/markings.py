"""All of a Sudoku's markings together: the rules that the board may have, and the doubts."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import product

from gridglance.solver.families.sudoku import FAMILY
from gridglance.solver.model.markings import UNMARKED, Markings
from gridglance.vision.families.sudoku.boxes import box_choices, is_irregular
from gridglance.vision.families.sudoku.cages import (
    CageSight,
    plain_outlines,
    shows_cages,
    shows_sums,
)
from gridglance.vision.families.sudoku.choices import MOST_RIVALS
from gridglance.vision.families.sudoku.other_rules import MOSTLY
from gridglance.vision.families.sudoku.patterns import diagonal_cells, lined_shares, shaded
from gridglance.vision.families.sudoku.regions import (
    FEWEST_STRAYS,
    box_cost,
    box_owners,
    gaps_in,
    jigsaws,
    strays_from,
)
from gridglance.vision.families.sudoku.sums import whole_total
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.contrasts import by_colour, by_hue, by_weight, parted
from gridglance.vision.measure.digit_board import digit_board
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.partitions import Edge, edges_of
from gridglance.vision.measure.small_print import small_print_of
from gridglance.vision.measure.unexplained import slants
from gridglance.vision.measure.walls import board_ink, walls_of
from gridglance.vision.nets.small_print import NOTE
from gridglance.vision.reading import MarkingChoice

PLAIN = MarkingChoice(0, UNMARKED)
IRREGULAR = "its regions are neither boxes nor a jigsaw's"
MOST_CHANGED = 2  # unsure borders that may be taken the other way at once
PLAIN_BOXES = 4.0  # log likelihood against boxes, below which no jigsaw is looked for
CLEAR_LEAD = 20.0  # log likelihood by which jigsaw regions must beat boxes to rule them out
# Shares of a diagonal that lie on a line: a dashed one reaches the first, and none the second.
LINED, MAYBE_LINED = 0.25, 0.12
MAYBE_SHADED = 0.5  # of a diagonal's cells
FEWEST_BARE = 2  # cages without a sum; one may just be covered
FEWEST_GIVENS = 0.2  # of the cells: with fewer, the plain rules force no solution


@dataclass(frozen=True)
class Seen:
    """What was made of one kind of marking, or of all."""

    choices: tuple[MarkingChoice, ...] = (PLAIN,)
    foreign_rule: str | None = None
    unread: str | None = None
    """Why the choices cannot be right, as a clause."""

    @property
    def adds_up(self) -> bool:
        """Whether cages fill the board, with sums that make up its total."""
        cages = self.choices[0].markings.cages
        size = math.isqrt(sum(len(cage.cells) for cage in cages))
        return size > 0 and sum(cage.total for cage in cages) == whole_total(size)

    def owners(self, size: int) -> tuple[int, ...]:
        """Each cell's box or region."""
        best = self.choices[0].markings
        return best.regions or box_owners(size, best.box or FAMILY.boxes[size][0])

    @property
    def doubtful(self) -> frozenset[int]:
        """Cells that were overruled, or on which the choices differ."""
        best, *rivals = (choice.markings for choice in self.choices)
        cells = {cell for choice in self.choices[:1] for cell in choice.overruled}
        for rival in rivals:
            cages = set(best.cages).symmetric_difference(rival.cages)
            cells.update(cage.cells[0] for cage in cages)
            for region in rival.region_cells if best.regions else ():
                moved = min((set(region) ^ set(own) for own in best.region_cells), key=len)
                cells |= moved
        return frozenset(cells)


def read_markings(cells: Measurements, filled: int) -> Seen | None:
    """None for a board that has neither boxes nor regions. `filled` counts its digits."""
    size, variants = cells.grid.size, cells.read_options.variants

    def may_be(variant: str) -> bool:
        return variant in variants or "classic" not in variants

    regions = _regions(cells) if may_be("jigsaw") else boxes_of(cells)
    if not regions.choices:
        return None
    cages = _cages(cells, filled) if may_be("killer") else Seen()
    diagonals = _diagonals(cells, regions.owners(size)) if may_be("diagonal") else Seen()
    choices = [
        MarkingChoice(
            region.cost + cage.cost + diagonal.cost,
            replace(
                region.markings, cages=cage.markings.cages, diagonals=diagonal.markings.diagonals
            ),
            region.overruled | cage.overruled,
        )
        for region, cage, diagonal in product(regions.choices, cages.choices, diagonals.choices)
    ]
    foreign = cages.foreign_rule or regions.foreign_rule or diagonals.foreign_rule
    return Seen(
        tuple(sorted(choices, key=lambda choice: choice.cost)[:MOST_RIVALS]),
        foreign,
        regions.unread or cages.unread,
    )


def boxes_of(cells: Measurements) -> Seen:
    told = cells.read_options.box
    is_told = told in FAMILY.boxes.get(cells.grid.size, ())
    boxes = [told] if is_told else box_choices(cells.candidate.walls)
    return Seen(tuple(MarkingChoice(0, Markings(box=box)) for box in boxes))


def _regions(cells: Measurements) -> Seen:
    size, boxes = cells.grid.size, boxes_of(cells)
    borders, shapes = walls_of(cells).borders, FAMILY.boxes.get(size, ())
    is_told = "jigsaw" in cells.read_options.variants
    if cells.read_options.box and shapes:
        return boxes

    def strays(edges: list[Edge]) -> int:
        return min((strays_from(edges, size, box) for box in shapes), default=size**2)

    seen = edges_of(borders)
    if not is_told and any(box_cost(seen, size, box) < PLAIN_BOXES for box in shapes):
        return boxes
    others = parted(borders), *(view(board_ink(cells)) for view in (by_colour, by_hue, by_weight))
    views = [(seen, MOST_CHANGED), *((edges_of(maps), 0) for maps in others)]
    # Rows that are ruled off from each other are a style, and no regions.
    regular = {Markings(regions=box_owners(size, box)) for box in (*shapes, (1, size), (size, 1))}
    readings = [
        (found, edges)
        for edges, most_changed in views
        if is_told or strays(edges) >= FEWEST_STRAYS
        if (found := jigsaws(edges, size, most_changed)) and found[0].markings not in regular
    ]
    if readings:
        found, edges = min(readings, key=lambda reading: reading[0][0].cost)
        as_boxes = min((box_cost(edges, size, box) for box in shapes), default=float("inf"))
        is_clear = is_told or as_boxes - found[0].cost > CLEAR_LEAD
        return Seen(tuple(found) if is_clear else (*boxes.choices, *found))
    if is_told or (cells.read_options.is_told and not shapes):
        rows = MarkingChoice(0, Markings(regions=box_owners(size, (1, size))))
        return Seen((rows,), unread="its regions could not be made out")
    if not shapes or strays(seen) < FEWEST_STRAYS:
        return boxes
    # A highlight adds borders, but takes none away.
    is_torn = strays(seen) >= size and min(gaps_in(seen, size, box) for box in shapes) >= size // 2
    if not is_torn and not is_irregular(cells.candidate.walls):
        return boxes
    return replace(boxes, foreign_rule=IRREGULAR)


def _cages(cells: Measurements, filled: int) -> Seen:
    size, walls = cells.grid.size, walls_of(cells)
    is_told = "killer" in cells.read_options.variants
    outlines = plain_outlines(walls) if shows_cages(walls) else None
    if not is_told and (outlines is None or not (shows_sums(walls) or len(outlines) >= size // 2)):
        return Seen()
    sight, choices = cells.measure(_cage_choices)
    bare = sum(map(sight.is_bare, outlines or ()))
    if not is_told and not sight.has_sums:
        return Seen(foreign_rule="its cages have no sums" if bare >= size // 2 else None)
    if bare >= FEWEST_BARE:
        return Seen(choices or (PLAIN,), foreign_rule="some of its cages have no sum")
    if choices:
        return Seen(choices)
    cages = sight.as_seen()
    total, is_whole = sum(c.total for c in cages), sum(len(c.cells) for c in cages) == size**2
    reason = "its cages could not be made out"
    if is_whole and total != whole_total(size):
        reason = f"its cages' sums were read as {total} in all, where {whole_total(size)} is due"
    unclear = sight.unclear_sums()
    # With whole cages and clear sums, the fault is the board's own, and a repair can name it.
    is_read = is_whole and len(unclear) <= MOST_CHANGED
    if filled >= FEWEST_GIVENS * size**2 and not (is_told or is_read):
        return Seen(foreign_rule=reason)
    as_seen = MarkingChoice(0, Markings(cages=cages), unclear)
    return Seen((as_seen,), unread=None if is_read else reason)


def _cage_choices(cells: Measurements) -> tuple[CageSight, tuple[MarkingChoice, ...]]:
    small = small_print_of(cells, range(cells.grid.size**2))
    sight = CageSight.of(walls_of(cells), small, board_ink(cells), digit_board(cells).likeliest)
    return sight, tuple(sight.choices())


def notes_beside_sums(cells: Measurements, seen: Seen) -> dict[int, Floats]:
    """For each cell in which a sum is written, the probability that each digit is noted there."""
    walls = walls_of(cells)
    if not (shows_cages(walls) and shows_sums(walls)) and not seen.choices[0].markings.cages:
        return {}
    sight = cells.measure(_cage_choices)[0]
    chances = sight.small.chances(NOTE)
    return {cell: chances[cell] for cell in sight.sum_cells} if sight.has_sums else {}


def _diagonals(cells: Measurements, regions: tuple[int, ...]) -> Seen:
    both = MarkingChoice(0, Markings(diagonals=True))
    if "diagonal" in cells.read_options.variants:
        return Seen((both,))
    ink, diagonals = board_ink(cells), diagonal_cells(cells.grid.size)
    tinted = shaded(ink.grounds, {*diagonals[0], *diagonals[1]}, regions)
    shades = [float(tinted[own].mean()) for own in diagonals]
    lines = lined_shares(cells.measure(slants), digit_board(cells).likeliest)
    if min(lines) >= LINED or sum(shades) / 2 >= MOSTLY:
        return Seen((both,))
    if min(lines) >= MAYBE_LINED or min(shades) >= MAYBE_SHADED:
        return Seen((PLAIN, both))
    if max(lines) >= 2 * LINED or max(shades) == 1:
        return Seen(foreign_rule="only one of its diagonals is marked")
    return Seen()
