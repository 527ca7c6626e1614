"""Cutting a picture out of its tile, to draw the answer with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.image.sampling import view_of
from gridglance.vision.image.squaring import squared
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.pictures import Pictures, see_views
from gridglance.vision.nets.pictures import MARGIN, cut_views, usual_view, widened
from gridglance.vision.reading import Artwork

PITCHES = 32, 96  # pixels a cell, at least and at most
CLEAN = 0.5  # the probability of a plain picture, from which it may be cut out
SPOILT = 60  # grey levels of oddness that something lying on a picture is worth
STEP_BACK = 0.15  # cells added on each side, for pictures that outgrow even their views
# The network's belief in a pixel. Below the first, the tile's colour there is a gap; above the
# second, it is a pale part of the picture.
SOLID = 0.8, 0.95
TILE_RIM = 0.1  # of a cell: its lines and bevel, where no pale part is looked for
FAINTEST_PART = 7  # RGB distance from an even tile; compression stays below
EDGE_BAND = 0.025  # of the cell, on each side of the network's outline
# RGB distance between a picture's rim and its tile from which colour places the edge better.
TELLING_CONTRAST = 50
BOLD = 3 * TELLING_CONTRAST  # that of a drawn outline


def cut_artwork(
    cells: Measurements, pictures: Pictures, sources: Mapping[int, list[int]]
) -> Artwork:
    """A cut-out for each symbol that shows plainly in one of its `sources`."""
    clean = pictures.plain > min(CLEAN, float(np.quantile(pictures.plain, 0.95)) / 2)
    clean &= pictures.hidden < 0.5
    chosen = {
        symbol: _most_typical(pictures, copies)
        for symbol, own in sources.items()
        if (copies := [cell for cell in own if clean[cell]])
    }
    if not chosen:
        return Artwork({})
    grid = squared(cells.grid, cells.image)
    quads, outlines = grid.quads, pictures.outlines[list(chosen.values())]
    margin = MARGIN
    if max(outlines[:, [0, -1]].max(), outlines[:, :, [0, -1]].max()) > 0.5:
        quads, margin = widened(quads, STEP_BACK), (1 + 2 * STEP_BACK) * (0.5 + MARGIN) - 0.5
    # The outlines that were seen fit only the views that they were seen in.
    moved = np.abs(quads - cells.grid.quads)[list(chosen.values())].max()
    if moved > EDGE_BAND * min(grid.cell_size):
        views = cut_views(cells.image, quads)
        outlines = see_views(
            views[list(chosen.values())], usual_view(views), pictures.levels
        ).outlines
    else:
        quads = cells.grid.quads
    pitch = float(np.clip(max(grid.cell_size), *PITCHES))
    side = round(pitch * (1 + 2 * margin))
    sprites = {}
    for (symbol, cell), outline in zip(chosen.items(), outlines, strict=True):
        to_image = cv2.getPerspectiveTransform(UNIT_SQUARE * side, widened(quads[cell], MARGIN))
        sprites[symbol] = _cut(view_of(cells.image, np.asarray(to_image), side), outline, pitch)
    return Artwork(sprites, margin=margin)


def _most_typical(pictures: Pictures, copies: list[int]) -> int:
    """In its surroundings too: a highlight or a neighbour would show wherever the outline errs."""
    views, outlines = pictures.views[copies, ::3, ::3], pictures.outlines[copies, ::3, ::3, None]
    shape = _quantile(outlines)
    ideal = shape * _quantile(views) + (1 - shape) * pictures.usual[::3, ::3]
    oddness = np.abs(views - ideal).mean(axis=(1, 2, 3))
    return copies[int((oddness + SPOILT * (1 - pictures.plain[copies])).argmin())]


def _cut(view: Pixels, outline: Floats, pitch: float) -> Pixels:
    """RGBA. Only the cell, and as much round it as the picture takes, is worked on."""
    side = len(view)
    rough = np.asarray(cv2.resize(outline, (side, side), interpolation=cv2.INTER_CUBIC), np.float32)
    left, top, wide, high = cv2.boundingRect((rough > 0.5).view(np.uint8))
    free = min(left, top, side - left - wide, side - top - high) - TILE_RIM * pitch
    trim = max(0, int(min(free, (side - pitch) / 2)))
    part, sprite = (
        np.s_[trim : side - trim, trim : side - trim],
        np.zeros((side, side, 4), np.uint8),
    )
    rim = max(1, round(side * (MARGIN + TILE_RIM) / (1 + 2 * MARGIN)) - trim)
    sprite[part] = _lifted(view[part].astype(np.float32), rough[part], pitch, rim)
    return sprite


def _lifted(colours: Floats, rough: Floats, pitch: float, rim: int) -> Pixels:
    """The network gives the shape, and the colours sharpen its edge."""
    pale, bold = _missed_parts(colours, rough, rim)
    shape = (rough > 0.5).astype(np.uint8)
    reach = max(round(pitch * EDGE_BAND), 1)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
    inside, near = np.asarray(cv2.erode(shape, disc)), np.asarray(cv2.dilate(shape, disc))

    tile = _spread(colours, (near == 0).astype(np.uint8), 3 * reach)
    offsets = colours - tile
    distance = magnitudes(offsets)
    # The strongest colour close by is the picture's own, be it a fill or a thin outline.
    full = np.asarray(cv2.dilate(distance * shape, disc))
    trust = (full / TELLING_CONTRAST - 0.5).clip(0, 1)
    by_colour = (distance / (full + 1) * 1.7 - 0.35).clip(0, 1)
    by_network = ((rough - 0.5) * pitch / 24 + 0.5).clip(0, 1)
    alpha = np.maximum(
        inside, near * (rough > 0.04) * (trust * by_colour + (1 - trust) * by_network)
    )
    gaps = 1 - _unlike_tile(colours, shape > 0, (near == 0) & (cv2.dilate(near, disc) > 0))
    alpha *= 1 - gaps * ((SOLID[1] - rough) / (SOLID[1] - SOLID[0])).clip(0, 1)
    alpha = np.maximum(alpha, cv2.GaussianBlur(pale, (0, 0), 0.6) * pale)
    holes = _enclosed(alpha > 0.5)
    alpha = np.maximum(alpha, cv2.dilate(holes, disc) * (rough > 0.5))
    # A stalk of the tile's own colour is known only by the line round it.
    if (bold > near).any():
        bold = _joined(bold, shape, pitch)
        bold &= np.asarray(cv2.dilate((bold > near).view(np.uint8), disc, iterations=3)) > 0
        alpha = np.maximum(alpha, bold | (_enclosed((alpha > 0.5) | bold) > holes))
    alpha *= _own_parts(alpha, pitch)
    # Take the tile's colour out of the edge, or it would show as a fringe on other tiles.
    own = tile + offsets / np.maximum(alpha, 0.6)[..., None]
    return np.dstack([own, alpha * 255]).clip(0, 255).astype(np.uint8)


def _missed_parts(colours: Floats, rough: Floats, rim: int) -> tuple[Floats, NDArray[np.bool_]]:
    """On an even tile: the pale parts that join the picture, less shadows, and all bold ink."""
    side = len(colours)
    own = np.zeros((side, side), bool)
    own[rim:-rim, rim:-rim] = True
    bare = own & (rough < 0.1)
    if bare[::2, ::2].sum() <= own.sum() / 32:
        return np.zeros((side, side), np.float32), np.zeros((side, side), bool)
    tile = _quantile(colours[::2, ::2][bare[::2, ::2]])
    distance = magnitudes(colours - tile)
    grain = _quantile(distance[bare], 0.6)
    shade = (colours @ tile / (tile @ tile + 1)).clip(0.5, 1)
    differs = magnitudes(colours - shade[..., None] * tile) > FAINTEST_PART + 2 * grain
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side // 30 * 2 + 3,) * 2)
    unlike = cv2.morphologyEx((differs & own).astype(np.uint8), cv2.MORPH_CLOSE, brush)
    unlike = cv2.morphologyEx(unlike, cv2.MORPH_OPEN, brush)
    _, parts = cv2.connectedComponents(unlike, connectivity=4)
    joined = _parts_at(parts, rough > 0.5) & (unlike > 0)
    # What runs on round the picture is a plate or a highlight.
    is_part = (
        grain < 2 * FAINTEST_PART and (joined & (rough < 0.5)).sum() < (rough > 0.5).sum() * 1.2
    )
    # The thin rim that compression leaves round a strong colour is no part.
    faint = joined & (distance < TELLING_CONTRAST)
    broad = cv2.dilate(cv2.morphologyEx(faint.astype(np.uint8), cv2.MORPH_OPEN, brush), brush)
    return np.asarray(joined * broad * is_part, np.float32), (distance > BOLD) & is_part


def _joined(bold: NDArray[np.bool_], shape: Pixels, pitch: float) -> NDArray[np.bool_]:
    """The bold lines that grow from the picture. One that leaves the cell is a pen's or a sign."""
    _, parts = cv2.connectedComponents((bold & (shape == 0)).astype(np.uint8))
    offsets = np.abs(np.arange(len(parts)) + 0.5 - len(parts) / 2)
    outside = np.maximum.outer(offsets, offsets) > pitch / 2 - 1
    beside = np.asarray(cv2.dilate(shape, np.ones((3, 3), np.uint8))) > 0
    return np.asarray(_parts_at(parts, beside) & ~_parts_at(parts, outside) & (parts > 0))


