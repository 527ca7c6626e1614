"""What a hint tells the player."""

from __future__ import annotations

from dataclasses import dataclass

from gridglance.solver.model.errors import GridglanceError


@dataclass(frozen=True)
class Hint:
    """One step, told at three levels.

    Level 1 shows `region`; level 2 adds `technique`, `cell` and `evidence`; level 3 adds `value`.
    """

    technique: str
    """The hardest one used; "mistake" for a wrong entry, and "search" where none applies."""
    reasons: tuple[str, str, str]
    """Where to look, naming no cell; why, naming no symbol; and the whole reasoning."""
    region: frozenset[int]
    evidence: frozenset[int]
    """The other cells that justify the step."""
    cell: int
    value: int
    """The symbol that belongs in `cell`."""

    def reason(self, level: int = 3) -> str:
        if level not in (1, 2, 3):
            raise GridglanceError(f"A hint has levels 1, 2 and 3, not {level}.")
        return self.reasons[level - 1]
