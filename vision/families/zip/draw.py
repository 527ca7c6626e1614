"""Drawing Zip: numbers on discs, walls, and an answer that is a line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from PIL import ImageDraw

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, Step
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.colours import ADDED, CHARCOAL, GREY, HINT, PENCIL, WHITE
from gridglance.vision.draw.drawing import Drawing, Solution
from gridglance.vision.draw.marks import Mark
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.families.zip.line import (
    DISC,
    Edge,
    draw_cuts,
    draw_example,
    draw_line,
    paint_cut,
    paint_line,
    rub_out,
)
from gridglance.vision.reading import Reading

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page

BAND_INK = (255, 150, 70)

# Shares of the cell.
BAND = 0.5
WALL = 0.13


class ZipDrawing(Drawing):
    def paint_board(self, page: Page, board: Board) -> None:
        page.rule(is_framed=False)
        _paint_band(page, board.drawn)
        for first, second in board.rules.markings.walls:
            sheet, low, high = page.sheet(1 + WALL), 0.5 - WALL / 2, 0.5 + WALL / 2
            box = (low, 0, high, 1) if second == first + 1 else (0, low, 1, high)
            sheet.rectangle(box, 0, CHARCOAL)
            page.lay(sheet.image(), first, second)
        for cell, number in super().written(board).items():
            sheet = page.sheet(DISC)
            sheet.ellipse(sheet.inset(0), CHARCOAL)
            sheet.text((0.5, 0.5), str(number), WHITE, "bold", 0.42 if number < 100 else 0.32)
            page.lay(sheet.image(), cell)

    def written(self, board: Board) -> dict[int, int]:
        """The numbers are part of the board, on their discs."""
        return {}

    def played(self, shown: Reading, board: Board) -> Overlay:
        return Overlay(under_marks=(partial(_redraw, before=shown.drawn, board=board),))

    def answer(self, base: Overlay, board: Board, solution: Solution, made: int = 0) -> Overlay:
        path = sorted(range(len(solution.cells)), key=solution.cells.__getitem__)
        numbered = _numbered(board)
        # Cells that keep their places in every solution are joined in every one.
        loose = [edge for edge in pairwise(path) if solution.undecided.intersection(edge)]
        firm = [edge for edge in pairwise(path) if edge not in loose]
        layers = (
            partial(rub_out, path=_forsaken(board.drawn, path), numbered=numbered),
            partial(draw_example, edges=loose, numbered=numbered),
            partial(draw_line, edges=firm, colour=ADDED, numbered=numbered),
        )
        return replace(base, under_marks=base.under_marks + layers, examples=solution.undecided)

    def step(
        self, base: Overlay, board: Board, steps: Sequence[Step], level: int, target: int | None
    ) -> Overlay:
        *earlier, step = (step.at(level) for step in steps)
        marks: dict[int, Mark] = dict.fromkeys(step.cells - step.region, "pattern")
        marks |= dict.fromkeys(step.evidence, "evidence")
        if target is not None:
            marks[target] = "target"
        known = [edge for before in earlier for edge in before.joins]
        cuts = [edge for each in (*earlier, step) for edge in each.cuts]
        stretch = [] if step.technique == MISTAKE else _stretch(board, step)
        supposed = [(link.start[0][0], link.end[0][0]) for link in step.links]
        lines = {
            "found earlier": (known, PENCIL),
            "must be joined": (step.joins, HINT),
            "draw this": (stretch, ADDED),
        }
        layers = [partial(draw_cuts, edges=cuts)]
        key: dict[str, Callable[[Sheet], None]] = {"cannot be joined": paint_cut} if cuts else {}
        if supposed:
            layers.append(partial(draw_example, edges=supposed, numbered=_numbered(board)))
            key["suppose this"] = partial(paint_line, colour=GREY)
        for meaning, (edges, colour) in lines.items():
            if edges:
                line = partial(draw_line, edges=edges, colour=colour, numbered=_numbered(board))
                layers.append(partial(line, has_direction=edges is stretch))
                key[meaning] = partial(paint_line, colour=colour)
        return replace(
            base,
            marks={**marks, **base.marks},
            region=step.region,
            over_marks=tuple(layers),
            key=key,
            has_rulers=True,
        )


def _numbered(board: Board) -> list[int]:
    return [cell for cell, number in enumerate(board.cells) if number]


def _stretch(board: Board, step: Step) -> list[Edge]:
    """From the end of the player's path, or from the 1, through the cells that the step places."""
    head = board.drawn[-1] if board.drawn else board.cells.index(1)
    return list(pairwise(dict.fromkeys([head, *(cell for cell, _ in step.places)])))


def _forsaken(old: Sequence[int], new: Sequence[int]) -> Sequence[int]:
    """The old path, from the last cell that the new one shares with it."""
    shared = list(takewhile(lambda cells: cells[0] == cells[1], zip(old, new, strict=False)))
    return old[max(len(shared) - 1, 0) :]


def _redraw(canvas: Canvas, before: Sequence[int], board: Board) -> None:
    rub_out(canvas, _forsaken(before, board.drawn), _numbered(board))
    if len(since := _forsaken(board.drawn, before)) > 1:
        draw_line(canvas, list(pairwise(since)), BAND_INK, _numbered(board), has_direction=False)


def _paint_band(page: Page, path: Sequence[int]) -> None:
    """The player's path, as the apps draw it."""
    sheet = page.sheet(BAND)
    sheet.ellipse(sheet.inset(0), BAND_INK)
    bend, pen = sheet.image(), ImageDraw.Draw(page.image)
    for cell in path:
        page.lay(bend, cell)
    middles = [tuple(at + page.pitch // 2 for at in page.corner(cell)) for cell in path]
    for ends in pairwise(middles):
        pen.line(ends, BAND_INK, bend.width)


DRAWING = ZipDrawing()
