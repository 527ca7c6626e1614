"""The file that a request carries, held in memory and nowhere else."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import IO

from flask import Request, request
from werkzeug.exceptions import RequestEntityTooLarge

from gridglance.files import MAX_FILE_BYTES
from gridglance.solver import GridglanceError

MAX_FORM_BYTES = MAX_FILE_BYTES + 2**16
"""The largest file, with room for a form's boundaries and its other fields."""
TOO_LARGE = f"The upload is larger than the limit of {MAX_FILE_BYTES >> 20} MB."


class InMemoryRequest(Request):
    """Werkzeug would put a file of more than 500 kB on the disk."""

    def _get_file_stream(self, *args: object, **keywords: object) -> IO[bytes]:
        return io.BytesIO()


@dataclass(frozen=True)
class Upload:
    data: bytes
    filename: str | None = None

    @property
    def name(self) -> str:
        """What a message calls it."""
        return self.filename or "The upload"


def current_upload() -> Upload:
    """The form field `image`, or else the whole body."""
    if request.mimetype != "multipart/form-data":
        upload = Upload(request.get_data(cache=False))
    elif (file := request.files.get("image")) is not None:
        file.seek(0)
        upload = Upload(file.read(), file.filename or None)
    else:
        raise GridglanceError("The form has no file in a field named image.")
    if len(upload.data) > MAX_FILE_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)
    return upload
