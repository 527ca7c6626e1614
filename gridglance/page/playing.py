"""Playing. The browser holds the game, and sends its board each time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields

from gridglance.page.details import Details, understanding
from gridglance.page.symbols import look_json
from gridglance.position import Position
from gridglance.solver import (
    Board,
    Game,
    GridglanceError,
    Verdict,
    board_from_json,
    board_to_json,
    new_puzzle,
    next_hint,
)
from gridglance.solver.model.hint import Step


def new_game(sent: Details) -> Details:
    with understanding():
        puzzle, level, size = str(sent["puzzle"]), str(sent["level"]), int(sent["size"])
        variant = str(sent["variant"])
    board = new_puzzle(puzzle, level, size=size, variants=[variant])
    return {"board": board_to_json(board), "look": look_json(Position(board))}


def game_move(sent: Details) -> Details:
    game = Game(*_position(sent))
    with understanding():
        row, column = (line + 1 for line in divmod(int(sent["cell"]), game.board.rules.size))
        symbol = int(sent["symbol"])
        actions: dict[str, Callable[[], Verdict]] = {
            "move": lambda: game.move(row, column, symbol),
            "note": lambda: game.note(row, column, symbol),
            "cross": lambda: game.cross(row, column),
            "erase": lambda: game.erase(row, column),
        }
        act = actions[sent["action"]]
    verdict = act()
    return {
        "accepted": verdict.accepted,
        "reason": verdict.reason,
        "conflicts": sorted(verdict.conflicts),
        "board": board_to_json(game.board),
        "finished": game.finished,
    }


def game_hint(sent: Details) -> Details:
    found = next_hint(*_position(sent))
    if found is None:
        raise GridglanceError("No hint could be found for this board.")
    return {
        "where": found.reason(1),
        "region": sorted(found.region),
        "outlines": [_step_json(step.at(2)) for step in found.steps],
        "steps": [_step_json(step) for step in found.steps],
        "cell": found.cell,
        "value": found.value,
        "is_mistake": found.technique == "mistake",
    }


def _position(sent: Details) -> tuple[Board, list[str]]:
    with understanding():
        board, names = board_from_json(sent["board"]), list(map(str, sent["names"]))
        if len(names) != board.rules.symbols:
            raise ValueError
    return board, names


def _step_json(step: Step) -> Details:
    parts = {field.name: getattr(step, field.name) for field in fields(step)}
    sets = {name: sorted(part) for name, part in parts.items() if isinstance(part, frozenset)}
    return parts | sets | {"links": [link._asdict() for link in step.links]}
