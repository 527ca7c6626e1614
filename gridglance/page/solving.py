"""The result that the page shows for a puzzle that the player brings."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from gridglance import looks
from gridglance.answer import Answer
from gridglance.findings import Findings
from gridglance.overlay import clean_picture, draw
from gridglance.page.details import Details, Upload, as_markings, understanding
from gridglance.page.playing import game_json
from gridglance.page.positions import as_corrected, as_played, findings_for
from gridglance.page.previews import preview, thumbnail_url
from gridglance.page.routes import post_with_file
from gridglance.page.steps import followed, hint_json, parts_of
from gridglance.page.symbols import look_json
from gridglance.position import Position
from gridglance.solver import (
    Board,
    Game,
    GridglanceError,
    Hint,
    board_to_json,
    family_named,
    format_board,
    is_finished,
)
from gridglance.solver.model.markings import short_name
from gridglance.solver.model.repair import Repair
from gridglance.solver.model.wording import listing, sentence


@post_with_file("result")
def result(sent: Details, upload: Upload | None) -> Details:
    """All that the page shows, and nothing that the mode hides."""
    if fault := _why_no_puzzle(sent):
        # The player is part of the way through a correction, so the page keeps its own markings.
        position = as_corrected({**sent, "markings": None}, upload)
        shown = _described(as_played(position, sent), Findings("read", "unsure"), sent)
        return shown | {"status": "unfinished", "message": fault, "needs_corners": False}
    position = as_played(as_corrected(sent, upload), sent)
    findings = findings_for(position, sent)
    answer, shown = Answer(position, findings), _described(position, findings, sent)
    shown |= {"message": answer.caption, "downloadable": answer.has_picture}
    if position.board and findings.hint:
        return {**shown, **_hinted(position, position.board, findings, findings.hint, sent)}
    if position.image is not None and position.reading is None:
        pixels = position.image
    else:
        pixels = draw(position, findings, captioned=False)
    return shown | {"picture": preview(pixels) | {"corners": shown["corners"]}}


def _described(position: Position, findings: Findings, sent: Details) -> dict[str, Any]:
    board, image, reading, repair = (
        position.board,
        position.image,
        position.reading,
        findings.repair,
    )
    suspects = repair.cells if repair else findings.suspects or findings.clashes
    doubted_markings = reading.doubtful_markings if reading else frozenset()
    # The corner dialog is also where the player says which puzzle it is.
    advice = reading.refusal.advice if reading and reading.refusal else None
    return {
        "mode": findings.mode,
        "status": findings.status,
        "original": preview(image) if image is not None and sent.get("with_original") else None,
        "thumbnail": _thumbnail(position) if sent.get("with_thumbnail") else None,
        "corners": reading.grid.corners.tolist() if reading else None,
        "needs_corners": image is not None and (reading is None or advice in ("puzzle", "corners")),
        "boards": _middles(position),
        "number": position.number,
        "picture": None,
        "downloadable": False,
        "board": board and board_to_json(board),
        "text": board and format_board(board),
        "look": board and look_json(position),
        "game": board and game_json(board),
        "can_learn": looks.can_remember(position),
        "finished": bool(board and is_finished(board)),
        "entries_conflict": findings.entries_conflict,
        "doubtful": sorted(map(int, position.doubtful)),
        "doubtful_markings": sorted(map(int, doubted_markings)),
        "suspects": sorted(findings.questioned | suspects),
        "mistakes": [] if findings.mode == "hint" else sorted(findings.mistakes),
        "lost_notes": sorted(findings.lost_notes) if findings.mode != "answer" else [],
        "undecided": sorted(findings.undecided) if findings.mode == "answer" else [],
        "repairs": [_named(each, position.size) for each in findings.repairs],
        "repair": findings.shown_repair,
        "moves": _moves(position, findings),
        "hint": None,
    }


def _hinted(
    position: Position, board: Board, findings: Findings, hint: Hint, sent: Details
) -> Details:
    """The open page of a hint. A correction can shorten the hint, and so move the page."""
    level = findings.level
    parts = parts_of(hint) if level == 3 else hint.steps
    with understanding():
        step = 0 if level < 3 else max(0, min(int(sent.get("step", 0)), len(parts) - 1))
    warnings = Answer(position, findings).caption.removeprefix(hint.reason(level))
    reason = parts[step].at(level).reason if level > 1 else hint.reason(level)
    in_parts = replace(findings, hint=replace(hint, steps=parts))
    is_last = level == 3 and step == len(parts) - 1
    told = {
        **hint_json(board, hint, level),
        "page": {"level": level, "step": step},
        "after": board_to_json(followed(board, hint)) if is_last else None,
    }
    # It is a close-up, in which the corners mean nothing.
    picture = preview(draw(position, in_parts, captioned=False, step=step)) | {"corners": None}
    return {"message": reason + warnings, "picture": picture, "hint": told}


def _why_no_puzzle(sent: Details) -> str | None:
    """What is still amiss with the markings that the player is correcting."""
    with understanding():
        if not (markings := as_markings(sent)):
            return None
        family, size = family_named(sent["puzzle"]), int(sent["size"])
        sizes = Counter(region for row in sent["markings"].get("regions") or () for region in row)
        uneven = [
            f"{chr(ord('A') + region - 1)} has {sizes[region]}"
            for region in range(1, size + 1)
            if sizes[region] != size
        ]
    if sizes and uneven and "box" in family.takes:
        return sentence(f"each region needs {size} cells, but {listing(uneven)}")
    try:
        family.rules(size, markings)
    except GridglanceError as error:
        return str(error)
    return None


def _named(repair: Repair, size: int) -> str:
    cells = [short_name(cell, size) for cell in sorted(repair.cells)]
    return f"{repair.marking.removesuffix('s')} {cells[0]}" if repair.marking else " ".join(cells)


def _moves(position: Position, findings: Findings) -> list[Details]:
    """The board after each move of an answer that is a list of them."""
    if position.board is None or not findings.moves:
        return []
    game, names = Game(position.board), position.symbol_names
    moves: list[Details] = []
    for piece in findings.moves:
        cell = game.board.cells.index(piece)
        game.move(*(line + 1 for line in divmod(cell, position.size)))
        after = {"cells": game.board.cells, "text": format_board(game.board)}
        moves.append({"cell": cell, "name": names[piece - 1], **after})
    return moves


def _middles(position: Position) -> list[list[float] | None]:
    """Where each board of the file lies in the picture; None for one on another page."""
    page = position.boards[position.number - 1].page if position.boards and position.number else 0
    return [
        np.mean(place.corners, axis=0).tolist() if place.page == page else None
        for place in position.boards
    ]


def _thumbnail(position: Position) -> str | None:
    """Of the puzzle as it came, so that it gives nothing away."""
    image, reading = position.image, position.reading
    if image is None and position.board:
        image, reading = clean_picture(position.board)
    return (
        None if image is None else thumbnail_url(image, reading.grid.corners if reading else None)
    )
