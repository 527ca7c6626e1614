"""From one family's evidence and the player's corrections to a reading."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board, Rules
from gridglance.vision.decode.correct import has_rival, unsure_mistakes, with_likely_entries
from gridglance.vision.decode.covers import (
    MAY_HIDE,
    covered_cells,
    settled_under_cover,
    with_agreeing,
)
from gridglance.vision.decode.entries import find_entries
from gridglance.vision.decode.refusals import AMBIGUOUS, why_no_answer, why_no_puzzle
from gridglance.vision.decode.trials import is_proper
from gridglance.vision.image.grid import Floats
from gridglance.vision.options import Corrections
from gridglance.vision.reading import TRUSTED, Evidence, Reading


def settle(evidence: Evidence, corrections: Corrections, is_told: bool = False) -> Reading:
    """`is_told`: the player has said where the board is and what it is."""
    told = corrections.symbols
    covered = covered_cells(evidence)
    hidden = covered.difference(told)
    seen = _widened(evidence.symbols.probabilities, max(told.values(), default=0))
    probabilities = seen.copy()
    for cell, symbol in told.items():
        probabilities[cell] = np.eye(probabilities.shape[1])[symbol]
    doubtful = hidden | _cells(probabilities.max(axis=1) < TRUSTED)
    reading = Reading(
        evidence.candidate.grid,
        tuple(probabilities.argmax(axis=1).tolist()),
        evidence.symbols.look,
        None,
        doubtful=doubtful,
        refusal=why_no_puzzle(evidence, is_told),
        hidden=hidden,
        unshown=covered | {cell for cell, symbol in told.items() if seen[cell, symbol] < TRUSTED},
        evidence=evidence,
    )
    if reading.refusal is None:
        reading = _by_the_rules(reading, evidence, probabilities, corrections, covered)
        refusal = why_no_answer(reading, evidence, is_told) or reading.refusal
        reading = replace(reading, refusal=refusal, is_proved=reading.is_proved and not refusal)
    runners_up = np.argsort(-probabilities, axis=1)[:, :2].tolist()
    confidence = probabilities[np.arange(len(probabilities)), reading.cells]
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
    probabilities: Floats,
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
        board, binding = settled_under_cover(
            probabilities, reading.hidden, evidence.rules, as_board
        )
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


def _widened(probabilities: Floats, symbol: int) -> Floats:
    return np.pad(probabilities, ((0, 0), (0, max(symbol + 1 - probabilities.shape[1], 0))))


def _cells(chosen: NDArray[np.bool_]) -> frozenset[int]:
    return frozenset(np.flatnonzero(chosen).tolist())
