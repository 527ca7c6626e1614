"""Each tile appears once: that settles doubts, and overrules no clear sight."""

import numpy as np

from gridglance.vision.families.slide.tiles import assign
from gridglance.vision.reading import TRUSTED

TILES = [4, 1, 3, 2, 0, 5, 7, 8, 6]


def assigned(changes, hidden=()):
    seen = np.eye(9)[TILES]
    for cell, probabilities in changes.items():
        seen[cell] = [probabilities.get(tile, 0) for tile in range(9)]
    return assign(seen, np.isin(np.arange(9), hidden).astype(float))


def doubtful(result):
    return np.flatnonzero(result.probabilities.max(axis=1) < TRUSTED).tolist()


def test_the_other_cells_confirm_a_weak_reading():
    result = assigned({2: {3: 0.6, 8: 0.4}})
    assert (result.probabilities.argmax(axis=1).tolist(), doubtful(result)) == (TILES, [])


def test_an_overruled_reading_stays_in_doubt():
    result = assigned({2: {3: 0.1, 8: 0.9}})
    assert (result.probabilities.argmax(axis=1).tolist(), doubtful(result)) == (TILES, [2])
    assert result.weakest > TRUSTED


def test_a_clear_repeat_is_kept_and_names_the_missing_tile():
    result = assigned({2: {8: 1}})
    assert result.probabilities.argmax(axis=1)[[2, 7]].tolist() == [8, 8]
    assert (result.missing, doubtful(result)) == ([3], [2, 7])


def test_one_covered_tile_is_the_one_left_over():
    result = assigned({0: {0: 1}}, hidden=[0])
    assert result.probabilities.argmax(axis=1).tolist() == TILES
    assert result.weakest > TRUSTED


def test_two_covered_tiles_stay_open_though_only_one_order_could_be_finished():
    result = assigned({0: {0: 1}, 1: {0: 1}}, hidden=[0, 1])
    assert sorted(result.probabilities.argmax(axis=1).tolist()) == list(range(9))
    assert result.weakest < 0.6


def test_a_correction_settles_the_other_covered_tile():
    result = assigned({0: {1: 1}, 1: {0: 1}}, hidden=[1])
    assert result.probabilities[1].argmax() == 4
    assert result.weakest > TRUSTED
