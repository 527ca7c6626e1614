"""From evidence to a reading. The only part of `vision` that solves."""
