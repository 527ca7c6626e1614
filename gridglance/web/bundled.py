"""What the page takes from the package: the samples and the built-in fruit."""

from __future__ import annotations

import io
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from flask import Blueprint, Response, abort, jsonify
from PIL import Image, ImageOps

from gridglance.files import IMAGE_SUFFIXES, MAX_FILE_BYTES
from gridglance.vision.draw.symbols import FRUIT_FILES

SAMPLE_TITLES = {
    "sudoku-light": "Sudoku",
    "fruit-plain": "Fruit",
    "sudoku-dark-notes": "With notes",
    "fruit-wrong-entry": "A mistake",
}
THUMBNAIL_SIDE = 300

routes = Blueprint("bundled", __name__)


@routes.get("/setup")
def setup() -> Response:
    samples = [{"name": name, "title": SAMPLE_TITLES[PurePath(name).stem]} for name in _samples()]
    return jsonify(file_limit=MAX_FILE_BYTES, samples=samples)


@routes.get("/samples/<name>")
def sample(name: str) -> Response:
    return Response(_sample_bytes(name), mimetype="application/octet-stream")


@routes.get("/samples/<name>/thumbnail")
def thumbnail(name: str) -> Response:
    return Response(_thumbnail(name), mimetype="image/jpeg")


@routes.get("/fruit/<int(min=1, max=4):symbol>")
def fruit(symbol: int) -> Response:
    picture = files("gridglance.vision.draw") / "assets" / FRUIT_FILES[symbol - 1]
    response = Response(picture.read_bytes(), mimetype="image/png")
    response.cache_control.max_age = 3600
    return response


@cache
def _samples() -> dict[str, Traversable]:
    images = {
        PurePath(file.name).stem: file
        for file in files("gridglance.samples").iterdir()
        if PurePath(file.name).suffix in IMAGE_SUFFIXES
    }
    return {images[stem].name: images[stem] for stem in SAMPLE_TITLES if stem in images}


def _sample_bytes(name: str) -> bytes:
    if name not in _samples():
        abort(404)
    return _samples()[name].read_bytes()


@cache
def _thumbnail(name: str) -> bytes:
    image = Image.open(io.BytesIO(_sample_bytes(name))).convert("RGB")
    square = ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.35))
    file = io.BytesIO()
    square.save(file, "JPEG", quality=88)
    return file.getvalue()
