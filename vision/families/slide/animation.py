"""An answer's moves as a GIF, played with the picture's own tiles."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw

from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.hints.close_up import close_up
from gridglance.vision.draw.typeface import font
from gridglance.vision.families.slide.arrows import ARROW, GROUP_FILL, follow
from gridglance.vision.image.grid import Grid, Pixels

GIF_BOARD_SIDE = 420
"""Pixels, at which a few hundred frames stay small in memory and in the file."""
FOOT = 52
BAR = 6

MOST_FRAMES = 400
"""A longer answer has fewer frames to a move, down to one."""
FRAMES_TO_A_MOVE = 4
# Milliseconds.
MOVE = 700
"""Slow enough to play along."""
GLIDE = 40
PAUSE = 2000
"""On the first position and on the last."""


def encode_moves(
    picture: Pixels, grid: Grid, cells: Sequence[int], tiles: Sequence[int], comment: bytes
) -> bytes:
    picture, grid = close_up(picture, grid, GIF_BOARD_SIDE)
    frames, file = _frames(picture, grid, cells, tiles), io.BytesIO()
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, loop=0, comment=comment, optimize=False
    )
    return file.getvalue()


def _frames(
    picture: Pixels, grid: Grid, cells: Sequence[int], tiles: Sequence[int]
) -> Iterator[Image.Image]:
    height, width = picture.shape[:2]
    total = len(tiles)
    # Colours are chosen once, and tiles then move as indices: quick, and nothing flickers.
    whole = np.vstack([picture, _foot(width, f"Move {total} of {total}", 0.5)])
    palette = Image.fromarray(whole).quantize(256, Image.Quantize.FASTOCTREE)
    board = np.array(palette)[:height]
    wide, high = np.rint(grid.cell_size).astype(int)
    origins = np.rint(grid.quads.mean(axis=1) - (wide / 2, high / 2)).astype(int)

    def window(of: Pixels, corner: Sequence[int]) -> Pixels:
        return of[corner[1] : corner[1] + high, corner[0] : corner[0] + wide]

    def foot(text: str, done: int) -> Pixels:
        strip = Image.fromarray(_foot(width, text, done / total))
        return np.asarray(strip.quantize(palette=palette, dither=Image.Dither.NONE))

    def frame(indices: Pixels, below: Pixels, duration: int) -> Image.Image:
        image = Image.fromarray(np.asarray(cv2.vconcat([indices, below])))
        image.putpalette(palette.getpalette() or [])
        image.info["duration"] = duration
        return image

    hole = window(board, origins[cells.index(0)]).copy()
    parts = int(np.clip(MOST_FRAMES // total, 1, FRAMES_TO_A_MOVE))
    yield frame(board, foot(f"{total} move{'s' * (total > 1)}", 0), PAUSE)
    for number, (source, gap) in enumerate(follow(cells, tiles), 1):
        below = foot(f"Move {number} of {total}: tile {tiles[number - 1]}", number)
        tile = window(board, origins[source]).copy()
        window(board, origins[source])[:] = hole
        for part in range(1, parts):
            between = board.copy()
            corner = origins[source] + (origins[gap] - origins[source]) * part // parts
            window(between, corner)[:] = tile
            yield frame(between, below, GLIDE)
        window(board, origins[gap])[:] = tile
        yield frame(board, below, PAUSE if number == total else MOVE - GLIDE * (parts - 1))


def _foot(width: int, text: str, progress: float) -> Pixels:
    strip = Image.new("RGB", (width, FOOT), CHARCOAL)
    strip.paste(GROUP_FILL, (0, 0, width, BAR))
    strip.paste(ARROW, (0, 0, round(progress * width), BAR))
    middle = (width / 2, (FOOT + BAR) / 2)
    ImageDraw.Draw(strip).text(middle, text, WHITE, font("medium", 22), anchor="mm")
    return np.asarray(strip)
