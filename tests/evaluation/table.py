"""The committed scores, and how new ones compare with them."""

import json
import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tests.evaluation.judges import FAULTS, Verdicts

HEADING = """\
# What the gate holds the product to. Written by `python -m tests.evaluation --write`.
# `images` are those that fall short of a count, or that show a fault.
"""


@dataclass
class Tally:
    count: int = 0
    of: int = 0
    images: list[str] = field(default_factory=list)


@dataclass
class Scores:
    fingerprint: str
    tallies: dict[str, Tally] = field(default_factory=dict)

    def add(self, image: str, verdicts: Verdicts) -> None:
        for name, (count, out_of) in verdicts.items():
            tally = self.tallies.setdefault(name, Tally())
            tally.count += count
            tally.of += out_of
            if count != (0 if name in FAULTS else out_of):
                tally.images.append(image)

    def in_order(self) -> list[tuple[str, Tally]]:
        return sorted(self.tallies.items(), key=lambda item: (item[0] in FAULTS, item[0]))

    def __str__(self) -> str:
        return ", ".join(
            f"{name} {tally.count}" + ("" if name in FAULTS else f"/{tally.of}")
            for name, tally in self.in_order()
        )


def changes(held: Scores, new: Scores) -> Iterator[tuple[bool, str]]:
    """For each verdict that has moved: whether for the worse, and a line that names the images."""
    for name in sorted({*held.tallies, *new.tallies}):
        before, after = (scores.tallies.get(name, Tally()) for scores in (held, new))
        lost, won = sorted({*after.images} - {*before.images}), {*before.images} - {*after.images}
        if before.count != after.count or lost:
            is_lower = after.count < before.count - _slack(held, new, before)
            is_worse = after.count > before.count if name in FAULTS else is_lower
            # A count of cells can fall within images that were already short of it.
            lost = lost or after.images * is_worse
            named = (("worse", lost), ("better", sorted(won)))
            told = "".join(f"; {how}: {', '.join(images)}" for how, images in named if images)
            yield is_worse, f"{name} {before.count} -> {after.count}{told}"


def _slack(held: Scores, new: Scores, tally: Tally) -> int:
    """One image's worth, if the images differ: another processor rounds as it draws them."""
    if held.fingerprint == new.fingerprint:
        return 0
    return math.ceil(tally.of / held.tallies["crashes"].of)


def read_table(path: Path) -> dict[str, Scores]:
    rows = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {
        name: Scores(row.pop("fingerprint"), {key: Tally(**tally) for key, tally in row.items()})
        for name, row in rows.items()
    }


def write_table(path: Path, table: dict[str, Scores]) -> None:
    """A verdict to a line, so that a trade shows in the diff."""
    lines = []
    for name, scores in sorted(table.items()):
        lines += ["", f"[{json.dumps(name)}]", f'fingerprint = "{scores.fingerprint}"']
        lines += [
            f'"{verdict}" = {{ count = {each.count}, of = {each.of}, '
            f"images = {json.dumps(each.images)} }}"
            for verdict, each in scores.in_order()
        ]
    path.write_text(HEADING + "\n".join(lines) + "\n", encoding="utf-8")
