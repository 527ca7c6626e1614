"""The command line."""

import gc

# Importing the libraries makes many objects and no garbage; looking for some slows the start.
gc.set_threshold(100_000)

from gridglance.cli.commands import main  # noqa: E402

__all__ = ["main"]
