"""What the page takes from the package: the families, their art and the samples."""

from __future__ import annotations

import io
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from PIL import Image, ImageOps

from gridglance.files import IMAGE_SUFFIXES, MAX_FILE_BYTES
from gridglance.page.details import Details
from gridglance.page.previews import JPEG_QUALITY, encoded, symbol_png
from gridglance.page.routes import get
from gridglance.page.symbols import css_colour, symbols_json
from gridglance.position import Position
from gridglance.solver import (
    FAMILIES,
    Board,
    Family,
    family_named,
    family_of,
    format_board,
    new_puzzle,
    parse_label,
)
from gridglance.solver.model.family import PLAIN_VARIANT
from gridglance.solver.model.markings import GOALS, KIND_NAMES, OPERATORS
from gridglance.vision.draw.colours import REGION_COLOURS
from gridglance.vision.families.drawings import stock_look
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork

OFFERED_TAGS = frozenset({"drawn", "phone"})
THUMBNAIL_SIDE = 300
SAMPLER_SYMBOLS = 4
SIGNS = {"signs": "=x", "inequalities": "<"}
"""What each kind of marking may put between two cells, as the JSON has it."""

_NAMES = [family.name for family in FAMILIES]


def _sample_names() -> list[tuple[str]]:
    return [(name,) for name in _samples()]


@get("setup", every=lambda: [()])
def setup() -> Details:
    return {
        "file_limit": MAX_FILE_BYTES,
        "families": [_described(family) for family in FAMILIES],
        "tints": [*map(css_colour, REGION_COLOURS)],
        "samples": [{"name": name, "title": title} for name, (title, _) in _samples().items()],
    }


# Saved games hold these addresses.
@get("<family>/<symbol>", "image/png", lambda: [(n, s) for n in _NAMES for s in _stock(n)])
def stock_picture(name: str, symbol: str) -> bytes | None:
    """A family's own picture of a symbol."""
    picture = _stock(name).get(symbol) if name in _NAMES else None
    return None if picture is None else symbol_png(picture)


@get("samples/<name>", "application/octet-stream", _sample_names)
def sample(name: str) -> bytes | None:
    return _samples()[name][1].read_bytes() if name in _samples() else None


@get("thumbnails/<name>", "image/jpeg", _sample_names)
def thumbnail(name: str) -> bytes | None:
    return _thumbnail(name) if name in _samples() else None


@get("examples/<name>", every=lambda: [(name,) for name in _NAMES])
def example(name: str) -> str:
    """A small board of the family, as it would be typed."""
    family = family_named(name)
    size = min(family.sizes_for_new())
    return format_board(new_puzzle(name, family.levels[0], 1, size=size))


def _stock(name: str) -> dict[str, Pixels]:
    look = stock_look(family_named(name).plain_rules())
    pictures = look.stock if isinstance(look, Artwork) else {}
    return {str(symbol): picture for symbol, picture in pictures.items()}


def _described(family: Family) -> Details:
    rules, takes = family.plain_rules(), family.takes
    variants = {name: {name} - {PLAIN_VARIANT} for name in family.variant_names or [PLAIN_VARIANT]}
    return {
        "name": family.name,
        "title": family.title,
        "how_to_play": family.how_to_play,
        "sizes": family.sizes,
        "default_size": family.default_size,
        "boxes": dict(family.boxes),
        "levels": family.levels,
        "variants": [variant._asdict() for variant in family.variants],
        "new_variants": [
            {"name": name, "levels": _levels(family, own)} for name, own in variants.items()
        ],
        "takes": [KIND_NAMES.get(kind, kind) for kind in takes],
        "signs": [sign for kind in takes for sign in SIGNS.get(kind, ())],
        "operators": list(OPERATORS) if "math_cages" in takes else [],
        "goals": GOALS if "goal" in takes else [],
        "marks": family.play.marks,
        "gesture": family.play.gesture,
        "sampler": symbols_json(Position(Board(rules, (0,) * rules.cell_count)))[:SAMPLER_SYMBOLS],
    }


def _levels(family: Family, variants: set[str]) -> dict[int, tuple[str, ...]]:
    """Size -> the levels at which a new puzzle can be made."""
    return {size: family.levels_at(size, variants) for size in family.sizes_for_new(variants)}


@cache
def _samples() -> dict[str, tuple[str, Traversable]]:
    """File name -> its title and the file: the plainest drawn sample of each kind of board."""
    folder = files("gridglance.samples")
    offered: dict[str, tuple[int, Traversable]] = {}
    for image in sorted(folder.iterdir(), key=lambda file: (len(file.name), file.name)):
        name = PurePath(image.name)
        label_file = folder / f"{name.stem}.txt"
        if name.suffix not in IMAGE_SUFFIXES or not label_file.is_file():
            continue
        label = parse_label(label_file.read_bytes())
        if (board := label.board) and OFFERED_TAGS.issubset(label.tags):
            family = family_of(board.rules)
            if board.rules.size == family.default_size or not family.typed_sizes:
                offered.setdefault(_title(family, board), (FAMILIES.index(family), image))
    in_order = sorted(offered.items(), key=lambda item: item[1][0])
    return {image.name: (title, image) for title, (_, image) in in_order}


def _title(family: Family, board: Board) -> str:
    variants = [variant.name.capitalize() for variant in family.variants_of(board.rules)]
    return " ".join(variants) or ("With notes" if board.notes else family.title)


@cache
def _thumbnail(name: str) -> bytes:
    image = Image.open(io.BytesIO(_samples()[name][1].read_bytes())).convert("RGB")
    square = ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.35))
    return encoded(square, "jpeg", quality=JPEG_QUALITY)
