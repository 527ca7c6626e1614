"""Reading a grid as Tango."""

from __future__ import annotations

from gridglance.solver.families.tango import FAMILY
from gridglance.vision.families.tango.binairo import in_colours, in_digits
from gridglance.vision.families.tango.pieces import pieces
from gridglance.vision.families.tango.shading import unshaded_entries
from gridglance.vision.families.tango.signs import sign_choices
from gridglance.vision.measure.edges import edges
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.tints import tints
from gridglance.vision.reading import Evidence


def in_pictures(cells: Measurements) -> Evidence:
    symbols = pieces(cells)
    choices, doubtful = sign_choices(cells.measure(edges), cells.grid.size)
    return Evidence(
        FAMILY.name,
        cells.candidate,
        choices,
        symbols,
        doubtful_markings=doubtful,
        entered=unshaded_entries(cells.measure(tints), symbols.probabilities[:, 0] < 0.5),
    )


PROPOSERS = {"pictures": in_pictures, "digits": in_digits, "colours": in_colours}
