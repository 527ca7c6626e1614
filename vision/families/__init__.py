"""Each family's way of reading a placed grid, and its own art."""
