"""A hash of all that decides what a seed draws, so that no cache outlives a change to it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tools.drawing.assets import CHECKOUT

LIBRARIES = ("numpy", "opencv-python-headless", "pillow")
IMPORT_FROM_VISION = re.compile(r"^from gridglance\.(vision\.\S+) import", re.MULTILINE)
# It gives the painters only types, and changes with every threshold.
TYPES_ONLY = CHECKOUT / "vision" / "reading.py"


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[
        :12
    ]


@cache
def drawing_hash(*users: Path) -> str:
    """Of the painters and their `users`, what these import from the reader, and the solver."""
    own = {*(CHECKOUT / "tools" / "drawing").rglob("*.py"), *users}
    imported = {
        CHECKOUT.joinpath(*module.split(".")).with_suffix(".py")
        for path in own
        for module in IMPORT_FROM_VISION.findall(path.read_text(encoding="utf-8"))
    }
    others = {CHECKOUT / "tools" / "fetch_assets.py", *(CHECKOUT / "solver").rglob("*.py")}
    sources = sorted(filter(Path.is_file, (own | imported | others) - {TYPES_ONLY}))
    return digest([*map(Path.read_bytes, sources), *(version(name).encode() for name in LIBRARIES)])
