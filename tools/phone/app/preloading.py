"""Importing this loads what most pictures need, for the snapshot that python.js then takes.

Nothing here may load a compiled library that archives.py does not list in LINKED.
"""

import gc
from importlib import import_module

FAMILY_PARTS = ("sudoku.propose", "sudoku.draw", "fruit.propose", "fruit.draw")
MODULES = (
    "answering",
    "numpy.ma",
    "PIL.JpegImagePlugin",
    "gridglance.boards",
    "gridglance.solver.deduce.notes",
    "gridglance.solver.search.cover",
    "gridglance.solver.search.patterns",
    "gridglance.vision.draw.painter",
    "gridglance.vision.image.load",
    *(f"gridglance.vision.families.{part}" for part in FAMILY_PARTS),
)

# What the imports make lasts for good, so the collector need never look at it.
gc.disable()
for name in MODULES:
    import_module(name)
import_module("gridglance.page.routes").find("POST", "result")
import_module("gridglance.vision.nets.runner").load_usual()
gc.freeze()
gc.enable()
