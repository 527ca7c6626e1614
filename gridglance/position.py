"""What the player has in front of them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gridglance.solver import Board

if TYPE_CHECKING:
    from gridglance.vision.image.grid import Pixels
    from gridglance.vision.reading import Reading


@dataclass(frozen=True, eq=False)
class Position:
    """A typed board is `Position(board)`. An image with no board in it has only `image`."""

    board: Board | None = None
    """None too for a grid that is no puzzle of ours, which has only a `reading`."""
    image: Pixels | None = None
    reading: Reading | None = None
    played: frozenset[int] = frozenset()
    """Cells changed since the image was taken, which are drawn onto it."""

    @classmethod
    def seen(cls, image: Pixels, reading: Reading | None) -> Position:
        return cls(reading.board if reading else None, image, reading)

    @property
    def cells(self) -> tuple[int, ...]:
        shown = self.board or self.reading
        return shown.cells if shown else ()

    @property
    def size(self) -> int:
        return round(float(len(self.cells) ** 0.5))

    @property
    def doubtful(self) -> frozenset[int]:
        return self.reading.doubtful if self.reading else frozenset()

    @property
    def has_others(self) -> bool:
        """Whether the image holds more boards than this one."""
        return bool(self.reading and self.reading.other_boards)

    @property
    def symbol_names(self) -> tuple[str, ...]:
        """What the player would call symbol 1, 2, ..."""
        if self.board and self.board.rules.nouns:
            return self.board.rules.nouns
        count = self.board.rules.symbols if self.board else max(self.cells, default=0)
        numbers = tuple(str(symbol + 1) for symbol in range(count))
        if self.reading is None:
            return numbers
        from gridglance.vision.reading import Lettering

        if isinstance(self.reading.look, Lettering):
            return self.reading.look.labels + numbers[len(self.reading.look.labels) :]
        return tuple(f"picture {number}" for number in numbers)

    def corrected(self, board: Board, doubtful: frozenset[int] = frozenset()) -> Position:
        """The same grid, with the player's word for what it shows and what is still in doubt."""
        if self.reading is None:
            return Position(board)
        reading = replace(
            self.reading,
            cells=board.cells,
            rules=board.rules,
            entered=board.entered,
            doubtful=doubtful,
            refusal=None,
        )
        return Position(board, self.image, reading)

    def continued(self, board: Board) -> Position:
        """The same grid after further moves, which the image does not show."""
        if self.reading is None:
            return Position(board)
        pairs = enumerate(zip(self.reading.cells, board.cells, strict=True))
        return replace(self, board=board, played=frozenset(c for c, (a, b) in pairs if a != b))
