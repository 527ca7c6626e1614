"""Random cages and jigsaw regions."""

from __future__ import annotations

from collections.abc import Sequence

from tools.drawing.dice import Dice

Group = tuple[int, ...]


def beside(cell: int, size: int) -> list[int]:
    row, column = divmod(cell, size)
    places = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return [r * size + c for r, c in places if 0 <= r < size and 0 <= c < size]


def any_cages(dice: Dice, size: int, solution: Sequence[int] = ()) -> list[Group]:
    """Cages that tile the board; given a solution, none holds a digit twice."""
    usual, singles = dice.uniform(0.2, 1.2 if solution else 2.6), dice.uniform(0, 0.15)
    singles *= dice.chance(0.5)
    free, cages = set(range(size * size)), []
    while free:
        # The most hemmed-in cell first, so that few are left alone.
        start = min(sorted(free), key=lambda c: len(free.intersection(beside(c, size))))
        wanted = 1 if dice.chance(singles) else min(2 + int(dice.expovariate(1 / usual)), size)
        cage = [start]
        free.remove(start)
        while len(cage) < wanted:
            held = {solution[cell] for cell in cage} if solution else set()
            reach = [n for cell in cage for n in beside(cell, size) if n in free]
            reach = [n for n in reach if not solution or solution[n] not in held]
            if not reach:
                break
            cage.append(dice.choice(reach))
            free.remove(cage[-1])
        cages.append(tuple(sorted(cage)))
    return sorted(cages)


def _is_joined(regions: list[int], region: int, size: int) -> bool:
    reached = [regions.index(region)]
    for cell in reached:
        reached += [n for n in beside(cell, size) if regions[n] == region and n not in reached]
    return len(reached) == size


def any_regions(dice: Dice, size: int, start: Sequence[int], swaps: int) -> tuple[int, ...]:
    """Joined regions of `size` cells each, made by trading cells between those of `start`."""
    regions = list(start)
    for _ in range(swaps):
        first = dice.randrange(size * size)
        own, other = regions[first], regions[dice.choice(beside(first, size))]
        if own == other:
            continue
        second = dice.choice(
            [
                cell
                for cell, region in enumerate(regions)
                if region == other and any(regions[n] == own for n in beside(cell, size))
            ]
        )
        regions[first], regions[second] = other, own
        if not (_is_joined(regions, own, size) and _is_joined(regions, other, size)):
            regions[first], regions[second] = own, other
    return tuple(regions)


def owners(groups: Sequence[Group], size: int) -> list[int]:
    """Each cell's group, or -1."""
    owner = [-1] * size**2
    for number, group in enumerate(groups):
        for cell in group:
            owner[cell] = number
    return owner


def colouring(dice: Dice, owner: Sequence[int], size: int, fewest: int) -> dict[int, int]:
    """A colour number for each group, unlike those of the groups beside it."""
    colours: dict[int, int] = {}
    for group in sorted(set(owner)):
        near = {owner[n] for c, own in enumerate(owner) if own == group for n in beside(c, size)}
        taken = {colours.get(other) for other in near}
        open_colours = [colour for colour in range(fewest) if colour not in taken]
        unused = [colour for colour in open_colours if colour not in colours.values()]
        spare = min(set(range(len(taken) + fewest + 1)) - taken)
        colours[group] = dice.choice(unused or open_colours or [spare])
    return colours
