"""New styles for a measured board, as apps have them: highlights, alarms and other inks."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.solver import Board, Rules, find_clashes
from gridglance.solver.model.markings import Cage, Markings
from gridglance.vision.decode.scorer import describe
from gridglance.vision.image.colour import lab
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Grounds, Styles
from tools.drawing.rng import BLACK, WHITE, Rng, legible, opposite
from tools.models.played_boards import Played

ALARM_RED = 15  # CIELAB a*, above the board's usual
RED, GREEN = (235, 45, 45), (60, 175, 80)
AS_DRAWN = 0.35  # of the examples whose entries show


class Restyler:
    """Gives a measured board other styles, since drawing one costs as much as thirty of these."""

    def __init__(self, rng: Rng, played: Played) -> None:
        self.rng, self.played, styles = rng, played, played.styles
        self.values = np.array(played.board.cells)
        self.entered, self.wrong = (
            np.isin(np.arange(len(self.values)), list(cells))
            for cells in (played.board.entered, played.wrong)
        )
        self.given = (self.values > 0) & ~self.entered
        self.inks, self.papers = styles.inks.copy(), styles.papers.copy()
        self.weights = styles.weights.copy()
        self.heights = None if styles.heights is None else styles.heights.copy()
        self.offsets, self.bare = (part.copy() for part in styles.grounds)
        self.shown = played.shows_entries

    def example(self) -> tuple[Floats, Floats, Floats]:
        rules = self.played.board.rules
        if not (self.shown and self.rng.chance(AS_DRAWN)):
            rules = self.restyle(rules)
        self.recolour()
        spoilt, grounds = self.played.styles.spoilt, Grounds(self.offsets, self.bare)
        styles = Styles(self.inks, self.papers, self.weights, self.heights, None, spoilt, grounds)
        facts, relations = describe(Board(rules, self.values.tolist()), styles)
        return facts, relations, self.entered.astype(np.float32)

    def restyle(self, rules: Rules) -> Rules:
        rng = self.rng
        if rng.chance(0.45):
            spared = rng.choice(np.flatnonzero(self.entered)) if self.entered.any() else -1
            others = self.entered & ~self.wrong & (np.arange(len(self.values)) != spared)
            self.remove(others, rng.pick({rng.random(): 1, 0.97: 1}))
        if not self.entered.any() and rng.chance(0.3):
            self.entered = self.given & (
                rng.arrays.random(len(self.values)) < rng.spread(0.03, 0.2)
            )
            self.given, self.shown = self.given & ~self.entered, False
        if rng.chance(0.15 if self.shown else 0.75):
            self.set_apart()
        self.highlight()
        if not self.shown:
            self.entered &= self.wrong & self.reddened()
        return self.with_few_givens(rules) if rules.box and rng.chance(0.1) else rules

    def set_apart(self) -> None:
        rng, is_digits = self.rng, self.heights is not None
        cues = {"ink": 4 if is_digits else 0.5, "shade": 3, "size": 0.6, "hand": is_digits}
        cue, count = rng.pick(cues), len(self.values)
        if cue == "ink":
            colour = rng.pick({rng.colour(): 4, rng.colour(saturation=(0, 0.1)): 1})
            self.reink(self.given if rng.chance(0.3) else self.entered, colour)
        elif cue == "shade":
            side = rng.pick({"given": 6, "entered": 2, "open": 2})
            cells = {"given": self.given, "entered": self.entered, "open": ~self.given}[side]
            tint = rng.arrays.normal(0, 0.35, 3) + rng.choice([-1, 1])
            self.papers[cells] += tint * rng.spread(10, 70)
        elif cue == "size":
            sizes = self.heights if is_digits else self.weights
            sizes[self.entered] *= rng.uniform(0.65, 0.85)
        else:
            pen = rng.choice([(40, 50, 140), (70, 70, 75), (30, 30, 40)])
            self.reink(self.entered, pen, rng.uniform(0.3, 1))
            self.inks[self.entered] += rng.arrays.normal(0, 9, (self.entered.sum(), 1))
            for sizes, usual in ((self.weights, (0.5, 0.85)), (self.heights, (0.85, 1.35))):
                shaky = rng.uniform(*usual) * rng.arrays.lognormal(0, 0.1, count)
                sizes[self.entered] *= shaky[self.entered]
        self.shown = True

    def reink(self, cells: Floats, colour: tuple[int, int, int], share: float = 1) -> None:
        if cells.any():
            paper = tuple(np.median(self.papers, axis=0).clip(0, 255).astype(int).tolist())
            change = legible(colour, paper, 50) - np.median(self.inks[cells], axis=0)
            self.inks[cells] += change * share * self.rng.arrays.uniform(0.9, 1, (cells.sum(), 1))

    def shade(self, cells: Floats, colour: tuple[int, int, int], share: float) -> None:
        self.papers[cells] += (colour - self.papers[cells]) * share
        self.offsets[cells] *= 1 - share

    def light(self, cells: Floats, colour: tuple[int, int, int], share: float) -> None:
        """Shade cells as a highlight does, which may bring its own ink and weight."""
        self.shade(cells, colour, share)
        cells = cells & (self.values > 0)
        if cells.any() and self.heights is not None and self.rng.chance(0.3):
            ink = np.array(self.rng.choice([opposite(colour), opposite(colour), BLACK, WHITE]))
            self.inks[cells] = ink + (self.papers[cells] - ink) * self.rng.uniform(0, 0.2)
            self.weights[cells] *= self.rng.pick({1: 1, self.rng.spread(0.6, 1.5): 1})

    def highlight(self) -> None:
        rng, size = self.rng, self.played.board.rules.size
        rows, columns = np.divmod(np.arange(size * size), size)
        if self.wrong.any() and rng.chance(0.45):
            board = Board(self.played.board.rules, self.values.tolist())
            clashing = np.isin(np.arange(size * size), list(find_clashes(board))) | self.wrong
            cell = np.flatnonzero(self.wrong)[0]
            lines = (rows == rows[cell]) | (columns == columns[cell]) & rng.chance(0.5)
            reach = rng.choice([self.wrong, self.wrong, lines, clashing, clashing, clashing])
            red = rng.colour((0.3, 0.75), (0.5, 1), (-0.04, 0.03))
            if rng.chance(0.45) and self.heights is not None:
                self.reink(reach & (self.values > 0), red)
                self.weights[reach] *= rng.pick({1: 2, rng.uniform(1.1, 1.6): 1})
            else:
                self.light(reach, red, rng.uniform(0.15, 1))
        if self.entered.any() and rng.chance(0.03):
            self.shade(self.entered & ~self.wrong, GREEN, rng.uniform(0.2, 1))
            self.shade(self.wrong, RED, rng.uniform(0.2, 1))
            self.shown = True
        if rng.chance(0.4):
            # The selection mostly rests on what the player has just put in.
            recent = self.entered if self.entered.any() and rng.chance(0.75) else self.values
            cell = rng.choice(np.flatnonzero(recent))
            if rng.chance(0.5):
                cross = (rows == rows[cell]) | (columns == columns[cell])
                self.shade(cross, rng.colour(saturation=(0, 0.6)), rng.uniform(0.05, 0.25))
            twins = (self.values == self.values[cell]) & rng.chance(0.6)
            colour = rng.colour()
            if self.heights is not None and rng.chance(0.2):
                self.reink(twins, colour)
                self.weights[twins] *= rng.pick({1: 2, rng.uniform(1.1, 1.5): 1})
                return
            self.light(twins, colour, rng.uniform(0.15, 1))
            selection = rng.choice([colour, rng.surface()])
            self.light(np.arange(size * size) == cell, selection, rng.uniform(0.3, 1))

    def reddened(self) -> Floats:
        redness = np.maximum(
            *(
                a - np.median(a[self.values > 0])
                for a in (lab(self.inks)[:, 1], lab(self.papers)[:, 1])
            )
        )
        return redness > ALARM_RED

    def with_few_givens(self, rules: Rules) -> Rules:
        """As in killer Sudoku and Tango, whose markings stand in for givens."""
        if not self.entered.any() and self.rng.chance(0.3):
            self.reink(self.given, self.rng.colour((0.3, 0.6), (0.5, 1)))
            self.entered, self.given = self.given, self.entered
        self.remove(self.given, self.rng.pick({1: 1, self.rng.random(): 2}))
        return replace(rules, markings=Markings(cages=(Cage(1, (0,)),)))

    def remove(self, cells: Floats, share: float) -> None:
        empty = np.flatnonzero(self.values == 0)
        gone = cells & (self.rng.arrays.random(len(cells)) < share)
        if len(empty) and (~gone & (self.values * self.weights > 0)).sum() > 2:
            nearest = np.abs(empty - np.flatnonzero(gone)[:, None]).argmin(axis=1)
            for trait in (self.papers, self.offsets, self.bare, self.values):
                trait[gone] = trait[empty[nearest]]
            self.entered, self.wrong = self.entered & ~gone, self.wrong & ~gone

    def recolour(self) -> None:
        """Red keeps its channel, since it alone has a usual meaning."""
        rng = self.rng
        order, gains = rng.choice([[0, 1, 2], [0, 2, 1]]), rng.arrays.uniform(0.85, 1.05, 3)
        grain = rng.arrays.normal(0, rng.spread(0.1, 3), self.inks.shape)
        self.inks = ((self.inks[:, order] + grain) * gains).clip(0, 255)
        self.papers = (self.papers[:, order] * gains).clip(0, 255)
        self.offsets = self.offsets[..., order] * gains
