"""Reading a grid as the fruit puzzle."""
