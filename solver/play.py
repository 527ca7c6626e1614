"""What can be asked of any board. Each function asks the board's family."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from gridglance.solver.families import FAMILIES, family_named, family_of
from gridglance.solver.filling import why_given
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import PLAIN_VARIANT, Family
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.play import SUSPECT_TIME_LIMIT, TIME_LIMIT, Order
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import Wording, listing, sentence


def solve(board: Board, time_limit: float = TIME_LIMIT) -> Outcome:
    """Solve the givens of `board`, and prove whether the solution is the only one."""
    return family_of(board.rules).play.solve(board, time_limit)


def find_undecided(board: Board, time_limit: float = TIME_LIMIT) -> frozenset[int]:
    """The cells in which solutions of the givens differ, and any that time left unproved."""
    return family_of(board.rules).play.undecided(board, time_limit)


def as_meant(board: Board, time_limit: float = SUSPECT_TIME_LIMIT) -> Board:
    """The board with any rule that screens do not show, if only that makes its answer unique."""
    return family_of(board.rules).play.as_meant(board, time_limit)


def next_hint(
    board: Board,
    names: Sequence[str] | None = None,
    time_limit: float = TIME_LIMIT,
    *,
    colours: Sequence[str] = (),
) -> Hint | None:
    """A wrong entry if there is one, or else the easiest next move.

    `names` is what the player sees for symbol 1, 2, ..., such as "A" or "picture 2", and
    `colours` names the colour of region 1, 2, ... None means that the board is finished, or that
    no solution of the givens was found in time.
    """
    return family_of(board.rules).play.hint(board, Wording(board.rules, names, colours), time_limit)


def take_hint(board: Board, hint: Hint) -> Board:
    """The board once the player has followed a hint from `next_hint`."""
    return family_of(board.rules).play.take(board, hint)


def find_mistakes(board: Board, time_limit: float = TIME_LIMIT) -> frozenset[int]:
    """The entries and crosses that no solution of the givens allows.

    One is accused only on proof: never when the givens themselves have no solution, and not if
    the time runs out first.
    """
    return family_of(board.rules).play.mistakes(board, time_limit)


def find_suspects(board: Board, time_limit: float = SUSPECT_TIME_LIMIT) -> frozenset[int]:
    """The cells that could be at fault when all symbols, entries too, have no solution."""
    return family_of(board.rules).play.suspects(board, time_limit)


def is_finished(board: Board) -> bool:
    """Whether the board is solved as it stands."""
    return family_of(board.rules).play.is_finished(board)


def with_turned_boxes(board: Board, time_limit: float = SUSPECT_TIME_LIMIT) -> Board | None:
    """The board with its boxes turned, if it has no solution as it is and exactly one that way."""
    rules = board.rules
    family, turned = family_of(rules), rules.box and (rules.box[1], rules.box[0])
    if turned == rules.box or turned not in family.boxes.get(rules.size, ()):
        return None
    if solve(board, time_limit).status != "no_solution":
        return None
    other = replace(board, rules=family.rules(rules.size, replace(rules.markings, box=turned)))
    return other if solve(other, time_limit).status == "solved" else None


def new_puzzle(
    puzzle: str | Rules = FAMILIES[0].name,
    level: str = "medium",
    seed: int | None = None,
    *,
    size: int | None = None,
    variants: Iterable[str] = (),
) -> Board:
    """A puzzle of a family, by its name, or for any rules. The same seed gives the same puzzle."""
    family = family_named(puzzle) if isinstance(puzzle, str) else family_of(puzzle)
    if level not in family.levels:
        levels = listing(family.levels, "or")
        raise GridglanceError(f"The level of a {family.noun} must be {levels}, not {level!r}.")
    wanted = frozenset([variants] if isinstance(variants, str) else variants) - {PLAIN_VARIANT}
    if unknown := wanted.difference(family.variant_names):
        raise GridglanceError(f"A {family.noun} has no variant {min(unknown)!r}.")
    random = Random(seed)
    if isinstance(puzzle, Rules):
        if wanted or size not in (None, puzzle.size):
            raise GridglanceError("A size or a variant goes with a puzzle's name, not its rules.")
        _check_level_at(family, puzzle.size, [v.name for v in family.variants_of(puzzle)], level)
        return family.play.new(puzzle, level, random)
    size, sizes = size or family.default_size, family.sizes_for_new(wanted)
    if size not in sizes:
        kind, known = " ".join([*sorted(wanted), family.noun]), listing(map(str, sizes), "or")
        raise GridglanceError(f"A new {kind} has {known} cells a side, not {size}.")
    _check_level_at(family, size, wanted, level)
    invented = family.play.invent(Order(size, level, wanted, random))
    return invented or family.play.new(family.rules(size), level, random)


def _check_level_at(family: Family, size: int, variants: Collection[str], level: str) -> None:
    if level not in family.levels_at(size, variants):
        raise GridglanceError(
            f"No {level} puzzle can be made at {size}x{size}; try another level or a larger board."
        )


class Game:
    """Takes the moves that keep the rules, whether or not they lead to the solution.

    Rows and columns count from 1, as the player sees them.
    """

    def __init__(self, board: Board, names: Sequence[str] | None = None) -> None:
        self._history = [board]
        self._family = family_of(board.rules)
        self._words = Wording(board.rules, names)

    @property
    def board(self) -> Board:
        return self._history[-1]

    @property
    def finished(self) -> bool:
        return is_finished(self.board)

    def move(self, row: int, column: int, symbol: int = 0) -> Verdict:
        """Enter `symbol` in an empty cell, push the tile in a cell, or draw the path to a cell."""
        if fault := self._why_outside(row, column):
            return Verdict(False, fault)
        return self._accept(
            self._family.play.move(self.board, self._cell(row, column), symbol, self._words)
        )

    def take(self, hint: Hint) -> Verdict:
        """Follow a hint for the board as it stands."""
        return self._accept(take_hint(self.board, hint))

    def note(self, row: int, column: int, symbol: int) -> Verdict:
        """Pencil `symbol` into an empty cell, or rub it out if it is there."""
        board, cell = self.board, self._cell(row, column)
        if "notes" not in self._family.play.marks:
            return Verdict(False, f"A {self._family.noun} takes no notes.")
        if fault := self._why_not_empty(row, column):
            return Verdict(False, fault)
        if not 1 <= symbol <= board.rules.symbols:
            return Verdict(False, f"The symbols run from 1 to {board.rules.symbols}.")
        return self._accept(board.with_notes(cell, board.notes_at(cell) ^ {symbol}))

    def cross(self, row: int, column: int) -> Verdict:
        """Mark an empty cell as staying empty, or take that mark off."""
        board, cell = self.board, self._cell(row, column)
        if "crossed" not in self._family.play.marks:
            return Verdict(False, f"A {self._family.noun} takes no crosses.")
        if fault := self._why_not_empty(row, column):
            return Verdict(False, fault)
        return self._accept(board.with_cross(cell, cell not in board.crossed))

    def erase(self, row: int, column: int) -> Verdict:
        """Take the player's entry, notes or cross out of a cell, or the path from there on."""
        if fault := self._why_outside(row, column):
            return Verdict(False, fault)
        return self._accept(
            self._family.play.erase(self.board, self._cell(row, column), self._words)
        )

    def undo(self) -> Verdict:
        """Take back the last change."""
        if len(self._history) == 1:
            return Verdict(False, "There is no move to undo.")
        self._history.pop()
        return Verdict(True)

    def _accept(self, after: Board | Verdict) -> Verdict:
        if isinstance(after, Verdict):
            return after
        self._history.append(after)
        return Verdict(True)

    def _cell(self, row: int, column: int) -> int:
        return (row - 1) * self.board.rules.size + column - 1

    def _why_outside(self, row: int, column: int) -> str | None:
        size = self.board.rules.size
        is_inside = 1 <= row <= size and 1 <= column <= size
        return None if is_inside else f"Rows and columns run from 1 to {size}."

    def _why_not_empty(self, row: int, column: int) -> str | None:
        board, cell = self.board, self._cell(row, column)
        if fault := self._why_outside(row, column) or why_given(board, cell, self._words):
            return fault
        name = self._words.cell(cell)
        return sentence(f"{name} is already filled") if board.cells[cell] else None
