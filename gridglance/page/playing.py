"""Playing. The browser holds the game, and sends its board each time."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gridglance.page.details import Details, understanding
from gridglance.page.routes import post
from gridglance.page.steps import followed, hint_json, parts_of, step_json
from gridglance.page.symbols import look_json
from gridglance.position import Position
from gridglance.solver import (
    Board,
    Game,
    GridglanceError,
    Hint,
    Markings,
    Verdict,
    board_from_json,
    board_to_json,
    family_named,
    family_of,
    new_puzzle,
)
from gridglance.solver.model.wording import sentence


class Seen(NamedTuple):
    """A board, with what the player calls its symbols and its regions."""

    board: Board
    names: list[str]
    colours: list[str]


@post("game/new")
def new_game(sent: Details) -> Details:
    with understanding():
        family = family_named(str(sent["puzzle"]))
        level, size, variant = str(sent["level"]), int(sent["size"]), str(sent["variant"])
        rules = family.rules(size, Markings(goal=sent["goal"])) if sent.get("goal") else None
    board = new_puzzle(rules or family.name, level, size=size, variants=[variant])
    noun = _noun(board)
    return started(board) | {"title": f"{noun[0].upper()}{noun[1:]}, {level}"}


@post("game/move")
def game_move(sent: Details) -> Details:
    """The action `take` follows the hint, and needs no cell."""
    position = seen(sent)
    if sent.get("action") == "take":
        return _judged(Game(followed(position.board, _next_step(position))), Verdict(True))
    game = Game(position.board, position.names)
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
    return _judged(game, act())


@post("game/hint")
def game_hint(sent: Details) -> Details:
    position = seen(sent)
    hint = _next_step(position)
    return {
        **hint_json(position.board, hint),
        "where": hint.reason(1),
        "region": sorted(hint.region),
        "outlines": [step_json(step.at(2)) for step in hint.steps],
        "steps": [*map(step_json, parts_of(hint))],
        "move": {"action": "take"},
    }


def game_json(board: Board) -> dict[str, object]:
    """What a game of this board is called, and its rules."""
    family = family_of(board.rules)
    aim = family.play.aim(board.rules)
    rules = " ".join(filter(None, [family.explain(board.rules), aim and sentence(aim)]))
    return {"title": f"Your {_noun(board)}", "rules": rules}


def started(board: Board) -> dict[str, object]:
    """All that the page makes a game of."""
    return game_json(board) | {"board": board_to_json(board), "look": look_json(Position(board))}


def seen(sent: Details) -> Seen:
    with understanding():
        board, names = board_from_json(sent["board"]), list(map(str, sent["names"]))
        if len(names) != board.rules.symbols:
            raise ValueError
        return Seen(board, names, list(map(str, sent.get("colours") or ())))


def _noun(board: Board) -> str:
    """Such as "killer Sudoku": the board's description less its size."""
    return family_of(board.rules).describe(board.rules).partition(" ")[2]


def _next_step(position: Seen) -> Hint:
    from gridglance.solver.coach import next_step

    hint = next_step(position.board, position.names, colours=position.colours)
    if hint is None:
        raise GridglanceError("No hint could be found for this board.")
    return hint


def _judged(game: Game, verdict: Verdict) -> Details:
    return {
        "accepted": verdict.accepted,
        "reason": verdict.reason,
        "conflicts": sorted(verdict.conflicts),
        "board": board_to_json(game.board),
        "finished": game.finished,
    }
