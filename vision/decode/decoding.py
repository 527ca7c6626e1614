"""From one family's evidence and the player's corrections to a reading."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board, Outcome, find_clashes
from gridglance.solver.families import family_named
from gridglance.vision.decode.entries import Divisions
from gridglance.vision.decode.pinning import pinned, renamed, with_markings
from gridglance.vision.decode.priors import SLIP_COST, puzzle_facts, rules_cost, wrong_entries
from gridglance.vision.decode.search import LEAD, Decoded, Hypothesis, Variables, search
from gridglance.vision.decode.status import why_unsure
from gridglance.vision.image.grid import Floats
from gridglance.vision.options import Corrections
from gridglance.vision.reading import MAY_HIDE, TRUSTED, Evidence, Reading, Symbols

FAVOURED = 0.7  # the probability up to which a cell stays in doubt, whatever the rules say
NO_STRAIN = 1e-6  # a cost that is only rounding
TRACE_OF_A_NOTE = 0.003  # probability: over nine in ten absent notes stay below it


def decode(evidence: Evidence, corrections: Corrections) -> Reading:
    """As if the grid were the family's. One that no family claims is only corrected."""
    if corrections.markings is not None and evidence.markings:
        evidence = with_markings(evidence, corrections.markings, corrections.marked)
    seen, told = renamed(evidence.symbols, corrections)
    evidence, symbols = replace(evidence, symbols=seen), pinned(seen, told)
    probabilities, hidden = symbols.probabilities, _cells(symbols.hidden > MAY_HIDE)
    if evidence.redundancy:
        probabilities, objection = evidence.redundancy(probabilities, symbols.hidden)
        evidence = replace(evidence, unread=evidence.unread or objection)
    reading = Reading(
        evidence.candidate.grid,
        tuple(probabilities.argmax(axis=1).tolist()),
        symbols.look,
        None,
        doubtful=(hidden | _cells(probabilities.max(axis=1) < TRUSTED)) - {*told},
        hidden=hidden,
        unshown=_cells(seen.hidden > MAY_HIDE).union(
            cell
            for cell, symbol in told.items()
            if seen.probabilities[cell, symbol : symbol + 1].sum() < TRUSTED
        ),
        evidence=evidence,
    )
    if evidence.markings:
        reading, probabilities = _by_the_rules(reading, evidence, probabilities, corrections)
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
    reading: Reading, evidence: Evidence, probabilities: Floats, corrections: Corrections
) -> tuple[Reading, Floats]:
    """Also gives the probabilities, less what the rules exclude."""
    variables = _variables(evidence, probabilities, reading.hidden, corrections)
    if evidence.is_checked:
        board = Board(variables.rules(0), reading.cells)
        checked = Outcome("gave_up" if evidence.unread else "solved")
        decoded = Decoded(Hypothesis(0, board, checked), 1)
    else:
        decoded = search(variables)
    cost, board, outcome = decoded.best
    facts = puzzle_facts(evidence, board, outcome.status, reading.hidden)
    refusal = why_unsure(evidence, decoded, probabilities, reading.hidden)
    doubtful, probabilities = set(reading.doubtful), probabilities.copy()
    seen = probabilities.max(axis=1)
    for cell, symbol in decoded.excluded if not refusal else ():
        if cell not in reading.hidden and board.cells[cell] and seen[cell] > FAVOURED:
            probabilities[cell, board.cells[cell]] += probabilities[cell, symbol]
            probabilities[cell, symbol] = 0
            if probabilities[cell].max() >= TRUSTED:
                doubtful.discard(cell)
    # An entry that the rules had to make one, against its style, is not clearly the player's.
    wrong, strain = wrong_entries(board, outcome), cost - rules_cost(board, outcome)
    # With no right entry to show what the player's are like, the least strain is too much.
    is_forced = strain > (LEAD if board.entered - {*wrong} else NO_STRAIN)
    clean = _cleanness(evidence.symbols)
    # Few slips happen to resemble the right symbol, so an entry that does may well be misread.
    for cell, right in wrong.items():
        behind = math.log(probabilities[cell].max() / (probabilities[cell, right] + 1e-9))
        if cell in reading.doubtful and behind < SLIP_COST - LEAD:
            board = board.with_symbol(cell, right, entered=True)
        elif probabilities[cell].max() < probabilities[cell, 0] * math.exp(SLIP_COST - LEAD):
            board = board.with_symbol(cell, 0)
        elif behind < SLIP_COST + LEAD or (
            cell not in corrections.symbols and (is_forced or clean[cell] < TRUSTED)
        ):
            doubtful.add(cell)
    if outcome.status == "several_solutions":
        unclean = {cell for cell in board.entered if clean[cell] < TRUSTED} - {*corrections.symbols}
        doubtful |= unclean & find_clashes(board)
    # What shows through a cover is kept where the rest of the board proves it.
    if outcome.status == "solved" and outcome.solution:
        for cell in reading.hidden:
            if not board.cells[cell] and reading.cells[cell] == outcome.solution[cell]:
                board = board.with_symbol(cell, reading.cells[cell])
    markings = evidence.doubtful_markings - doubtful
    reading = replace(
        reading,
        cells=board.cells,
        rules=board.rules,
        entered=board.entered,
        doubtful=markings.union(doubtful),
        refusal=refusal,
        notes={**_notes(evidence, outcome), **corrections.notes},
        crossed=corrections.crosses(evidence.crossed),
        drawn=evidence.drawn if corrections.drawn is None else corrections.drawn,
        doubtful_markings=markings,
        is_proved=outcome.status == "solved" and not refusal,
        may_have_missed=bool(doubtful or markings or board.entered),
        facts=facts | _effort(decoded, evidence),
    )
    return reading, probabilities


