"""Plain English for cells, groups and symbols."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Group, Rules

_NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_READ_WITH_A_VOWEL = frozenset([*"AEFHILMNORSX8", "11", "18"])
_BANDS = {2: ("top", "bottom"), 3: ("top", "middle", "bottom")}
_STACKS = {2: ("left", "right"), 3: ("left", "centre", "right")}


class Wording:
    """Phrases for one board.

    `names` replaces the rules' own names for symbol 1, 2, ..., and `colours` names the colour in
    which the player sees region 1, 2, ...; "" where that would not tell it from the others.
    """

    def __init__(
        self, rules: Rules, names: Sequence[str] | None = None, colours: Sequence[str] = ()
    ) -> None:
        self.rules = rules
        self._colours = dict(enumerate(colours, 1))
        self._names = tuple(names or rules.nouns or map(str, range(1, rules.symbols + 1)))
        if len(self._names) < rules.symbols:
            raise GridglanceError(f"{rules.symbols} symbols need names, not {len(self._names)}.")
        is_numbered = all(name.isdigit() for name in self._names)
        self.category = rules.category if rules.nouns or is_numbered else "symbol"

    def name(self, symbol: int) -> str:
        return self._names[symbol - 1]

    def some(self, symbol: int, count: int = 1) -> str:
        """Such as "an 8", "an apple", "two apples", "picture 3" or "two of picture 3"."""
        name = self.name(symbol)
        is_noun = _is_noun(name)
        if count > 1:
            return f"{number(count)} {name}s" if is_noun else f"{number(count)} of {name}"
        if " " in name or not name.isascii():
            return name
        has_vowel = name[0] in "aeiou" if is_noun else name in _READ_WITH_A_VOWEL
        return f"an {name}" if has_vowel else f"a {name}"

    def any_of(self, symbols: Iterable[int]) -> str:
        return listing(map(self._listed, symbols), "or")

    def all_of(self, symbols: Iterable[int]) -> str:
        return listing(map(self._listed, symbols))

    def _listed(self, symbol: int) -> str:
        return self.some(symbol) if _is_noun(self.name(symbol)) else self.name(symbol)

    def cell(self, cell: int) -> str:
        return cell_name(cell, self.rules.size)

    def cells(self, cells: Iterable[int], conjunction: str = "and") -> str:
        """Short names, "r3c4 and r3c6", for sentences that name many cells."""
        spots = (divmod(cell, self.rules.size) for cell in cells)
        return listing((f"r{row + 1}c{column + 1}" for row, column in spots), conjunction)

    def within(self, group: Group, cells: Sequence[int]) -> str:
        """Cells of a group that the sentence has already named: "columns 2 and 5" of a row."""
        across = {"row": "column", "column": "row"}.get(group.kind)
        if across is None:
            return self.cells(cells)
        numbers = listing(str(group.cells.index(cell) + 1) for cell in cells)
        return f"{across}{'s' * (len(cells) > 1)} {numbers}"

    def area(self, groups: Sequence[Group]) -> str:
        """As `groups`, but naming no cell: "the region of five cells in rows 1 to 3"."""
        shapes = [group for group in groups if self.cells([min(group.cells)]) in self.group(group)]
        if not shapes:
            return self.groups(groups)
        cells = [cell for shape in shapes for cell in shape.cells]
        rows, columns = zip(*(divmod(cell, self.rules.size) for cell in cells), strict=True)
        kind, where = shapes[0].kind, _span("row", rows)
        if len(shapes) > 1:
            what = f"{number(len(shapes))} {kind}{'es' if kind == 'box' else 's'}"
        elif self.rules.leaves_blanks:
            what = f"the {kind} of {number(len(cells))} cell{'s' * (len(cells) > 1)}"
        else:
            what, where = f"the {kind}", f"{where}, {_span('column', columns)}"
        others = [self.group(group) for group in groups if group not in shapes]
        return listing([*others, f"{what} in {where}"])

    def groups(self, groups: Sequence[Group]) -> str:
        """Such as "rows 1 and 4", or "row 2 and the centre box"."""
        kinds = {group.kind for group in groups}
        if len(groups) > 1 and kinds in ({"row"}, {"column"}):
            numbers = sorted(group.number for group in groups)
            return f"{groups[0].kind}s {listing(map(str, numbers))}"
        if len(groups) > 1 and all(map(self._colour, groups)):
            return f"the {listing(map(self._colour, groups))} regions"
        if len(groups) > 1 and kinds == {"region"} and not any(map(self._colour, groups)):
            return f"the regions at {self.cells(sorted(min(group.cells) for group in groups))}"
        return listing(map(self.group, groups))

    def _colour(self, group: Group) -> str:
        return self._colours.get(group.number, "") if group.kind == "region" else ""

    def group(self, group: Group) -> str:
        if colour := self._colour(group):
            return f"the {colour} region"
        if group.kind in ("region", "cage"):
            # Their numbers are not on the player's screen.
            return f"the {group.kind} at {self.cells([min(group.cells)])}"
        if group.kind == "diagonal":
            return f"the diagonal from the top {'right' if min(group.cells) else 'left'}"
        if group.kind != "box" or not self.rules.box:
            return group.name
        high, wide = self.rules.box
        band, stack = divmod(group.number - 1, high)
        if wide in _BANDS and high in _STACKS:
            place = f"{_BANDS[wide][band]}-{_STACKS[high][stack]}"
            return f"the {place.replace('middle-centre', 'centre')} box"
        first, last = self.cells(group.cells[:1]), self.cells(group.cells[-1:])
        return f"the box from {first} to {last}"


def cell_name(cell: int, size: int) -> str:
    """Such as "row 3, column 4"."""
    row, column = divmod(cell, size)
    return f"row {row + 1}, column {column + 1}"


def _span(kind: str, indices: Sequence[int]) -> str:
    first, last = min(indices) + 1, max(indices) + 1
    return f"{kind} {first}" if first == last else f"{kind}s {first} to {last}"


def _is_noun(name: str) -> bool:
    return len(name) > 1 and name.isalpha() and name.isascii()


def number(count: int) -> str:
    return _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = items
    if not most:
        return last
    comma = "," if any(" and " in item for item in (*most, last)) else ""
    return f"{', '.join(most)}{comma} {conjunction} {last}"


def sentence(text: str) -> str:
    """`text` with a full stop, and a capital unless it starts with a cell such as r3c4."""
    return f"{text if text[1].isdigit() else text[0].upper() + text[1:]}."


def titled(technique: str, text: str) -> str:
    """A step's text under the name by which a player can look its technique up."""
    return f"{technique[0].upper()}{technique[1:]}: {text}"


def broken_rule(
    board: Board, cell: int, symbol: int, words: Wording
) -> tuple[str, list[int]] | None:
    """Why the other cells forbid `symbol` in `cell`, as a clause, and which cells do."""
    for group in board.rules.groups_of[cell]:
        holders = [other for other in group.cells if other != cell and board.cells[other] == symbol]
        if len(holders) >= group.copies:
            return f"{words.group(group)} already has {words.some(symbol, len(holders))}", holders
    for other in board.rules.neighbours[cell]:
        if board.cells[other] == symbol:
            where = f"{board.rules.pairing}, in {words.cell(other)}"
            return f"there is {words.some(symbol)} {where}", [other]
    for constraint in board.rules.constraints_of[cell]:
        if objection := constraint.objection(board.cells, cell, symbol, words):
            return objection
    return None
