"""The page's own routes. Each hands its request to `gridglance.page`."""

from __future__ import annotations

import json
from collections.abc import Callable

from flask import Blueprint, Response, abort, jsonify, request

from gridglance import page
from gridglance.page import Details, Upload
from gridglance.page.details import understanding
from gridglance.web.newest import Watcher
from gridglance.web.uploads import received

STOCK_PICTURE_SECONDS = 3600
MAX_GAME_BYTES = 2**20

_GAME: dict[str, Callable[[Details], Details]] = {
    "new": page.new_game,
    "move": page.game_move,
    "hint": page.game_hint,
}
_FILES: dict[str, tuple[Callable[[Details, Upload | None], bytes], str]] = {
    "download": (page.download, "image/png"),
    "sample": (page.labelled_sample, "application/zip"),
}


def routes(watcher: Watcher | None) -> Blueprint:
    routes = Blueprint("page", __name__)

    @routes.get("/setup")
    def setup() -> Response:
        return jsonify({**page.setup(), "watching": watcher and watcher.name})

    @routes.get("/samples/<name>")
    def sample(name: str) -> Response:
        return _file(page.sample(name))

    @routes.get("/samples/<name>/thumbnail")
    def thumbnail(name: str) -> Response:
        return _file(page.thumbnail(name), "image/jpeg")

    # Saved games hold these addresses.
    @routes.get("/<family>/<int:symbol>")
    def stock_picture(family: str, symbol: int) -> Response:
        response = _file(page.stock_picture(family, symbol), "image/png")
        response.cache_control.max_age = STOCK_PICTURE_SECONDS
        return response

    @routes.get("/newest")
    def newest() -> Response:
        arrival = watcher and watcher.newest
        return jsonify(arrival and {"id": arrival.id, "name": arrival.name})

    @routes.get("/newest/file/<wanted>")
    def newest_file(wanted: str) -> Response:
        arrival = watcher.newest if watcher else None
        return _file(arrival.data if arrival and arrival.id == wanted else None)

    @routes.post("/result")
    def result() -> Response:
        with received() as upload:
            return jsonify(page.result(_details(), upload))

    @routes.post("/look")
    def look() -> Response:
        with received() as upload:
            return jsonify(page.remember_look(_details(), upload))

    @routes.post("/<any(download, sample):kind>")
    def made_file(kind: str) -> Response:
        make, mimetype = _FILES[kind]
        with received() as upload:
            return _file(make(_details(), upload), mimetype)

    # A move waits for no picture that is being read.
    @routes.post("/game/<any(new, move, hint):action>")
    def game(action: str) -> Response:
        request.max_content_length = MAX_GAME_BYTES
        return jsonify(_GAME[action](_details()))

    return routes


def _details() -> Details:
    with understanding():
        return dict(json.loads(request.form["details"]))


def _file(data: bytes | None, mimetype: str = "application/octet-stream") -> Response:
    if data is None:
        abort(404)
    return Response(data, mimetype=mimetype)
