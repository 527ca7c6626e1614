"""Seeing through what lies on a picture, by its plain copies elsewhere on the board."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.colour import magnitudes, widest_channel
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.pictures import Pictures
from gridglance.vision.measure.template_matches import (
    FEWEST_EDGES,
    agree,
    edges_shown,
    edges_within,
    slopes_of,
)

# Shares of a picture's edges that show in a cell: too few for it to be there; enough to name it,
# with this lead over any other; and enough to be sure, even against the network.
NO_GLIMPSE, GLIMPSE, GLIMPSE_LEAD, PLAIN_GLIMPSE = 0.12, 0.2, 0.12, 0.42
SHOWS_THROUGH = 0.5  # of any picture's place: where so much tile shows, a mark hides nothing
SAME_COLOUR = 18  # grey levels
FAINT = 0.004  # the network's probability of a picture as pale as its tile, at least
COPIED = 0.3, 0.7  # shares of its edges that another copy shows: by chance, and if it is exact
MOST_COMPARED = 4  # copies
GLIMPSED_ODDS = 0.98
SUSPECT = 0.6  # the probability of being hidden, for a picture that shows nothing of its kind


def see_through(
    pictures: Pictures, models: dict[int, int], probabilities: Floats, hidden: Floats
) -> None:
    """Revise the last two where the network is unsure. `models` has each symbol's cell."""
    is_open = (probabilities.max(axis=1) < GLIMPSED_ODDS) | (
        np.maximum(hidden, pictures.marked) > 0.5
    )
    cells = np.flatnonzero(
        is_open | ((probabilities[:, 0] > 0.5) & (pictures.filled > FAINT))
    ).tolist()
    if not cells or len(models) < 2:
        return
    shares = glimpsed(pictures, cells, list(models.values()))
    bare = np.min([_left_bare(pictures, cells, model) for model in models.values()], axis=0)
    for cell, own, tile in zip(cells, shares, bare, strict=True):
        second, best = np.sort(own)[-2:]
        symbol, model = list(models.items())[own.argmax()]
        # A scribble can share a picture's edges by chance, but not its colours too.
        colours = _in_its_colours(pictures, cell, model) if best > NO_GLIMPSE else 0
        is_plain = min(best, colours) > PLAIN_GLIMPSE
        is_unlike = best < PLAIN_GLIMPSE and colours < GLIMPSE
        if is_unlike and probabilities[cell].argmax() in models and pictures.marked[cell] > 0.5:
            hidden[cell] = max(hidden[cell], SUSPECT)
        is_bare = probabilities[cell, 0] > 0.5 > hidden[cell]
        if best - second > GLIMPSE_LEAD and (is_plain or (best > GLIMPSE and not is_bare)):
            if is_plain:
                hidden[cell] = min(hidden[cell], 1 - GLIMPSED_ODDS)
            elif probabilities[cell].argmax() != symbol:
                hidden[cell] = max(hidden[cell], SUSPECT)
            probabilities[cell] *= 1 - GLIMPSED_ODDS
            probabilities[cell, symbol] += GLIMPSED_ODDS
        elif tile > SHOWS_THROUGH and probabilities[cell, 0] > 0.5 > pictures.plain[cell]:
            probabilities[cell] *= 1 - GLIMPSED_ODDS
            probabilities[cell, 0] += GLIMPSED_ODDS
            hidden[cell] = min(hidden[cell], pictures.hidden[cell])


def glimpsed(pictures: Pictures, cells: list[int], models: list[int]) -> Floats:
    """(cells, models): the share that each cell shows of the edges of each model's picture."""
    seen, usual = slopes_of(pictures.views[cells]), slopes_of(pictures.usual[None])[0]
    shares = []
    for model, own in zip(models, slopes_of(pictures.views[models]), strict=True):
        of_the_tile = agree(usual, own) & (magnitudes(usual) > magnitudes(own) / 2)
        edges = edges_within(own, (pictures.outlines[model] > 0.5) & ~of_the_tile)
        shares.append(edges_shown(seen, own, edges) / max(len(edges), 1))
    return np.array(shares).T


def exactness(pictures: Pictures, group: list[int]) -> float:
    """From 0 to 1. A game draws a picture's copies alike to the pixel, and no two scribbles are."""
    model, *others = sorted(group, key=lambda cell: -pictures.plain[cell])[:MOST_COMPARED]
    return (
        float(np.interp(glimpsed(pictures, others, [model]).max(), COPIED, (0, 1))) if others else 1
    )


def unlike_the_plainest(pictures: Pictures, group: list[int]) -> list[int]:
    """Plain pictures that show next to none of its colours, nor most of its edges."""
    model, *others = sorted(group, key=lambda cell: -pictures.plain[cell])
    return [
        cell
        for cell in others
        if pictures.plain[cell] > 0.5 and _in_its_colours(pictures, cell, model) < NO_GLIMPSE
        if glimpsed(pictures, [cell], [model]).item() < 0.5
    ]


def _in_its_colours(pictures: Pictures, cell: int, model: int) -> float:
    """The share of the model's picture that the cell matches better than the usual tile does."""
    place, own = pictures.outlines[model] > 0.5, pictures.views[model].astype(np.int16)
    gap, tile = (widest_channel(view - own) for view in (pictures.views[cell], pictures.usual))
    return float(((gap < 2 * SAME_COLOUR) & (gap < tile / 2))[place].sum() / (place.sum() + 1))


def _left_bare(pictures: Pictures, cells: list[int], model: int) -> Floats:
    """For each of `cells`, the share of that picture's place where the usual tile shows instead."""
    usual = pictures.usual.astype(np.int16)
    stands_out = widest_channel(pictures.views[model] - usual) > 2 * SAME_COLOUR
    place = (pictures.outlines[model] > 0.5) & stands_out
    is_tile = widest_channel(pictures.views[cells][:, place] - usual[place]) < SAME_COLOUR
    return np.asarray(is_tile.sum(axis=1) / max(place.sum(), FEWEST_EDGES))
