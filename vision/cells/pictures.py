"""Reading cells as pictures: which are filled, and which look alike."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gridglance.vision.image.features import CELL_SIDE, LIKENESS_LENGTH, picture_input
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.image.networks import run, sigmoid, softmax
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.reading import Styles

Groups = list[list[int]]

# Distances are 1 less the cosine of two likeness vectors. Groups nearer than the first are one
# picture and groups past the second are two; between them, the board's own clearest step decides.
SURELY_SAME = 0.04
SURELY_DIFFERENT = 0.4
LIKENESS_NOISE = 0.025
EXPECTED_COUNT_BONUS = 3  # how much clearer a step must be to beat the puzzle's number of symbols
ONE_SHORT_BONUS = 2  # a puzzle with one solution may show all of its symbols but one
# Log-odds for each unit of distance by which one group is nearer than another: for a board
# whose groups are loose, and for one whose groups are tight.
SHARPNESS = 25, 90
CLEARLY_FILLED = 3  # log-odds
TWIN_DISTANCE = 0.15
TWIN_EVIDENCE = 2  # log-odds
FEWEST_PLACEHOLDERS = 0.38  # of the cells; a match-3 board's commonest piece stays below
MOST_STRAYS = 2  # cells
STRAY_FILLED = 0.45  # read as empty, but in doubt and open to the rules
SURROUND = 0.16  # of a cell, on each side: the part left out when measuring its tile


@dataclass(frozen=True, eq=False)
class Pictures:
    cells: Pixels
    """(cells, side, side, 3)."""
    filled: Floats
    masks: Floats
    """(cells, side, side): the probability that a pixel is the picture's, not the tile's."""
    likeness: Floats
    """(cells, LIKENESS_LENGTH) unit vectors."""

    def centres(self, groups: Groups) -> Floats:
        sums = np.array([self.likeness[group].sum(axis=0) for group in groups])
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True))


def see_pictures(image: Pixels, grid: Grid) -> Pictures:
    cells = cut_cells(image, grid.quads, CELL_SIDE)
    filled, vectors, masks = np.split(
        run("pictures", picture_input(cells)), [1, 1 + LIKENESS_LENGTH], axis=1
    )
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    filled = sigmoid(_among_the_others(filled[:, 0], vectors))
    return Pictures(cells, filled, sigmoid(masks).reshape(cells.shape[:3]), vectors)


def _among_the_others(filled: Floats, likeness: Floats) -> Floats:
    """Revise log-odds: a faint picture has clear twins, and a knot in the wood has none."""
    clear = filled > CLEARLY_FILLED
    twinned = (likeness @ likeness[clear].T > 1 - TWIN_DISTANCE).any(axis=1)
    if not clear.any():
        return filled
    # Ornate tiles make every blank cell look a little filled.
    ornament = (
        max(float(np.median(filled[~twinned])) + CLEARLY_FILLED, 0) if (~twinned).sum() > 4 else 0
    )
    support = TWIN_EVIDENCE * (filled > -CLEARLY_FILLED)
    return np.asarray(filled + np.where(twinned, support, -TWIN_EVIDENCE - ornament))


def without_placeholders(pictures: Pictures) -> Pictures:
    """Where blank tiles bear an emblem, no cell seems empty and one picture is far too common."""
    if (pictures.filled < 0.5).mean() > FEWEST_PLACEHOLDERS / 2:
        return pictures
    groups = group_alike(pictures, expected=None, forced=False)
    commonest = max(groups, key=len)
    if len(groups) < 4 or len(commonest) < FEWEST_PLACEHOLDERS * len(pictures.filled):
        return pictures
    filled = pictures.filled.copy()
    filled[commonest] = 0
    return replace(pictures, filled=filled)


def without_strays(pictures: Pictures, groups: Groups) -> Pictures | None:
    """A pointer or a sparkle is a picture of its own. None if lone pictures are none or many."""
    strays = [group[0] for group in groups if len(group) == 1]
    if not 0 < len(strays) <= MOST_STRAYS:
        return None
    filled = pictures.filled.copy()
    filled[strays] = STRAY_FILLED
    return replace(pictures, filled=filled)


def _merges(pictures: Pictures) -> Iterator[tuple[float, Groups]]:
    """Join the two nearest groups again and again: each grouping, with the distance bridged."""
    groups = [[int(cell)] for cell in np.flatnonzero(pictures.filled > 0.5)]
    means = pictures.likeness[pictures.filled > 0.5]
    yield 0, groups
    while len(groups) > 1:
        cosines = np.triu(means @ means.T + 2, 1) - 2
        first, second = divmod(int(cosines.argmax()), len(groups))
        joined = groups[first] + groups[second]
        groups = [joined if k == first else group for k, group in enumerate(groups) if k != second]
        means = np.delete(means, second, axis=0)
        means[first] = pictures.likeness[joined].mean(axis=0)
        yield 1 - float(cosines[first, second]), groups


def group_alike(pictures: Pictures, expected: int | None, forced: bool) -> Groups:
    """Stop merging where the next step is clearly longer. `forced` allows at most `expected`."""
    distances, groupings = zip(*_merges(pictures), strict=True)
    bonuses = {expected: EXPECTED_COUNT_BONUS}
    if expected and not forced:
        bonuses[expected - 1] = ONE_SHORT_BONUS

    def clarity(step: int) -> float:
        inside, between = distances[step], (*distances, SURELY_DIFFERENT)[step + 1]
        count = len(groupings[step])
        if forced and expected and count > expected:
            return -np.inf
        if between < SURELY_SAME or inside > SURELY_DIFFERENT:
            return -inside if between >= SURELY_SAME else -2
        bonus = bonuses.get(count, 1)
        return float(bonus * min(between, SURELY_DIFFERENT) / (inside + LIKENESS_NOISE))

    return sorted(groupings[max(range(len(groupings)), key=clarity)], key=min)


def picture_odds(pictures: Pictures, groups: Groups, symbols: list[int], count: int) -> Floats:
    """(cells, count + 1) probabilities, empty first. `symbols` numbers the groups."""
    distances = np.full((len(pictures.filled), count), SURELY_DIFFERENT)
    if groups:
        distances[:, np.array(symbols) - 1] = 1 - pictures.likeness @ pictures.centres(groups).T
    for (cell, *others), symbol in zip(groups, symbols, strict=True):
        if not others:
            # A lone picture always matches itself, yet it may be an odd copy of a near group's.
            rival = np.delete(distances[cell], symbol - 1).min(initial=SURELY_DIFFERENT)
            if rival < TWIN_DISTANCE:
                distances[cell, symbol - 1] = 0.95 * rival
    nearest = distances.min(axis=1, keepdims=True)
    looseness = np.average(nearest[:, 0], weights=pictures.filled + 1e-6)
    sharpness = np.clip(1 / (looseness + 1e-3), *SHARPNESS)
    # A picture that is near no group is doubtful, however much nearer it is to one of them.
    stranger = sigmoid(SHARPNESS[0] * (nearest - 0.8 * SURELY_DIFFERENT)) / 2
    which = softmax(-sharpness * distances) * (1 - stranger) + stranger / count
    return np.column_stack([1 - pictures.filled, pictures.filled[:, None] * which])


def measure_pictures(pictures: Pictures, groups: Groups) -> Styles:
    """The tile behind each cell, and each picture's colour and size beside others of its kind."""
    filled = pictures.filled > 0.5
    masks, cells = (
        (pictures.masks * filled[:, None, None])[:, ::2, ::2],
        pictures.cells[:, ::2, ::2],
    )
    cores = np.square(np.square(masks))
    colours = np.einsum("nyx,nyxc->nc", cores, cells) / (cores.sum(axis=(1, 2)) + 1e-3)[:, None]
    areas = masks.sum(axis=(1, 2)) + 1
    for group in groups:
        colours[group] += 128 - np.median(colours[group], axis=0)
        areas[group] /= np.median(areas[group])
    return Styles(colours, _tile_colours(cells, masks), np.sqrt(areas) * filled)


def _tile_colours(cells: Pixels, masks: Floats) -> Floats:
    """The median of the pixels that are clearest of both the picture and the cell's rim."""
    rim = round(cells.shape[1] * SURROUND)
    covered = masks[:, rim:-rim, rim:-rim].reshape(len(cells), -1)
    clear = covered <= np.quantile(covered, 0.04, axis=1, keepdims=True).clip(0.02)
    pixels = cells[:, rim:-rim, rim:-rim].reshape(len(cells), -1, 3)
    ordered = np.sort(np.where(clear[..., None], pixels, 255), axis=1)
    return np.asarray(ordered[np.arange(len(cells)), clear.sum(axis=1) // 2], np.float32)
