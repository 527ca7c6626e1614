"""Drawing and measuring on every core."""

from __future__ import annotations

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Given, Made = TypeVar("Given"), TypeVar("Made")
_job: list = []  # in a worker: the function and its items


def in_parallel(function: Callable[[Given], Made], items: Sequence[Given]) -> Iterator[Made]:
    """As `map`. The workers are forked, so only the results need to be pickled."""
    forking = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(None, forking, _job.extend, ([function, items],)) as pool:
        yield from pool.map(_work, range(len(items)))


def _work(number: int) -> object:
    function, items = _job[-2:]
    return function(items[number])
