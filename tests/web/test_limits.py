"""What keeps the server answering, and its memory level."""

import io
import mimetypes
import select
import socket
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from PIL import Image

from gridglance import pipeline
from gridglance.web import budget, transport

BOARD = b"1.3.\n3..2\n2..3\n.3.1"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=120)


def test_a_hundred_idle_connections_block_nobody(start_here, monkeypatch):
    monkeypatch.setattr(transport, "IDLE_SECONDS", 60)
    server = start_here()
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(server)) for _ in range(100)]
        assert server.request("/api/solve", BOARD).json["status"] == "solved"
        assert select.select(idle, [], [], 0)[0] == []


@pytest.mark.parametrize("said", [b"", b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\n"])
def test_an_idle_connection_is_closed(start_here, monkeypatch, said):
    monkeypatch.setattr(transport, "IDLE_SECONDS", 0.2)
    with connect(start_here()) as connection:
        connection.sendall(said)
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize(("side", "meet"), [(60, True), (80, False)])
def test_pictures_are_read_together_only_if_their_pixels_fit(start_here, monkeypatch, side, meet):
    monkeypatch.setattr(budget, "_PIXELS", budget.Budget(100 * 100))
    both_at_work, take_in = threading.Barrier(2), pipeline.take_in

    def meeting(*arguments):
        with suppress(threading.BrokenBarrierError):
            both_at_work.wait(timeout=120 if meet else 1)
        return take_in(*arguments)

    monkeypatch.setattr(pipeline, "take_in", meeting)
    server, file = start_here(), io.BytesIO()
    Image.new("L", (side, side)).save(file, "PNG")
    with ThreadPoolExecutor() as clients:
        replies = list(clients.map(server.request, ["/api/solve"] * 2, [file.getvalue()] * 2))
    assert [reply.status for reply in replies] == [200, 200]
    assert both_at_work.broken is not meet


def test_a_refused_upload_is_heard_out_but_not_kept(start_here):
    server, piece, count = start_here(), bytes(2**16), 320
    tracemalloc.start()
    try:
        headers = {"Origin": "http://elsewhere.example", "Content_Length": len(piece) * count}
        reply = server.request("/api/solve", (piece for _ in range(count)), **headers)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "other websites" in reply.json["message"]
    assert peak < len(piece) * count / 4


def test_a_spoilt_registry_changes_no_type(start_here, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    server = start_here()
    types = {"": "text/html", "static/base.css": "text/css", "static/main.js": "text/javascript"}
    for path, mimetype in types.items():
        assert server.request(f"/{path}").headers.get_content_type() == mimetype


def test_a_fault_of_ours_is_not_called_bad_input(start_here, monkeypatch):
    monkeypatch.setattr(pipeline, "take_in", lambda *_: 1 / 0)
    reply = start_here().request("/api/solve", BOARD)
    assert (reply.status, reply.json["status"]) == (500, "failed")
