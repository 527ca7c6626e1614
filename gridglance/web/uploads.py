"""The file that a request carries, held in memory and nowhere else."""

from __future__ import annotations

import io
import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Request, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from gridglance.files import MAX_FILE_BYTES
from gridglance.page import Upload
from gridglance.web import budget

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MAX_FORM_BYTES = MAX_FILE_BYTES + 2**16
"""The largest file, with room for a form's boundaries and its other fields."""
TOO_LARGE = f"The upload is larger than the limit of {MAX_FILE_BYTES >> 20} MB."
CUT_OFF = "The upload stopped before its end; send it again."


class _CountedFile(io.BytesIO):
    def __init__(self, count: Callable[[int], None]) -> None:
        super().__init__()
        self._count = count

    def write(self, data: ReadableBuffer) -> int:
        size = memoryview(data).nbytes
        if self.tell() + size > MAX_FILE_BYTES:
            raise RequestEntityTooLarge
        self._count(size)
        return super().write(data)


class InMemoryRequest(Request):
    """Werkzeug would put a file of more than 500 kB on the disk."""

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: _new_file()
        return parser


def check_length() -> None:
    """Refuse a body by its announced length, before any of it is read."""
    if (request.content_length or 0) > (MAX_FORM_BYTES if _is_form() else MAX_FILE_BYTES):
        raise RequestEntityTooLarge


def received() -> Upload | None:
    """The form's file `image`, or else the whole body."""
    if not _is_form():
        with _new_file() as body:
            shutil.copyfileobj(request.stream, body)
            return Upload(body.getvalue())
    if (file := request.files.get("image")) is None:
        return None
    with file.stream:
        return Upload(file.read(), file.filename or None)


def release(_: BaseException | None) -> None:
    """When the request is over."""
    budget.UPLOADS.release(id(request.environ))


def _new_file() -> io.BytesIO:
    holder = id(request.environ)
    return _CountedFile(lambda size: budget.UPLOADS.take(holder, size))


def _is_form() -> bool:
    return request.mimetype == "multipart/form-data"
