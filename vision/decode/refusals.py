"""When a reading gets no answer, and why."""

from __future__ import annotations

import numpy as np

from gridglance.solver import find_clashes
from gridglance.vision.decode.trials import try_solving
from gridglance.vision.reading import Evidence, Reading, Refusal

MOST_OVERHANG = 0.33  # a keypad in step with the cells stays below; a samurai board is far above
# Shares of the symbols: what play and misreading can cause, against another game altogether.
MOST_CLASHING = 0.4
MOST_DOUBTFUL = 0.25
MOST_HIDDEN = 0.3  # of the cells; under a larger dialog, what is left may solve by luck
FEW = 4  # cells; so few are never too many

COVERED = Refusal("unsure", "something covers cells that the answer depends on")
AMBIGUOUS = Refusal("unsure", "the answer depends on cells that are hard to read")
ILLEGIBLE = Refusal("unsure", "too many cells are hard to read")


def why_no_puzzle(evidence: Evidence, is_told: bool) -> Refusal | None:
    """What rules the grid out before the solver is asked. The player's word outweighs its look."""
    if not is_told and evidence.candidate.overhang > MOST_OVERHANG:
        return Refusal("unsupported", "its cells do not form one square board")
    if evidence.refusal and evidence.refusal.status == "unsupported" and not is_told:
        return evidence.refusal
    if not evidence.rules:
        size = evidence.candidate.grid.size
        reason = f"a grid of {size}x{size} such cells is no puzzle that Gridglance knows"
        return evidence.refusal or Refusal("unsupported", reason)
    return None


def why_no_answer(reading: Reading, evidence: Evidence, is_told: bool) -> Refusal | None:
    board = reading.board
    assert board is not None
    symbols = np.count_nonzero(board.cells)
    if evidence.refusal and evidence.refusal.status == "unsure":
        return evidence.refusal
    if evidence.foreign_rule and not reading.is_proved and not is_told:
        return Refusal("unsupported", evidence.foreign_rule)
    if not is_told and len(reading.hidden) > MOST_HIDDEN * len(board.cells):
        return COVERED
    clashing = len(find_clashes(board.givens) - reading.doubtful)
    if not is_told and clashing > max(2 * FEW, MOST_CLASHING * symbols):
        return Refusal("unsupported", f"its symbols do not follow the {board.rules.name} rules")
    if evidence.is_checked:
        return None
    # A board that its clear symbols already break is the player's to mend, covered or not.
    is_open = not reading.is_proved and try_solving(board).status != "no_solution"
    if reading.hidden and (is_open or (not reading.is_proved and len(reading.hidden) > FEW)):
        return COVERED
    illegible = reading.doubtful - reading.hidden - reading.doubtful_markings
    if len(illegible) > max(FEW, MOST_DOUBTFUL * symbols):
        return ILLEGIBLE
    return None
