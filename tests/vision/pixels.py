"""Looking at a drawn picture."""

import numpy as np


def cut(image, reading, cell):
    (left, top), _, (right, bottom), _ = np.rint(reading.grid.quads[cell]).astype(int)
    return image[top:bottom, left:right]


def changed(before, after, by=0):
    return np.abs(before.astype(np.int16) - after).max(axis=2) > by


def coloured(image, colour):
    return (image == colour).all(axis=2)


def cells_with(mask, reading):
    return {cell for cell in range(len(reading.cells)) if cut(mask, reading, cell).any()}
