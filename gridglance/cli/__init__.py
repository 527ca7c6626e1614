"""The command line."""

import gc

FIRST_COLLECTION = 100_000
"""Objects. Importing the libraries makes fewer, and no garbage worth looking for."""


def _put_off_first_collection() -> None:
    usual = gc.get_threshold()
    gc.set_threshold(FIRST_COLLECTION)
    gc.callbacks.append(lambda *_: gc.set_threshold(*usual))


_put_off_first_collection()

from gridglance.cli.commands import main  # noqa: E402

__all__ = ["main"]
