"""Puzzles that call for one technique."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from gridglance.solver.coach.rating import rate
from gridglance.solver.coach.stepping import apply_step, next_step
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.play import new_puzzle


def technique_names(puzzle: str) -> tuple[str, ...]:
    """The techniques that a family has practice for, from the easiest."""
    rating = rate(new_puzzle(puzzle, "hard", 1))
    return tuple(rating.techniques) if rating else ()


def practice_puzzle(
    puzzle: str | None,
    technique: str,
    seed: int | None = None,
    *,
    size: int | None = None,
    variants: Iterable[str] = (),
) -> Board:
    """A puzzle whose hardest step is `technique`."""
    random = Random(seed)
    for _ in range(20):
        made = random.getrandbits(32)
        board = new_puzzle(puzzle or "", "hard", made, size=size, variants=variants)
        if (rating := rate(board)) and rating.hardest == technique:
            return board
    raise GridglanceError(f"No puzzle was found whose hardest step is {technique!r}.")


def practice_position(puzzle: str, technique: str, seed: int | None = None) -> Board:
    """A practice puzzle, played up to where `technique` is the next step."""
    board = practice_puzzle(puzzle, technique, seed)
    while (hint := next_step(board)) and hint.technique != technique:
        board = apply_step(board, hint.steps[0])
    return board
