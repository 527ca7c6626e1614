"""The page's own routes, for what a browser test cannot easily send or see."""

import base64
import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from gridglance.solver import FAMILIES, format_board, new_puzzle

SQUARE = [[20, 20], [380, 20], [380, 380], [20, 380]]
PUZZLES = [*((family.name, family.default_size) for family in FAMILIES), ("sudoku", 16)]
POSTED = ["result", "download", "game/new", "game/move", "game/hint"]
POSTED += ["coach/walk", "coach/rating", "coach/why", "coach/practice"]


def encoded(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def decoded(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture["url"].partition(",")[2])))


def noise():
    return encoded(Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 400), np.uint8)))


def original(server, image):
    details = {"mode": "answer", "with_original": True}
    return server.post_form("/page/result", image, details=details).json["original"]


def placed(corners, puzzle="sudoku", size=9, **more):
    placement = {"corners": corners, "puzzle": puzzle, "size": size}
    return {"mode": "answer", "placement": placement, **more}


@pytest.mark.parametrize(("puzzle", "size"), PUZZLES)
def test_corners_give_a_board_to_correct_on_any_picture(server, puzzle, size):
    result = server.post_form("/page/result", noise(), details=placed(SQUARE, puzzle, size)).json
    assert (result["board"]["puzzle"], result["board"]["size"]) == (puzzle, size)


@pytest.mark.parametrize(("puzzle", "size"), [("fruit", 8), ("sudoku", 9)])
@pytest.mark.parametrize(
    "picture", [noise(), encoded(Image.new("L", (400, 400)))], ids=["noise", "black"]
)
def test_a_board_entered_cell_by_cell_is_answered_on_any_picture(server, picture, puzzle, size):
    cells = enumerate(new_puzzle(puzzle, seed=1).cells)
    fixes = {cell: {"mark": symbol, "entered": False} for cell, symbol in cells}
    details = placed(SQUARE, puzzle, size, fixes=fixes) | {"size": size}
    assert server.post_form("/page/result", picture, details=details).json["status"] == "solved"
    answer = server.post_form("/page/download", picture, details=details).body
    assert Image.open(io.BytesIO(answer)).size == (400, 400)


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        (SQUARE[::-1], "clockwise"),
        ([SQUARE[index] for index in (0, 2, 1, 3)], "clockwise"),
        ([[5, 5]] * 4, "clockwise"),
        ([[20, 20], [380, 20], [380, 22], [20, 22]], "too small"),
        ([[20, 20], [900, 20], [380, 380], [20, 380]], "inside"),
        ([[float("nan"), 20], *SQUARE[1:]], "four points"),
        (SQUARE[:3], "four points"),
    ],
)
def test_impossible_corners_are_refused(server, corners, cause):
    reply = server.post_form("/page/result", noise(), details=placed(corners))
    assert reply.status == 400
    assert cause in reply.json["message"]


@pytest.mark.parametrize("route", POSTED)
@pytest.mark.parametrize("details", [None, [], {}, {"board": {"puzzle": "fruit", "cells": "x"}}])
def test_malformed_details_get_400(server, route, details):
    assert server.post_form(f"/page/{route}", details=details).status == 400


def test_the_picture_for_the_corners_is_upright(server):
    lying = Image.new("RGB", (300, 200))
    lying.paste("white", (0, 0, 150, 200))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture = original(server, encoded(lying, "JPEG", exif=exif))
    shown = decoded(picture).convert("L")
    assert shown.size == (picture["width"], picture["height"]) == (200, 300)
    assert shown.getpixel((190, 10)) > 200 > shown.getpixel((10, 290))


def test_a_long_picture_is_shrunk_but_measured_in_its_own_pixels(server):
    picture = original(server, encoded(Image.new("L", (100, 20_000))))
    assert (picture["width"], picture["height"]) == (100, 20_000)
    assert decoded(picture).size == (80, 16_000)


def test_a_hint_sends_its_symbol_only_at_the_last_level(server):
    asked = {"mode": "hint", "text": format_board(new_puzzle(seed=1))}
    replies = [server.post_form("/page/result", details=asked | {"level": n}) for n in (1, 2, 3)]
    assert [bool(reply.json["hint"]["after"]) for reply in replies] == [False, False, True]


def test_only_the_offered_samples_are_served(server):
    offered = server.request("/page/setup").json["samples"]
    assert {server.request(f"/page/samples/{one['name']}").status for one in offered} == {200}
    assert server.request("/page/samples/README.md").status == 404
