"""What the page asks: JSON and bytes in, the same out. It knows no server."""

from gridglance.page.bundled import sample, setup, stock_picture, thumbnail
from gridglance.page.details import Details, Upload, as_level, as_mode
from gridglance.page.playing import game_hint, game_move, new_game
from gridglance.page.solving import download, labelled_sample, remember_look, result, shows_a_board

__all__ = [
    "Details",
    "Upload",
    "as_level",
    "as_mode",
    "download",
    "game_hint",
    "game_move",
    "labelled_sample",
    "new_game",
    "remember_look",
    "result",
    "sample",
    "setup",
    "shows_a_board",
    "stock_picture",
    "thumbnail",
]
