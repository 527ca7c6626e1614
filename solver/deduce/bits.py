"""Sets of small numbers, kept as the bits of one integer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

Key = TypeVar("Key")


def bit_set(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def union(sets: Iterable[int]) -> int:
    bits = 0
    for own in sets:
        bits |= own
    return bits


def members(bits: int) -> list[int]:
    """The numbers in the set, from the lowest."""
    found = []
    while bits:
        highest = bits.bit_length() - 1
        found.append(highest)
        bits ^= 1 << highest
    found.reverse()
    return found


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def narrow_choices(
    sets: Mapping[Key, int], count: int, widest: int
) -> Iterator[tuple[tuple[Key, ...], int]]:
    """Each `count` keys whose sets have at most `widest` members between them, with those."""
    small = [(key, own) for key, own in sets.items() if 0 < own.bit_count() <= widest]

    def grow(keys: tuple[Key, ...], held: int, first: int) -> Iterator[tuple[tuple[Key, ...], int]]:
        missing = count - len(keys)
        for index in range(first, len(small) - missing + 1):
            key, own = small[index]
            if (both := held | own).bit_count() <= widest:
                if missing == 1:
                    yield (*keys, key), both
                else:
                    yield from grow((*keys, key), both, index + 1)

    return grow((), 0, 0) if len(small) >= count else iter(())
