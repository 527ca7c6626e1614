"""Reading a grid as KenKen."""

from __future__ import annotations

from gridglance.solver.families.kenken import FAMILY
from gridglance.vision.families.kenken.cages import divide
from gridglance.vision.families.kenken.entries import entries
from gridglance.vision.families.kenken.labels import labels
from gridglance.vision.families.kenken.snapping import snapped
from gridglance.vision.families.kenken.targets import Targets
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.summary import boxes_seen
from gridglance.vision.reading import Evidence, MarkingChoice, Unexplained, strongest


def in_cages(cells: Measurements) -> Evidence:
    cells = cells.measure(snapped)
    seen, count = cells.measure(labels), cells.grid.size**2
    targets = Targets(seen.readings)
    divisions, doubtful = divide(cells, targets.labelled)
    symbols, notes = entries(cells, seen.views)
    groups = divisions[0][1]
    choices = [MarkingChoice(cost, targets.likeliest(own)) for cost, own in divisions]
    best = choices[0].markings.math_cages
    unlabelled = {*groups} - {cage.cells for cage in best}
    # Some apps print a lone cell's number full size, in place of a label.
    givens = {own[0] for own in unlabelled if len(own) == 1 and symbols.likeliest[own[0]]}
    doubtful |= {cell for own in groups if not targets.is_clear(own) for cell in own} - givens
    unread = len(unlabelled) - len(givens)
    adds_up = sum(cage.target for cage in best) == count * (cells.grid.size + 1) // 2
    widest = max(len(group) for group in groups)
    misfits = [
        Unexplained(3 * unread / (len(best) + 1), "its cages do not each have a target"),
        Unexplained(5 * widest / count - 2, "it is not divided into cages"),
        Unexplained(4 * len(best) / count - 3, "its cells are not joined into cages"),
        Unexplained(adds_up * boxes_seen(cells), "its cages are sums on a board with boxes"),
    ]
    return Evidence(
        FAMILY.name,
        cells.candidate,
        (*choices, *targets.rivals(groups)),
        symbols,
        notes=notes,
        doubtful_markings=doubtful,
        unexplained=strongest(misfits),
        entered=frozenset(range(count)) - givens,
    )


PROPOSERS = {"cages": in_cages}
