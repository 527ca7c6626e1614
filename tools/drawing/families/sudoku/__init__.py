"""Drawn Sudoku with pencil notes, cages, jigsaw regions, diagonals and other rules."""

from tools.drawing.families.sudoku.training import training_scene, training_screen

__all__ = ["training_scene", "training_screen"]
