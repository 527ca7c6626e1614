"""What is on the clipboard."""

from __future__ import annotations

import os
import subprocess
import sys
from contextlib import suppress

from PIL import Image, ImageGrab

from gridglance.solver import GridglanceError

TIMEOUT = 5
"""Seconds."""
POWERSHELL_PASTE = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"


def paste() -> Image.Image | list[str] | bytes:
    """An image, text, or on Windows the names of copied files."""
    try:
        content = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise GridglanceError(
            "The clipboard cannot be read: install wl-clipboard on Wayland, or xclip on X11."
        ) from None
    except (OSError, Image.DecompressionBombError):
        content = None
    if pasted := content or _text():
        return pasted
    raise GridglanceError("The clipboard holds no image and no text; copy a screenshot first.")


def _text() -> bytes:
    """Pillow pastes only images."""
    command = {
        "darwin": ["pbpaste"],
        "win32": ["powershell", "-NoProfile", "-Command", POWERSHELL_PASTE],
    }.get(sys.platform)
    if command is None:
        on_wayland = "WAYLAND_DISPLAY" in os.environ
        command = ["wl-paste"] if on_wayland else ["xclip", "-selection", "clipboard", "-o"]
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, timeout=TIMEOUT, check=True).stdout
    return b""
