"""The page's routes for playing. The browser holds the game, and sends its board each time."""

from __future__ import annotations

from flask import Blueprint, Response, jsonify

from gridglance.position import Position
from gridglance.solver import Game, GridglanceError, new_puzzle, next_hint
from gridglance.web.details import as_board, board_json, sent_details
from gridglance.web.previews import symbols_json

routes = Blueprint("playing", __name__)


@routes.post("/game/new")
def new() -> Response:
    with sent_details() as sent:
        puzzle, level = str(sent["puzzle"]), str(sent["level"])
    board = new_puzzle(puzzle, level)
    return jsonify(board=board_json(board), symbols=symbols_json(Position(board)))


@routes.post("/game/move")
def move() -> Response:
    """Symbol 0 erases."""
    with sent_details() as sent:
        game = Game(as_board(sent["board"]), list(map(str, sent["names"])))
        cell, symbol = int(sent["cell"]), int(sent["symbol"])
    row, column = (place + 1 for place in divmod(cell, game.board.rules.size))
    verdict = game.move(row, column, symbol) if symbol else game.erase(row, column)
    return jsonify(
        accepted=verdict.accepted,
        reason=verdict.reason,
        conflicts=sorted(verdict.conflicts),
        board=board_json(game.board),
        finished=game.finished,
    )


@routes.post("/game/hint")
def hint() -> Response:
    with sent_details() as sent:
        board, names = as_board(sent["board"]), list(map(str, sent["names"]))
    found = next_hint(board, names)
    if found is None:
        raise GridglanceError("No hint could be found for this board.")
    return jsonify(
        reasons=found.reasons,
        region=sorted(found.region),
        evidence=sorted(found.evidence),
        cell=found.cell,
        value=found.value,
        is_mistake=found.technique == "mistake",
    )