def _parts_at(parts: cv2.typing.MatLike, places: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The whole of each numbered part that reaches one of these places."""
    labels = np.asarray(parts, np.intp)
    is_reached = np.zeros(labels.max() + 1, bool)
    is_reached[labels[places]] = True
    return np.asarray(is_reached[labels])


def _quantile(values: NDArray[Any], share: float = 0.5) -> Floats:
    """Along the first axis, with no interpolation, which is most of the time of NumPy's own."""
    return np.asarray(np.sort(values, axis=0)[int(share * len(values))], np.float32)


def _own_parts(alpha: Floats, pitch: float) -> NDArray[np.bool_]:
    """The largest piece, and any other that lies well inside the cell, as no sign does."""
    _, parts, stats, middles = cv2.connectedComponentsWithStats((alpha > 0).astype(np.uint8))
    is_own = np.abs(middles - len(alpha) / 2).max(axis=1) < (0.5 - 1.5 * TILE_RIM) * pitch
    is_own[np.append(0, stats[1:, cv2.CC_STAT_AREA]).argmax()] = True
    return np.asarray(is_own[parts])


def _enclosed(solid: NDArray[np.bool_]) -> Pixels:
    """The holes, such as a gleam that has the tile's colour."""
    _, parts = cv2.connectedComponents(np.pad(~solid, 1, constant_values=True).astype(np.uint8))
    return np.asarray((parts[1:-1, 1:-1] != parts[0, 0]) & ~solid, np.uint8)


def _unlike_tile(colours: Floats, shape: NDArray[np.bool_], around: NDArray[np.bool_]) -> Floats:
    """Opens gaps that the outline bridged, unless the picture itself is much like its tile."""
    if not shape.any() or not around.any():
        return np.ones(shape.shape, np.float32)
    distance = magnitudes(colours - _quantile(colours[around]))
    if _quantile(distance[shape], 0.25) < 2 * TELLING_CONTRAST:
        return np.ones(shape.shape, np.float32)
    return np.asarray((2 * distance / TELLING_CONTRAST - 1).clip(0, 1))


def _spread(colours: Floats, known: Pixels, reach: int) -> Floats:
    """Each pixel as the mean of the known ones around it."""
    window, weights = (2 * reach + 1,) * 2, known.astype(np.float32) + 1e-4
    total = np.asarray(cv2.blur(colours * weights[..., None], window))
    return np.asarray(total / np.asarray(cv2.blur(weights, window))[..., None])
