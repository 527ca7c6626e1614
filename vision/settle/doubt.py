"""From odds to a reading: which puzzle it is, what is in doubt, and what the rules can settle."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from gridglance.solver import FRUIT, Board, Rules, find_clashes
from gridglance.vision.families.sudoku.boxes import box_agreement, box_choices, is_jigsaw
from gridglance.vision.reading import Artwork, Guidance, Reading, Refusal
from gridglance.vision.recognise import SUDOKU_SIZES, TRUSTED, Evidence
from gridglance.vision.settle.correct import is_proper, settled, with_likely_entries

BOXES_SEEN = 0.3  # the lead in box agreement from which the lines alone say how boxes lie

HIDDEN = 0.3  # a cell's presence, below which something covers it
MOST_OVERHANG = 0.33  # a keypad in step with the cells stays below; a samurai board is far above
# Shares of the symbols: what play and misreading can cause, against another game altogether.
MOST_STRANGERS = 0.15
MOST_CLASHING = 0.4
MOST_DOUBTFUL = 0.25
FEW = 4  # cells; so few are never too many


def interpret(evidence: Evidence, guidance: Guidance, fixes: Mapping[int, int]) -> Reading:
    odds = evidence.odds.copy()
    for cell, value in fixes.items():
        odds[cell] = np.eye(odds.shape[1])[value]
    cells = tuple(odds.argmax(axis=1).tolist())
    hidden = frozenset(np.flatnonzero(evidence.sighting.presence < HIDDEN).tolist()) - {*fixes}
    doubtful = hidden | frozenset(np.flatnonzero(odds.max(axis=1) < TRUSTED).tolist())
    reading = Reading(evidence.sighting.grid, cells, evidence.look, None, doubtful=doubtful)

    told = guidance.corners is not None and guidance.puzzle is not None
    choices = _possible_rules(evidence, guidance)
    reason = None if told else _why_no_puzzle(evidence, cells, choices)
    if reason or not choices:
        size = evidence.sighting.grid.size
        reason = reason or f"a grid of {size}x{size} such cells is no puzzle that Gridglance knows"
        return replace(reading, refusal=Refusal("unsupported", reason))

    board = with_likely_entries(settled(odds, choices, evidence.styles), odds)
    if (
        not told
        and board.rules.box
        and is_jigsaw(evidence.sighting.walls, board.rules)
        and not _proves_its_boxes(board)
    ):
        return replace(reading, refusal=Refusal("unsupported", "its regions are not regular boxes"))
    runners_up = np.argsort(-odds, axis=1)[:, :2].tolist()
    reading = replace(
        reading,
        cells=board.cells,
        rules=board.rules,
        entered=board.entered,
        alternatives={c: next(v for v in runners_up[c] if v != board.cells[c]) for c in doubtful},
    )
    return replace(reading, refusal=_why_no_answer(board, doubtful, hidden, told))


def _possible_rules(evidence: Evidence, guidance: Guidance) -> list[Rules]:
    size, symbols = evidence.sighting.grid.size, evidence.odds.shape[1] - 1
    if size == FRUIT.size and isinstance(evidence.look, Artwork):
        return [FRUIT] if symbols == FRUIT.symbols and guidance.puzzle != "sudoku" else []
    if size not in SUDOKU_SIZES or symbols != size or guidance.puzzle == "fruit":
        return []
    walls = evidence.sighting.walls
    choices = box_choices(walls)
    best = box_agreement(walls, choices[0])
    return [rules for rules in choices if best - box_agreement(walls, rules) < BOXES_SEEN]


def _why_no_puzzle(evidence: Evidence, cells: tuple[int, ...], choices: list[Rules]) -> str | None:
    if evidence.sighting.overhang > MOST_OVERHANG:
        return "its cells do not form one square board"
    if evidence.clues_around:
        return "it has clues around its edge, which Sudoku does not"
    if not choices:
        return None
    rules, kinds = choices[0], len({*cells} - {0})
    if (evidence.strangers > 0.5).sum() > max(FEW, MOST_STRANGERS * np.count_nonzero(cells)):
        return "it holds symbols that are not Sudoku's"
    if isinstance(evidence.look, Artwork) and kinds < rules.symbols - 1:
        return f"it shows too few kinds of picture for a {rules.name} board of its size"
    return None


def _why_no_answer(
    board: Board, doubtful: frozenset[int], hidden: frozenset[int], told: bool
) -> Refusal | None:
    symbols = np.count_nonzero(board.cells)
    if len(hidden) > min(FEW, board.rules.size // 2):
        return Refusal("unsure", "part of the board is covered or hard to make out")
    clashing = len(find_clashes(board.givens) - doubtful)
    if not told and clashing > max(2 * FEW, MOST_CLASHING * symbols):
        return Refusal("unsupported", f"its symbols do not follow the {board.rules.name} rules")
    if len(doubtful) > max(FEW, MOST_DOUBTFUL * symbols):
        return Refusal("unsure", "too many cells are hard to read")
    return None


def _proves_its_boxes(board: Board) -> bool:
    """Shades can pass for a jigsaw's borders, but only small jigsaws fit regular boxes by luck."""
    return board.rules.size > 6 and is_proper(board) and len(find_clashes(board)) <= 2 * FEW
