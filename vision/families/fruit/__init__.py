"""Reading a grid as the fruit puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from gridglance.solver.families.fruit import FRUIT
from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.rules import Rules
from gridglance.vision.families.fruit.naming import fruit_fits
from gridglance.vision.families.fruit.stock import stock_fruit
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.digits import first_look
from gridglance.vision.measure.pictured import pictured, pictures_of
from gridglance.vision.reading import Artwork, Evidence, Look, Refusal

MOST_CLASHES_IN_PLAY = 0.5  # of the pictures; a match-3 board has far more
FEWEST_PICTURES = 2
FEWEST_PLAIN = 6  # pictures, for a board that at first sight shows writing
SAMPLED = 10  # cells that are looked at for writing


def propose(cells: Cells) -> Iterator[Evidence]:
    if cells.grid.size != FRUIT.size:
        return
    is_asked = cells.read_options.puzzle is not None
    pictures = pictures_of(cells)
    if not is_asked and (pictures.filled > 0.5).sum() < FEWEST_PICTURES:
        return
    # Only the plainest are asked about, since a player's memos can outnumber the fruit.
    plainest = cells.grid.quads[(-pictures.plain).argsort()[:SAMPLED]]
    is_pictured = is_asked or first_look(cells.image, plainest).shows_pictures
    if not is_pictured and (pictures.plain > 0.5).sum() < FEWEST_PLAIN:
        return
    symbols = pictured(cells, FRUIT.symbols, fruit_fits, _clashing_share)
    if symbols.probabilities.shape[1] != FRUIT.symbols + 1:
        return
    shown = tuple(cells.told.get(cell, own) for cell, own in enumerate(symbols.likeliest))
    if max(shown) > FRUIT.symbols:
        return
    clashes = len(find_clashes(Board(FRUIT, shown)))
    count = max(sum(map(bool, shown)), FRUIT.cell_count // 2)
    if not is_asked and clashes > MOST_CLASHES_IN_PLAY * count:
        return
    refusal = None
    if len({*shown} - {0}) < FRUIT.symbols - 1:
        if not is_pictured:
            return
        refusal = Refusal("unsupported", "it shows too few kinds of picture for the fruit puzzle")
    fit = 0.95 if is_pictured else 0.5
    yield Evidence(FRUIT.name, fit, cells.candidate, (FRUIT,), symbols, refusal=refusal)


def stock_look(rules: Rules) -> Look:
    return Artwork({}, stock_fruit())


def _clashing_share(group: list[int]) -> float:
    alone = Board(FRUIT, tuple(int(cell in group) for cell in range(FRUIT.cell_count)))
    return len(find_clashes(alone)) / len(group)
