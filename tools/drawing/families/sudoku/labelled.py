"""Screens of proper puzzles, plain enough for a person to read."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from gridglance.solver import Board, Label, new_puzzle, solve
from tools.drawing.assets import Assets
from tools.drawing.families.sudoku.board import Extras, marked_scene
from tools.drawing.families.sudoku.other_rules import PAINTERS
from tools.drawing.labelled import BOARD_PIXELS, LEAST_CONTRAST, SMALLEST_DIGIT
from tools.drawing.position import Position, box_regions
from tools.drawing.rng import Rng
from tools.drawing.screen import Scene, Screen, paint

KINDS = ("notes", "killer", "jigsaw", "diagonal", "other-rules")
SIZES = {"killer": {9: 8, 6: 1.5, 4: 0.5}, "jigsaw": {9: 6, 8: 1, 7: 1, 6: 1.5, 5: 0.5}}
LAYOUTS = {"phone": 5, "crop": 2, "landscape": 1.5, "framed": 0.7, "desktop": 1}
SMALLEST_PRINT = 9  # pixels high
MOST_SHRINKING = 0.6  # of a page in a frame or a window


def played(rng: Rng, puzzle: Board, entered: float, noted: float) -> Board:
    """With right entries in a share of the empty cells, and notes in a share of the rest."""
    board, solution = puzzle, solve(puzzle).solution or ()
    symbols = range(1, puzzle.rules.symbols + 1)
    for cell in (cell for cell, symbol in enumerate(puzzle.cells) if not symbol):
        if rng.chance(entered):
            board = board.with_symbol(cell, solution[cell], entered=True)
        elif rng.chance(noted):
            others = rng.sample(symbols, min(int(rng.expovariate(0.45)), len(symbols)))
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


def scene_of(rng: Rng, assets: Assets, position: Position, extras: Extras) -> Scene:
    layout = rng.pick(LAYOUTS)
    pitch = rng.spread(*BOARD_PIXELS) / (position.size * 9) ** 0.5
    scene = marked_scene(rng, assets, position, extras, pitch, SMALLEST_PRINT)
    face = replace(scene.face, least_contrast=max(scene.face.least_contrast, LEAST_CONTRAST))
    pitch = max(pitch, SMALLEST_DIGIT / face.height)
    pitch /= MOST_SHRINKING**0.5 if layout in ("framed", "desktop") else 1
    return replace(scene, face=face, layout=layout, pitch=pitch)


def labelled_screen(rng: Rng, assets: Assets, kind: str | None = None) -> tuple[Label, Screen]:
    """`kind` is one of KINDS."""
    kind = kind or rng.choice(KINDS)
    variants = [kind] if kind in ("killer", "jigsaw", "diagonal") else []
    if kind in SIZES and rng.chance(0.08):
        variants.append(rng.choice(["diagonal", "killer"]))
    size = rng.pick(SIZES.get(kind, {9: 1})) if len(set(variants)) < 2 else 9
    puzzle = new_puzzle("sudoku", "easy", rng.getrandbits(32), size=size, variants=variants)
    noted = rng.uniform(0.2, 1.2) * (kind == "notes" or rng.chance(0.3))
    board = played(rng, puzzle, rng.uniform(0, 0.5) * rng.chance(0.5), noted)
    rules = [rng.choice(list(PAINTERS))] if kind == "other-rules" else []
    if rules:
        # The added rule does the work of most givens.
        kept = 0 if rules == ["kakuro"] else rng.uniform(0.1, 0.45)
        board = Board(puzzle.rules, tuple(value * rng.chance(kept) for value in puzzle.cells))
    scene = scene_of(rng, assets, *contents_of(board, rules))
    tags = ("drawn", kind, scene.layout)
    label = Label("none", tags=tags, foreign_rule=rules[0]) if rules else solved_label(board, tags)
    if rules == ["clues"]:
        # They stand in the margins, which most layouts make too narrow to hold them.
        scene = replace(scene, layout="photo", blur=0.01, adjoined=False)
    return label, paint(rng, assets, scene)
