"""Whether a reading gets an answer. Each question is one share, against the one threshold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridglance.solver.families import family_named
from gridglance.vision.decode.search import LEAD, MOST_CHANGES, Decoded
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import TRUSTED, Evidence, Reading, Refusal

COVERED = Refusal("unsure", "something covers cells that the answer depends on", "cells")
AMBIGUOUS = Refusal("unsure", "the answer depends on cells that are hard to read", "cells")
ILLEGIBLE = Refusal("unsure", "too many cells are hard to read", "cells")
MISPLACED = Refusal("unsure", "it is not clear where the board begins and ends", "corners")


def why_unsure(
    evidence: Evidence, decoded: Decoded, probabilities: Floats, hidden: frozenset[int]
) -> Refusal | None:
    """Taking the grid to be the family's: what leaves its answer open."""
    _, board, outcome = decoded.best
    if evidence.unread:
        return Refusal("unsure", evidence.unread, "cells")
    # A board that its clear symbols break is the player's to mend, unless a line of it is lost.
    is_broken = outcome.status == "no_solution" and 2 * len(hidden) <= board.rules.size
    if hidden and outcome.status != "solved" and not is_broken:
        return COVERED
    if len(hidden) > len(board.cells) / 2:
        return COVERED  # What is left of it may solve by luck.
    if decoded.confidence < TRUSTED:
        return AMBIGUOUS
    # The search weighs rivals of a few changes only, so it cannot vouch for more misreadings.
    faults: dict[object, float] = {}
    for cell, given in enumerate(board.givens.cells):
        if given and cell not in hidden:
            second, first = probabilities[cell].argsort()[-2:].tolist()
            # An odd font's confusion is one fault, however many cells it touches.
            fault = (first, second) if first and second else cell
            faults[fault] = max(faults.get(fault, 0), 1 - probabilities[cell, first])
    return ILLEGIBLE if sum(faults.values()) > MOST_CHANGES else None


def likeliest(readings: Sequence[Reading]) -> Reading:
    """Of several families' or placements' readings of one board, the one with the best score.

    Its answer needs the trusted share, against the board's being none of ours and against any
    reading that would have another. One that is unsure anyway need only be the likeliest.
    """
    best, *others = sorted(readings, key=lambda reading: -reading.score)
    if best.rules is None or best.evidence is None:
        return best
    refusal, unexplained = None, best.evidence.unexplained
    rival = next((other for other in others if _is_rival(other, best)), None)
    if best.score < (0 if best.refusal else LEAD):
        unlike = f"it does not look like a {family_named(best.rules.name).noun}"
        refusal = Refusal("unsupported", unexplained.reason if unexplained else unlike)
    elif not best.refusal and rival and rival.rules and best.score - rival.score < LEAD:
        either = f"it could be {best.rules.name} or {rival.rules.name}"
        is_other = rival.rules.name != best.rules.name
        refusal = Refusal("unsure", either, "puzzle") if is_other else MISPLACED
    return replace(best, refusal=refusal, is_proved=False) if refusal else best


def _is_rival(other: Reading, best: Reading) -> bool:
    if other.rules is None or best.rules is None:
        return False
    # Another family's board gets another answer, even if that cannot be read yet.
    if other.rules.name != best.rules.name:
        return True
    if other.refusal or other.rules != best.rules:
        return not other.refusal
    # Two styles of one family may read one board alike, but for the names of its symbols.
    pairs = {(0, 0), *zip(other.cells, best.cells, strict=True)}
    return not len(pairs) == len({0, *other.cells}) == len({0, *best.cells})
