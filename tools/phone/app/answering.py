"""The Python side of worker.js."""

from __future__ import annotations

import os
import traceback
from pathlib import Path
from typing import Any

import cv2

from gridglance.page.details import Upload
from gridglance.page.routes import find
from gridglance.solver import GridglanceError

FAULT = "Gridglance met a fault of its own, not in the input."


def answer(
    method: str, path: str, details: str, data: Any = None, filename: str | None = None
) -> tuple[int, str, bytes | str]:
    """The HTTP status, then a media type and the body, or else "" and what went wrong.

    Lack of memory is raised, since only a new worker gives memory back.
    """
    route = find(method, path)
    try:
        upload = None if data is None else Upload(data.to_bytes(), filename)
        reply = route.reply(path, details, upload) if route else None
    except GridglanceError as error:
        return 400, "", str(error)
    except Exception as error:
        if _is_lack_of_memory(error):
            raise
        traceback.print_exc()
        return 500, "", FAULT
    return (200, *reply) if reply else (404, "", f"There is no {path}.")


def stored() -> str:
    """Changes whenever a file of the player's does."""
    found = ((path, path.stat()) for path in Path(os.environ["GRIDGLANCE_HOME"]).rglob("*.*"))
    return repr(sorted((path, seen.st_mtime_ns, seen.st_size) for path, seen in found))


def _is_lack_of_memory(error: Exception) -> bool:
    if isinstance(error, cv2.error):
        return "Insufficient memory" in str(error) or "bad_alloc" in str(error)
    return isinstance(error, MemoryError)
