from gridglance.vision.draw.colours import REGION_COLOURS as REGION_COLOURS
