"""Screens of proper puzzles, plain enough for a person to read."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from gridglance.solver import Board, Label, new_puzzle, solve
from tools.drawing.assets import Assets
from tools.drawing.dice import Dice
from tools.drawing.families.sudoku.board import Extras, marked_scene
from tools.drawing.families.sudoku.other_rules import PAINTERS
from tools.drawing.labelled import BOARD_PIXELS, LEAST_CONTRAST, SMALLEST_DIGIT
from tools.drawing.position import Position, box_regions
from tools.drawing.screen import Scene, Screen, paint

KINDS = ("notes", "killer", "jigsaw", "diagonal", "other-rules")
SIZES = {"killer": {9: 8, 6: 1.5, 4: 0.5}, "jigsaw": {9: 6, 8: 1, 7: 1, 6: 1.5, 5: 0.5}}
LAYOUTS = {"phone": 5, "crop": 2, "landscape": 1.5, "framed": 0.7, "desktop": 1}
SMALLEST_PRINT = 9  # pixels high
MOST_SHRINKING = 0.6  # of a page in a frame or a window


def played(dice: Dice, puzzle: Board, entered: float, noted: float) -> Board:
    """With right entries in a share of the empty cells, and notes in a share of the rest."""
    board, solution = puzzle, solve(puzzle).solution or ()
    symbols = range(1, puzzle.rules.symbols + 1)
    for cell in (cell for cell, symbol in enumerate(puzzle.cells) if not symbol):
        if dice.chance(entered):
            board = board.with_symbol(cell, solution[cell], entered=True)
        elif dice.chance(noted):
            others = dice.sample(symbols, min(int(dice.expovariate(0.45)), len(symbols)))
            board = board.with_notes(cell, {solution[cell], *others})
    return board


def solved_label(board: Board, tags: tuple[str, ...]) -> Label:
    """With its solution, for a scorer that knows only the plain rules."""
    full = Board(board.rules, solve(board.givens).solution or ())
    solution = " ".join("".join(map(str, row)) for row in full.rows)
    return replace(Label.of(board, tags), solution=solution)


def contents_of(board: Board, other_rules: Collection[str] = ()) -> tuple[Position, Extras]:
    size, box, markings = board.rules.size, board.rules.box, board.rules.markings
    regions = markings.regions or box_regions(size, box)
    cages = {cage.cells: str(cage.total) for cage in markings.cages}
    notes = {cell: sorted(board.notes_at(cell)) for cell in board.notes}
    position = Position(size, board.cells, regions, box, board.entered)
    return position, Extras(cages, markings.diagonals, notes, tuple(other_rules))


def scene_of(dice: Dice, assets: Assets, position: Position, extras: Extras) -> Scene:
    layout = dice.pick(LAYOUTS)
    pitch = dice.spread(*BOARD_PIXELS) / (position.size * 9) ** 0.5
    scene = marked_scene(dice, assets, position, extras, pitch, SMALLEST_PRINT)
    face = replace(scene.face, least_contrast=max(scene.face.least_contrast, LEAST_CONTRAST))
    pitch = max(pitch, SMALLEST_DIGIT / face.height)
    pitch /= MOST_SHRINKING**0.5 if layout in ("framed", "desktop") else 1
    return replace(scene, face=face, layout=layout, pitch=pitch)


def labelled_screen(dice: Dice, assets: Assets, kind: str | None = None) -> tuple[Label, Screen]:
    """`kind` is one of KINDS."""
    kind = kind or dice.choice(KINDS)
    variants = [kind] if kind in ("killer", "jigsaw", "diagonal") else []
    if kind in SIZES and dice.chance(0.08):
        variants.append(dice.choice(["diagonal", "killer"]))
    size = dice.pick(SIZES.get(kind, {9: 1})) if len(set(variants)) < 2 else 9
    puzzle = new_puzzle("sudoku", "easy", dice.getrandbits(32), size=size, variants=variants)
    noted = dice.uniform(0.2, 1.2) * (kind == "notes" or dice.chance(0.3))
    board = played(dice, puzzle, dice.uniform(0, 0.5) * dice.chance(0.5), noted)
    rules = [dice.choice(list(PAINTERS))] if kind == "other-rules" else []
    if rules:
        # The added rule does the work of most givens.
        kept = 0 if rules == ["kakuro"] else dice.uniform(0.1, 0.45)
        board = Board(puzzle.rules, tuple(value * dice.chance(kept) for value in puzzle.cells))
    scene = scene_of(dice, assets, *contents_of(board, rules))
    tags = ("drawn", kind, scene.layout)
    label = Label("none", tags=tags, foreign_rule=rules[0]) if rules else solved_label(board, tags)
    if rules == ["clues"]:
        # They stand in the margins, which most layouts make too narrow to hold them.
        scene = replace(scene, layout="photo", blur=0.01, adjoined=False)
    return label, paint(dice, assets, scene)
