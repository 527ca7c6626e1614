"""The public routes."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, get_args

from flask import Blueprint, Response, jsonify, request

from gridglance import pipeline
from gridglance.answer import Answer
from gridglance.findings import Mode
from gridglance.options import REPEATABLE, Options, options_of
from gridglance.page import as_level
from gridglance.solver import GridglanceError
from gridglance.solver.model.wording import listing
from gridglance.web.budget import work_on
from gridglance.web.uploads import received

Made = TypeVar("Made")

MODES: tuple[Mode, ...] = get_args(Mode)
SWITCHES = {"": True, "1": True, "true": True, "0": False, "false": False}

routes = Blueprint("api", __name__)


@routes.post("/solve")
def solve() -> Response:
    one_board = request.args.get("board") != "all"
    records = _each_answer(Answer.to_dict, one_board)
    return jsonify(records[0] if one_board else records)


@routes.post("/answer")
def answer() -> Response:
    show = _walkthrough if _mode() == "explain" else _picture
    return _each_answer(show, one_board=True)[0]


def _picture(found: Answer) -> Response:
    if not found.has_picture:
        return _nothing_to_show(found)
    return Response(found.to_png(), mimetype="image/png")


def _walkthrough(found: Answer) -> Response:
    if found.to_dict()["walkthrough"] is None:
        return _nothing_to_show(found)
    return Response(found.to_html(), mimetype="text/html")


def _nothing_to_show(found: Answer) -> Response:
    return Response(json.dumps(found.to_dict()), 422, mimetype="application/json")


def _each_answer(show: Callable[[Answer], Made], one_board: bool) -> list[Made]:
    mode, level = _mode(), as_level(request.args.get("level", "3"))
    one_step, why = _switch("next"), _switch("why")
    read_options = options_of(**_options())
    upload = received()
    if upload is None:
        raise GridglanceError("The form has no file in a field named image.")

    def work() -> list[Made]:
        given = upload.data, upload.name, read_options
        positions = [pipeline.take_in(*given)] if one_board else pipeline.take_in_each(*given)
        answers = (pipeline.respond(p, mode, level, one_step=one_step, why=why) for p in positions)
        return [show(replace(found, input=upload.filename)) for found in answers]

    return work_on(upload.data, work)


def _mode() -> Mode:
    given = request.args.get("mode", "answer")
    for mode in MODES:
        if mode == given:
            return mode
    raise GridglanceError(f"The mode is {listing(MODES, 'or')}, not {given!r}.")


def _switch(name: str) -> bool:
    given = request.args.get(name, "0")
    if given.lower() not in SWITCHES:
        raise GridglanceError(f"Give {name}=1 or {name}=0, not {given!r}.")
    return SWITCHES[given.lower()]


def _options() -> dict[str, Any]:
    query = request.args
    given = Options.__optional_keys__ & query.keys()
    options = {name: query.getlist(name) if name in REPEATABLE else query[name] for name in given}
    # The + of an entry or a sum, as in set=r1c1=+7, arrives as a space unless it was escaped.
    return options | {
        "set": [fix.replace("= ", "=+") for fix in query.getlist("set")],
        "mark": [re.sub(r"(?<=\d) =(?=r)", "+=", mark) for mark in query.getlist("mark")],
    }
