"""The style of a drawn board. Lengths are shares of a cell's height."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import Assets
from tools.drawing.handwriting import Hand
from tools.drawing.rng import Rng, brightness, legible, mix, opposite

TEXTURES = {"wood": 3, "paper": 3, "clouds": 2, "stripes": 0.6, "weave": 0.6}
DIGIT_RULINGS = {
    "lines": 56, "tiles": 16, "dashes": 6, "boxes-only": 5, "bevel": 5, "checker": 2,
    "outlines": 4, "shelves": 2, "corners": 2, "plates": 1, "polygons": 2, "dots": 2,
}  # fmt: skip
PICTURE_RULINGS = {
    "lines": 16, "tiles": 20, "checker": 11, "bevel": 8, "none": 11, "crates": 7,
    "outlines": 5, "shelves": 7, "corners": 3, "plates": 7, "polygons": 6, "dots": 2,
}  # fmt: skip
# Drawn only beside the held-out fonts and art, so that measurement meets unseen styles too.
HELD_OUT_RULINGS = {"stitches": 8, "shields": 8}
HELD_OUT_TEXTURES = {"ripples": 3}
ALPHABETS = {
    "numbers": [str(number) for number in range(1, 36)],
    "padded": [f"{number:02}" for number in range(1, 36)],
    "capitals": list("123456789ABCDEFG"),
    "small": list("123456789abcdefg"),
    "hex": list("0123456789ABCDEF"),
    "letters": list("ABCDEFGHIJKLMNOP"),
}


@dataclass(frozen=True)
class Surface:
    """The cells and what parts them."""

    paper: Colour
    ruling: str
    line: Colour
    line_width: float
    box_line: Colour
    box_line_width: float
    border_width: float
    box_gap: float
    tile_gap: float
    tile_radius: float
    aspect: float
    """A cell's width over its height."""
    shaded_boxes: Colour | None
    given_shade: Colour | None
    given_shape: str
    highlight: Colour
    accent: Colour
    selection: str | None
    texture: str | None
    texture_depth: float
    placeholder: str | None
    """What every empty cell shows."""
    quirks: bool = True
    """Whether rare extras may appear: tinted boxes, sheen, signs on the lines."""
    gap_aspect: float = 1
    """The gap between columns of boxes over that between their rows."""
    typed_dividers: bool = False
    """Whether bars and dashes stand in those gaps, as in a terminal."""
    opacity: float = 1


@dataclass(frozen=True)
class Type:
    """The digits and the pencil notes."""

    alphabet: str
    given_font: Path
    entry_font: Path
    given_ink: Colour
    entry_ink: Colour
    wrong_ink: Colour
    height: float
    entry_scale: float
    stretch: float
    offset: Point
    effect: str | None
    twin_ink: Colour | None
    """The ink of every copy of one symbol, as when it is selected."""
    reddens_clashes: bool
    least_contrast: float
    """Grey levels that part a digit from whatever highlight lies behind it."""
    notes: str | None
    note_height: float
    note_ink: Colour
    quirks: bool = True
    """Whether entries may get rings and badges."""
    entry_shift: Point = (0, 0)
    hand: Hand | None = None
    """Who writes the entries and the notes, if they are not type."""


def any_surface(rng: Rng, assets: Assets, pictures: bool) -> Surface:
    paper = rng.colour((0.2, 0.85), (0.1, 0.8)) if pictures and rng.chance(0.5) else rng.surface()
    ink = mix(opposite(paper), rng.colour(), rng.uniform(0, 0.6) * rng.chance(0.5))
    accent = rng.colour((0.35, 0.7), (0.5, 1))
    rulings = PICTURE_RULINGS if pictures else DIGIT_RULINGS
    ruling = rng.pick(rulings | HELD_OUT_RULINGS if assets.held_out else rulings)
    line_strength = rng.spread(0.06, 1)
    line_width = rng.spread(0.012, 0.05)
    box_width = line_width * rng.uniform(1.5, 3.5) if rng.chance(0.8) else line_width
    spaced = rng.chance(
        0.7 if ruling in ("tiles", "shields", "outlines", "plates", "polygons") else 0.1
    )

    def shade() -> Colour:
        if rng.chance(0.15):
            return mix(paper, rng.colour(), rng.uniform(0.4, 1))
        return mix(paper, rng.choice([ink, accent]), rng.uniform(0.05, 0.3))

    return Surface(
        paper=paper,
        ruling=ruling,
        line=mix(paper, ink, line_strength),
        line_width=line_width,
        box_line=mix(paper, rng.pick({ink: 5, accent: 1}), rng.uniform(line_strength**0.5, 1)),
        box_line_width=0 if spaced and rng.chance(0.7) else min(box_width, 0.12),
        border_width=rng.pick({0: 2.5, box_width: 5, line_width: 1, rng.uniform(0.1, 0.4): 1.5}),
        box_gap=rng.pick({rng.uniform(0.04, 0.24): 4, rng.uniform(0.24, 0.65): 1}) * spaced,
        tile_gap=rng.spread(0.025, 0.18),
        tile_radius=rng.pick({0: 3, rng.uniform(0.05, 0.28): 6, 0.5: 1}),
        aspect=rng.pick({1: 8, rng.spread(0.9, 1.1): 1, rng.spread(0.62, 1.6): 1}),
        shaded_boxes=shade() if rng.chance(0.17) else None,
        given_shade=shade() if rng.chance(0.45 if pictures else 0.3) else None,
        given_shape=rng.pick({"cell": 6, "disc": 2.5, "inset": 3 if pictures else 1, "bare": 1.5}),
        highlight=mix(paper, rng.choice([ink, accent]), rng.uniform(0.06, 0.3)),
        accent=accent,
        selection=rng.pick({None: 4, "fill": 3, "frame": 3, "disc": 1, "brackets": 0.5}),
        texture=rng.pick(TEXTURES | HELD_OUT_TEXTURES if assets.held_out else TEXTURES)
        if rng.chance(0.5 if pictures else 0.15)
        else None,
        texture_depth=rng.spread(2, 18 if pictures else 9),
        placeholder=rng.choice("..-+?" if pictures else "...-") if rng.chance(0.05) else None,
        opacity=rng.uniform(0.55, 0.9) if rng.chance(0.1 if pictures else 0.03) else 1,
    )


