"""Cheroot, which hands a request to the application before it has read the body."""

from __future__ import annotations

import socket

from cheroot import wsgi
from flask import Flask

THREADS = 128
"""A new connection holds one until it speaks. `allowance` bounds how many do any work."""
IDLE_SECONDS = 10
"""A connection that sends nothing for this long is closed."""
MAX_HEAD_BYTES = 2**16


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
