"""Puzzles and positions that call for one technique.

Most techniques are the hardest step of too few puzzles to wait for, so each family stores some
that `tools/make_practice.py` has found, and the seed chooses one and shuffles it.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import cycle
from random import Random
from time import monotonic

from gridglance.solver.coach.crafting import from_a_solve, solve_up_to
from gridglance.solver.coach.rating import hardest_technique
from gridglance.solver.coach.shuffling import shuffled
from gridglance.solver.coach.stepping import players_position, with_candidates
from gridglance.solver.deduce.deduction import Elimination
from gridglance.solver.families import FAMILIES, family_named
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import PLAIN_VARIANT, Family
from gridglance.solver.model.wording import listing
from gridglance.solver.play import new_puzzle
from gridglance.solver.text.parsing import parse_board

STORE = "practice.json"
"""In a family's folder: each technique, from the easiest, with some puzzles as text."""
SHUFFLES = 6
"""Tries. Shuffling changes which of two equal steps comes first, and so now and then the rating."""
CRAFTING_TIME_LIMIT = 15.0
"""Seconds, for a size or a variant of which none is stored."""


def technique_names(puzzle: str) -> tuple[str, ...]:
    """The techniques that a family has practice for, from the easiest."""
    return tuple(_stored(puzzle))


def practice_puzzle(
    puzzle: str | None,
    technique: str,
    seed: int | None = None,
    *,
    size: int | None = None,
    variants: Iterable[str] = (),
) -> Board:
    """A puzzle whose hardest step is `technique`, of the first family that has it if none is named.

    The same seed gives the same puzzle.
    """
    wanted, random = frozenset(variants), Random(seed)
    family, technique = _look_up(puzzle, technique, wanted)

    def fits(board: Board) -> bool:
        own = {variant.name for variant in family.variants_of(board.rules)} or {PLAIN_VARIANT}
        return size in (None, board.rules.size) and wanted in (own, frozenset())

    stored = [parse_board(text, family.name) for text in _stored(family.name)[technique]]
    if fitting := list(filter(fits, stored)):
        board = random.choice(fitting)
        guises = (shuffled(board, random) for _ in range(SHUFFLES))
        return next((own for own in guises if hardest_technique(own) == technique), board)
    wanted = wanted or frozenset(variant.name for variant in family.variants_of(stored[0].rules))
    with suppress(TimeoutError):
        return next(_crafted(family, technique, size or family.default_size, wanted, random))
    raise GridglanceError(
        f"No puzzle of that size and kind was found whose hardest step is {technique}; "
        f"there is one as a {family.describe(stored[0].rules)}."
    )


def practice_position(puzzle: str, technique: str, seed: int | None = None) -> Board:
    """A practice puzzle, played up to where `technique` is the next step."""
    board = practice_puzzle(puzzle, technique, seed)
    _, technique = _look_up(puzzle, technique, frozenset())
    start = players_position(board)
    assert start is not None
    solve = solve_up_to(start, until=technique)
    position = solve[-1][0]
    for cell, symbol in position.graph.spelt(position.true & ~start.true):
        board = board.with_symbol(cell, symbol, entered=True)
    needs_notes = any(isinstance(step, Elimination) or step.effort > 5 for _, step in solve)
    return with_candidates(board, position) if needs_notes else board


def _look_up(puzzle: str | None, name: str, variants: frozenset[str]) -> tuple[Family, str]:
    def plain(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    families = [family_named(puzzle)] if puzzle else list(FAMILIES)
    families = [own for own in families if variants <= {*own.variant_names}] or families
    for family in families:
        for technique in _stored(family.name):
            if plain(technique) == plain(name):
                return family, technique
    family = families[0]
    if not (names := technique_names(family.name)):
        raise GridglanceError(f"A {family.noun} has no techniques to practise.")
    raise GridglanceError(
        f"The technique of a {family.noun} must be {listing(names, 'or')}, not {name!r}."
    )


@cache
def _stored(puzzle: str) -> Mapping[str, list[str]]:
    path = files("gridglance.solver.families").joinpath(puzzle, STORE)
    stored: dict[str, list[str]] = json.loads(path.read_bytes()) if path.is_file() else {}
    return stored


def _crafted(
    family: Family, technique: str, size: int, variants: frozenset[str], random: Random
) -> Iterator[Board]:
    """Raises TimeoutError."""
    deadline = monotonic() + CRAFTING_TIME_LIMIT
    for level in cycle(reversed(family.levels_at(size) or family.levels)):
        board = new_puzzle(family.name, level, random.getrandbits(32), size=size, variants=variants)
        if start := players_position(board, deadline):
            start.check_time()
            found = from_a_solve(board, solve_up_to(start), technique, random, deadline)
            if found and hardest_technique(found) == technique:
                yield found
