"""Boards that obey no rule and show every kind of marking: all that training needs, and quick."""

from __future__ import annotations

from dataclasses import replace

from tools.drawing.assets import Assets
from tools.drawing.families.sudoku.board import Extras, marked_scene
from tools.drawing.families.sudoku.shapes import Group, any_cages, any_regions
from tools.drawing.position import Position, box_regions, scattered
from tools.drawing.rng import Rng
from tools.drawing.screen import Scene

KINDS = {"killer": 42, "jigsaw": 19, "classic": 25, "other": 14, "kenken": 3}
OTHER_RULES = {"lines": 3, "arrows": 2.5, "dots": 3, "inequalities": 2.5, "kakuro": 1.2}
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3)}


def jigsaw_regions(rng: Rng, size: int) -> tuple[int, ...]:
    start = box_regions(size, BOXES.get(size, (1, size)))
    while (regions := any_regions(rng, size, start, rng.randint(10, 60) * size)) == start:
        pass
    return regions


def _sum(rng: Rng, cage: Group) -> str:
    """More often a rare one than real cages have, so that every digit is met in both places."""
    likely = sum(rng.sample(range(1, 10), min(len(cage), 9)))
    return str(rng.randint(1, 45) if rng.chance(0.35) else likely)


def _contents(rng: Rng, kind: str) -> tuple[Position, Extras]:
    jigsaw = kind == "jigsaw" or (kind in ("killer", "other") and rng.chance(0.08))
    rules = (rng.pick(OTHER_RULES),) if kind == "other" else ()
    boxless = kind == "kenken" or rules == ("kakuro",)
    boxless |= rules == ("inequalities",) and rng.chance(0.6)
    odd_sizes = {5: 1.5, 7: 2, 8: 1.5} if jigsaw or boxless else {}
    size = rng.pick({9: 12, 6: 2.5, 4: 0.7 * (not jigsaw)} | odd_sizes)
    box = None if jigsaw or boxless else BOXES[size][:: rng.choice([1, 1, -1])]
    position = scattered(rng, size, size, box)
    if jigsaw and not boxless:
        position = replace(position, regions=jigsaw_regions(rng, size))
    if kind not in ("classic", "jigsaw"):
        kept = rng.pick({0: 4, rng.uniform(0, 0.4): 3, 1: 3}) * (rules != ("kakuro",))
        cells = tuple(value * rng.chance(kept) for value in position.cells)
        filled = frozenset(cell for cell, value in enumerate(cells) if value)
        entered, wrong = position.entered & filled, position.wrong & filled
        position = replace(position, cells=cells, entered=entered, wrong=wrong)

    cages = {}
    if kind in ("killer", "kenken") or (kind == "other" and not boxless and rng.chance(0.15)):
        caged = rng.pick({1: 6, rng.uniform(0.3, 0.95): 1}) if kind != "kenken" else 1
        cages = {cage: _sum(rng, cage) for cage in any_cages(rng, size) if rng.chance(caged)}
    if kind == "killer" and rng.chance(0.08):
        cages = {c: t for c, t in cages.items() if len(c) > 1 or not position.cells[c[0]]}
    if kind == "kenken":
        signs = rng.choice(["+-x/", "+-\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}", "+-*/"])
        cages = {c: text + rng.choice(signs) * (len(c) > 1) for c, text in cages.items()}
    notes = {}
    if rules != ("kakuro",) and rng.chance(0.85 if kind == "classic" else 0.35):
        share, usual = rng.uniform(0.2, 1.3), rng.uniform(1, 4.5)
        notes = {
            cell: rng.sample(range(1, size + 1), min(1 + int(rng.expovariate(1 / usual)), size))
            for cell, value in enumerate(position.cells)
            if not value and rng.chance(share)
        }
    return position, Extras(cages, not boxless and rng.chance(0.1), notes, rules)


def training_scene(rng: Rng, assets: Assets, pitches: tuple[float, float] = (34, 64)) -> Scene:
    position, extras = _contents(rng, rng.pick(KINDS))
    return marked_scene(rng, assets, position, extras, rng.spread(*pitches))