def _cleanness(symbols: Symbols) -> Floats:
    """The probability that each symbol is as read, and no pen mark nor changed by one."""
    clean, styles = symbols.probabilities.max(axis=1) * (1 - symbols.hidden), symbols.styles
    if styles and styles.spoilt is not None and styles.weights.any():
        # A little foreign colour is a highlight or a stroke through a mistake, and much is a cover.
        excess = styles.spoilt - np.median(styles.spoilt[styles.weights > 0])
        clean *= 1 - np.square(excess.clip(0))
    return np.asarray(clean)


def _effort(decoded: Decoded, evidence: Evidence) -> dict[str, float]:
    """Given enough doubts, entries and mistakes, any grid can be made to solve."""
    cost, board, outcome = decoded.best
    if outcome.status != "solved":
        return {}
    return {
        "strain": cost / (cost + SLIP_COST),
        "rivalled": 2 * (1 - decoded.confidence),
        "loose markings": len(evidence.doubtful_markings) / len(board.cells),
    }


def _notes(evidence: Evidence, outcome: Outcome) -> dict[int, frozenset[int]]:
    """Players seldom lose the right note, so where it may be there, it is."""
    notes = {cell: _cells(chances > 0.5) for cell, chances in evidence.notes.items()}
    if outcome.status == "solved" and outcome.solution:
        for cell, chances in evidence.notes.items():
            if chances[outcome.solution[cell]] > TRACE_OF_A_NOTE:
                notes[cell] |= {outcome.solution[cell]}
    return notes


def _variables(
    evidence: Evidence, probabilities: Floats, hidden: frozenset[int], corrections: Corrections
) -> Variables:
    family, size = family_named(evidence.family), evidence.candidate.grid.size
    styles, by_style = evidence.symbols.styles, None
    if styles and evidence.entered is None:
        # A cover spoils a symbol's style; and as an entry, a glimpse would prove nothing.
        known = {**evidence.known_entries, **dict.fromkeys(hidden, False), **corrections.entered}
        by_style = Divisions(styles.without(_cells(evidence.symbols.hidden > MAY_HIDE)), known)

    def divisions(board: Board) -> Iterator[tuple[float, frozenset[int]]]:
        for cost, found in by_style.of(board) if by_style else [(0, evidence.entered)]:
            yield cost, corrections.entries(found or frozenset(), board.cells)

    rules = cache(lambda number: family.rules(size, evidence.markings[number].markings))
    costs = [choice.cost for choice in evidence.markings]
    return Variables(probabilities, hidden, costs, rules, divisions)


def _cells(chosen: NDArray[np.bool_]) -> frozenset[int]:
    return frozenset(np.flatnonzero(chosen).tolist())
