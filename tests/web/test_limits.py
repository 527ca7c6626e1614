"""What keeps the server answering, and its memory level."""

import http.client
import io
import json
import mimetypes
import select
import socket
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from PIL import Image

from gridglance import pipeline
from gridglance.web import budget, transport, uploads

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


def chunked(connection, *pieces):
    head = b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    connection.sendall(head + b"".join(pieces))


def reply_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read())


def test_slow_uploads_block_nobody(start_here, monkeypatch):
    monkeypatch.setattr(transport, "IDLE_SECONDS", 60)
    server = start_here()
    with ExitStack() as stack:
        slow = [stack.enter_context(connect(server)) for _ in range(12)]
        for connection in slow:
            chunked(connection, b"20000\r\n", bytes(0x18000))
        assert server.request("/api/solve", BOARD).json["status"] == "solved"
        assert select.select(slow, [], [], 0)[0] == []


def test_uploads_that_do_not_fit_together_take_turns(start_here, monkeypatch):
    monkeypatch.setattr(budget, "UPLOADS", budget.GrowingBudget(2**16))
    server = start_here()
    with connect(server) as first, connect(server) as second:
        chunked(first, b"20000\r\n", b"\n" * 0x20000)
        while not budget.UPLOADS._held:
            time.sleep(0.01)
        chunked(second, b"%x\r\n%b\r\n0\r\n\r\n" % (len(BOARD), BOARD))
        assert select.select([second], [], [], 0.5)[0] == []
        first.sendall(b"\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BOARD), BOARD))
        assert [reply_on(each)[1]["status"] for each in (first, second)] == ["solved"] * 2


def test_too_large_a_chunk_is_refused_before_any_is_sent(start_here):
    with connect(start_here()) as connection:
        chunked(connection, b"%x\r\n" % (150 * 2**20))
        status, record = reply_on(connection)
    assert (status, record["message"]) == (413, uploads.TOO_LARGE)


@pytest.mark.parametrize("is_announced", [True, False])
def test_a_sender_that_reads_only_at_the_end_hears_of_the_limit(start_here, is_announced):
    piece, count = bytes(2**20), 120
    headers = {"Content_Length": len(piece) * count} if is_announced else {}
    reply = start_here().request("/api/solve", (piece for _ in range(count)), **headers)
    assert (reply.status, reply.json["message"]) == (413, uploads.TOO_LARGE)


@pytest.mark.parametrize("hangs_up", [False, True])
@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 99\r\n\r\n1.3.",
        b"Content-Length: 99\r\nContent-Type: multipart/form-data; boundary=a\r\n\r\n--a",
        b"Transfer-Encoding: chunked\r\n\r\n99\r\n1.3.",
        b"Transfer-Encoding: chunked\r\n\r\n4\r\n1.3.\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nno number\r\n",
    ],
)
def test_an_upload_that_stops_gets_a_reply(start_here, monkeypatch, capfd, rest, hangs_up):
    monkeypatch.setattr(transport, "IDLE_SECONDS", 60 if hangs_up else 0.2)
    with connect(start_here()) as connection:
        connection.sendall(b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\n" + rest)
        if hangs_up:
            connection.shutdown(socket.SHUT_WR)
        status, record = reply_on(connection)
    assert (status, record["message"]) == (400, uploads.CUT_OFF)
    assert capfd.readouterr().err == ""


def test_few_threads_do_the_work_however_many_listen(start_here, monkeypatch):
    workers, take_in = set(), pipeline.take_in
    monkeypatch.setattr(
        pipeline, "take_in", lambda *given: workers.add(threading.get_ident()) or take_in(*given)
    )
    server = start_here()
    for _ in range(3 * budget.MOST_AT_WORK):
        server.request("/api/solve", BOARD)
    assert 0 < len(workers) <= budget.MOST_AT_WORK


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
