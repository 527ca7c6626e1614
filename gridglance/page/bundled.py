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
from gridglance.page.symbols import css_colour, symbols_json
from gridglance.position import Position
from gridglance.solver import FAMILIES, Board, Family, Markings, Rules, family_of, parse_label
from gridglance.solver.model.family import PLAIN_VARIANT
from gridglance.vision.draw.colours import REGION_COLOURS
from gridglance.vision.families.drawings import stock_look
from gridglance.vision.reading import Artwork

OFFERED_TAGS = frozenset({"drawn", "phone"})
THUMBNAIL_SIDE = 300
SAMPLER_SYMBOLS = 4


def setup() -> Details:
    return {
        "file_limit": MAX_FILE_BYTES,
        "families": [_described(family) for family in FAMILIES],
        "tints": [*map(css_colour, REGION_COLOURS)],
        "samples": [{"name": name, "title": title} for name, (title, _) in _samples().items()],
    }


def stock_picture(name: str, symbol: int) -> bytes | None:
    """A family's own picture of a symbol, as PNG."""
    looks = (stock_look(_some_rules(family)) for family in FAMILIES if family.name == name)
    look = next(looks, None)
    pictures = look.stock if isinstance(look, Artwork) else {}
    return symbol_png(pictures[symbol]) if symbol in pictures else None


def sample(name: str) -> bytes | None:
    return _samples()[name][1].read_bytes() if name in _samples() else None


def thumbnail(name: str) -> bytes | None:
    """As JPEG."""
    return _thumbnail(name) if name in _samples() else None


def _described(family: Family) -> Details:
    rules = _some_rules(family)
    return {
        "name": family.name,
        "title": family.title,
        "noun": family.noun,
        "how_to_play": family.how_to_play,
        "sizes": family.sizes,
        "default_size": family.default_size,
        "boxes": dict(family.boxes),
        "levels": family.levels,
        "variants": [variant._asdict() for variant in family.variants],
        "new_variants": [
            {"name": name, "sizes": family.sizes_for_new({name} - {PLAIN_VARIANT})}
            for name in family.variant_names or [PLAIN_VARIANT]
        ],
        "takes": family.takes,
        "takes_notes": family.takes_notes,
        "takes_crosses": family.takes_crosses,
        "moves_pieces": family.play.moves_pieces,
        "sampler": symbols_json(Position(Board(rules, (0,) * rules.cell_count)))[:SAMPLER_SYMBOLS],
    }


@cache
def _some_rules(family: Family) -> Rules:
    """A family with no boxes to fall back on needs regions, and rows will do."""
    size = family.default_size
    needs_regions = "regions" in family.takes and not family.boxes
    rows = tuple(cell // size for cell in range(size * size))
    return family.rules(size, Markings(regions=rows if needs_regions else ()))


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
