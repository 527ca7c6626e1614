"""Reading a grid as Futoshiki."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.families.futoshiki import FAMILY
from gridglance.solver.model.markings import Inequality, Markings
from gridglance.vision.families.futoshiki.boxes import in_boxes
from gridglance.vision.families.futoshiki.signs import BARE, GREATER, LESS, signs
from gridglance.vision.measure.digit_board import digit_board
from gridglance.vision.measure.edge_readings import edge_choices
from gridglance.vision.measure.edges import neighbours
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.notes import read_notes, without_notes
from gridglance.vision.measure.summary import boxes_seen
from gridglance.vision.reading import Evidence, Unexplained, strongest


def between_boxes(cells: Measurements) -> Evidence:
    size, boxes, seen = cells.grid.size, cells.measure(in_boxes), cells.measure(signs)
    symbols, pairs = digit_board(boxes), neighbours(size)
    notes = read_notes(boxes, symbols, {})

    def markings_of(kinds: NDArray[np.int_]) -> Markings:
        ordered = [*pairs[kinds == LESS], *pairs[kinds == GREATER, ::-1]]
        return Markings(inequalities=tuple(Inequality(*pair) for pair in ordered))

    choices, doubtful = edge_choices(seen.probabilities, size, markings_of)
    count = float((seen.probabilities.argmax(axis=1) != BARE).sum())
    misfits = [
        Unexplained(1 - count, "it has no signs between its cells"),
        Unexplained(seen.strange.sum() / (count + 2), "it has other marks between its cells"),
        Unexplained(2 * boxes_seen(cells) - 0.75, "it has both boxes and greater-than signs"),
    ]
    return Evidence(
        FAMILY.name,
        boxes.candidate,
        choices,
        without_notes(symbols, notes),
        notes=notes,
        doubtful_markings=doubtful,
        unexplained=strongest(misfits),
    )


PROPOSERS = {"boxes": between_boxes}
