"""What the player has in front of them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from gridglance.solver import Board

if TYPE_CHECKING:
    from gridglance.vision.image.grid import Pixels
    from gridglance.vision.reading import Reading


class Place(NamedTuple):
    """Where a board lies in a file."""

    page: int
    """From 0."""
    corners: list[list[float]]


@dataclass(frozen=True, eq=False)
class Position:
    """A typed board is `Position(board)`. An image with no board in it has only `image`."""

    board: Board | None = None
    """None too for a grid that is no puzzle of ours, which has only a `reading`."""
    image: Pixels | None = None
    reading: Reading | None = None
    played: frozenset[int] = frozenset()
    """Cells changed since the image was taken, which are drawn onto it."""
    has_turned_boxes: bool = False
    """A typed board that has a solution only with its boxes the other way round."""
    boards: tuple[Place, ...] = ()
    """Where each board of the image lies, this one too, in reading order."""
    number: int = 1
    """Which of them this is, from 1; 0 for a grid that is none of them."""
    is_chosen: bool = False
    """The player has said which."""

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
    def has_warnings(self) -> bool:
        is_one_of_several = self.has_other_boards and not self.is_chosen
        return bool(is_one_of_several or self.doubtful or self.has_turned_boxes)

    @property
    def has_other_boards(self) -> bool:
        return len(self.boards) > bool(self.number)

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

    @property
    def region_names(self) -> tuple[str, ...]:
        """The colour of region 1, 2, ..., where the player tells them apart by it."""
        if self.image is None or self.reading is None:
            return ()
        from gridglance.vision.draw.region_names import region_names

        return region_names(self.image, self.reading)

    def continued(self, board: Board) -> Position:
        """The same grid after further moves, which the image does not show."""
        if self.reading is None:
            return Position(board)
        pairs = enumerate(zip(self.reading.cells, board.cells, strict=True))
        return replace(self, board=board, played=frozenset(c for c, (a, b) in pairs if a != b))
