"""Screens drawn on the spot, from the package's own font and fruit."""

import io
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image

from gridglance.vision.read import read_board
from gridglance.vision.reading import Guidance
from tools.drawing.assets import bundled_assets
from tools.drawing.presets import draw_preset
from tools.drawing.screen import Scene, Screen


@dataclass
class Drawn:
    scene: Scene
    screen: Screen

    @property
    def image(self):
        return self.screen.image

    @property
    def position(self):
        return self.scene.position

    def read(self, image=None, **guidance):
        guidance = Guidance(**{"ocr": "builtin"} | guidance)
        return read_board(np.ascontiguousarray(self.image if image is None else image), guidance)

    def forwarded(self, width, quality=60):
        """As a chat app passes it on."""
        image, saved = Image.fromarray(self.image), io.BytesIO()
        image.thumbnail((width, image.height), Image.Resampling.LANCZOS)
        image.save(saved, "JPEG", quality=quality)
        return np.asarray(Image.open(saved))

    def cell_area(self, cell):
        left, top, right, bottom = self.screen.lattice.cell(cell).inset(5).pixels()
        return np.s_[top:bottom, left:right]


@pytest.fixture
def drawn(request):
    """`drawn(look, size=9, played=0, wrong=0)`, seeded by the test's name."""
    return lambda look, seed=request.node.name, **game: Drawn(
        *draw_preset(seed, bundled_assets(), look, **game)
    )
