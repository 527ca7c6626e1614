"""The two public routes."""

from __future__ import annotations

from dataclasses import replace

from flask import Blueprint, Response, jsonify, request

from gridglance import pipeline
from gridglance.answer import Answer
from gridglance.web.details import as_level, as_mode
from gridglance.web.uploads import current_upload

routes = Blueprint("api", __name__)


@routes.post("/solve")
def solve() -> Response:
    return jsonify(_answer().to_dict())


@routes.post("/answer")
def answer() -> Response | tuple[Response, int]:
    found = _answer()
    if not found.has_picture:
        return jsonify(found.to_dict()), 422
    return Response(found.to_png(), mimetype="image/png")


def _answer() -> Answer:
    mode = as_mode(request.args.get("mode", "answer"))
    level = as_level(request.args.get("level", "3"))
    upload = current_upload()
    position = pipeline.take_in(upload.data, upload.name, pipeline.Options())
    return replace(pipeline.respond(position, mode, level), input=upload.filename)
