"""The play of the slide puzzle. The searches need NumPy, so they are imported on use."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from gridglance.solver.families.slide.tiles import (
    DESCRIPTIONS,
    Tiles,
    can_reach,
    goal,
    homed,
    slid,
    steps_between,
)
from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.play import Play
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.shapes import sides
from gridglance.solver.model.wording import Wording, listing, sentence

BEAM_WIDTHS = {3: (), 4: (500, 24_000), 5: (500, 12_000), 6: (500, 6_000)}
"""Size -> the beams to try. A narrow one's answer is a bound for the wide one, and is there if
the time runs out."""
LONGEST_BEAM = 3
"""Moves, over the size cubed, after which a beam is dropped. Answers take about 1."""
SCATTER = {"easy": 0.6, "medium": 1.4}
"""Steps that a new puzzle's tiles lie from home, on average, at 4x4. Hard ones are dealt freely."""


class Sliding(Play):
    gesture = "push"
    all_clear = "the board can still be finished"

    def solve(self, board: Board, time_limit: float) -> Outcome:
        if reason := _why_impossible(board):
            return Outcome("no_solution", clashes=find_clashes(board), reason=reason)
        size, wanted = board.rules.size, goal_of(board.rules)
        tiles = homed(board.cells, wanted)
        deadline = monotonic() + time_limit
        from gridglance.solver.families.slide.routes import beam_route, shortest_route
        from gridglance.solver.families.slide.stages import staged_route

        moves, at_least = None, 0
        with suppress(TimeoutError):
            moves, at_least = shortest_route(tiles, deadline)
            for width in BEAM_WIDTHS[size]:
                if moves is None or len(moves) > at_least:
                    most = len(moves) - 2 if moves else LONGEST_BEAM * size**3
                    moves = beam_route(tiles, width, most, deadline) or moves
            # A beam can circle for ever. The stages always arrive.
            moves = staged_route(tiles) if moves is None else moves
        if moves is None:
            return Outcome("gave_up")
        moves = tuple(wanted[home - 1] for home in moves)
        return Outcome("solved", wanted, moves=moves, shortest=len(moves) == at_least)

    def hint(self, board: Board, words: Wording, time_limit: float) -> Hint | None:
        """A move of a shortest answer where one can be proved, and of the next stage elsewhere.

        Both kinds end however often they are asked afresh, which a beam's first move need not.
        """
        if _why_impossible(board) or self.is_finished(board):
            return None
        wanted = goal_of(board.rules)
        tiles = homed(board.cells, wanted)
        deadline = monotonic() + time_limit
        from gridglance.solver.families.slide.routes import shortest_route
        from gridglance.solver.families.slide.stages import staged_move

        try:
            route = shortest_route(tiles, deadline).moves
        except TimeoutError:
            return None
        if route:
            aim = f"The shortest way to finish takes {_moves(len(route))}"
            return _hint(board, words, wanted[route[0] - 1], "shortest route", aim, ())
        move = staged_move(tiles)
        assert move is not None
        homes = move.stage.homes
        names = listing(str(wanted[home]) for home in homes)
        aim = f"Work on {move.stage.line}: {names} can be home in {_moves(move.left)}"
        strays = [tiles.index(home + 1) for home in homes]
        return _hint(board, words, wanted[move.tile - 1], "line by line", aim, strays)

    def mistakes(self, board: Board, time_limit: float) -> frozenset[int]:
        """None: every move can be taken back."""
        return frozenset()

    def suspects(self, board: Board, time_limit: float) -> frozenset[int]:
        gaps = [cell for cell, tile in enumerate(board.cells) if not tile]
        return find_clashes(board).union(gaps if len(gaps) > 1 else ())

    def move(self, board: Board, cell: int, symbol: int, words: Wording) -> Board | Verdict:
        """A tile in line with the gap pushes the tiles between them along."""
        tiles, size = board.cells, board.rules.size
        if tiles.count(0) != 1:
            return Verdict(False, "The board needs exactly one gap.")
        gap = tiles.index(0)
        if cell == gap:
            return Verdict(False, sentence(f"{words.cell(cell)} is the gap"))
        if cell // size != gap // size and cell % size != gap % size:
            return Verdict(False, f"Tile {words.name(tiles[cell])} is not in line with the gap.")
        step = (cell - gap) // steps_between(cell, gap, size)
        moved = list(tiles)
        for place in range(gap, cell, step):
            moved[place], moved[place + step] = moved[place + step], 0
        return Board(board.rules, tuple(moved))

    def erase(self, board: Board, cell: int, words: Wording) -> Board | Verdict:
        return Verdict(False, "Tiles are slid, and cannot be taken off the board.")

    def take(self, board: Board, hint: Hint) -> Board:
        assert hint.value
        return Board(board.rules, slid(board.cells, hint.value))

    def undecided(self, board: Board, time_limit: float) -> frozenset[int]:
        """None: every answer ends at the goal."""
        return frozenset()

    def is_plausible(self, board: Board) -> bool:
        return board.cells.count(0) <= 1

    def is_finished(self, board: Board) -> bool:
        return board.cells == goal_of(board.rules)

    def aim(self, rules: Rules) -> str:
        return f"the goal is {DESCRIPTIONS[rules.markings.goal_name]}"

    def new(self, rules: Rules, level: str, random: Random) -> Board:
        size = rules.size
        tiles = wanted = goal_of(rules)
        if level not in SCATTER:
            while tiles == wanted or not can_reach(tiles, wanted):
                tiles = tuple(random.sample(tiles, len(tiles)))
            return Board(rules, tiles)
        last = 0
        while _scatter(homed(tiles, wanted), size) < SCATTER[level] * size / 4:
            beside = [tiles[cell] for cell in sides(size)[tiles.index(0)] if tiles[cell] != last]
            last = random.choice(beside)
            tiles = slid(tiles, last)
        return Board(rules, tiles)


