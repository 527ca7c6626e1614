"""The two public routes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, jsonify, request

from gridglance import pipeline
from gridglance.answer import Answer
from gridglance.options import REPEATABLE, Options, options_of
from gridglance.page import as_level, as_mode
from gridglance.solver import GridglanceError
from gridglance.web.uploads import received

routes = Blueprint("api", __name__)


@routes.post("/solve")
def solve() -> Response:
    with _answering() as found:
        return jsonify(found.to_dict())


@routes.post("/answer")
def answer() -> Response | tuple[Response, int]:
    with _answering() as found:
        if not found.has_picture:
            return jsonify(found.to_dict()), 422
        return Response(found.to_png(), mimetype="image/png")


@contextmanager
def _answering() -> Iterator[Answer]:
    mode = as_mode(request.args.get("mode", "answer"))
    level = as_level(request.args.get("level", "3"))
    read_options = options_of(**_options())
    with received() as upload:
        if upload is None:
            raise GridglanceError("The form has no file in a field named image.")
        position = pipeline.take_in(upload.data, upload.name, read_options)
        yield replace(pipeline.respond(position, mode, level), input=upload.filename)


def _options() -> dict[str, Any]:
    query = request.args
    given = Options.__optional_keys__ & query.keys()
    options = {name: query.getlist(name) if name in REPEATABLE else query[name] for name in given}
    # The + of an entry, as in set=r1c1=+7, arrives as a space unless it was escaped.
    return options | {"set": [fix.replace("= ", "=+") for fix in query.getlist("set")]}
