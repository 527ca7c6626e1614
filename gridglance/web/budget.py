"""Bounds on what the server holds at once. A request that does not fit waits its turn."""

from __future__ import annotations

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from gridglance import files
from gridglance.vision.image.load import FORMATS, MAX_MEGAPIXELS

MOST_AT_WORK = 4
"""Requests. More would cost memory and gain no speed."""


class Budget:
    """An amount that threads take shares of. A share above the whole waits to have it alone."""

    def __init__(self, whole: int) -> None:
        self.whole = self._left = whole
        self._turn = threading.Lock()
        self._returned = threading.Condition()

    @contextmanager
    def share(self, amount: int) -> Iterator[None]:
        amount = min(amount, self.whole)
        # Only the first in line waits for room, so that small shares cannot starve a large one.
        with self._turn, self._returned:
            self._returned.wait_for(lambda: self._left >= amount)
            self._left -= amount
        try:
            yield
        finally:
            with self._returned:
                self._left += amount
                self._returned.notify()


UPLOADED_BYTES = Budget(MOST_AT_WORK * files.MAX_FILE_BYTES)
_PIXELS = Budget(MAX_MEGAPIXELS * 1_000_000)


@contextmanager
def room_for(data: bytes) -> Iterator[None]:
    """Wait until the file can be worked on beside the others."""
    with _PIXELS.share(max(_pixels_in(data), _PIXELS.whole // MOST_AT_WORK)):
        yield


def _pixels_in(data: bytes) -> int:
    if not files.is_image(data):
        return 0
    try:
        width, height = Image.open(io.BytesIO(data), formats=FORMATS).size
    except Exception:  # HEIC, or a broken header, which the reader will name. Allow for the most.
        return _PIXELS.whole
    return width * height
