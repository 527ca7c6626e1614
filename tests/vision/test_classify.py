"""Other games get no answer, and the classifier knows every way in which a family is read."""

import pytest

import gridglance
from gridglance.solver.families import FAMILIES
from gridglance.vision.classify import NO_BOARD, OTHER_GAME, OTHER_RULES
from gridglance.vision.families.proposers import proposers_of
from gridglance.vision.nets.runner import plain_weights
from tools.drawing import other_games
from tools.drawing.assets import bundled_assets
from tools.drawing.rng import Rng


def test_its_classes_are_the_families_styles():
    ours = {f"{each.name}/{style}" for each in FAMILIES for style in proposers_of(each.name)}
    assert {*plain_weights("classifier")["classes"]} == {*ours, NO_BOARD, OTHER_GAME, OTHER_RULES}


@pytest.mark.parametrize("game", other_games.GAMES, ids=lambda game: game.__name__.strip("_"))
def test_another_game_is_refused(game):
    _, screen = other_games.labelled_screen(Rng(1), bundled_assets(), game)
    answer = gridglance.solve(screen.image[..., ::-1], ocr="builtin")
    assert answer.status in ("no_board", "unsupported")
