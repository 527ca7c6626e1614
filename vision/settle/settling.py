"""From one family's evidence and the player's corrections to a reading."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board, Rules
from gridglance.vision.guidance import Corrections
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import TRUSTED, Evidence, Reading
from gridglance.vision.settle.correct import has_rival, unsure_mistakes, with_likely_entries
from gridglance.vision.settle.covers import (
    MAY_HIDE,
    covered_cells,
    settled_under_cover,
    with_agreeing,
)
from gridglance.vision.settle.entries import find_entries
from gridglance.vision.settle.refusals import AMBIGUOUS, why_no_answer, why_no_puzzle
from gridglance.vision.settle.trials import is_proper


def settle(evidence: Evidence, corrections: Corrections, is_told: bool = False) -> Reading:
    """`is_told`: the player has said where the board is and what it is."""
    told = corrections.symbols
    covered = covered_cells(evidence)
    hidden = covered.difference(told)
    seen = _widened(evidence.symbols.odds, max(told.values(), default=0))
    odds = seen.copy()
    for cell, symbol in told.items():
        odds[cell] = np.eye(odds.shape[1])[symbol]
    doubtful = hidden | _cells(odds.max(axis=1) < TRUSTED)
    reading = Reading(
        evidence.sighting.grid,
        tuple(odds.argmax(axis=1).tolist()),
        evidence.symbols.look,
        None,
        doubtful=doubtful,
        refusal=why_no_puzzle(evidence, is_told),
        hidden=hidden,
        unshown=covered | {cell for cell, symbol in told.items() if seen[cell, symbol] < TRUSTED},
        evidence=evidence,
    )
    if reading.refusal is None:
        reading = _by_the_rules(reading, evidence, odds, corrections, covered)
        refusal = why_no_answer(reading, evidence, is_told) or reading.refusal
        reading = replace(reading, refusal=refusal, is_proved=reading.is_proved and not refusal)
    runners_up = np.argsort(-odds, axis=1)[:, :2].tolist()
    confidence = odds[np.arange(len(odds)), reading.cells]
    confidence[sorted(hidden)] = confidence[sorted(hidden)].clip(max=MAY_HIDE)
    return replace(
        reading,
        alternatives={
            cell: next(symbol for symbol in runners_up[cell] if symbol != reading.cells[cell])
            for cell in reading.doubtful - reading.doubtful_markings
        },
        confidence=tuple(confidence.tolist()),
    )


def _by_the_rules(
    reading: Reading,
    evidence: Evidence,
    odds: Floats,
    corrections: Corrections,
    covered: frozenset[int],
) -> Reading:
    styles = evidence.symbols.styles and evidence.symbols.styles.without(covered)

    def as_board(rules: Rules, cells: tuple[int, ...]) -> Board:
        found = evidence.entered
        if found is None and styles:
            # A cover spoils a symbol's style; and as an entry, a glimpse would prove nothing.
            known = {**evidence.known_entries, **dict.fromkeys(reading.hidden, False)}
            known |= corrections.entered
            found = find_entries(Board(rules, cells), styles, known)
        return Board(rules, cells, corrections.entries(found or frozenset(), cells))

    if evidence.is_checked:
        board, is_proved, is_ambiguous = as_board(evidence.rules[0], reading.cells), True, False
    else:
        board, binding = settled_under_cover(odds, reading.hidden, evidence.rules, as_board)
        is_proved = is_proper(board)
        is_ambiguous = is_proved and has_rival(board, binding)
        reading = replace(reading, doubtful=reading.doubtful | unsure_mistakes(board, binding))
        board = with_agreeing(with_likely_entries(board, binding), reading.cells, reading.hidden)
    markings = evidence.doubtful_markings - reading.doubtful
    return replace(
        reading,
        cells=board.cells,
        rules=board.rules,
        entered=board.entered,
        doubtful=reading.doubtful | markings,
        refusal=AMBIGUOUS if is_ambiguous else None,
        notes={**evidence.notes, **corrections.notes},
        crossed=corrections.crosses(evidence.crossed),
        doubtful_markings=markings,
        is_proved=is_proved,
    )


def _widened(odds: Floats, symbol: int) -> Floats:
    return np.pad(odds, ((0, 0), (0, max(symbol + 1 - odds.shape[1], 0))))


def _cells(chosen: NDArray[np.bool_]) -> frozenset[int]:
    return frozenset(np.flatnonzero(chosen).tolist())
