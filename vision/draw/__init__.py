"""Every picture that Gridglance makes: `answer`, `hints` and `board`, over one canvas."""

from gridglance.vision.draw.marks import Mark
from gridglance.vision.draw.overlay import Caption, Overlay, Tone
from gridglance.vision.draw.painter import draw_overlay

__all__ = ["Caption", "Mark", "Overlay", "Tone", "draw_overlay"]
