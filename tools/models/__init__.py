"""Training of the networks in vision/models, on drawn screens only."""
