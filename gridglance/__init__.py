"""Drop in a puzzle screenshot, get it back with the answer drawn on."""
