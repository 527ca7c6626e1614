"""Scoring rows of images on every core."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from traceback import format_exc

import cv2

from tests.evaluation.judges import Verdicts
from tests.evaluation.rows import Row
from tests.evaluation.table import Scores


def _start_worker() -> None:
    cv2.setNumThreads(1)


def _judged(judge: Callable[[Path], Verdicts], image: Path) -> Verdicts:
    try:
        return judge(image) | {"crashes": (0, 1)}
    except Exception:
        print(f"{image}: {format_exc(limit=-3)}", file=sys.stderr)
        return {"crashes": (1, 1)}


def scored(rows: list[Row], jobs: int) -> Iterator[tuple[Row, Scores]]:
    with ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker) as pool:
        for row, images in zip(rows, list(pool.map(Row.images, rows)), strict=True):
            scores, judged = (
                Scores(row.fingerprint()),
                pool.map(partial(_judged, row.judge), images),
            )
            for image, verdicts in zip(images, judged, strict=True):
                scores.add(image.name, verdicts)
            yield row, scores
