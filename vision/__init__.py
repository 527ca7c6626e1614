"""From an image to symbols, and back. Internal: the public API is `gridglance`."""
