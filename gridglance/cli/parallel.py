"""Spreading a long batch over the cores, in order and in level memory."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import warnings
from collections import deque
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

    errands = (items[start : start + per_errand] for start in range(0, len(items), per_errand))
    # Spawned, because a fork of a process that has used OpenCV's threads can hang.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _prepare_worker)
    try:
        with _starting_workers():
            waiting = deque(pool.submit(_run, function, next(errands)) for _ in range(3 * workers))
        while waiting:
            results = waiting.popleft().result()
            if errand := next(errands, None):
                waiting.append(pool.submit(_run, function, errand))
            yield from results
    except BrokenExecutor:
        raise GridglanceError("A worker process was killed, perhaps for lack of memory.") from None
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
def _starting_workers() -> Iterator[None]:
    """Workers inherit deafness to Ctrl-C, so that only this process answers it."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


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


def _run(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [function(item) for item in items]