def goal_of(rules: Rules) -> Tiles:
    return goal(rules.size, rules.markings.goal_name)


def _why_impossible(board: Board) -> str:
    tiles, size = board.cells, board.rules.size
    if missing := [str(tile) for tile in range(1, len(tiles)) if tile not in tiles]:
        return f"Each tile must appear once, but there is no {listing(missing, 'or')}."
    if 0 not in tiles:
        return "The board has no gap."
    if can_reach(tiles, goal_of(board.rules)):
        return ""
    why = (
        "Two tiles would have to change places, which no sliding can do, "
        f"to reach {DESCRIPTIONS[board.rules.markings.goal_name]}"
    )
    others = [
        f"{description} (goal {name})"
        for name, description in DESCRIPTIONS.items()
        if can_reach(tiles, goal(size, name))
    ]
    if others:
        return f"{why}; but this board can reach {', or '.join(others)}."
    return f"{why}: half of all arrangements are like this."


def _scatter(tiles: Tiles, size: int) -> float:
    steps = [steps_between(cell, tile - 1, size) for cell, tile in enumerate(tiles) if tile]
    return sum(steps) / len(steps)


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


def _hint(
    board: Board,
    words: Wording,
    tile: int,
    technique: str,
    aim: str,
    evidence: Sequence[int],
) -> Hint:
    tiles, size = board.cells, board.rules.size
    cell, gap = tiles.index(tile), tiles.index(0)
    way = {1: "right", -1: "left", size: "down", -size: "up"}[gap - cell]
    if way in ("left", "right"):
        line, region = "row", range(gap - gap % size, gap - gap % size + size)
    else:
        line, region = "column", range(gap % size, len(tiles), size)
    reasons = (
        f"{aim}. The next move is in the gap's {line}.",
        f"{aim}. Move the tile in {words.cell(cell)}.",
        f"{aim}. Slide {words.name(tile)} {way}, from {words.cell(cell)}.",
    )
    return Hint(technique, reasons, frozenset(region), frozenset(evidence) - {cell}, cell, tile)
