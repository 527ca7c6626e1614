"""What the token network takes and gives, for a cell or an edge."""

from __future__ import annotations

from enum import IntEnum

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.nets.preprocess import centred

PATCH_SIDE = 24  # pixels
# Grey levels added to a patch's contrast, so that the noise of a blank one is not blown up.
NOISE_FLOOR = 8


class Token(IntEnum):
    NOTHING = 0
    CROSS = 1
    """Or a dot: the player's mark that a cell stays empty."""
    SUN = 2
    MOON = 3
    PICTURE = 4
    TEXT = 5


# The network's outputs. A patch is either a cell or an edge, and may be covered in both cases.
OF_CELL = slice(0, len(Token))
OF_EDGE = slice(len(Token), len(Token) + 3)
COVERED = OF_EDGE.stop


def token_input(patches: Pixels) -> Floats:
    planes, contrast = centred(patches, slice(None))
    return planes / (contrast + NOISE_FLOOR)[:, None, None, None]
