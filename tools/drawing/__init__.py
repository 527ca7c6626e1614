"""A seeded generator of puzzle screens, for samples, training, tests and measurement."""
