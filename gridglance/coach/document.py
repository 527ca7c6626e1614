"""An HTML page that needs nothing but itself."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files


def document(title: str, body: str, script: str = "", comment: bytes = b"") -> str:
    """`body` is HTML, and `script` names a file of this folder. `comment` marks it as ours."""
    folder = files(__package__)
    code = folder.joinpath(script).read_text("utf-8") if script else ""
    digest = b64encode(sha256(code.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    return f"""<!doctype html>
<!-- {comment.decode()} -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}; script-src 'sha256-{digest}'">
<title>{escape(title)}</title>
<style>{folder.joinpath("style.css").read_text("utf-8")}</style>
<h1>{escape(title)}</h1>
{body}
{f"<script>{code}</script>" if code else ""}
</html>
"""
