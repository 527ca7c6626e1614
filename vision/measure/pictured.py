from gridglance.vision.measure.picture_board import *  # noqa
