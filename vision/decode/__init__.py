"""From a family's variables to a reading and its status. The only part of `vision` that solves."""
