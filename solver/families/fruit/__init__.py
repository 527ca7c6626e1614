"""The 8x8 fruit puzzle of the Professor Layton games."""

from __future__ import annotations

from gridglance.solver.filling import Filling
from gridglance.solver.model.family import ALL_LEVELS, Family
from gridglance.solver.model.rules import Rules, lines, side_by_side

FRUIT = Rules(
    name="fruit",
    size=8,
    symbols=4,
    groups=lines(8, copies=2),
    pairs=side_by_side(8),
    nouns=("apple", "grape", "banana", "melon"),
    category="fruit",
    spellings={"letters": "AGBM", "emoji": "🍎🍇🍌🍈", "korean": "사포바메"},
    given_shares=(28 / 64, 23 / 64, 18 / 64),
    other_names={"사과": 1, "포도": 2, "바나나": 3, "멜론": 4, "메론": 4},
)
"""Each row and column holds each fruit twice, and like fruits never share an edge."""

FAMILY = Family(
    name=FRUIT.name,
    title="Fruit",
    how_to_play="Each row and column holds each fruit twice, and like fruits never share an edge.",
    sizes=(FRUIT.size,),
    build=lambda size, markings: FRUIT,
    play=Filling(),
    levels=ALL_LEVELS,
    default_size=FRUIT.size,
    noun="fruit puzzle",
    typed_sizes=(FRUIT.size,),
)
