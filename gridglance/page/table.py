"""Which function answers which of the page's routes."""

from __future__ import annotations

from gridglance.page import bundled, playing, solving
from gridglance.page.routes import get, post, post_with_file
from gridglance.solver import FAMILIES


def _sample_names() -> list[tuple[str]]:
    return [(sample["name"],) for sample in bundled.setup()["samples"]]


def _symbols() -> list[tuple[str, int]]:
    return [(each.name, symbol + 1) for each in FAMILIES for symbol in range(each.default_size)]


get("setup", every=lambda: [()])(bundled.setup)
get("samples/<name>", "application/octet-stream", _sample_names)(bundled.sample)
get("thumbnails/<name>", "image/jpeg", _sample_names)(bundled.thumbnail)
get("samples/<name>/thumbnail", "image/jpeg")(bundled.thumbnail)


# Saved games hold these addresses.
@get("<family>/<symbol>", "image/png", _symbols)
def stock_picture(family: str, symbol: str) -> bytes | None:
    return bundled.stock_picture(family, int(symbol)) if symbol.isdecimal() else None


post_with_file("result")(solving.result)
post_with_file("look")(solving.remember_look)
post_with_file("download", "image/png")(solving.download)
post_with_file("sample", "application/zip")(solving.labelled_sample)
post("game/new")(playing.new_game)
post("game/move")(playing.game_move)
post("game/hint")(playing.game_hint)
