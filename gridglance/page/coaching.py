"""The coach: a walk-through, a rating, why an entry is wrong, and practice.

The page draws each step itself, so that a slider through them needs no further call.
"""

from __future__ import annotations

from gridglance.page.details import Details, understanding
from gridglance.page.playing import seen, started
from gridglance.page.routes import post
from gridglance.page.steps import parts_of, practice_json, step_json
from gridglance.solver import GridglanceError, board_to_json, cell_name

MOST_EXPLAINED = 5
"""Wrong entries at once. Each takes a search."""


@post("coach/walk")
def walk(sent: Details) -> Details:
    from gridglance.solver.coach import walk_through

    board, names, colours = seen(sent)
    found = walk_through(board, names, colours=colours)
    if found is None:
        raise GridglanceError("No way to the end was found for this board.")
    stages = [
        {
            "board": board_to_json(before),
            "title": "at a glance" if is_run else step.technique,
            "parts": [*map(step_json, (() if is_run else step.parts) or [step])],
            "is_crux": is_crux,
            "practice": None if is_run else practice_json(board, step.technique),
        }
        for before, step, is_crux, is_run in found.stages
    ]
    return {"stages": stages, "end": board_to_json(found.end)}


@post("coach/rating")
def rating(sent: Details) -> Details:
    from gridglance.solver.coach import rate

    board = seen(sent).board
    found = rate(board)
    if found is None:
        raise GridglanceError("Only a puzzle with just one solution can be rated.")
    hardest = f"Its hardest step is {found.hardest}. " if found.hardest else ""
    return {
        "title": f"{found.grade.capitalize()}: {found.score:.1f}",
        "text": f"{hardest}Scores run from about 1 to 10, and are of the givens alone.",
        "techniques": [
            {"name": name, "count": count, "practice": practice_json(board, name)}
            for name, count in found.techniques.items()
        ],
    }


@post("coach/why")
def why(sent: Details) -> list[Details]:
    from gridglance.solver.coach import why_wrong

    board, names, colours = seen(sent)
    with understanding():
        cells = [range(len(board.cells)).index(cell) for cell in sent["cells"][:MOST_EXPLAINED]]
    hints = {cell: why_wrong(board, cell, names, colours=colours) for cell in cells}
    told: list[Details] = [
        {
            "cell": cell,
            "title": cell_name(cell, board.rules.size).capitalize(),
            "parts": [*map(step_json, parts_of(hint))],
        }
        for cell, hint in hints.items()
        if hint
    ]
    if not told:
        raise GridglanceError("No short reason was found.")
    return told


@post("coach/practice")
def practice(sent: Details) -> Details:
    from gridglance.solver.coach import practice_position

    with understanding():
        puzzle, technique = str(sent["puzzle"]), str(sent["technique"])
    return started(practice_position(puzzle, technique)) | {
        "title": f"Practice: {technique}",
        "opening": f"The easiest step here is {technique}. Find it, or ask for a hint.",
    }
