"""The remembered games, and their files, which the command line reads too."""

from __future__ import annotations

from gridglance import looks
from gridglance.page.details import Details, Upload, understanding
from gridglance.page.routes import get, post, post_with_file

get("looks")(looks.names)


@post("looks/export", "application/octet-stream")
def export_look(sent: Details) -> bytes:
    return looks.export_look(_name(sent))


@post("looks/forget")
def forget_look(sent: Details) -> None:
    looks.forget(_name(sent))


@post_with_file("looks/import")
def import_look(sent: Details, upload: Upload | None) -> Details:
    """`taken` says why not, if the player must first agree to replace."""
    try:
        looks.import_look(_name(sent), upload.data if upload else b"", bool(sent.get("replace")))
    except looks.NameTaken as error:
        return {"taken": str(error)}
    return {"taken": None}


def _name(sent: Details) -> str:
    with understanding():
        return str(sent["name"])
