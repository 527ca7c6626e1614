import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridglance.solver import (
    FRUIT,
    SYMBOL_FORMS,
    Board,
    GridglanceError,
    Label,
    format_board,
    format_label,
    format_line,
    parse_board,
    parse_boards,
    parse_label,
    parse_symbol,
    sudoku_rules,
    sudokuwiki_link,
)
from tests.solver.oracle import ALL_RULES, FRUIT_PUZZLE, SUDOKU, fruit, sudoku

ROWS = [SUDOKU[start : start + 9] for start in range(0, 81, 9)]
PLAIN = "\n".join(ROWS)
FRUIT_ROWS = "\n".join(FRUIT_PUZZLE[start : start + 8] for start in range(0, 64, 8))
KOREAN = FRUIT_ROWS.translate(str.maketrans("01234", "□사포바메"))
NUMBERED_FRUIT = [f"{n}{row}" for n, row in enumerate(["12345678", *FRUIT_ROWS.split()])]
SIXTEEN_EMPTY = "." * 16


def table(separator, empty="0", before="", after="", rows=ROWS):
    return "\n".join(before + separator.join(row).replace("0", empty) + after for row in rows)


def ruled(bar, ruler):
    rows = [bar.join(" ".join(row[n : n + 3]) for n in (0, 3, 6)) for row in ROWS]
    return "\n".join([ruler, *rows[:3], ruler, *rows[3:6], ruler, *rows[6:], ruler])


SUDOKU_FORMS = {
    "one line": SUDOKU,
    "dots": table(" ", "."),
    "underscores": table("", "_"),
    "blank lines and CRLF": "\r\n\r\n".join(["", *ROWS, ""]),
    "old Mac line ends": "\r".join(ROWS),
    "comments": f"# from the paper\n{table('', after='  # checked')}",
    **{
        f"title {title}": f"{title}\n{PLAIN}"
        for title in [
            "Grid 01",
            "HARD",
            "Game 16",
            "No. 1234",
            "16",
            "2025-03-14",
            "9x9",
            "퍼즐 16",
            "sep=;",
            "Sudoku,,,,,,,,",
            "Sunday's puzzle,,,,,,,,",
            "c1,c2,c3,c4,c5,c6,c7,c8,c9",
        ]
    },
    "a footer": f"{PLAIN}\nSource: the paper",
    "commas": table(",", ""),
    "semicolons": table(";", ""),
    "tabs": table("\t", ""),
    "commas and spaces": table(", "),
    "quoted fields": table('","', "", '"', '"'),
    "trailing commas": table(",", "", after=","),
    "padded sheet": "\n".join([",,,,,,,,,,,", table(",", "", ",", ",,"), ",,,,,,,,,,,"]),
    "decimal points": table(".0,", after=".0"),
    "exponents": table(".00E+00,", after=".00E+00"),
    "indented by a tab": table(" ", before="\t"),
    "nested lists": "[" + table(", ", before=" [", after="],") + "\n]",
    "rulers": ruled(" | ", "------+-------+------"),
    "dotted rulers": ruled(" | ", ".------.-------.------."),
    "box drawing": ruled(" │ ", "├──────┼───────┼──────┤"),
    "a table with blanks": table(" | ", " ", "| ", " |"),
    "full-width": PLAIN.translate({ord(digit): 0xFF10 + int(digit) for digit in "0123456789"}),
    "letters from A": PLAIN.translate(str.maketrans("123456789", "abcdefghi")),
}


@pytest.mark.parametrize("text", SUDOKU_FORMS.values(), ids=SUDOKU_FORMS)
def test_reads_a_sudoku_as_people_type_it(text):
    assert parse_board(text) == sudoku()


@pytest.mark.parametrize(
    "marks",
    [
        "01234",
        ".AGBM",
        "_agbm",
        "□🍎🍇🍌🍈",
        "□사포바메",
        [". ", "apple ", "Grape ", "BANANA ", "melon "],
        [".", *(f"{f}\ufe0f" for f in "🍎🍇🍌🍈")],
    ],
)
def test_reads_fruit_in_every_spelling(marks):
    assert parse_board(re.sub(r"\d", lambda m: marks[int(m[0])], FRUIT_ROWS)) == fruit()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"]
)
def test_reads_every_encoding(encoding):
    assert parse_board(f"과일 퍼즐\r\n{KOREAN}\r\n".encode(encoding)) == fruit()


