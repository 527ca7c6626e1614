"""The JSON object of an answer. A cell is `[row, column]`, from 1."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gridglance.findings import Findings, Status
from gridglance.messages.phrases import marking_noun
from gridglance.position import Position
from gridglance.solver import Hint
from gridglance.solver.families import family_of
from gridglance.solver.model.repair import Repair
from gridglance.solver.text.json_form import MARK_KEYS, marks_to_json

Record = dict[str, Any]


def blank_record(given: str | None, status: Status, message: str) -> Record:
    """For an input that gave no board."""
    return {
        "input": given,
        "status": status,
        **dict.fromkeys(("puzzle", "board", "box", *MARK_KEYS)),
        **{key: [] for key in ("entered", "mistakes", "doubtful", "suspects")},
        **dict.fromkeys(("lost_notes", "solution", "undecided", "repairs")),
        **dict.fromkeys(("moves", "shortest", "path", "hint", "walkthrough", "rating")),
        **dict.fromkeys(
            ("boards", "board_number", "page", "corners", "cells", "look", "answer_image")
        ),
        "message": message,
    }


def board_facts(position: Position, findings: Findings) -> Record:
    """The keys that a board adds to `blank_record`."""
    board, reading, size = position.board, position.reading, position.size
    facts: Record = {
        "board": _rows(position.cells, size),
        "mistakes": _places(findings.mistakes, size),
        "doubtful": _places(position.doubtful, size),
        "suspects": _places(findings.suspects or findings.clashes, size),
        "solution": _rows(findings.solution or (), size),
        "moves": None if findings.moves is None else list(findings.moves),
        "shortest": findings.shortest,
        "hint": _hint(findings.hint, findings.level, size) if findings.hint else None,
        "walkthrough": findings.walkthrough.to_json() if findings.walkthrough else None,
        "rating": findings.rating.to_json() if findings.rating else None,
    }
    if findings.path:
        facts["path"] = [_place(cell, size) for cell in findings.path]
    if findings.status == "several_solutions":
        facts["undecided"] = _places(findings.undecided, size)
    if findings.status == "no_solution":
        facts["repairs"] = [_repair(repair, size) for repair in findings.repairs]
    if position.image is not None:
        facts["boards"] = len(position.boards)
    if position.boards and position.number:
        facts["board_number"] = position.number
        facts["page"] = position.boards[position.number - 1].page + 1
    if board:
        facts |= marks_to_json(board) | {
            "puzzle": board.rules.name,
            "box": list(board.rules.box) if board.rules.box else None,
            "entered": _places(board.entered, size),
        }
        if "notes" in family_of(board.rules).play.marks:
            facts["lost_notes"] = _places(findings.lost_notes, size)
    if reading:
        centres = reading.grid.quads.mean(axis=1).tolist()
        cells = (
            {"centre": _point(centre), "confidence": round(confidence, 3)}
            for centre, confidence in zip(centres, reading.confidence, strict=False)
        )
        facts["corners"] = list(map(_point, reading.grid.corners.tolist()))
        facts["cells"] = _rows(cells, size)
        facts["look"] = reading.evidence.look_name if reading.evidence else None
    return facts


def _repair(repair: Repair, size: int) -> Record:
    return {
        "cells": _places(repair.cells, size),
        "solution": _rows(repair.solution or (), size),
        "marking": marking_noun(repair.marking) if repair.marking else None,
        "unique": repair.is_only_solution,
    }


def _hint(hint: Hint, level: int, size: int) -> Record:
    told: Record = {"reason": hint.reason(level), "region": _places(hint.region, size)}
    if level >= 2:
        told["technique"] = hint.technique
        told["cell"] = None if hint.cell is None else _place(hint.cell, size)
        told["evidence"] = _places(hint.evidence_at(level), size)
        told["steps"] = [
            {
                "technique": step.technique,
                "reason": step.at(level).reason,
                "removes": _candidates(sorted(step.removes), size) if level >= 3 else None,
                "places": _candidates(step.places, size) if level >= 3 else None,
            }
            for step in hint.steps
        ]
    if level >= 3:
        told["value"] = hint.value
    return told


def _candidates(candidates: Iterable[tuple[int, int]], size: int) -> list[list[int]]:
    return [[*_place(cell, size), symbol] for cell, symbol in candidates]


def _rows(cells: Iterable[Any], size: int) -> list[list[Any]] | None:
    listed = list(cells)
    return [listed[size * row : size * (row + 1)] for row in range(size)] if listed else None


def _place(cell: int, size: int) -> list[int]:
    return [int(cell) // size + 1, int(cell) % size + 1]


def _places(cells: Iterable[int], size: int) -> list[list[int]]:
    return [_place(cell, size) for cell in sorted(cells)]


def _point(point: list[float]) -> list[float]:
    return [round(length, 1) for length in point]
