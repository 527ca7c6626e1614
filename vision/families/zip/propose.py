"""Reading a grid as Zip."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.families.zip import FAMILY
from gridglance.solver.model.markings import Markings, Wall
from gridglance.vision.families.zip.lines import drawn_path, walls
from gridglance.vision.families.zip.waypoints import in_sequence, waypoints
from gridglance.vision.measure.edge_readings import edge_choices
from gridglance.vision.measure.edges import neighbours
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.reading import Evidence, Unexplained, strongest

FULLEST = 0.55  # of the cells: more numbers than this are a slide puzzle's


def by_waypoints(cells: Measurements) -> Evidence:
    size, symbols, walled = cells.grid.size, cells.measure(waypoints), cells.measure(walls)

    def markings_of(kinds: NDArray[np.int_]) -> Markings:
        return Markings(walls=tuple(Wall(*pair) for pair in neighbours(size)[kinds > 0]))

    choices, doubtful = edge_choices(np.column_stack([1 - walled, walled]), size, markings_of)
    numbers = in_sequence(symbols.probabilities, symbols.hidden)[0].argmax(axis=1).tolist()
    drawn = drawn_path(cells, numbers.index(1)) if 1 in numbers else ()
    # To the finder a path is a cover, and so is a disc; but numbers are drawn over both.
    hidden = occlusion(cells, symbols.outliers, symbols.probabilities[:, 0])
    is_plain = np.isin(range(size * size), drawn) | (np.array(numbers) > 0)
    hidden = np.where(is_plain, symbols.outliers, hidden)
    count = len(numbers) - numbers.count(0)
    in_order = len(set(numbers) & set(range(1, count + 1)))
    misfits = [
        Unexplained(2 - count, "it has no numbers for a path to follow"),
        Unexplained(
            3 * (count - in_order) / (count + 1), "its numbers do not run from 1, once each"
        ),
        Unexplained(4 * (count / size**2 - FULLEST), "it has too many numbers for Zip"),
    ]
    return Evidence(
        FAMILY.name,
        cells.candidate,
        choices,
        replace(symbols, hidden=hidden),
        doubtful_markings=doubtful,
        drawn=drawn,
        unexplained=strongest(misfits),
        redundancy=in_sequence,
    )


PROPOSERS = {"waypoints": by_waypoints}