def test_reads_decomposed_hangul_and_a_western_title():
    assert parse_board(unicodedata.normalize("NFD", KOREAN)) == fruit()
    assert parse_board(f"Très facile à\n{PLAIN}".encode("cp1252")) == sudoku()


def test_a_row_of_empty_fields_is_a_row_only_where_the_board_needs_it():
    rows = ["0" * 9, *ROWS[1:]]
    assert parse_board(table(",", "", rows=rows)) == sudoku("".join(rows))
    assert parse_board(table(",", "", rows=[*ROWS[:3], "0" * 9, *ROWS[3:]])) == sudoku()


def test_empty_rows_below_a_board_that_spans_the_sheet_are_padding():
    rows = [*ROWS[:8], "0" * 9]
    assert parse_board(table(",", "", rows=[*rows, *["0" * 9] * 2])) == sudoku("".join(rows))


def test_a_spreadsheets_error_cell_does_not_make_its_row_a_comment():
    with pytest.raises(GridglanceError, match="Line"):
        parse_board("# puzzle: zip\n1,,,,,\n,,#DIV/0!,,,\n,,,,,\n,,,,,\n,,,,,\n,,,,2,")


def test_a_plus_marks_an_entry():
    assert parse_board("53+4" + SUDOKU[3:]) == sudoku().with_symbol(2, 4, entered=True)


@pytest.mark.parametrize("row", ["10 . 16 1" + " ." * 12, "a.G1" + "." * 12, "J.PA" + "." * 12])
def test_symbols_above_nine(row):
    assert parse_board("\n".join([row, *[SIXTEEN_EMPTY] * 15])).cells[:4] == (10, 0, 16, 1)


@pytest.mark.parametrize("text", ["# box: 3x2\n{}", "{}\n#Box: 3 X 2", '"# box: 3x2",,\n{}'])
def test_a_box_line_turns_the_boxes(text):
    assert parse_board(text.format("0" * 36)).rules.box == (3, 2)


def test_a_file_may_hold_many_boards():
    text = f"{SUDOKU}\n{FRUIT_PUZZLE}\nGrid 02\n{PLAIN}\n\n{PLAIN}\n{FRUIT_ROWS}"
    assert parse_boards(text) == [sudoku(), fruit(), sudoku(), sudoku(), fruit()]


def test_sixteen_lines_of_sixteen_are_told_apart_by_their_symbols():
    small = "1200003400120000"
    assert parse_boards("\n".join([small] * 16)) == [sudoku(small)] * 16
    assert parse_board("\n".join(["1234" + "." * 12, *[SIXTEEN_EMPTY] * 15])).rules.size == 16


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "holds no board"),
        ("Dear diary", "holds no board"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (PLAIN.replace("800060003", "80006003"), "Line 4 has 8 cells, but the others have 9."),
        (PLAIN[1:], "Line 1 has 8 cells, but the others have 9."),
        (PLAIN.replace("800060003", "8000x0003"), "Line 4 has 'x'"),
        (table(",", "").replace("5", "NaN", 1), "Line 1 has 'NaN'"),
        (table(",", "").replace("7", "17", 1), "Line 1 has '17'"),
        (table(" ", "?"), "Line 1 has '?'"),
        ("\n".join(ROWS[:8]), "Lines 1 to 8 are 8 rows of 9 cells"),
        (f"{ROWS[0]}\n{PLAIN}", "Lines 1 to 10 are 10 rows of 9 cells"),
        (f"123456789\n{PLAIN}", "Line 1 numbers the columns"),
        (table(",", "", rows=NUMBERED_FRUIT), "Line 1 numbers the columns"),
        (SUDOKU[:80], "Line 1 has 80 cells"),
        (f"{SUDOKU}\n{SUDOKU[1:]}\n{SUDOKU}", "Line 2 has 80 cells, but the others have 81."),
        (f"{SUDOKU}\n{SUDOKU.replace('19', 'lg')}", "Line 2 has 'l'"),
        (FRUIT_ROWS.replace("4", "9", 1), "Line 1 has '9'"),
        ("+0" + SUDOKU[1:], "Line 1 has a + with no symbol"),
        (f"# box: 2x3\n{PLAIN}", "Line 1 gives boxes of 2x3"),
        (f"# box: wide\n{PLAIN}", "Line 1 should give"),
        ("1234\n12<b>\n....\n....", "Line 2 lies inside a board"),
        ("1" * 10_000, "Line 1 is too long"),
        (f"{SUDOKU}\n{SUDOKU}", "holds 2 boards"),
    ],
)
def test_a_fault_is_named_with_its_line(source, message):
    with pytest.raises(GridglanceError, match=re.escape(message)):
        parse_board(source)


