"""Reads typed boards. docs/text-format.md describes the forms."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from gridglance.solver.families import FAMILIES, family_named, family_of
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import Family
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.assembling import assemble, describe_symbols
from gridglance.solver.text.choices import choices_for
from gridglance.solver.text.decoding import check_length, decode_text, plain_lines
from gridglance.solver.text.foreign import is_opensudoku, opensudoku_lines
from gridglance.solver.text.game_ids import Game, game_in
from gridglance.solver.text.header_lines import NAMING, Header, header_in
from gridglance.solver.text.header_printing import marking_words
from gridglance.solver.text.headers import box_of, markings_of, size_shown
from gridglance.solver.text.passages import Line, find_boards
from gridglance.solver.text.scanning import comment_of
from gridglance.solver.text.spelling import OTHER_BLANKS, usual_spelling

FIRST_LOOK = 20_000
"""Characters that are searched for a second board before the rest of a text is read."""
LONGEST_SINGLE = 1_000_000
"""Characters of a text that is to hold one board, with room for a spreadsheet's empty rows."""
ANY_SIZE = 100
"""Cells a side of a board on which any cell that a header can name lies."""

_MAY_BE_A_HEADER = re.compile(r"[#:]|%3A|r[0-9]{1,2}c[0-9]", re.IGNORECASE)


def parse_boards(source: str | bytes, puzzle: str | None = None) -> list[Board]:
    """Every board in a text, or in the bytes of a text file; at least one.

    `puzzle` names the family of boards that have no `# puzzle:` line. Raises GridglanceError, with
    the line and the cause, for anything but boards.
    """
    if boards := list(_Text(source).boards(puzzle)):
        return boards
    raise GridglanceError(
        "The text holds no board: type one row a line, with 0 or . for an empty cell."
    )


def parse_board(source: str | bytes, puzzle: str | None = None) -> Board:
    """The one board in a text. Raises GridglanceError if there are none or several."""
    text = source if isinstance(source, str) else decode_text(source)
    if len(text) > FIRST_LOOK:
        first_two = []
        with suppress(GridglanceError):
            first_two = list(islice(_Text(text[:FIRST_LOOK]).boards(puzzle), 2))
        if len(first_two) > 1:
            raise GridglanceError("The text holds several boards, where one is needed.")
        check_length(text, LONGEST_SINGLE, "one board")
    boards = parse_boards(text, puzzle)
    if len(boards) > 1:
        raise GridglanceError(f"The text holds {len(boards)} boards, where one is needed.")
    return boards[0]


def parse_symbol(text: str, rules: Rules) -> int:
    """One symbol in any of its typed forms, such as "7", "b", "🍇" or "grape"; 0 for empty."""
    mark = "".join(plain_lines(text)).strip()
    symbol = 0 if mark.upper() in OTHER_BLANKS else usual_spelling(rules).get(mark.upper())
    if symbol is None or not mark:
        raise GridglanceError(f"{mark!r} is not a symbol of {describe_symbols(rules)}.")
    return symbol


def stated_keys(source: str | bytes) -> frozenset[str]:
    """The keys of a text's headers: what they say, such as the boxes, is not ours to guess."""
    return frozenset(header.key for header in _Text(source).headers)


