"""The secret in the address under `--lan`. It lasts, so that a bookmark does."""

from __future__ import annotations

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from gridglance import files
from gridglance.solver import GridglanceError

VARIABLE = "GRIDGLANCE_TOKEN"
FILE_NAME = "lan-token"

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,}")


def lasting_token(*, renew: bool = False) -> str:
    if given := os.environ.get(VARIABLE):
        if not _TOKEN.fullmatch(given):
            raise GridglanceError(f"{VARIABLE} must be 16 or more of A-Z, a-z, 0-9, - and _.")
        if renew:
            raise GridglanceError(f"{VARIABLE} sets the token, so change that to get a new one.")
        return given
    path = files.home() / FILE_NAME
    return (None if renew else _kept(path)) or _keep(secrets.token_urlsafe(16), path)


def _kept(path: Path) -> str | None:
    with suppress(OSError, UnicodeError):
        if _TOKEN.fullmatch(token := path.read_text("utf-8-sig").strip()):
            return token
    return None


def _keep(token: str, path: Path) -> str:
    files.make_folder(path.parent)
    try:
        # A temporary file is its user's alone from the start.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(f"{token}\n")
        Path(draft.name).replace(path)
    except OSError as error:
        raise GridglanceError(f"{path} cannot be written: {files.cause(error)}.") from None
    return token
