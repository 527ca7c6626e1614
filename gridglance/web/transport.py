"""Waitress, set up so that no upload reaches the disk and no refused one stays in memory.

Waitress takes in a whole body before the application sees the request, so whatever must be
decided from the headers alone is decided in its parser.
"""

from __future__ import annotations

import io
import json
import logging
import socket
import sys
from typing import Any

from flask import Flask, Request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import RequestEntityTooLarge

from gridglance.answer import record
from gridglance.files import MAX_FILE_BYTES
from gridglance.web.access import Gate
from gridglance.web.uploads import MAX_FORM_BYTES, TOO_LARGE

THREADS = 4
"""Each holds a few copies of a decoded picture, so more would cost memory and gain no speed."""


def make_server(app: Flask, gate: Gate, listener: socket.socket) -> BaseWSGIServer:
    port = listener.getsockname()[1]

    class Parser(_SizeLimitedParser):
        query: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            environ = {f"HTTP_{name}": value for name, value in self.headers.items()}
            head = Request(environ | {"QUERY_STRING": self.query, "SERVER_PORT": str(port)})
            if self.body_rcv and gate.objection(head):
                self.body_rcv.buf = _Drain()  # type: ignore[assignment]

    class Channel(HTTPChannel):
        parser_class = Parser

    # Waiting for a thread is no trouble worth a warning in the player's terminal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        ident="Gridglance",
        max_request_body_size=MAX_FORM_BYTES + 1,
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
        recv_bytes=2**18,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    return server


class _SizeLimitedParser(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        is_form = self.headers.get("CONTENT_TYPE", "").lower().startswith("multipart/")
        too_long = self.content_length > (MAX_FORM_BYTES if is_form else MAX_FILE_BYTES)
        if too_long or isinstance(self.error, RequestEntityTooLarge):
            self.error = _TooLarge(TOO_LARGE)
            self.completed = True
            # Waitress would otherwise invite the very body that it is refusing.
            self.expect_continue = False
            return len(data)
        return consumed


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        body = json.dumps(record(None, "bad_input", self.body)).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body


class _Drain:
    """Takes a body and keeps none of it, so that its sender stays to hear the refusal."""

    def __len__(self) -> int:
        return 0

    def append(self, data: bytes) -> None:
        pass

    def getfile(self) -> io.BytesIO:
        return io.BytesIO()

    def close(self) -> None:
        pass
