"""What links, saved games and game IDs hold besides their givens."""

import re

import pytest
from numpy import base_repr

from gridglance.solver import GridglanceError, family_of, parse_board, parse_boards, solve
from tests.solver.oracle import SUDOKU, sudoku

PLAYED = sudoku().with_symbol(2, 4, entered=True).with_notes(3, [2, 6])
WIKI = "https://www.sudokuwiki.org/sudoku.htm?bd="


def packed(base, given, entry, notes, empty):
    codes = [given(int(digit)) if digit != "0" else empty for digit in SUDOKU]
    codes[2:4] = entry, notes
    return "".join(base_repr(code, base).lower().zfill(2) for code in codes)


def saved(version, none, notes):
    cells = [f"{digit}|{none}|{int(digit == '0')}|" for digit in SUDOKU]
    cells[2:4] = f"4|{none}|1|", f"0|{notes}|1|"
    return f'<opensudoku><game data="version: {version}&#10;{"".join(cells)}"/></opensudoku>'


@pytest.mark.parametrize(
    "text",
    [
        f"{WIKI}S9B{packed(36, int, 9 + 4, 18 + 0b100010, 18 + 511)}",
        f"S9B{packed(36, int, 9 + 4, 18 + 0b100010, 0)}",
        WIKI + packed(32, lambda digit: 1 << digit | 1, 1 << 4, 0b1000100, 1022),
        saved(1, "-", "2,6,"),
        saved(2, "0|", "34"),
        saved(3, "0", "34"),
        saved(4, "0|0", "2|32"),
    ],
    ids=lambda text: text[22:46],
)
def test_entries_and_notes_are_kept(text):
    assert parse_board(text) == PLAYED


def test_a_shortened_sudoku_exchange_link():
    letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"
    runs = re.findall("(.)(0{0,5})", SUDOKU)
    code = "".join(letters[int(digit) + 10 * len(empty)] for digit, empty in runs)
    assert parse_board(f"https://sudokuexchange.com/play/?d=2&s={code}") == sudoku()


# As Simon Tatham's programs print them with --generate.
GAME_IDS = {
    "2x3:c5_6f1b6_4_5b5_2_1b5f4_1c": "6x6 Sudoku",
    "3x3x:f4b7b2a5c9c7a5_2e5_8_6a4b3c1b8a6_9_2e8_2a6c3c4a7b6b5f": "9x9 diagonal Sudoku",
    "6j:g6a1_4b4a2d4a1b5_3a6g,aea_acabjaab_____aa_a_a_aa_": "6x6 jigsaw Sudoku",
    "5jk:y,ab____b_acd_ab_aabb,_aa_________aaca_aaa__a_aa_,4_6a10b8_3_5a9c7a7_7d9b": (
        "5x5 killer jigsaw Sudoku"
    ),
    "4:_a_6ac_a_a3,m6a5d2s1s1m3d2": "4x4 KenKen",
    "5:0,0L,0,3R,0,0U,0U,0,0U,0U,0,0,0,0,0,0D,0,0,0U,0,0,0,0,1,0,": "5x5 Futoshiki",
    "8x8u:geBeIbBcbaJBBFdAb": "8x8 Binairo",
    "3x3:1,2,3,4,0,5,7,8,6": "3x3 slide",
}


@pytest.mark.parametrize(("game_id", "kind"), GAME_IDS.items(), ids=GAME_IDS.values())
def test_a_game_id_gives_a_puzzle_with_one_solution(game_id, kind):
    board = parse_board(game_id)
    assert family_of(board.rules).describe(board.rules).startswith(kind)
    assert solve(board).status == "solved"
    page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/game.html#"
    assert parse_board(page + game_id.replace(":", "%3A")) == board


def test_game_ids_may_share_a_file():
    assert parse_boards("\n".join([*GAME_IDS, SUDOKU])) == [*map(parse_board, GAME_IDS), sudoku()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3x3#123456789012345", "random seed"),
        ("2x3:c5_6f1b6_4_5b5_2_1b5f4", "no whole game ID"),
        ("4a:0,0R,0L,0,0D,1,0D,0D,0U,0R,0UL,0U,0,0R,0L,0,", "no whole game ID"),
        ("3x4:9,3,8,4,6,1,7,5,11,0,2,10", "no whole game ID"),
        ("3:0,0L,0,0,0,0,0,0,0,", "Line 1 is a game ID, but a Futoshiki"),
        (f"{WIKI}X9B{'01' * 81}", "not one to a classic board"),
        (f"{WIKI}S9B{'zz' * 81}", "not one to a classic board"),
        ("https://sudokuexchange.com/play/?s=123", "Sudoku Exchange link"),
        (saved(5, "0", "0"), "Game 1 of the OpenSudoku file"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(GridglanceError, match=message):
        parse_board(text)
