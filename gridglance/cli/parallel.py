"""Spreading a long batch over the cores, in order and in level memory."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from gridglance.solver import GridglanceError

Item = TypeVar("Item")
Result = TypeVar("Result")

ERRANDS_PER_WORKER = 6
"""An errand takes about as long as one image. With fewer, starting a process costs more."""
MOST_WORKERS = 8
"""Each holds a copy of the image libraries."""
KILLED = "A worker process was killed, perhaps for lack of memory."


def map_in_order(
    function: Callable[[Item], Result], items: Sequence[Item], per_errand: int = 1
) -> Generator[Result, None, None]:
    """Like `map`. Close the generator to stop: work under way is finished, the rest dropped."""
    workers = min(_cores(), MOST_WORKERS, len(items) // (per_errand * ERRANDS_PER_WORKER))
    if workers < 2:
        yield from map(function, items)
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned, because a fork of a process that has used OpenCV's threads can hang.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _prepare_worker)
    # Dying at once would leave the pool's semaphores behind, and a warning about them.
    with _handling(signal.SIGTERM, lambda number, _: sys.exit(128 + number)):
        try:
            # Workers inherit deafness to Ctrl-C, so that only this process answers it.
            with _handling(signal.SIGINT, signal.SIG_IGN):
                results = pool.map(function, items, chunksize=per_errand)
            yield from results
        except BrokenExecutor:
            raise GridglanceError(KILLED) from None
        finally:
            pool.shutdown(cancel_futures=True)


def prepare_process() -> None:
    """Settings that a program may make, and a library may not."""
    # Pillow warns of large images, which have a limit of ours, and of odd metadata, which we skip.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    # Our matrices are too small to repay starting NumPy's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting the libraries' objects on the way out takes a tenth of a one-image run.
    atexit.register(gc.freeze)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def _handling(number: int, handler: Callable[[int, object], object] | int) -> Iterator[None]:
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)


def _prepare_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    prepare_process()
    # The workers already fill the cores.
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    Thread(target=leave_with_parent, daemon=True).start()
