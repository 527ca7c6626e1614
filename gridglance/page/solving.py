"""A puzzle that the player brings. Nothing is kept, so its picture is read again each time."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePath

from gridglance import files, looks, pipeline
from gridglance.answer import Answer
from gridglance.findings import Findings, examine
from gridglance.overlay import draw
from gridglance.page.details import (
    Details,
    Upload,
    as_level,
    as_mode,
    as_options,
    by_cell,
    understanding,
)
from gridglance.page.previews import preview
from gridglance.page.symbols import look_json
from gridglance.position import Position
from gridglance.solver import (
    Board,
    Game,
    GridglanceError,
    Hint,
    Label,
    board_to_json,
    family_of,
    format_board,
    format_label,
    is_finished,
)
from gridglance.vision.options import ReadOptions
from gridglance.vision.reading import Artwork

LONGEST_STEM = 60
"""Characters of a sample's name, which in Hangul still fit a file system's 255 bytes."""


def result(sent: Details, upload: Upload | None) -> Details:
    """All that the page shows, and nothing that the mode hides."""
    position = _as_played(_as_corrected(sent, upload), sent)
    board, image, reading = position.board, position.image, position.reading
    findings = _findings(position, sent)
    answer, hint, message = Answer(position, findings), findings.hint, None
    step = _step(hint, findings.level, sent) if hint else None
    if hint and step is not None and findings.level > 1:
        warnings = answer.caption.removeprefix(hint.reason(findings.level))
        message = hint.steps[step].at(findings.level).reason + warnings
    corners = reading.grid.corners.tolist() if reading else None
    if image is not None and reading is None:
        pixels = image
    else:
        pixels = draw(position, findings, captioned=False, step=step)
    return {
        "mode": findings.mode,
        "status": answer.status,
        "message": message or answer.caption,
        "from_image": image is not None,
        "original": preview(image) if image is not None and sent.get("with_original") else None,
        "corners": corners,
        # A step's picture is a close-up, in which the corners mean nothing.
        "picture": preview(pixels) | {"corners": corners if step is None else None},
        "downloadable": answer.has_picture,
        "board": board and board_to_json(board),
        "text": board and format_board(board),
        "look": board and look_json(position),
        "can_learn": looks.can_remember(position),
        "finished": bool(board and is_finished(board)),
        "entries_conflict": findings.entries_conflict,
        "doubtful": sorted(map(int, position.doubtful)),
        "suspects": sorted(findings.questioned | (findings.suspects or findings.clashes)),
        "mistakes": [] if findings.mode == "hint" else sorted(findings.mistakes),
        "lost_notes": sorted(findings.lost_notes) if findings.mode != "answer" else [],
        "moves": findings.moves,
        "hint": board and hint and _hint_json(board, hint, findings.level, step or 0),
    }


def download(sent: Details, upload: Upload | None) -> bytes:
    """The answer image, as PNG."""
    position = _as_played(_as_corrected(sent, upload), sent)
    return Answer(position, _findings(position, sent)).to_png()


def labelled_sample(sent: Details, upload: Upload | None) -> bytes:
    """A zip of the untouched image and its label."""
    position = _as_corrected(sent, upload)
    if upload is None or position.board is None or position.reading is None:
        raise GridglanceError("A sample needs a picture with a board in it.")
    label = Label.of(position.board)
    if isinstance(position.reading.look, Artwork) and not position.board.rules.nouns:
        label = replace(label, puzzle="pictures")
    name = PurePath(upload.filename or "")
    words = re.sub(r"\W+", "-", name.stem)[:LONGEST_STEM].strip("-") or "sample"
    # Every pasted picture is called image.png, and one sample must not replace another.
    stem = f"{words}-{zlib.crc32(upload.data):08x}"
    suffix = name.suffix if name.suffix.lower() in files.IMAGE_SUFFIXES else ".png"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        folder.writestr(stem + suffix, upload.data)
        folder.writestr(f"{stem}.txt", format_label(label))
    return archive.getvalue()


def remember_look(sent: Details, upload: Upload | None) -> Details:
    """Stores the game's look. `taken` says why not, if the player must first agree to replace."""
    with understanding():
        name, may_replace = str(sent["name"]), bool(sent.get("replace"))
    try:
        looks.remember(name, _as_corrected(sent, upload), may_replace)
    except looks.NameTaken as error:
        return {"taken": str(error)}
    return {"taken": None}


def shows_a_board(data: bytes, name: str) -> bool:
    return pipeline.take_in(data, name, ReadOptions()).reading is not None


def _as_corrected(sent: Details, upload: Upload | None) -> Position:
    with understanding():
        read_options = as_options(sent)
        upload = upload or Upload(sent["text"].encode(errors="replace"), "The text")
    return pipeline.take_in(upload.data, upload.name, read_options)


def _as_played(position: Position, sent: Details) -> Position:
    """With the moves made since the picture was taken."""
    board = position.board
    with understanding():
        played = by_cell(sent, "played")
        if board is None or not played:
            return position
        are_entries = not family_of(board.rules).play.moves_pieces
        for cell, symbol in played.items():
            board = board.with_symbol(cell, symbol, entered=are_entries)
    continued = position.continued(board)
    if continued.reading is None:
        return continued
    # A cell that has been written over is no longer what the reader doubted.
    reading = replace(continued.reading, doubtful=position.doubtful - continued.played)
    return replace(continued, reading=reading)


def _findings(position: Position, sent: Details) -> Findings:
    with understanding():
        mode, level = as_mode(sent["mode"]), as_level(sent.get("level", 3))
    return examine(position, mode, level)


def _step(hint: Hint, level: int, sent: Details) -> int:
    """A correction can shorten the hint that is open."""
    with understanding():
        return 0 if level == 1 else max(0, min(int(sent.get("step", 0)), len(hint.steps) - 1))


def _hint_json(board: Board, hint: Hint, level: int, step: int) -> Details:
    is_last = level == 3 and step == len(hint.steps) - 1
    return {
        "page": {"level": level, "step": step},
        "steps": len(hint.steps),
        "is_mistake": hint.technique == "mistake",
        "fills": _fills(board, hint) if is_last else None,
    }


def _fills(board: Board, hint: Hint) -> dict[int, int]:
    """Cell -> its symbol, for the cells that taking the hint changes."""
    if not family_of(board.rules).play.moves_pieces:
        return {hint.cell: hint.value}
    game = Game(board)
    game.move(*(line + 1 for line in divmod(hint.cell, board.rules.size)))
    return {cell: new for cell, new in enumerate(game.board.cells) if new != board.cells[cell]}
