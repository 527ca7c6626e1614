"""Two fruits that the network finds alike: their edges decide whether they are two symbols."""

from dataclasses import replace

import numpy as np
import pytest

from gridglance.vision.families.fruit.naming import fruit_fits
from gridglance.vision.measure.clusters import find_clusters
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import CONFIRMED, picture_board, pictures_of
from gridglance.vision.reading import TRUSTED, GridCandidate
from tools.drawing.presets import CREAM

BANANA, MELON = 3, 4


def seen(drawn):
    """The cells, their pictures with melons as near to bananas as a slice is, and those two."""
    game = drawn(CREAM | {"layout": "crop"}, size=8, seed="alike")
    cells = Measurements(
        game.image, GridCandidate.between(game.screen.grid.corners, game.screen.grid.size)
    )
    pictures, truth = pictures_of(cells), np.array(game.position.cells)
    bananas, melons = (np.flatnonzero(truth == fruit).tolist() for fruit in (BANANA, MELON))
    embedding, banana = pictures.embedding.copy(), pictures.centre(bananas)
    aside = pictures.centre(melons) - banana * (banana @ pictures.centre(melons))
    embedding[bananas] = banana
    embedding[melons] = 0.83 * banana + (1 - 0.83**2) ** 0.5 * aside / np.linalg.norm(aside)
    return cells, replace(pictures, embedding=embedding), bananas, melons


def test_a_stray_picture_does_not_displace_a_fruit_that_resembles_another(drawn):
    cells, pictures, bananas, melons = seen(drawn)
    odd = max({*range(64)} - {*bananas, *melons}, key=lambda cell: pictures.plain[cell])
    pictures.embedding[odd] *= -1
    clusters = find_clusters(cells, pictures, 4, None)
    groups = [sorted(cluster.cells) for cluster in clusters]
    assert len(groups) == 4 and bananas in groups and melons in groups


def test_two_kinds_that_no_edge_tells_apart_are_not_relied_on(drawn):
    cells, pictures, bananas, melons = seen(drawn)
    assert all(
        cluster.belief > CONFIRMED for cluster in find_clusters(cells, pictures, 4, fruit_fits)
    )
    pictures.views[melons] = pictures.views[bananas[0]]
    pictures.outlines[melons] = pictures.outlines[bananas[0]]
    unsure = [k for k in find_clusters(cells, pictures, 4, fruit_fits) if k.belief < CONFIRMED]
    assert sorted(cell for cluster in unsure for cell in cluster.cells) == sorted(bananas + melons)


def test_a_lone_picture_is_not_relied_on_if_another_had_as_good_a_claim(drawn):
    cells, pictures, bananas, melons = seen(drawn)
    first, second, *others = melons
    pictures.filled[others] = 0
    pictures.embedding[first] = -pictures.centre(bananas)
    pictures.filled[second] = 0

    def belief():
        (lone,) = (k for k in find_clusters(cells, pictures, 4, None) if len(k.cells) == 1)
        return lone.belief

    alone = belief()
    pictures.filled[second] = 1
    pictures.embedding[second] = np.roll(pictures.embedding[first], 5)
    assert belief() == pytest.approx(0, abs=0.1) and alone > 0.5


def test_two_pictures_that_the_network_takes_for_one_are_parted_by_their_colours(drawn):
    cells, pictures, bananas, melons = seen(drawn)
    pictures.embedding[melons] = pictures.embedding[bananas[0]]
    groups = [sorted(cluster.cells) for cluster in find_clusters(cells, pictures, 4, None)]
    assert bananas in groups and melons in groups


@pytest.mark.parametrize(("cosine", "is_doubted"), [(0.78, True), (0.5, False)])
def test_a_lone_picture_near_another_symbol_is_doubted(drawn, monkeypatch, cosine, is_doubted):
    cells, pictures, bananas, (lone, *others) = seen(drawn)
    banana = pictures.embedding[bananas[0]]
    aside = pictures.embedding[lone] - banana * (banana @ pictures.embedding[lone])
    pictures.embedding[lone] = cosine * banana + np.sqrt((1 - cosine**2) / (aside @ aside)) * aside
    pictures.filled[others] = 0
    monkeypatch.setattr("gridglance.vision.measure.picture_board.pictures_of", lambda _: pictures)
    assert (picture_board(cells, 4).probabilities[lone].max() < TRUSTED) == is_doubted
