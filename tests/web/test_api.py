"""The two public routes, over real HTTP."""

import io
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image

import gridglance
from gridglance.files import MAX_FILE_BYTES
from gridglance.solver import new_puzzle, solve

ROUTES = ["/api/solve", "/api/answer"]


def flat(rows):
    return tuple(symbol for row in rows for symbol in row)


@pytest.mark.parametrize("stem", ["sudoku-light", "fruit-plain"])
def test_solve_takes_a_body_or_a_form(server, sample, stem):
    shot = sample(stem)
    # This is the type that curl --data-binary sends.
    body = server.request("/api/solve", shot.data, Content_Type="application/x-www-form-urlencoded")
    form = server.post_form("/api/solve", shot.data, "퍼즐 1.png")
    assert body.json == gridglance.solve(shot.data).to_dict()
    assert form.json == body.json | {"input": "퍼즐 1.png"}
    assert flat(body.json["solution"]) == solve(shot.board).solution


def test_a_body_may_come_in_chunks(server, sample):
    data = sample("sudoku-light").data
    assert server.request("/api/solve", iter([data[:999], data[999:]])).json["status"] == "solved"


def test_answer_is_the_picture_that_the_library_draws(server, sample):
    shot = sample("fruit-plain")
    reply = server.request("/api/answer", shot.data)
    assert reply.headers["Content-Type"] == "image/png"
    assert reply.body == gridglance.solve(shot.data).to_png()


def test_the_other_modes_keep_the_solution_back(server, sample):
    data = sample("sudoku-wrong-entry").data
    hint = server.request("/api/solve?mode=hint&level=1", data).json
    check = server.request("/api/solve?mode=mistakes", data).json
    assert hint["solution"] is check["solution"] is None
    assert "value" not in hint["hint"]
    assert check["mistakes"]


def test_options_in_the_query_count_as_they_do_in_python(server, sample):
    shot = sample("sudoku-light")
    empty = shot.board.cells.index(0)
    fixes = [f"r{empty // 9 + 1}c{empty % 9 + 1}=+5", "r9c9=0"]
    options = {"puzzle": "sudoku", "size": 9, "ocr": "builtin", "variant": "classic", "set": fixes}
    query = urlencode(options, doseq=True, safe="+")
    reply = server.request(f"/api/solve?{query}", shot.data).json
    assert reply == gridglance.solve(shot.data, **options).to_dict()
    assert [empty // 9 + 1, empty % 9 + 1] in reply["entered"]
    assert server.request("/api/answer?crop=0,0,40,40", shot.data).status == 422


def test_the_coach_and_the_newer_options_are_in_the_query_too(server):
    board = b"1.3.\n3..2\n2..3\n.3.1"
    for query, answer in {
        "mode=rate": gridglance.rate(board),
        "mode=explain": gridglance.explain(board),
        "mode=hint&next=1": gridglance.hint(board, next=True),
        "mark=cages:+5=r1c1,r2c2": gridglance.solve(board, mark="cages: 5=r1c1,r2c2"),
    }.items():
        assert server.request(f"/api/solve?{query}", board).json == answer.to_dict()
    page = server.request("/api/answer?mode=explain", board)
    assert page.body.decode() == gridglance.explain(board).to_html()
    assert server.request("/api/answer?mode=explain", b"11..\n....\n....\n....").status == 422
    both = server.request("/api/solve?board=all", board + b"\n\n" + board).json
    assert [record["status"] for record in both] == ["solved", "solved"]


def test_the_plus_of_a_mark_need_not_be_escaped(server):
    board = b"# puzzle: kenken\n# cages: 1=r1c1\n....\n....\n....\n...."
    cages = server.request("/api/solve?mark=cages:+7+=r2c1,r2c2", board).json["cages"]
    assert {"target": 7, "op": "+", "cells": [[2, 1], [2, 2]]} in cages


def test_no_board_is_a_result_but_no_picture(server, sample):
    replies = [server.request(route, sample("no-board").data) for route in ROUTES]
    assert [reply.status for reply in replies] == [200, 422]
    assert [reply.json["status"] for reply in replies] == ["no_board", "no_board"]


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("query", "body", "cause"),
    [
        ("", b"", "empty"),
        ("", b"\x00\x01\x02\xff" * 50, "not an image"),
        ("", b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
        ("?mode=cheat", b"1", "mode"),
        ("?level=4", b"1", "level"),
        ("?puzzle=chess", b"1", "chess"),
        ("?crop=1,2", b"1", "crop"),
        ("?set=7", b"1", "r3c4=7"),
    ],
)
def test_bad_input_gets_400_and_its_cause(server, route, query, body, cause):
    reply = server.request(route + query, body)
    assert (reply.status, reply.json["status"]) == (400, "bad_input")
    assert cause in reply.json["message"]


def test_a_form_without_the_image_says_which_field_it_needs(server):
    reply = server.post_form("/api/solve")
    assert reply.status == 400
    assert "field named image" in reply.json["message"]


def test_the_wrong_method_says_which_is_right(server):
    reply = server.request("/api/solve")
    assert reply.status == 405
    assert "POST" in reply.headers["Allow"]


@pytest.mark.parametrize("expectation", ["", "Expect: 100-continue\r\n"])
def test_too_large_a_body_is_refused_before_any_is_sent(server, expectation):
    head = f"POST /api/answer HTTP/1.1\r\nHost: localhost\r\n{expectation}"
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(f"{head}Content-Length: {MAX_FILE_BYTES + 1}\r\n\r\n".encode())
        headers, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    if expectation:
        headers, _, body = body.partition(b"\r\n\r\n")
    assert headers.startswith(b"HTTP/1.1 413")
    assert "100 MB" in json.loads(body)["message"]


def test_no_upload_or_answer_touches_the_disk(start_server, sample, tmp_path):
    # Python raises this audit event for every file that it opens, nameless ones included.
    spool, log = tmp_path / "spool", tmp_path / "opened.log"
    spool.mkdir()
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys\nlog = open({str(log)!r}, 'w', buffering=1)\n"
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0], file=log))\n"
    )
    search = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    server = start_server(PYTHONPATH=search, TMPDIR=str(spool), PATH="")
    pixels = np.asarray(Image.open(sample("sudoku-light").path).convert("RGB"))
    grain = np.random.default_rng(0).integers(0, 8, pixels.shape, np.uint8)
    upload = io.BytesIO()
    Image.fromarray(pixels ^ grain).save(upload, "BMP")

    reply = server.post_form("/api/answer", upload.getvalue())
    assert reply.status == 200
    assert min(upload.tell(), len(reply.body)) > 2**20, "too small for any library to spool"
    assert "flask" in log.read_text()
    assert str(spool) not in log.read_text()


def test_eight_clients_at_once_get_their_own_answers(server):
    boards = [
        new_puzzle(puzzle, "easy", seed) for puzzle in ("sudoku", "fruit") for seed in range(4)
    ]
    shots = [gridglance.mistakes(board).to_png() for board in boards]
    with ThreadPoolExecutor(len(shots)) as clients:
        replies = list(clients.map(lambda shot: server.request("/api/solve", shot), shots))
    solutions = [flat(reply.json["solution"]) for reply in replies]
    assert solutions == [solve(board).solution for board in boards]
