"""The file that a request carries, held in memory and nowhere else."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import Request, request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from gridglance.files import MAX_FILE_BYTES
from gridglance.page import Upload
from gridglance.web.budget import UPLOADED_BYTES, room_for

MAX_FORM_BYTES = MAX_FILE_BYTES + 2**16
"""The largest file, with room for a form's boundaries and its other fields."""
TOO_LARGE = f"The upload is larger than the limit of {MAX_FILE_BYTES >> 20} MB."
DISCARDED_AT_ONCE = 2**16
"""Bytes."""


class InMemoryRequest(Request):
    """Werkzeug would put a file of more than 500 kB on the disk."""

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: io.BytesIO()
        return parser


def check_length() -> None:
    """Refuse a body by its announced length, before any of it is read."""
    if (request.content_length or 0) > (MAX_FORM_BYTES if _is_form() else MAX_FILE_BYTES):
        raise RequestEntityTooLarge


@contextmanager
def received() -> Iterator[Upload | None]:
    """The form's file `image`, or else the whole body, once there is room to work on it."""
    with UPLOADED_BYTES.share(request.content_length or MAX_FILE_BYTES):
        upload = _read()
        if upload and len(upload.data) > MAX_FILE_BYTES:
            raise RequestEntityTooLarge
        with room_for(upload.data if upload else b""):
            yield upload


def discard_unread() -> None:
    """Let a refused sender finish, so that it hears why. Cheroot would read the rest whole."""
    if request.content_length:
        with suppress(OSError, ClientDisconnected):
            while request.stream.read(DISCARDED_AT_ONCE):
                pass


def _read() -> Upload | None:
    if not _is_form():
        return Upload(request.get_data(cache=False))
    if (file := request.files.get("image")) is None:
        return None
    with file.stream:
        return Upload(file.read(), file.filename or None)


def _is_form() -> bool:
    return request.mimetype == "multipart/form-data"
