"""Is this the game that a look was learnt from?

Games share artwork and fonts, so the symbols alone never decide: the tiles or the screen round the
board must agree too.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.learnt import LearntLook
from gridglance.vision.looks.excerpts import surroundings_of, views_in
from gridglance.vision.looks.sketches import (
    Resemblance,
    contrast_of,
    differences,
    resemblances,
    softened,
    symbol_views,
)
from gridglance.vision.measure.grouping import SPOILT_TWINS, TWINS, group_alike
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import pictures_of
from gridglance.vision.measure.pictures import Pictures, see_views
from gridglance.vision.nets.pictures import INNER, OWN, VIEW_SIDE, cut_views

# Differences are root mean squares, in grey levels: a re-saved screenshot stays below each.
SAME_TILE = 11
SAME_PICTURE = 24
SAME_SURROUNDINGS = 20
SAME_WRITING = 0.3  # as a share of the symbol's own contrast
ROUGHLY_SAME_WRITING = 0.4  # the same between sketches, which lie on one another less exactly
AS_GOOD = 0.1  # the difference in that between two looks of one game
MOST_TRIED = 2  # looks
MOSTLY_FOUND = 3  # of a look's pictures
# Shares of the cells: highlights, notes and clutter change the rest, and so do pictures' overhangs.
SAME_TILES, SAME_CROWDED_TILES = 0.4, 0.15
# Shares of the surroundings that agree: from the first it is one screen, below the second two.
SAME_SCREEN, OTHER_SCREEN = 0.85, 0.6
LEAST_SURROUNDINGS = 0.1  # of their square: a tighter crop says nothing either way
FEATURELESS = 12  # grey levels of spread, below which any plain page would agree


@dataclass(frozen=True, eq=False)
class Match:
    look: LearntLook
    taught: Mapping[int, Floats]
    """Symbol -> its picture's likeness. Empty for digits."""


def views_of(cells: Measurements) -> Pixels:
    return cut_views(cells.image, cells.grid.quads)


def recognise(cells: Measurements) -> Match | None:
    """Of looks that agree equally well, the first."""
    looks = [
        look
        for look in cells.read_options.looks
        if look.size == cells.grid.size and cells.read_options.puzzle in (None, look.puzzle)
    ]
    if not looks:
        return None
    around = surroundings_of(cells.image, cells.grid)
    screens = {look: _has_screen(around, look) for look in looks}
    looks = [look for look in looks if look.is_pictured or screens[look] is not False]
    if not looks:
        return None
    alike = resemblances(cells.measure(_small_views), looks)
    tried = _likeliest(looks, alike) | _likeliest([look for look in looks if screens[look]], alike)
    fallback = None
    for look in sorted(filter(tried.__contains__, looks), key=lambda look: not screens[look]):
        if not look.is_pictured:
            if _has_writing(cells, look, alike[look]) and _same_tiles(cells, look) >= SAME_TILES:
                return Match(look, {})
        elif _same_tiles(cells, look) >= (
            SAME_TILES if screens[look] is False else SAME_CROWDED_TILES
        ):
            if taught := _pictures_taught(cells, look):
                return Match(look, taught)
        elif screens[look] and not fallback and (taught := _pictures_taught(cells, look)):
            fallback = Match(look, taught)  # A game may change its tiles from level to level.
    return fallback


def _likeliest(looks: list[LearntLook], alike: Mapping[LearntLook, Resemblance]) -> set[LearntLook]:
    """The few that are worth comparing closely: the best, and the first that is about as good."""
    best = sorted(looks, key=lambda look: alike[look].error)[:MOST_TRIED]
    as_good = [look for look in looks if alike[look].error < alike[best[0]].error + AS_GOOD]
    return {*best, *as_good[:1]}


def slid_over(views: Pixels, part: Pixels, method: int, mask: Pixels | None = None) -> Floats:
    """(views, shifts): OpenCV's template match of `part`, at every place within each view."""
    side = views.shape[1]
    scores = cv2.matchTemplate(np.vstack(list(views)), part, method, mask=mask)
    rows = np.pad(scores, ((0, len(part) - 1), (0, 0))).reshape(len(views), side, -1)
    return np.asarray(rows[:, : side - len(part) + 1].reshape(len(views), -1))


