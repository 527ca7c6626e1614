"""The answer's symbols, drawn so that they are told at a glance from those that were there."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from gridglance.vision.draw.answer.clearing import Clearing
from gridglance.vision.draw.answer.inks import choose_inks, plain_ink
from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.canvas import Canvas, Stamp
from gridglance.vision.draw.colours import GREY, WHITE
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.marks import Mark, mark_stamp, plate_stamp
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.draw.symbols import PICTURE_SPAN, Ink, digit_stamp, picture_of, picture_stamp
from gridglance.vision.image.colour import lab, magnitudes
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Artwork, Colour, Lettering, Reading

ASIDE = 0.44
"""Share of the cell: the answer's corner, where the cell's own digit may be showing."""

EXAMPLE = 0.7
"""The size of an example, against that of the answer."""
PLATES = (WHITE, (176, 210, 255), (16, 40, 96))
"""Behind a picture to place, best liked first."""
STANDS_OUT = 50
"""Distance in CIELAB between a picture and its plate."""


def write_symbols(
    canvas: Canvas,
    overlay: Overlay,
    reading: Reading,
    drawing: Drawing,
    spared: KeepOut,
    clearing: Clearing,
) -> list[tuple[int, Stamp]]:
    """Gives back those that stand in a corner, which must go over their cells' marks."""
    restored = {
        cell: reading.cells[cell] for cell in overlay.restored if not clearing.may_show_symbol(cell)
    }
    written = {**restored, **overlay.entries, **overlay.symbols}
    papers = {cell: clearing.paper(cell) for cell, symbol in written.items() if symbol}
    if not papers:
        return []
    cornered = set(filter(clearing.may_show_symbol, papers))
    if isinstance(reading.look, Lettering):
        stamps = _digits(canvas, written, papers, overlay, spared.fitted(reading.look), cornered)
    else:
        # On an empty board all that is drawn is the answer.
        is_mixed = any(reading.cells) or any(overlay.entries.values())
        plate = _plate(reading.look, papers.values()) if is_mixed and drawing.has_plates else None
        stamps = _pictures(canvas, written, overlay, reading.look, spared, is_mixed, plate)
    aside: list[tuple[int, Stamp]] = []
    # From the top down, so that a tall picture stands in front of the one above it.
    for cell in sorted(stamps):
        if cell in cornered:
            plate_below = plate_stamp(papers[cell], canvas.cell_size, GREY)
            layers = plate_below, *stamps[cell]
            aside += [(cell, stamp.in_corner(ASIDE, canvas.cell_size)) for stamp in layers]
        else:
            for stamp in stamps[cell]:
                canvas.stamp(cell, stamp.sparing(spared.ink(cell)))
    return aside


def _digits(
    canvas: Canvas,
    written: Mapping[int, int],
    papers: Mapping[int, Colour],
    overlay: Overlay,
    look: Lettering,
    cornered: Container[int],
) -> dict[int, list[Stamp]]:
    """The answer gets an ink of its own, an example is small and grey, and the rest is plain."""
    certain = papers.keys() & overlay.symbols.keys() - overlay.examples
    inks = choose_inks({cell: papers[cell] for cell in certain}, look.inks.values())
    small = replace(look, height=EXAMPLE * look.height, weight=0)
    large = replace(look, height=1, centre=(0.5, 0.5), weight=1)

    @cache
    def stamps(symbol: int, ink: Ink, is_example: bool, is_aside: bool) -> list[Stamp]:
        own = large if is_aside else small if is_example else look
        digit = digit_stamp(symbol, own, ink, canvas.cell_size)
        return [mark_stamp("example", canvas.cell_size), digit] if is_example else [digit]

    def ink(cell: int) -> Ink:
        return inks.get(cell) or plain_ink(papers[cell], is_muted=cell in overlay.examples)

    return {
        cell: stamps(written[cell], ink(cell), cell in overlay.examples, cell in cornered)
        for cell in papers
    }


def _pictures(
    canvas: Canvas,
    written: Mapping[int, int],
    overlay: Overlay,
    look: Artwork,
    spared: KeepOut,
    is_mixed: bool,
    plate: Colour | None,
) -> dict[int, list[Stamp]]:
    """One to place stands in a blue frame, and an example small in a dashed one."""
    size, widest = canvas.cell_size, spared.widest_picture

    @cache
    def stamps(symbol: int, frame: Mark | None) -> list[Stamp]:
        if frame is None:
            return [picture_stamp(symbol, look, size, widest)]
        span = PICTURE_SPAN * (EXAMPLE if frame == "example" else 1)
        below = [plate_stamp(plate, size)] if plate and frame == "added" else []
        picture = picture_stamp(symbol, look, size, min(span, widest), is_centred=True)
        return [*below, mark_stamp(frame, size), picture]

    def frame(cell: int) -> Mark | None:
        if cell in overlay.examples:
            return "example"
        return "added" if is_mixed and cell in overlay.symbols else None

    return {cell: stamps(symbol, frame(cell)) for cell, symbol in written.items() if symbol}


def _plate(look: Artwork, papers: Iterable[Colour]) -> Colour:
    """One on which every picture shows, and if possible one that differs from the board."""
    means: list[Floats] = [np.median(list(papers), axis=0)]
    for symbol in {*look.sprites, *look.stock}:
        rgba = np.asarray(picture_of(symbol, look))[::4, ::4].reshape(-1, 4)
        means.append(np.average(rgba[:, :3], axis=0, weights=rgba[:, 3] + 1e-3))
    apart = magnitudes(np.subtract(lab(np.array(PLATES))[:, None], lab(np.array(means))))
    from_board, from_pictures = apart[:, 0], apart[:, 1:].min(axis=1, initial=STANDS_OUT)
    (usable,) = np.nonzero(from_pictures == from_pictures.max())
    is_board_white = from_board[0] < STANDS_OUT / 4
    return PLATES[1 if is_board_white and 1 in usable else int(usable[0])]
