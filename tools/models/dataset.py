"""Seeded examples, kept on disk since drawing them takes minutes."""

from __future__ import annotations

import inspect
import pickle
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from tools.drawing.assets import WORKSHOP, Assets, fetched_assets
from tools.drawing.rng import Rng
from tools.models.fingerprint import drawing_hash
from tools.models.parallel import in_parallel

SHARD_SIZE = 100
Example = TypeVar("Example")


@dataclass(frozen=True)
class Dataset:
    split: Literal["training", "held-out"]
    """Which fonts, art and styles it is drawn in."""
    screens: int
    seed: int

    @property
    def assets(self) -> Assets:
        return fetched_assets(self.split)

    def rng(self, purpose: str) -> Rng:
        return Rng(f"{self.split} {self.seed} {purpose}")

    def stored(
        self, name: str, draw: Callable[..., Example], *arguments: object, share: float = 1
    ) -> Iterator[Example]:
        """`draw(rng, assets, *arguments)` for a share of the screens, each drawn only once.

        They are drawn anew when the painters or `draw`'s module change, or what these import.
        """
        code = drawing_hash(Path(inspect.getfile(draw)).resolve())
        folder = WORKSHOP / "data" / f"{name}-{self.split}-{self.seed}" / code
        if not folder.exists():
            shutil.rmtree(folder.parent, ignore_errors=True)
            folder.mkdir(parents=True)
        count = max(round(self.screens * share), 1)
        starts = range(0, count, SHARD_SIZE)
        batches = [range(start, min(start + SHARD_SIZE, count)) for start in starts]
        shards = {folder / f"{each.start:06}-{each.stop:06}.pickle": each for each in batches}
        missing = [number for shard in shards if not shard.exists() for number in shards[shard]]
        assets = self.assets
        drawn = in_parallel(lambda n: draw(self.rng(f"{name} {n}"), assets, *arguments), missing)
        for shard, numbers in shards.items():
            if not shard.exists():
                shard.with_suffix(".part").write_bytes(pickle.dumps([next(drawn) for _ in numbers]))
                shard.with_suffix(".part").rename(shard)
            yield from pickle.loads(shard.read_bytes())
