"""Reading the boards of an image file: every page is searched, and those asked for are kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gridglance import files, looks
from gridglance.corrections import corrections_for, no_such_board
from gridglance.position import Place, Position
from gridglance.solver import family_named
from gridglance.vision.bounds import fitted_to
from gridglance.vision.image.grid import Pixels
from gridglance.vision.options import ReadOptions
from gridglance.vision.read import Attempt, Find, find_board, read_cells
from gridglance.vision.reading import Reading


class _Kept(NamedTuple):
    """Without its pixels, so that a file of many pages needs the memory of one."""

    page: int
    number: int
    reading: Reading | None


def read_boards(
    load_page: Callable[[int], Pixels], pages: int, name: str, read_options: ReadOptions
) -> Iterator[Position]:
    """Those that `read_options.board` asks for, or else the largest on the first page with any.

    A file with no puzzle gives one position, of whatever its first page shows.
    """
    read_options = replace(read_options, looks=(*read_options.looks, *looks.stored()))
    load_page, wanted = lru_cache(1)(load_page), read_options.board
    places: list[Place] = []
    kept: list[_Kept] = []
    first: tuple[Pixels, Find] | None = None
    for page in range(pages):
        image = load_page(page)
        found = find_board(image, fitted_to(image, read_options, name))
        first = first or (image, found)
        for attempt in _puzzles(found):
            places.append(Place(page, attempt.reading.grid.corners.tolist()))
            is_default = wanted is None and not kept and attempt is found.best
            if is_default or wanted in ("all", len(places)):
                reading = _finished(image, found, attempt, read_options, is_first=not kept)
                kept.append(_Kept(page, len(places), reading))
    if not kept:
        assert first is not None
        if places and isinstance(wanted, int):
            raise no_such_board(name, len(places), wanted)
        image, found = first
        kept = [_Kept(0, 0, _finished(image, found, found.best, read_options, is_first=True))]
    for page, number, reading in kept:
        position = Position.seen(load_page(page), reading)
        yield replace(position, boards=tuple(places), number=number, is_chosen=wanted is not None)


def _puzzles(found: Find) -> tuple[Attempt, ...]:
    best = found.best
    return found.boards or ((best,) if best and best.is_puzzle else ())


def _finished(
    image: Pixels, found: Find, attempt: Attempt | None, options: ReadOptions, *, is_first: bool
) -> Reading | None:
    reading = _corrected(attempt, options) if attempt else None
    if options.debug_dir and is_first:
        from gridglance.vision.debug import stage_pictures
        from gridglance.vision.image.encode import encode_png

        close_up = attempt.close_up if attempt else None
        for stem, picture in stage_pictures(image, found.whole, close_up, reading).items():
            files.write_stage(options.debug_dir, stem, encode_png(picture, files.STAGE_SIGNATURE))
    return reading


def _corrected(attempt: Attempt, read_options: ReadOptions) -> Reading:
    """Corrections come after the search, so that they never move the board that they are about."""
    first = attempt.reading
    if not read_options.has_corrections:
        return first
    # A refused reading may be another family's once it is corrected.
    rules = first.rules if attempt.is_puzzle else None
    size = first.grid.size
    if rules is None and read_options.puzzle and size in family_named(read_options.puzzle).sizes:
        rules = family_named(read_options.puzzle).plain_rules(size)
    corrections = corrections_for(read_options, size, rules, first.board)
    return read_cells(attempt.cells, corrections, rules.name if rules else None)
