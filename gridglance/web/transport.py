"""Cheroot, which hands a request to the application before it has read the body."""

from __future__ import annotations

import socket
import time
from contextlib import suppress
from typing import Any

from cheroot import wsgi
from flask import Flask
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.serving import DechunkedInput

from gridglance.web.uploads import MAX_FORM_BYTES

THREADS = 128
"""A connection holds one while it speaks. They only listen: `budget` has those that work."""
IDLE_SECONDS = 10
"""A connection that sends nothing for this long is closed."""
HEARING_OUT_SECONDS = 60
MAX_HEAD_BYTES = 2**16
DISCARDED_AT_ONCE = 2**16
"""Bytes."""


class _Chunks(DechunkedInput):
    """Cheroot's own reader holds each chunk whole, and copies the rest of it at every read."""

    def read_chunk_len(self) -> int:
        length = super().read_chunk_len()
        if length > MAX_FORM_BYTES:
            raise RequestEntityTooLarge
        return length


class _Gateway(wsgi.Gateway_10):
    """Replies at once to a body that is not wanted, which cheroot would first read into memory."""

    def get_environ(self) -> Any:
        environ: dict[str, Any] = super().get_environ()  # type: ignore[no-untyped-call]
        if self.req.chunked_read:
            environ["wsgi.input"] = _Chunks(self.req.conn.rfile)
        else:
            # Werkzeug takes this key as true even if it is false, and then a cut body as whole.
            environ.pop("wsgi.input_terminated", None)
        return environ

    def start_response(self, *arguments: Any, **options: Any) -> Any:
        self.req.close_connection |= self._may_have_more()
        return super().start_response(*arguments, **options)

    def respond(self) -> None:
        super().respond()
        if self._may_have_more():
            _hear_out(self.req.conn.socket)

    def _may_have_more(self) -> bool:
        return bool(self.req.chunked_read or self.req.rfile.remaining)


def _hear_out(connection: socket.socket) -> None:
    """Many senders read the reply only when they have finished, and closing would cut them off."""
    deadline = time.monotonic() + HEARING_OUT_SECONDS
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        while connection.recv(DISCARDED_AT_ONCE) and time.monotonic() < deadline:
            pass


class Server(wsgi.Server):
    """Serves on a socket that is already bound, since cheroot does not say why binding failed."""

    max_request_header_size = MAX_HEAD_BYTES

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        super().__init__(
            listener.getsockname(),
            app,
            numthreads=THREADS,
            server_name="Gridglance",
            request_queue_size=THREADS,
            timeout=IDLE_SECONDS,
            shutdown_timeout=1,
        )
        self.gateway = _Gateway
        self.listener = listener

    def bind(self, family: int, type: int, proto: int = 0) -> socket.socket:
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket = self.listener
        return self.listener

    def run(self) -> None:
        try:
            self.start()
        finally:
            self.stop()