class _Text:
    """A text, read in stretches: each runs from after line `start` up to line `end`."""

    def __init__(self, source: str | bytes) -> None:
        lines = plain_lines(source)
        self.lines = opensudoku_lines(lines) if is_opensudoku(lines) else lines
        found = list(self._take_headers())
        self.headers = [header for header in found if header.key != NAMING]
        self.named = [(h.number, family_named(h.words[0])) for h in found if h.key == NAMING]
        boxes = [box_of(header) for header in self.headers if header.key == "box"]
        self.boxed_sizes = {high * wide for high, wide in boxes}
        self.boxes: dict[int, Header] = {}
        """Size -> its latest box line, which holds for later boards too."""

    def boards(self, puzzle: str | None) -> Iterator[Board]:
        told = family_named(puzzle) if puzzle else None
        starts: dict[int, Family | None] = {0: told, **dict(self._namings())}
        for start, end in pairwise([*starts, len(self.lines)]):
            if family := starts[start]:
                yield from self._of_family(family, start, end, is_told=family is told)
            else:
                yield from (board for board, _ in self._read(None, start, end))

    def _take_headers(self) -> Iterator[Header]:
        """Each leaves a comment in its line, or if it came from a game ID, that board's cells."""
        for number, line in enumerate(self.lines, 1):
            if not _MAY_BE_A_HEADER.search(line):
                continue
            if game := game_in(line, number):
                self.lines[number - 1] = " ".join(map(str, game.cells))
                yield from _headers_of(game, number)
            elif header := header_in(line, number):
                self.lines[number - 1] = "#"
                yield header

    def _namings(self) -> Iterator[tuple[int, Family]]:
        """For each `# puzzle:` line, where its block of comments starts, and its family."""
        for number, family in self.named:
            start = number - 1
            # It may also follow a lone board.
            if len(self.named) == 1 and all(map(_is_remark, self.lines[start:])):
                start = 0
            while start and comment_of(self.lines[start - 1]) is not None:
                start -= 1
            yield start, family

    def _of_family(self, family: Family, start: int, end: int, *, is_told: bool) -> Iterator[Board]:
        """A named family's boards, up to one that is plainly another puzzle.

        Printed boards are joined so: only some puzzles print a `# puzzle:` line.
        """
        boards, first = self._read(family, start, end), None
        while True:
            try:
                board, last = next(boards)
            except StopIteration:
                return
            except GridglanceError:
                other = self._first_unnamed(start, end)
                if other is None or family_of(other.rules) is family:
                    raise
                if first and not is_told:
                    break
                if other.rules.size in family.sizes:
                    raise
                found = family_of(other.rules).describe(other.rules)
                raise GridglanceError(f"That {found} is not a {family.noun}.") from None
            stands_out = first and not is_told and _stands_out(board, first)
            if stands_out and self._first_unnamed(start, end):
                break
            yield board
            first, start = first or board, last
        yield from (board for board, _ in self._read(None, start, end))

    def _first_unnamed(self, start: int, end: int) -> Board | None:
        with suppress(GridglanceError):
            return next((board for board, _ in self._read(None, start, end)), None)
        return None

    def _read(self, family: Family | None, start: int, end: int) -> Iterator[tuple[Board, int]]:
        """Each board of a stretch, with the number of its last line."""
        waiting = self.headers[self._headers_to(start) : self._headers_to(end)]
        if family is None:
            _require_no_naming(waiting)
        with_regions = any(header.key == "regions" for header in waiting)
        choices = choices_for(family, with_regions=with_regions)
        found, fault = [], None
        try:
            lines = enumerate(self.lines[start:end], start + 1)
            for rows in find_boards(lines, choices, self.boxed_sizes):
                found.append(rows)
        except GridglanceError as error:
            fault = error
        if not found and not fault and (size := size_shown(waiting)) in choices.by_size:
            found = [[Line(end, ["."] * size * size)]]
        for rows in found:
            # Headers may also follow a lone board.
            last = end if len(found) == 1 and not fault else rows[-1].number
            own = self.headers[self._headers_to(start) : self._headers_to(last)]
            size = choices.size_by_cell_count[len(rows) * len(rows[0].marks)]
            box = next((h for h in reversed(own) if h.key == "box"), self.boxes.get(size))
            board = assemble(rows, own, choices.by_size[size], box)
            if box:
                self.boxes[size] = box
            yield board, last
            start = last
        if fault:
            raise fault
        for header in self.headers[self._headers_to(start) : self._headers_to(end)]:
            if header.key != "box" and found:
                raise header.fault("follows the last board: put a board's headers above it")

    def _headers_to(self, line: int) -> int:
        return bisect(self.headers, line, key=lambda header: header.number)


def _is_remark(line: str) -> bool:
    return not line.strip() or comment_of(line) is not None


def _headers_of(game: Game, number: int) -> Iterator[Header]:
    try:
        game.family.checked_size(game.size)
    except GridglanceError as error:
        clause = f"is a game ID, but {str(error)[0].lower()}{str(error)[1:-1]}"
        raise Header(number, NAMING, []).fault(clause) from None
    yield Header(number, NAMING, [game.family.name])
    if box := game.markings.box:
        yield Header(number, "box", [f"{box[0]}x{box[1]}"])
    words = marking_words(game.size, game.markings)
    if "distinct" in game.family.takes:
        words["distinct"] = words["distinct"] or ["no"]
    yield from (Header(number, key, own) for key, own in words.items() if own)


def _require_no_naming(headers: list[Header]) -> None:
    """Names a header that belongs to a puzzle which its cells alone would never be taken for."""
    for header in headers:
        if header.key in ("cages", "signs", "walls", "distinct", "goal"):
            kinds = markings_of([header], ANY_SIZE, None, ()).kinds
            takers = [family for family in FAMILIES if set(kinds) <= set(family.takes)]
            if takers and not any(family.typed_sizes for family in takers):
                raise header.fault(
                    f"is for a {takers[0].noun}: if that is what this is, add "
                    f"'# puzzle: {takers[0].name}'"
                )


def _stands_out(board: Board, first: Board) -> bool:
    """Whether a later board in a named family's list may be one that prints no name."""
    family, rules = family_of(first.rules), board.rules
    if family.typed_sizes:
        return rules.size != first.rules.size
    could_be_any_digits = rules.symbols == rules.size and bool(first.rules.markings.kinds)
    return could_be_any_digits or not family.play.is_plausible(board)
