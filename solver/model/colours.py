"""What a player would call the colours of a board's regions."""

from __future__ import annotations

from collections.abc import Sequence
from colorsys import rgb_to_hsv

Colour = tuple[int, int, int]

HUES = {
    **{"red": 16, "orange": 43, "yellow": 80, "green": 160},
    **{"turquoise": 192, "blue": 248, "purple": 300, "pink": 346},
}
"""Each with the angle at which it ends. Red starts again after pink."""
GREYISH = 0.08
"""The saturation below which a colour has no hue to speak of."""
PALE = 0.36
"""The saturation below which red is pink, and orange is beige."""
DIM = 0.68
WHEN_DIM = {"orange": "brown", "yellow": "olive", "pink": "purple"}
"""What some hues are called below that value."""
CLEARLY_LIGHTER = 22
CLEARLY_STRONGER = 50
"""The differences in brightness and in chroma, of 255, that tell two like colours apart."""


def colour_names(colours: Sequence[Colour]) -> tuple[str, ...]:
    """A name for each colour, or "" where none would tell it from the others."""
    plain = list(map(_plain_name, colours))
    names = []
    for index, (name, colour) in enumerate(zip(plain, colours, strict=True)):
        alike = [colours[n] for n, other in enumerate(plain) if other == name and n != index]
        shade = _shade(colour, alike) if alike else ""
        names.append("" if shade is None else f"{shade} {name}".strip())
    return tuple(names)


def _shade(colour: Colour, alike: Sequence[Colour]) -> str | None:
    """The word that sets a colour apart from the others of its name, if one does."""
    for measure, clear, more, less in (
        (_brightness, CLEARLY_LIGHTER, "light", "dark"),
        (_chroma, CLEARLY_STRONGER, "bright", "pale"),
    ):
        steps = [measure(colour) - measure(other) for other in alike]
        if min(steps) > clear or max(steps) < -clear:
            return more if steps[0] > 0 else less
    return None


def _plain_name(colour: Colour) -> str:
    hue, saturation, value = rgb_to_hsv(*(part / 255 for part in colour))
    if value < 0.15:
        return "black"
    if saturation < GREYISH:
        return "white" if value > 0.95 else "grey"
    name = next((name for name, end in HUES.items() if hue * 360 < end), "red")
    if name in ("orange", "yellow") and saturation < PALE and 0.5 < value < 0.9:
        return "beige"
    name = "pink" if name == "red" and saturation < PALE else name
    return WHEN_DIM.get(name, name) if value < DIM else name


def _brightness(colour: Colour) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _chroma(colour: Colour) -> float:
    return max(colour) - min(colour)