def _masked_differences(views: Pixels, part: Pixels, mask: Pixels) -> Floats:
    count = 3 * max(int(np.count_nonzero(mask)), 1)
    squares = slid_over(views, part, cv2.TM_SQDIFF, mask).min(axis=1).clip(0)
    return np.asarray(np.sqrt(squares / count))


def _small_views(cells: Measurements) -> Pixels:
    return softened(cells.measure(views_of), VIEW_SIDE // 2)


def _same_tiles(cells: Measurements, look: LearntLook) -> float:
    """The share of the cells that look like a kept one."""
    examples, own = (
        softened(views_in(look.sheet), VIEW_SIDE // 2),
        slice(OWN.start // 2, OWN.stop // 2),
    )
    apart = differences(cells.measure(_small_views), examples, own)
    return float((apart.min(axis=0) < SAME_TILE).mean())


def _has_screen(around: Pixels, look: LearntLook) -> bool | None:
    """None where the surroundings cannot tell."""
    both = (around[..., 3] > 0) & (look.surroundings[..., 3] > 0)
    if both.mean() < LEAST_SURROUNDINGS:
        return None
    ours, theirs = (each[both, :3].astype(np.float32) for each in (around, look.surroundings))
    agreeing = (np.sqrt(np.square(ours - theirs).mean(axis=1)) < SAME_SURROUNDINGS).mean()
    if agreeing < OTHER_SCREEN:
        return False
    spread = theirs.std(axis=0).mean()
    is_telling = spread > FEATURELESS and np.abs(ours - theirs).mean() < spread / 2
    return True if agreeing >= SAME_SCREEN and is_telling else None


def _has_writing(cells: Measurements, look: LearntLook, roughly: Resemblance) -> bool:
    if roughly.error > ROUGHLY_SAME_WRITING:
        return False
    views = softened(cells.measure(views_of)[roughly.nearest], VIEW_SIDE)
    symbols = softened(symbol_views(look), VIEW_SIDE)
    errors = differences(views, symbols, INNER).min(axis=1) / contrast_of(symbols[:, INNER, INNER])
    return bool(np.median(errors) < SAME_WRITING)


def _pictures_taught(cells: Measurements, look: LearntLook) -> dict[int, Floats]:
    """Nothing unless the board's pictures are the look's, but for symbols that it lacks."""
    pictures = pictures_of(cells)
    known = see_views(views_in(look.sheet), pictures.usual, pictures.levels)
    taught = {symbol: known.centre(own) for symbol, own in look.symbols.items()}
    shown = np.flatnonzero((pictures.filled > 0.5) & (pictures.hidden < 0.5)).tolist()
    found, others, spoilt = set(), 0, 0
    for group in group_alike(pictures, shown, None):
        distances = {s: 1 - centre @ pictures.centre(group) for s, centre in taught.items()}
        symbol = min(distances, key=distances.__getitem__)
        if distances[symbol] < TWINS and _is_same(pictures, group, known, look.symbols[symbol]):
            found.add(symbol)
        elif pictures.plain[group].sum() > 1.5:
            others += 1
            spoilt += bool(distances[symbol] < SPOILT_TWINS)
    # A neighbour's overhang or a highlight can spoil every copy of one picture.
    others -= spoilt > 0 and len(found) >= MOSTLY_FOUND
    lacking = look.symbol_count - len(taught)
    return taught if len(found) >= min(2, len(taught)) and others <= lacking else {}


def _is_same(pictures: Pictures, group: list[int], known: Pictures, examples: list[int]) -> bool:
    """The network finds two artists' apples alike; their pixels are not."""
    views = softened(pictures.views[group], VIEW_SIDE)
    least = np.inf
    for example, view in zip(examples, softened(known.views[examples], VIEW_SIDE), strict=True):
        mask = (known.masks[example] > 0.5).astype(np.uint8)
        least = min(least, _masked_differences(views, view[OWN, OWN], mask).min())
    return bool(least < SAME_PICTURE)
