"""What the player keeps of a puzzle: its answer, a labelled sample, or the game's look."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePath

from gridglance import files, looks
from gridglance.answer import Answer
from gridglance.page.details import Details, Upload, understanding
from gridglance.page.positions import as_corrected, as_played, findings_for
from gridglance.page.routes import post_with_file
from gridglance.solver import GridglanceError, Label, format_label
from gridglance.vision.reading import Artwork

LONGEST_STEM = 60
"""Characters of a sample's name, which in Hangul still fit a file system's 255 bytes."""


@post_with_file("download", "image/png")
def download(sent: Details, upload: Upload | None) -> bytes:
    """The answer image, as PNG."""
    position = as_played(as_corrected(sent, upload), sent)
    return Answer(position, findings_for(position, sent)).to_png()


@post_with_file("sample", "application/zip")
def labelled_sample(sent: Details, upload: Upload | None) -> bytes:
    """A zip of the untouched image and its label."""
    position = as_corrected(sent, upload)
    if upload is None or position.board is None or position.reading is None:
        raise GridglanceError("A sample needs a picture with a board in it.")
    label = Label.of(position.board)
    if isinstance(position.reading.look, Artwork) and not position.board.rules.nouns:
        label = replace(label, puzzle="pictures")
    name = PurePath(upload.filename or "")
    words = re.sub(r"\W+", "-", name.stem)[:LONGEST_STEM].strip("-") or "sample"
    # Every pasted picture is called image.png, and one sample must not replace another.
    stem = f"{words}-{zlib.crc32(upload.data):08x}"
    suffix = name.suffix if name.suffix.lower() in files.IMAGE_SUFFIXES else ".png"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        folder.writestr(stem + suffix, upload.data)
        folder.writestr(f"{stem}.txt", format_label(label))
    return archive.getvalue()


@post_with_file("look")
def remember_look(sent: Details, upload: Upload | None) -> Details:
    """Stores the game's look. `taken` says why not, if the player must first agree to replace."""
    with understanding():
        name, may_replace = str(sent["name"]), bool(sent.get("replace"))
    try:
        looks.remember(name, as_corrected(sent, upload), may_replace)
    except looks.NameTaken as error:
        return {"taken": str(error)}
    return {"taken": None}
