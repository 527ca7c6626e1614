"""Ways to try the product on one labelled image."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import gridglance
from gridglance.check.cases import Case, try_case
from tools.drawing.assets import CHECKOUT

SHARED = CHECKOUT.parent / "shared"
FAULTS = ("silent", "blames", "misleads", "crashes")
"""The verdicts that should be 0. Every other should be all that it could be."""

Verdicts = dict[str, tuple[int, int]]  # name: (count, out of)


def _once(holds: dict[str, bool | None]) -> Verdicts:
    return {name: (int(value), 1) for name, value in holds.items() if value is not None}


def by_check(image: Path) -> Verdicts:
    """As `gridglance check` judges, without Tesseract, whose version differs between machines."""
    trial = try_case(Case(image, image.with_suffix(".txt")), "builtin", illustrate=False)
    if (score := trial.score) is None:
        raise gridglance.GridglanceError(trial.message)
    faults = {"silent": score.is_silent, "blames": score.blames, "misleads": score.misleads}
    if score.label.puzzle == "none":
        return _once({"refused": score.status in ("no_board", "unsupported")} | faults)
    holds = {
        "exact": score.is_exact,
        "sure": score.is_exact and not score.doubts,
        "answered": score.status == "solved" and not score.misleads,
        "entries": score.entries_told,
    }
    notes = {"note cells": score.note_cells} if score.label.notes else {}
    return _once(holds | faults) | notes | {"right at 0.99": score.confident_cells}


@cache
def _shared_scorer():
    sys.path.append(str(SHARED))
    return import_module("score")


def _solved(image: Path, **options: object) -> dict:
    """From the bytes, so that only the pixels can decide; and drawn, since that too can crash."""
    answer = gridglance.solve(image.read_bytes(), **options)
    if answer.has_picture:
        answer.to_array()
    return answer.to_dict()


def by_shared_score(image: Path) -> Verdicts:
    scorer = _shared_scorer()
    return scorer.judge(scorer.Label.load(image.with_suffix(".txt")), _solved(image))


def once_corrected(image: Path) -> Verdicts:
    """A covered board must be found, and be right once each doubtful cell has been typed in."""
    scorer, result = _shared_scorer(), _solved(image)
    label = scorer.Label.load(image.with_suffix(".txt"))
    found = result["puzzle"] == label.head["puzzle"] and len(result["board"]) == len(label.rows)
    faults = {name: n for name, n in scorer.judge(label, result).items() if name in FAULTS}
    if found:
        typed = [f"r{r}c{c}={label.rows[r - 1][c - 1]}" for r, c in result["doubtful"]]
        result = _solved(image, set=typed)
    verdicts = scorer.judge(label, result)
    corrected = bool(verdicts["exact"][0] and verdicts["answered"][0])
    return _once({"found": found, "right once corrected": corrected}) | faults
