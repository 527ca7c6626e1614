"""A puzzle that the player brings. Nothing is kept, so its picture is read again each time."""

from __future__ import annotations

from dataclasses import replace

from gridglance import pipeline
from gridglance.findings import Findings, examine
from gridglance.page.details import (
    Details,
    Upload,
    as_level,
    as_mode,
    as_options,
    by_cell,
    understanding,
)
from gridglance.position import Position
from gridglance.solver import board_from_json, board_to_json, family_of


def as_corrected(sent: Details, upload: Upload | None) -> Position:
    """What the picture shows, or the text says, with the player's word on it."""
    with understanding():
        read_options = as_options(sent)
        unchecked = frozenset(map(int, sent.get("unchecked") or ()))
        upload = upload or Upload(sent["text"].encode(errors="replace"), "The text")
    position = pipeline.take_in(upload.data, upload.name, read_options)
    reading = position.reading
    if reading is None or not read_options.markings:
        return position
    # The page sends all markings at once, though the player has seen to only some.
    unchecked &= set(range(len(reading.cells)))
    doubtful = reading.doubtful - reading.doubtful_markings | unchecked
    reading = replace(reading, doubtful=doubtful, doubtful_markings=unchecked)
    return replace(position, reading=reading)


def as_played(position: Position, sent: Details) -> Position:
    """With the moves, notes, crosses and path added since the picture was taken."""
    board = position.board
    with understanding():
        played, pencilled = by_cell(sent, "played"), dict(sent.get("pencilled") or {})
        if board is None or not (played or pencilled):
            return position
        play = family_of(board.rules).play
        board = play.with_moves(board, played)
        if marks := {key: pencilled[key] for key in play.marks if key in pencilled}:
            board = board_from_json(board_to_json(board) | marks)
    continued = position.continued(board)
    if continued.reading is None:
        return replace(position, board=board)
    # A cell that has been written over is no longer what the reader doubted.
    reading = replace(continued.reading, doubtful=position.doubtful - continued.played)
    return replace(continued, reading=reading)


def findings_for(position: Position, sent: Details) -> Findings:
    with understanding():
        mode, level = as_mode(sent["mode"]), as_level(sent.get("level", 3))
        repair = int(sent.get("repair", 0))
    return examine(position, mode, level, repair=repair, one_step=True)
