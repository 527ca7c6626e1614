"""Boards that obey no rule and show every kind of marking: all that training needs, and quick."""

from __future__ import annotations

from dataclasses import replace

from tools.drawing.assets import Assets
from tools.drawing.dice import Dice
from tools.drawing.families.sudoku.board import Extras, marked_scene
from tools.drawing.families.sudoku.shapes import Group, any_cages, any_regions
from tools.drawing.position import Position, box_regions, scattered
from tools.drawing.screen import Scene

KINDS = {"killer": 42, "jigsaw": 19, "classic": 25, "other": 14, "kenken": 3}
OTHER_RULES = {"lines": 3, "arrows": 2.5, "dots": 3, "inequalities": 2.5, "kakuro": 1.2}
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3)}


def jigsaw_regions(dice: Dice, size: int) -> tuple[int, ...]:
    start = box_regions(size, BOXES.get(size, (1, size)))
    while (regions := any_regions(dice, size, start, dice.randint(10, 60) * size)) == start:
        pass
    return regions


def _sum(dice: Dice, cage: Group) -> str:
    """More often a rare one than real cages have, so that every digit is met in both places."""
    likely = sum(dice.sample(range(1, 10), min(len(cage), 9)))
    return str(dice.randint(1, 45) if dice.chance(0.35) else likely)


def _contents(dice: Dice, kind: str) -> tuple[Position, Extras]:
    jigsaw = kind == "jigsaw" or (kind in ("killer", "other") and dice.chance(0.08))
    rules = (dice.pick(OTHER_RULES),) if kind == "other" else ()
    boxless = kind == "kenken" or rules == ("kakuro",)
    boxless |= rules == ("inequalities",) and dice.chance(0.6)
    odd_sizes = {5: 1.5, 7: 2, 8: 1.5} if jigsaw or boxless else {}
    size = dice.pick({9: 12, 6: 2.5, 4: 0.7 * (not jigsaw)} | odd_sizes)
    box = None if jigsaw or boxless else BOXES[size][:: dice.choice([1, 1, -1])]
    position = scattered(dice, size, size, box)
    if jigsaw and not boxless:
        position = replace(position, regions=jigsaw_regions(dice, size))
    if kind not in ("classic", "jigsaw"):
        kept = dice.pick({0: 4, dice.uniform(0, 0.4): 3, 1: 3}) * (rules != ("kakuro",))
        cells = tuple(value * dice.chance(kept) for value in position.cells)
        filled = frozenset(cell for cell, value in enumerate(cells) if value)
        entered, wrong = position.entered & filled, position.wrong & filled
        position = replace(position, cells=cells, entered=entered, wrong=wrong)

    cages = {}
    if kind in ("killer", "kenken") or (kind == "other" and not boxless and dice.chance(0.15)):
        caged = dice.pick({1: 6, dice.uniform(0.3, 0.95): 1}) if kind != "kenken" else 1
        cages = {cage: _sum(dice, cage) for cage in any_cages(dice, size) if dice.chance(caged)}
    if kind == "killer" and dice.chance(0.08):
        cages = {c: t for c, t in cages.items() if len(c) > 1 or not position.cells[c[0]]}
    if kind == "kenken":
        signs = dice.choice(["+-x/", "+-\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}", "+-*/"])
        cages = {c: text + dice.choice(signs) * (len(c) > 1) for c, text in cages.items()}
    notes = {}
    if rules != ("kakuro",) and dice.chance(0.85 if kind == "classic" else 0.35):
        share, usual = dice.uniform(0.2, 1.3), dice.uniform(1, 4.5)
        notes = {
            cell: dice.sample(range(1, size + 1), min(1 + int(dice.expovariate(1 / usual)), size))
            for cell, value in enumerate(position.cells)
            if not value and dice.chance(share)
        }
    return position, Extras(cages, not boxless and dice.chance(0.1), notes, rules)


def training_scene(dice: Dice, assets: Assets, pitches: tuple[float, float] = (34, 64)) -> Scene:
    position, extras = _contents(dice, dice.pick(KINDS))
    return marked_scene(dice, assets, position, extras, dice.spread(*pitches))
