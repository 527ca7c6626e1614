"""From the bytes of a typed file to plain text."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress

from gridglance.solver.model.errors import GridglanceError

LONGEST_TEXT = 16_000_000
"""Bytes or characters: about 190,000 one-line Sudokus."""
WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
ENCODINGS = ("utf-8", *WIDE_ENCODINGS, "cp949", "cp1252")
"""The strictest first, since nearly any bytes are valid in the last."""

# Most bytes are valid UTF-16 in either order too, but only the right one gives several of these.
_FAMILIAR = re.compile("\ufeff|(?:[^\n\r .1-9]*+.){2}", re.DOTALL)
_COLOUR_CODE = r"\x1b\[[0-9;]*m"
_CONTROL_CHARACTER = re.compile(rf"[\x00-\x08\x0e-\x19\x1b-\x1f](?<!(?={_COLOUR_CODE})\x1b)")
# Byte order marks, zero-width and direction marks, emoji style selectors, DOS's end of file.
_INVISIBLE = re.compile(f"[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\x1a]|{_COLOUR_CODE}")


def decode_text(data: bytes) -> str:
    """In the first of ENCODINGS that makes text of it. Raises GridglanceError on binary."""
    check_length(data)
    for encoding in ENCODINGS:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            is_garbled = encoding in WIDE_ENCODINGS and not _FAMILIAR.match(text)
            if not (is_garbled or _CONTROL_CHARACTER.search(text)):
                return text
    raise GridglanceError("The input is not text in UTF-8, UTF-16 or CP949.")


def check_length(
    source: str | bytes, most: int = LONGEST_TEXT, holding: str = "typed boards"
) -> None:
    if len(source) > most:
        raise GridglanceError(f"The text is over {most // 10**6} MB, too long to be {holding}.")


def plain_lines(source: str | bytes) -> list[str]:
    """The lines of `source`, with full-width and decomposed characters in their usual form."""
    text = source if isinstance(source, str) else decode_text(source)
    check_length(text)
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).splitlines()
