"""Drawn Sudoku with pencil notes, cages, jigsaw regions, diagonals and other rules."""

from tools.drawing.families.sudoku.labelled import KINDS, labelled_screen
from tools.drawing.families.sudoku.training import training_scene

__all__ = ["KINDS", "labelled_screen", "training_scene"]
