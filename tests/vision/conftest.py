"""Screens drawn on the spot, from the package's own font and fruit."""

import io
from dataclasses import dataclass, replace

import numpy as np
import pytest
from PIL import Image

from gridglance.options import options_of
from gridglance.pipeline import read_image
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

    def read(self, image=None, debug_dir=None, **options):
        read_options = replace(options_of(**{"ocr": "builtin"} | options), debug_dir=debug_dir)
        image = np.ascontiguousarray(self.image if image is None else image)
        return read_image(image, read_options).reading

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
