"""From the bytes of a typed file to plain text."""

from __future__ import annotations

import codecs
import re
import unicodedata

from gridglance.solver.model.errors import GridglanceError

# The UTF-32 marks come first because one of them begins with a UTF-16 mark.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Byte order marks, zero-width and direction marks, emoji style selectors, DOS's end of file.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\x1a]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32, CP949 or Windows-1252. Raises GridglanceError on binary."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CHARACTER.search(text):
            return text
    raise GridglanceError("The input is not text in UTF-8, UTF-16 or CP949.")


def plain_lines(source: str | bytes) -> list[str]:
    """The lines of `source`, with full-width and decomposed characters in their usual form."""
    text = source if isinstance(source, str) else decode_text(source)
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).splitlines()


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:
        # Unmarked UTF-16: the high byte of a digit, a space or a line break is zero.
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp949", "cp1252")
