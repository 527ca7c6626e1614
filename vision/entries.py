"""Telling the player's entries from the givens: style proposes, and the rules decide."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from gridglance.solver import Board, Outcome, find_clashes, solve
from gridglance.vision.cues import SAME_INK, Division, divisions
from gridglance.vision.styles import Styles, lab

TRIAL_SECONDS = 2
MOST_HIDDEN_MISTAKES = 2
MOST_SUSPECTS = 8
# Some apps deal puzzles with several solutions. Style alone must then be this clear.
UNPROVED_CLARITY = 3
# A player errs now and then; a division that makes most of many entries wrong is the error.
MOST_WRONG_SHARE = 0.6
FEW_ENTRIES = 8
ALARM_RED = 20  # CIELAB a*


@dataclass(frozen=True)
class _Trial:
    division: Division
    entered: frozenset[int]
    unique: bool


@lru_cache(maxsize=64)
def try_solving(givens: Board) -> Outcome:
    return solve(givens, time_limit=TRIAL_SECONDS)


def find_entries(board: Board, styles: Styles) -> frozenset[int]:
    trials = [
        trial for division in divisions(board, styles) if (trial := _tried(board, styles, division))
    ]
    trials.sort(key=lambda trial: _plausibility(trial, styles), reverse=True)
    proved = [trial for trial in trials if trial.unique]
    if not proved:
        clear = [
            t
            for t in trials
            if t.division.clarity > UNPROVED_CLARITY and _plausibility(t, styles) > -1
        ]
        return clear[0].entered if clear else frozenset()
    # One cue may miss what another shows, such as a highlighted entry's weight.
    entered = proved[0].entered
    for trial in proved[1:]:
        both = entered | trial.entered
        if (
            trial.division.cue != proved[0].division.cue
            and _outcome(board, both).status == "solved"
        ):
            entered = both
    return entered


def _outcome(board: Board, entered: frozenset[int]) -> Outcome:
    return try_solving(replace(board, entered=entered).givens)


def _tried(board: Board, styles: Styles, division: Division) -> _Trial | None:
    """Count the undecided symbols as givens, but for the fewest that must be mistakes."""
    undecided = division.undecided | _alarmed(board, styles, division)
    entries = division.entries - undecided
    plain = _outcome(board, entries | undecided)
    if plain.solution is None:
        return None
    if plain.status == "solved":
        wrong = {cell for cell in entries | undecided if board.cells[cell] != plain.solution[cell]}
        if len(entries) > FEW_ENTRIES and len(wrong) > MOST_WRONG_SHARE * len(entries):
            return None
        return _Trial(division, entries | wrong, unique=True)

    clashing = find_clashes(replace(board, entered=entries).givens) & undecided
    suspects = sorted(clashing or undecided)[:MOST_SUSPECTS]
    for count in range(MOST_HIDDEN_MISTAKES + 1):
        outcomes = {
            entries | {*out}: _outcome(board, entries | {*out})
            for out in combinations(suspects, count)
        }
        solvable = [entered for entered, outcome in outcomes.items() if outcome.solution]
        if len(solvable) == 1:
            return _Trial(division, solvable[0], outcomes[solvable[0]].status == "solved")
        if solvable:
            break
    return None


def _alarmed(board: Board, styles: Styles, division: Division) -> frozenset[int]:
    """Many apps redden both sides of a clash, so such a red symbol may well be a given."""
    if division.cue != "ink":
        return frozenset()
    inks, clashing = lab(styles.inks), division.entries & find_clashes(board)
    calm = inks[sorted(division.entries - clashing)]
    return frozenset(
        cell
        for cell in clashing
        if inks[cell, 1] > ALARM_RED
        and (np.linalg.norm(calm - inks[cell], axis=1) > SAME_INK).all()
    )


def _plausibility(trial: _Trial, styles: Styles) -> float:
    """Late in a game the entries alone may solve too. Givens are fewer, plainer and bolder."""
    givens, entered = sorted(trial.division.givens), sorted(trial.entered)
    if not entered:
        return -np.inf
    chroma = np.linalg.norm(lab(styles.inks)[:, 1:], axis=1)
    plainer = (np.median(chroma[entered]) - np.median(chroma[givens])) / 20
    bolder = np.log(np.median(styles.weights[givens]) / np.median(styles.weights[entered])) / 0.2
    fewer = 4 * (0.5 - len(givens) / len(styles.inks)) * trial.unique
    return float(np.clip(plainer, -1.5, 1.5) + np.clip(bolder, -1, 1) + 2 * fewer)
