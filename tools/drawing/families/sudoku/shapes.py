"""Random cages and jigsaw regions."""

from __future__ import annotations

from collections.abc import Sequence

from gridglance.solver.model.shapes import is_connected, sides
from tools.drawing.rng import Rng

Group = tuple[int, ...]


def any_cages(rng: Rng, size: int) -> list[Group]:
    """Cages that tile the board."""
    usual, singles = rng.uniform(0.2, 2.6), rng.uniform(0, 0.15)
    singles *= rng.chance(0.5)
    free, cages = set(range(size * size)), []
    while free:
        # The most hemmed-in cell first, so that few are left alone.
        start = min(sorted(free), key=lambda c: len(free.intersection(sides(size)[c])))
        wanted = 1 if rng.chance(singles) else min(2 + int(rng.expovariate(1 / usual)), size)
        cage = [start]
        free.remove(start)
        while len(cage) < wanted:
            reach = [n for cell in cage for n in sides(size)[cell] if n in free]
            if not reach:
                break
            cage.append(rng.choice(reach))
            free.remove(cage[-1])
        cages.append(tuple(sorted(cage)))
    return sorted(cages)


def any_regions(rng: Rng, size: int, start: Sequence[int], swaps: int) -> tuple[int, ...]:
    """Joined regions of `size` cells each, made by trading cells between those of `start`."""
    regions = list(start)
    for _ in range(swaps):
        first = rng.randrange(size * size)
        own, other = regions[first], regions[rng.choice(sides(size)[first])]
        if own == other:
            continue
        second = rng.choice(
            [
                cell
                for cell, region in enumerate(regions)
                if region == other and any(regions[n] == own for n in sides(size)[cell])
            ]
        )
        regions[first], regions[second] = other, own
        changed = ([c for c, region in enumerate(regions) if region == r] for r in (own, other))
        if not all(is_connected(cells, size) for cells in changed):
            regions[first], regions[second] = own, other
    return tuple(regions)


def colouring(rng: Rng, owner: Sequence[int], size: int, fewest: int) -> dict[int, int]:
    """A colour number for each group, unlike those of the groups beside it."""
    colours: dict[int, int] = {}
    for group in sorted(set(owner)):
        near = {owner[n] for c, own in enumerate(owner) if own == group for n in sides(size)[c]}
        taken = {colours.get(other) for other in near}
        open_colours = [colour for colour in range(fewest) if colour not in taken]
        unused = [colour for colour in open_colours if colour not in colours.values()]
        spare = min(set(range(len(taken) + fewest + 1)) - taken)
        colours[group] = rng.choice(unused or open_colours or [spare])
    return colours
