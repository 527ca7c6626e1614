import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridglance.solver import GridglanceError, decode_text, parse_board

PRINTABLE = st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.just("\n")
TEXTS = [
    "1..4.4.22..3.3.1",
    "# Café puzzle\n□ A □ □\nM G B G\n",
    ".  달 달 해 .  .\r\n해 달 .  .  달 .",
    "과일\n□사포바메\n",
    "┌───┐\n│ 1 │\n",
    "Très facile à 20°C\n1\xa02\xa03\n# signs: r1c1\u00d7r1c2",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949", "cp1252"]


@given(st.text(PRINTABLE))
def test_valid_utf_8_is_always_utf_8(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_promised_encoding_gives_the_text_back(encoding):
    texts = [text.encode(encoding, "replace").decode(encoding) for text in TEXTS]
    assert [decode_text(text.encode(encoding)).lstrip("\ufeff") for text in texts] == texts


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_enough(encoding):
    assert decode_text("\ufeff사포바메".encode(encoding)) == "\ufeff사포바메"


@pytest.mark.parametrize("data", [b"1234\n\x1b[2J4321\n", b"# tags: 9x9 \x00\n123456789\n"])
def test_a_stray_control_character_does_not_make_it_utf_16(data):
    with pytest.raises(GridglanceError, match="not text"):
        decode_text(data)


def test_a_board_copied_with_its_terminal_colours_is_read():
    assert parse_board(b"\x1b[94m\x1b[1m1\x1b[0m..4.4.22..3.3.1") == parse_board("1..4.4.22..3.3.1")
