from gridglance.vision.measure.measurements import Measurements

Cells = Measurements
