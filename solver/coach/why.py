"""Why one of the player's entries or crosses is wrong."""

from __future__ import annotations

from collections.abc import Sequence

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, Hint
from gridglance.solver.play import next_hint
from gridglance.solver.search.search import TIME_LIMIT


def why_wrong(
    board: Board,
    cell: int | None = None,
    names: Sequence[str] | None = None,
    time_limit: float = TIME_LIMIT,
    *,
    colours: Sequence[str] = (),
) -> Hint | None:
    """The hint for a mistake. None if there is no mistake."""
    hint = next_hint(board, names, time_limit)
    return hint if hint and hint.technique == MISTAKE else None