@st.composite
def boards(draw):
    rules = draw(st.sampled_from(ALL_RULES))
    random = draw(st.randoms(use_true_random=True))
    symbols = [0, *draw(st.lists(st.integers(0, rules.symbols), max_size=8))]
    cells = random.choices(symbols, k=rules.cell_count)
    share = draw(st.sampled_from([0, 0.3, 1]))
    return Board(rules, cells, {c for c, s in enumerate(cells) if s and random.random() < share})


@given(boards(), st.sampled_from(SYMBOL_FORMS))
def test_printing_then_parsing_gives_the_board_back(board, symbols):
    assert parse_board(format_board(board, symbols)) == board
    assert parse_board(format_line(board, symbols)).cells == board.cells
    assert parse_label(format_label(Label.of(board, ("dark", "phone")))).board == board


@st.composite
def spoiled_texts(draw):
    text = draw(st.sampled_from([*SUDOKU_FORMS.values(), KOREAN, f"# puzzle: pictures\n{PLAIN}"]))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        patch = draw(st.text("0159.+,;\t\n |-#:xAg사²٣", max_size=5))
        text = text[:at] + patch + text[at + draw(st.integers(0, 20)) :]
    return text


@settings(max_examples=400)
@given(st.text() | st.binary() | st.text(",;\t\n1 +|") | spoiled_texts())
def test_any_input_gives_a_board_or_one_sentence(source):
    for parse in parse_boards, parse_label:
        try:
            assert parse(source)
        except GridglanceError as error:
            assert re.fullmatch(r"[A-Z].*\.", str(error))


def test_printed_forms():
    rows = [format_board(fruit(), form).splitlines()[0] for form in SYMBOL_FORMS]
    assert rows == [
        ". . 3 2 . . 4 .",
        ". . B G . . M .",
        ".  .  🍌 🍇 .  .  🍈 .",
        ".  .  바 포 .  .  메 .",
    ]
    assert format_line(sudoku()) == SUDOKU


def test_only_a_9x9_sudoku_has_a_link():
    assert sudokuwiki_link(sudoku()) == f"https://www.sudokuwiki.org/sudoku.htm?bd={SUDOKU}"
    with pytest.raises(GridglanceError, match="9x9"):
        sudokuwiki_link(fruit())


def test_one_symbol():
    assert [parse_symbol(text, FRUIT) for text in ("0", "a", "🍇", "Banana", "메")] == [
        0,
        1,
        2,
        3,
        4,
    ]
    assert [parse_symbol(text, sudoku_rules(16)) for text in ("12", "g")] == [12, 16]
    with pytest.raises(GridglanceError, match="'5'"):
        parse_symbol("5", FRUIT)


def test_a_label_carries_its_headers():
    label = parse_label(
        f"# puzzle: sudoku\n# box: 3x3\n# tags: dark phone\n# entries: unsure\n{PLAIN}"
    )
    assert (label.board, label.tags, label.entries_unsure) == (sudoku(), ("dark", "phone"), True)


def test_labels_without_rules():
    assert parse_label("# puzzle: none\n# tags: menu") == Label("none", tags=("menu",))
    label = parse_label("# puzzle: pictures\n1 . 12\n. +2 1")
    assert (label.rows, label.entered, label.board) == (((1, 0, 12), (0, 2, 1)), {4}, None)


def test_a_label_of_wichts_dataset():
    label = parse_label(f"6300\r\n1600x1200:24 JPG\r\n{table(' ', after=' ')}".encode())
    assert (label.board, label.entries_unsure) == (sudoku(), True)


@pytest.mark.parametrize(
    "text", [f"# puzzle: fruit\n{PLAIN}", "# puzzle: pictures", "# puzzle: pictures\n1 2\n1 2 3"]
)
def test_a_label_that_contradicts_itself_is_refused(text):
    with pytest.raises(GridglanceError):
        parse_label(text)
