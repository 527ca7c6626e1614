"""Drawing back onto the image: symbols, marks and a caption."""

from gridglance.vision.draw.banner import Caption, Tone
from gridglance.vision.draw.clean_board import draw_board
from gridglance.vision.draw.marks import Mark
from gridglance.vision.draw.overlay import Overlay, draw_overlay

__all__ = ["Caption", "Mark", "Overlay", "Tone", "draw_board", "draw_overlay"]
