"""Telling the player's entries from the givens: style proposes, and the rules decide."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from gridglance.solver import Board, Outcome, find_clashes
from gridglance.vision.image.colour import lab
from gridglance.vision.reading import Styles
from gridglance.vision.settle.cues import SAME_INK, Division, divisions
from gridglance.vision.settle.trials import try_solving

MOST_HIDDEN_MISTAKES = 2
MOST_SUSPECTS = 8
# How clear style must be when the rules cannot confirm it: for a single entry that breaks
# nothing, and for givens with several solutions, which some apps deal.
UNPROVED_CLARITY = 4.5
MISTAKE_COST = 0.5  # in plausibility: a division that makes many entries wrong is likely the error
ALARM_RED = 20  # CIELAB a*


@dataclass(frozen=True)
class _Trial:
    division: Division
    entered: frozenset[int]
    unique: bool
    mistakes: int = 0


def find_entries(board: Board, styles: Styles) -> frozenset[int]:
    trials = [
        trial
        for division in divisions(board, styles)
        if (trial := _best_trial(board, styles, division)) and trial.entered
    ]
    trials.sort(key=lambda trial: _plausibility(trial, styles), reverse=True)
    proved = [trial for trial in trials if trial.unique]
    if not proved:
        return next((t.entered for t in trials if _stands_unproved(board, styles, t)), frozenset())
    # One cue may miss what another shows, such as a highlighted entry's weight.
    entered = proved[0].entered
    for trial in proved[1:]:
        both = entered | trial.entered
        new_cue = trial.division.cue not in (proved[0].division.cue, "blend")
        if new_cue and _outcome(board, both).status == "solved":
            entered = both
    return entered


def _outcome(board: Board, entered: frozenset[int]) -> Outcome:
    return try_solving(replace(board, entered=entered).givens)


def _stands_unproved(board: Board, styles: Styles, trial: _Trial) -> bool:
    # A few odd symbols are no reason to spoil a board that has one solution as it stands.
    needed = _outcome(board, frozenset()).status != "solved"
    varied = len({board.cells[cell] for cell in trial.entered}) > 2
    clear = trial.division.clarity > UNPROVED_CLARITY and _plausibility(trial, styles) > -1
    return clear and (needed or varied)


def _best_trial(board: Board, styles: Styles, division: Division) -> _Trial | None:
    unseen = {cell for cell, value in enumerate(board.cells) if value and not styles.weights[cell]}
    undecided = division.undecided | unseen | _alarmed(board, styles, division)
    trial = _tried(board, division, undecided)
    if division.odd - undecided and not (trial and trial.unique):
        wary = _tried(board, division, undecided | division.odd)
        trial = wary if wary and wary.unique else trial
    if trial and len(trial.entered) == 1 and not trial.mistakes:
        return trial if division.clarity > UNPROVED_CLARITY else None
    return trial


def _tried(board: Board, division: Division, undecided: frozenset[int]) -> _Trial | None:
    """Count the undecided symbols as givens, but for the fewest that must be mistakes."""
    entries = division.entries - undecided

    def judged(entered: frozenset[int], solution: tuple[int, ...]) -> _Trial:
        wrong = {cell for cell in entries | undecided if board.cells[cell] != solution[cell]}
        return _Trial(division, entered | wrong, True, len(wrong))

    plain = _outcome(board, entries | undecided)
    if plain.solution is None:
        return None
    if plain.status == "solved":
        return judged(entries, plain.solution)

    clashing = find_clashes(replace(board, entered=entries).givens) & undecided
    suspects = sorted(clashing or undecided)[:MOST_SUSPECTS]
    for count in range(MOST_HIDDEN_MISTAKES + 1):
        choices = [entries | {*left_out} for left_out in combinations(suspects, count)]
        solvable = [entered for entered in choices if _outcome(board, entered).solution]
        if len(solvable) == 1:
            outcome = _outcome(board, solvable[0])
            if outcome.status == "solved" and outcome.solution:
                return judged(solvable[0], outcome.solution)
            return _Trial(division, solvable[0], False, count)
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
    division = trial.division
    givens, entered = sorted(division.givens), sorted(trial.entered)
    chroma = np.linalg.norm(lab(styles.inks)[:, 1:], axis=1)
    plainer = (np.median(chroma[entered]) - np.median(chroma[givens])) / 20
    weights = np.log(styles.weights + 1e-3)
    bolder = (np.median(weights[givens]) - np.median(weights[entered])) / 0.2
    fewer = 8 * (0.5 - len(givens) / len(styles.inks)) * trial.unique
    style = np.clip(plainer, -1.5, 1.5) + np.clip(bolder, -1, 1) + 1.5 * division.custom
    vague = 3 * (division.cue == "blend")
    return float(style + fewer - vague - MISTAKE_COST * max(trial.mistakes - 1, 0))
