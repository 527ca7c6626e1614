"""Bounds on what the server holds at once. A request that does not fit waits its turn."""

from __future__ import annotations

import ctypes
import io
import platform
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from PIL import Image

from gridglance import files
from gridglance.vision.image.load import FORMATS

Made = TypeVar("Made")

MOST_AT_WORK = 6
"""Requests: enough that a few long searches leave room for others."""
MEGAPIXELS_AT_WORK = 32
SWITCH_SECONDS = 0.0002
"""A reader gives up Python's lock thousands of times, and waits this long for each search to
give it back. Python's own 5 ms would add up to many seconds."""
M_ARENA_MAX = -8
"""A setting of glibc's allocator."""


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


class GrowingBudget:
    """An amount that is taken bit by bit, so that a slow holder keeps nothing that it lacks yet.

    The first holder never waits, or all could be left waiting for each other.
    """

    def __init__(self, whole: int) -> None:
        self.whole = whole
        self._held: dict[Hashable, int] = {}
        self._returned = threading.Condition()

    def take(self, holder: Hashable, amount: int) -> None:
        with self._returned:
            held = self._held
            held.setdefault(holder, 0)
            self._returned.wait_for(
                lambda: next(iter(held)) == holder or sum(held.values()) + amount <= self.whole
            )
            held[holder] += amount

    def release(self, holder: Hashable) -> None:
        with self._returned:
            self._held.pop(holder, None)
            self._returned.notify_all()


UPLOADS = GrowingBudget(2 * files.MAX_FILE_BYTES)
"""Bytes."""
_PIXELS = Budget(MEGAPIXELS_AT_WORK * 1_000_000)
# An allocator may keep, for each thread, the most that it ever used. So few threads do the work.
_WORKERS = ThreadPoolExecutor(MOST_AT_WORK)
_WORKERS_ASIDE = ThreadPoolExecutor(MOST_AT_WORK)


def tune_process() -> None:
    """For a process that does nothing but serve, before its threads start."""
    sys.setswitchinterval(SWITCH_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # With one heap, what a thread has freed serves the others too.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def work_on(data: bytes, work: Callable[[], Made]) -> Made:
    """Do `work`, which reads this file, once there is room."""
    with room_for(data):
        return _WORKERS.submit(work).result()


def work_aside(work: Callable[[], Made]) -> Made:
    """Do `work`, which reads no file and so waits for none."""
    return _WORKERS_ASIDE.submit(work).result()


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
