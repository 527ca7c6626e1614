"""The result of looking at one board."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from gridglance import files, messages
from gridglance.findings import ANSWERED, Findings, Status
from gridglance.position import Position
from gridglance.record import blank_record, board_facts
from gridglance.solver import Board, GridglanceError

if TYPE_CHECKING:
    from gridglance.solver.coach import Walkthrough
    from gridglance.vision.image.grid import Pixels

Value = TypeVar("Value")


class _AsInJson(Generic[Value]):
    """An attribute with the value of the JSON key of its name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    def __get__(self, answer: Answer | None, owner: type) -> Value:
        return cast("Value", answer.to_dict()[self._key] if answer else self)


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """What `solve` and the functions beside it return. Its constructor is not public."""

    _position: Position
    _findings: Findings
    input: str | None = None
    """The path or text as given."""
    _path: Path | None = None

    puzzle = _AsInJson[str | None]()
    box = _AsInJson[list[int] | None]()
    regions = _AsInJson[list[list[int]] | None]()
    cages = _AsInJson[list[dict[str, Any]] | None]()
    diagonals = _AsInJson[bool | None]()
    signs = _AsInJson[list[dict[str, Any]] | None]()
    notes = _AsInJson[list[dict[str, Any]] | None]()
    crossed = _AsInJson[list[list[int]] | None]()
    entered = _AsInJson[list[list[int]]]()
    mistakes = _AsInJson[list[list[int]]]()
    doubtful = _AsInJson[list[list[int]]]()
    suspects = _AsInJson[list[list[int]]]()
    lost_notes = _AsInJson[list[list[int]] | None]()
    moves = _AsInJson[list[int] | None]()
    shortest = _AsInJson[bool | None]()
    path = _AsInJson[list[list[int]] | None]()
    walls = _AsInJson[list[list[list[int]]] | None]()
    drawn = _AsInJson[list[list[int]] | None]()
    distinct = _AsInJson[bool | None]()
    goal = _AsInJson[str | None]()
    undecided = _AsInJson[list[list[int]] | None]()
    repairs = _AsInJson[list[dict[str, Any]] | None]()
    boards = _AsInJson[int | None]()
    board_number = _AsInJson[int | None]()
    page = _AsInJson[int | None]()
    walkthrough = _AsInJson[list[dict[str, Any]] | None]()
    rating = _AsInJson[dict[str, Any] | None]()
    hint = _AsInJson[dict[str, Any] | None]()
    corners = _AsInJson[list[list[float]] | None]()
    cells = _AsInJson[list[list[dict[str, Any]]] | None]()
    look = _AsInJson[str | None]()

    @property
    def status(self) -> Status:
        return self._findings.status

    @property
    def message(self) -> str:
        """What happened and what to do next."""
        return messages.message(self._position, self._findings)

    @property
    def caption(self) -> str:
        """The message as a picture carries it: shorter, and with no command-line options."""
        return messages.caption(self._position, self._findings)

    @property
    def board(self) -> Board | None:
        """The board as read, with the player's entries."""
        return self._position.board

    @property
    def solution(self) -> Board | None:
        """The finished board. Always None from `hint` and `mistakes`."""
        cells = self._findings.solution
        return Board(self.board.rules, cells) if self.board and cells else None

    @property
    def has_picture(self) -> bool:
        """Whether there is anything for `save` and `to_png` to draw."""
        findings = self._findings
        if findings.mode in ("explain", "rate"):
            return False
        has_suspects = findings.mode == "mistakes" and bool(findings.suspects or findings.clashes)
        return findings.status in ANSWERED or bool(findings.repairs) or has_suspects

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        blank = blank_record(self.input, self.status, self.message)
        return blank | board_facts(self._position, self._findings)

    def to_array(self) -> Pixels:
        """The answer image, in OpenCV's BGR order."""
        return self._picture()[..., ::-1].copy()

    def to_png(self) -> bytes:
        """The answer image."""
        return self._encode(".png", files.signature())

    def to_text(self) -> str:
        """From `explain`: the walk-through, with a numbered line for each step."""
        from gridglance.coach.walk_text import walk_text

        return walk_text(self._walkthrough())

    def to_html(self) -> str:
        """From `explain`: the walk-through as one page that needs no other file."""
        return self._page(files.signature())

    def file_for(self, target: Path, comment: bytes) -> bytes:
        """What `save` would write there, marked as ours by `comment`. Not public."""
        if self._findings.mode != "explain":
            return self._encode(files.picture_suffix(target), comment)
        if target.suffix.lower() not in (".html", ".htm"):
            raise GridglanceError(f"A walk-through is a web page, so {target} must end in .html.")
        return self._page(comment).encode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the answer image, whole or not at all, as PNG, JPEG or GIF by its ending.

        From `explain`, it writes the page instead.
        """
        target = Path(path)
        if (
            self._path
            and (source := files.identity(self._path))
            and source == files.identity(target)
        ):
            raise GridglanceError(f"{target} is the input, which is never overwritten.")
        files.write_whole(target, self.file_for(target, files.signature(target, self._path)))

    def __repr__(self) -> str:
        return f"<Answer {self.status}: {self.message}>"

    def _picture(self) -> Pixels:
        from gridglance.overlay import draw

        self._require_picture()
        return draw(self._position, self._findings)

    def _encode(self, suffix: str, comment: bytes) -> bytes:
        from gridglance.overlay import animate
        from gridglance.vision.image.encode import encode

        if suffix != ".gif":
            return encode(self._picture(), suffix, comment)
        self._require_picture()
        return animate(self._position, self._findings, comment)

    def _page(self, comment: bytes) -> str:
        from gridglance.coach.walk_page import walk_page

        return walk_page(self._position, self._walkthrough(), comment)

    def _walkthrough(self) -> Walkthrough:
        if self._findings.mode != "explain":
            raise GridglanceError("Only an answer from explain has a walk-through.")
        if self._findings.walkthrough is None:
            raise self._lack("walk-through")
        return self._findings.walkthrough

    def _require_picture(self) -> None:
        if self._findings.mode in ("explain", "rate"):
            raise GridglanceError(f"An answer from {self._findings.mode} has no picture.")
        if not self.has_picture:
            raise self._lack("answer to draw")

    def _lack(self, what: str) -> GridglanceError:
        reason = self.message
        return GridglanceError(f"There is no {what}: {reason[0].lower()}{reason[1:]}")
