"""The sets of labelled images that the gate scores, each a row of its table."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.evaluation.judges import SHARED, Verdicts, by_check, by_shared_score, once_corrected
from tools.drawing.assets import CHECKOUT
from tools.models.fingerprint import digest, drawing_hash

CACHE = CHECKOUT / "build" / "gate"
# What tools/draw_screens.py is asked for. No two rows share a seed, or they would share boards.
DRAWN = {
    "mixed": "--kind mixed --count 80 --seed 101",
    "cluttered": "--kind mixed --clutter --count 60 --seed 102",
    "fruit": "--kind fruit --count 20 --seed 103",
    "marked": "--kind marked --count 30 --seed 104",
    "slide": "--kind slide --count 15 --seed 105",
    "queens": "--kind queens --count 15 --seed 106",
    "tango": "--kind tango --count 15 --seed 107",
    "binairo": "--kind binairo --count 15 --seed 108",
    "kenken": "--kind kenken --count 15 --seed 109",
    "futoshiki": "--kind futoshiki --count 15 --seed 110",
    "zip": "--kind zip --count 15 --seed 111",
    "other-games": "--kind other-games --count 40 --seed 112",
}


@dataclass(frozen=True)
class Row:
    name: str
    folder: Path
    judge: Callable[[Path], Verdicts] = by_check
    drawing: str = ""

    def images(self) -> list[Path]:
        if self.drawing and not self.folder.exists():
            self._draw()
        files = sorted(self.folder.iterdir())
        return [f for f in files if f.suffix != ".txt" and f.with_suffix(".txt").exists()]

    def fingerprint(self) -> str:
        """Tells a change in the images or their labels from a change in the product."""
        pairs = ((image, image.with_suffix(".txt")) for image in self.images())
        return digest(file.read_bytes() for pair in pairs for file in pair)

    def _draw(self) -> None:
        shutil.rmtree(self.folder.parent, ignore_errors=True)
        unfinished = self.folder.with_suffix(".part")
        command = [sys.executable, "-m", "tools.draw_screens", unfinished, *self.drawing.split()]
        if subprocess.run(command, cwd=CHECKOUT).returncode:
            raise SystemExit(f"The screens of {self.name} could not be drawn.")
        unfinished.rename(self.folder)


def rows_at_hand() -> list[Row]:
    code = drawing_hash(CHECKOUT / "tools" / "draw_screens.py")
    rows = [Row("samples", CHECKOUT / "samples")]
    for name, drawing in DRAWN.items():
        folder = CACHE / name / digest([code.encode(), drawing.encode()])
        rows.append(Row(f"drawn/{name}", folder, drawing=drawing))
    if SHARED.is_dir():
        folders = sorted(filter(Path.is_dir, (SHARED / "images").iterdir()))
        rows += [Row(f"shared/{folder.name}", folder, by_shared_score) for folder in folders]
        rows.append(Row("shared/cases", SHARED / "cases", once_corrected))
    return rows
