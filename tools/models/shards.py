"""Keeping drawn examples on disk, since drawing them takes minutes."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator
from typing import TypeVar

from tools.drawing.assets import WORKSHOP

Example = TypeVar("Example")


def stored(name: str, draw: Callable[[int], Example], count: int, step: int) -> Iterator[Example]:
    """About `count` examples, `step` to a file. Each file is drawn, by seed, on first use."""
    WORKSHOP.mkdir(parents=True, exist_ok=True)
    for start in range(0, count, step):
        shard = WORKSHOP / f"{name}-{start:06}.pickle"
        if not shard.exists():
            drawn = [draw(seed) for seed in range(start, start + step)]
            shard.with_suffix(".part").write_bytes(pickle.dumps(drawn))
            shard.with_suffix(".part").rename(shard)
        yield from pickle.loads(shard.read_bytes())
