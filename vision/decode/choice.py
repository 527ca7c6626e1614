"""Which family's reading of one grid holds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from gridglance.vision.reading import Reading, Refusal

SURE_FIT = 0.95  # from here a proved reading needs no second opinion
PROOF_WORTH = 0.3  # in fit: another family's board seldom has exactly one solution by luck
NEAR_TIE = 0.08  # in fit


def best_reading(readings: Iterable[Reading]) -> Reading | None:
    """Takes no more of `readings` than it needs."""
    taken = []
    for reading in readings:
        if reading.is_proved and reading.evidence and reading.evidence.fit >= SURE_FIT:
            return reading
        taken.append(reading)
    if not taken:
        return None
    best, *others = sorted(taken, key=_merit, reverse=True)
    for other in others:
        if best.rules and other.rules and not best.refusal and not other.refusal:
            names = best.rules.name, other.rules.name
            if names[0] != names[1] and _merit(best) - _merit(other) < NEAR_TIE:
                refusal = Refusal("unsure", "it could be {} or {}".format(*names))
                return replace(best, refusal=refusal, is_proved=False)
    return best


def _merit(reading: Reading) -> float:
    refused = reading.refusal.status if reading.refusal else None
    fit = reading.evidence.fit if reading.evidence else 0
    # A board that could not be read whole has not failed its proof.
    is_unbeaten = reading.is_proved or refused == "unsure"
    return fit + PROOF_WORTH * is_unbeaten - (refused == "unsupported")
