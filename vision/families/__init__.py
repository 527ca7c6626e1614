"""Each family's way of reading a placed grid, and of drawing on it, in the folder of its name."""