def any_type(rng: Rng, assets: Assets, surface: Surface, size: int) -> Type:
    paper = surface.paper
    family = rng.choice(assets.families)
    given_font = entry_font = rng.choice(family)
    given_ink = mix(opposite(paper), rng.colour(), rng.uniform(0, 0.35))
    if rng.chance(0.15):
        given_ink = mix(rng.choice([given_ink, rng.colour()]), paper, rng.uniform(0, 0.6))
    lightness = (0.3, 0.55) if brightness(paper) > 125 else (0.5, 0.75)
    entry_ink = rng.colour(lightness, (0.5, 1))
    difference = rng.pick({"colour": 7, "grey": 1.2, "weight": 1.2, "font": 0.8})
    if difference == "grey":
        entry_ink = mix(given_ink, paper, rng.uniform(0.35, 0.6))
    elif difference == "font":
        entry_font = rng.choice(rng.choice(assets.families))
    if difference == "weight" or rng.chance(0.2):
        given_font, entry_font = family[-1], family[len(family) // 3]
        entry_ink = given_ink if difference == "weight" else entry_ink
    alphabet = "numbers"
    if size in (10, 12, 16):
        alphabet = rng.pick({"numbers": 5, "capitals": 2, "small": 2, "hex": 1, "letters": 1})
    height = rng.pick({rng.uniform(0.38, 0.62): 7, rng.uniform(0.2, 0.4): 2, 0.72: 0.5})
    height = min(height * min(surface.aspect, 1) ** 0.5, 0.55 if size > 9 else 1)
    reach = rng.pick({0.02: 6, 0.06: 2, 0.13: 1}) * min(height / 0.45, 1)
    offset = rng.either_way(reach), rng.either_way(reach)
    aligned = size <= 9 and 0.3 < height < 0.5 and rng.chance(0.09)
    if aligned:
        # Plain web forms set the digit against the cell's left or top edge.
        left, top = -rng.uniform(0.12, 0.4 - height / 3), -rng.uniform(0.08, 0.44 - height / 2)
        offset = rng.choice([(left, 0), (left, 0), (0, top), (left, top)])
    frames = 0.7 * (not aligned)
    resized = rng.chance(0.14)
    return Type(
        alphabet=alphabet,
        given_font=given_font,
        entry_font=entry_font,
        given_ink=legible(given_ink, paper, 70),
        entry_ink=legible(entry_ink, paper, 45),
        wrong_ink=rng.pick({rng.colour((0.4, 0.65), (0.7, 1), (-0.05, 0.03)): 3, entry_ink: 1}),
        height=height,
        entry_scale=rng.uniform(0.7, 1.1) if resized else 1,
        stretch=rng.pick({1: 3, rng.uniform(0.82, 1.18): 1}),
        offset=offset,
        effect=rng.pick(
            {None: 18, "shadow": 1, "outline": 1, "ring": frames, "frame": frames * 1.5}
        ),
        twin_ink=rng.colour(lightness, (0.6, 1)) if rng.chance(0.08) else None,
        reddens_clashes=rng.chance(0.2),
        least_contrast=rng.uniform(32, 70),
        notes=None
        if aligned or surface.placeholder
        else rng.pick(
            {None: 10, "keypad": 7, "centre": 2.5, "rows": 1.5, "corners": 1, "pips": 0.6}
        ),
        note_height=min(rng.uniform(0.14, 0.32), height * rng.uniform(0.4, 0.6)),
        note_ink=legible(
            mix(rng.choice([given_ink, entry_ink]), paper, rng.uniform(0, 0.5)), paper
        ),
        entry_shift=(rng.either_way(0.1), rng.uniform(-0.06, 0.16))
        if resized and not aligned and height < 0.6 and rng.chance(0.4)
        else (0, 0),
    )
