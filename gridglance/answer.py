"""The result of looking at one board."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridglance import files, messages
from gridglance.findings import ANSWERED, Findings, Status
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """What `solve`, `hint` and `mistakes` return. Its constructor is not public."""

    _position: Position
    _findings: Findings
    input: str | None = None
    """The path or text as given."""
    _path: Path | None = None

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
        blames = findings.mode == "mistakes" and bool(findings.suspects or findings.clashes)
        return findings.status in ANSWERED or blames

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        position, findings = self._position, self._findings
        reading, board = position.reading, position.board
        corners = reading.grid.corners.tolist() if reading else []
        return record(self.input, self.status, self.message) | {
            "puzzle": board.rules.name if board else None,
            "board": self._rows(position.cells),
            "box": list(board.rules.box) if board and board.rules.box else None,
            "entered": self._places(board.entered if board else ()),
            "mistakes": self._places(findings.mistakes),
            "doubtful": self._places(position.doubtful),
            "suspects": self._places(findings.suspects or findings.clashes),
            "solution": self._rows(findings.solution),
            "hint": self._hint(),
            "corners": [[round(x, 1), round(y, 1)] for x, y in corners] or None,
        }

    def to_png(self) -> bytes:
        """The answer image."""
        return self._encode(".png", files.signature())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the answer image, whole or not at all, as PNG or JPEG by the name's ending."""
        target = Path(path)
        suffix = files.picture_suffix(target)
        if (
            self._path
            and (source := files.identity(self._path))
            and source == files.identity(target)
        ):
            raise GridglanceError(f"{target} is the input, which is never overwritten.")
        files.write_whole(target, self._encode(suffix, files.signature(target, self._path)))

    def __repr__(self) -> str:
        return f"<Answer {self.status}: {self.message}>"

    def _encode(self, suffix: str, comment: bytes) -> bytes:
        if not self.has_picture:
            reason = self.message
            raise GridglanceError(f"There is no answer to draw: {reason[0].lower()}{reason[1:]}")

        from gridglance.overlay import draw
        from gridglance.vision.image.encode import encode

        return encode(draw(self._position, self._findings), suffix, comment)

    def _hint(self) -> dict[str, Any] | None:
        hint, level = self._findings.hint, self._findings.level
        if hint is None:
            return None
        told: dict[str, Any] = {"reason": hint.reason(level), "region": self._places(hint.region)}
        if level >= 2:
            told["technique"] = hint.technique
            told["cell"] = self._places([hint.cell])[0]
            told["evidence"] = self._places(hint.evidence)
        if level >= 3:
            told["value"] = hint.value
        return told

    def _rows(self, cells: tuple[int, ...] | None) -> list[list[int]] | None:
        size = self._position.size
        if not cells:
            return None
        return [list(map(int, cells[start : start + size])) for start in range(0, size**2, size)]

    def _places(self, cells: Iterable[int]) -> list[list[int]]:
        size = self._position.size
        return [[cell // size + 1, cell % size + 1] for cell in sorted(map(int, cells))]


def record(given: str | None, status: Status, message: str) -> dict[str, Any]:
    """The JSON object for an input that gave no board."""
    return {
        "input": given,
        "status": status,
        "puzzle": None,
        "board": None,
        "box": None,
        "entered": [],
        "mistakes": [],
        "doubtful": [],
        "suspects": [],
        "solution": None,
        "hint": None,
        "corners": None,
        "answer_image": None,
        "message": message,
    }
