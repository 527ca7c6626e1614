"""From the bytes of a typed file to plain text."""

from __future__ import annotations

import re
import unicodedata

from gridglance.solver.model.errors import GridglanceError

LONGEST_TEXT = 16_000_000
"""Bytes or characters: about 190,000 one-line Sudokus."""
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp949", "cp1252"]
ANY_MESS = 10.0
"""Above any score of charset-normalizer's, to which rows of dots and boxes look like noise."""

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Byte order marks, zero-width and direction marks, emoji style selectors, DOS's end of file.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\x1a]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32, CP949 or Windows-1252. Raises GridglanceError on binary."""
    from charset_normalizer import from_bytes

    check_length(data)
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=ANY_MESS).best()
    if match is None or _CONTROL_CHARACTER.search(text := str(match)):
        raise GridglanceError("The input is not text in UTF-8, UTF-16 or CP949.")
    return text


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
