"""The commands on typed boards, and how they refuse."""

import os
import sys
from pathlib import Path

import pytest
from PIL import Image

from gridglance.files import MAX_FILE_BYTES
from gridglance.solver import (
    format_board,
    format_line,
    new_puzzle,
    parse_board,
    parse_boards,
    solve,
    sudoku_rules,
)

LINE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
CLASHING = "55" + LINE[2:]
KEYS = {"input", "status", "puzzle", "board", "entered", "mistakes", "doubtful", "solution"}
KEYS |= {"hint", "corners", "answer_image", "message"}


def test_solve_prints_the_board_and_its_solution_and_writes_nothing(cli):
    result = cli("solve", LINE)
    board, solution = parse_boards(result.stdout)
    assert (board, solution.cells) == (parse_board(LINE), solve(board).solution)
    assert (result.exit_code, result.stderr) == (0, "Solved the 9x9 Sudoku.\n")
    assert not list(Path().iterdir())


def test_fruit_prints_in_korean_whatever_the_code_page(start):
    board = new_puzzle("fruit", seed=2)
    Path("과일 1.txt").write_text(format_board(board, "korean"), encoding="cp949")
    process = start("solve", "과일 1.txt", "--symbols", "korean", env={"PYTHONIOENCODING": "ascii"})
    last_row = process.communicate()[0].splitlines()[-1]
    assert last_row == " ".join("사포바메"[symbol - 1] for symbol in solve(board).solution[-8:])


@pytest.mark.parametrize(
    ("argument", "status", "exit_code"),
    [
        (LINE, "solved", 0),
        ("." * 16, "several_solutions", 0),
        (CLASHING, "no_solution", 1),
        (LINE[1:], "bad_input", 2),
    ],
)
@pytest.mark.parametrize("command", ["solve", "hint", "mistakes"])
def test_each_status_has_all_keys_and_its_exit_code(cli, command, argument, status, exit_code):
    result = cli(command, "--json", argument)
    (record,) = result.records
    assert record.keys() >= KEYS
    assert (record["input"], record["status"], result.exit_code) == (argument, status, exit_code)
    assert (record["solution"] is not None) == (command == "solve" and exit_code == 0)


def test_a_batch_keeps_its_order_goes_on_and_sums_up(cli):
    Path("two.txt").write_text(f"{CLASHING}\n{LINE}\n")
    result = cli("solve", "--json", "missing.png", "two.txt", "-", stdin=LINE)
    assert [(record["input"], record["status"]) for record in result.records] == [
        ("missing.png", "bad_input"),
        ("two.txt", "no_solution"),
        ("two.txt", "solved"),
        ("-", "solved"),
    ]
    assert result.exit_code == 2
    ending = "2 answered, 1 with no solution (two.txt, board 1), 1 refused (missing.png).\n"
    assert result.stderr.endswith(ending)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.png", None, "does not exist"),
        ("x" * 300 + ".png", None, "too long"),
        ("empty.png", b"", "is empty"),
        ("words.png", b"hello there", "not an image"),
        ("paper.pdf", b"%PDF-1.7\n\x00\x01\x02\xff", "not an image"),
        ("cut.png", b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
        ("short.txt", b"1234\n341\n2143\n4321\n", "line 2 has 3 cells"),
    ],
)
def test_a_bad_file_gets_one_sentence_that_names_it(cli, name, content, cause):
    if content is not None:
        Path(name).write_bytes(content)
    result = cli("solve", name)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(name)
    assert cause in result.stderr


def test_a_file_past_the_limit_is_refused(cli):
    with Path("huge.png").open("wb") as file:
        file.write(b"\x89PNG")
        file.truncate(MAX_FILE_BYTES + 1)
    assert cli("solve", "huge.png").stderr == "huge.png is larger than the limit of 100 MB.\n"


@pytest.mark.parametrize("typed", [LINE[1:], LINE[:-1] + "q", "AGBM" * 15])
def test_a_mistyped_board_is_not_taken_for_a_missing_file(cli, typed):
    assert cli("solve", typed).stderr.startswith("The typed board: ")


@pytest.mark.parametrize(
    "options",
    [
        ["--set", "7"],
        ["--set", "r10c1=7"],
        ["--set", "r1c1=12"],
        ["--crop", "1,2,3"],
        ["--crop", "0,0,0,5"],
        ["--puzzle", "fruit"],
        ["-o", "a.png", "--out-dir", "out"],
        ["-o", "a.png", LINE],
        ["-o", "a.doc"],
    ],
)
def test_a_bad_call_exits_with_2_and_writes_nothing(cli, options):
    assert cli("solve", LINE, *options).exit_code == 2
    assert not list(Path().iterdir())


def test_a_bare_input_is_solved_and_a_mistyped_command_is_named(cli):
    assert cli(LINE).stdout == cli("solve", LINE).stdout
    assert cli("--json", LINE).records[0]["status"] == "solved"
    assert "No such command" in cli("slove", LINE).stderr


def test_our_own_link_is_read_back_and_another_is_explained(cli):
    link = cli("read", LINE, "--link").stdout.strip()
    assert cli("read", link, "--line").stdout == f"{LINE}\n"
    assert "fetches nothing" in cli("solve", "https://puzzles.test/today").stderr


def test_boxes_are_turned_only_where_none_were_stated(cli):
    tall = new_puzzle(sudoku_rules(6, (3, 2)), "easy", seed=1)
    (record,) = cli("solve", "--json", format_line(tall)).records
    assert (record["box"], "3x2" in record["message"]) == ([3, 2], True)
    for stated in ([f"# box: 2x3\n{format_line(tall)}"], [format_line(tall), "--box", "2x3"]):
        assert cli("solve", "--json", *stated).records[0]["status"] == "no_solution"


def test_a_board_that_only_its_diagonals_settle_says_so(cli):
    board = new_puzzle("sudoku", "hard", seed=1, variants=["diagonal"])
    for cell in range(81):
        if solve(thinner := board.with_symbol(cell, 0)).status == "solved":
            board = thinner
    line = format_line(board)
    assert "--variant diagonal" in cli("solve", line).stderr
    (record,) = cli("solve", "--json", line, "--variant", "diagonal").records
    assert (record["status"], record["diagonals"]) == ("solved", True)


def test_named_symbols_printed_as_digits_get_a_legend(cli):
    line = format_line(new_puzzle("fruit", seed=2))
    assert "# 1 = apple, 2 = grape" in cli("solve", line).stdout
    assert "apple" not in cli("solve", line, "--symbols", "emoji").stdout


def test_a_slide_puzzle_is_answered_with_moves_and_played_in_a_gif(cli):
    result = cli("solve", "123405786", "--puzzle", "slide", "-o", "a.gif")
    assert result.stdout.endswith("\n 5  6\n")
    assert Image.open("a.gif").n_frames > 2


def test_a_read_only_file_is_not_replaced(cli):
    Path("a.png").write_text("old")
    Path("a.png").chmod(0o444)
    assert "read-only" in cli("solve", LINE, "-o", "a.png").stderr
    assert Path("a.png").read_text() == "old"


@pytest.mark.parametrize(("error", "cause"), [(MemoryError, "memory"), (KeyError, "in Gridglance")])
def test_a_fault_of_ours_is_not_called_bad_input(cli, monkeypatch, error, cause):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr("gridglance.pipeline.examine", fail)
    result = cli("solve", "--json", LINE)
    assert (result.exit_code, result.records[0]["status"]) == (3, "failed")
    assert cause in result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
@pytest.mark.parametrize("arguments", [["--help"], ["solve", "--help"], ["solve", LINE]])
def test_a_full_disk_under_standard_output_gets_one_sentence(start, arguments):
    with Path("/dev/full").open("w") as full:
        messages = start(*arguments, stdout=full).communicate()[1]
    assert messages == "Standard output cannot be written: no space left on device.\n"


def test_set_changes_and_empties_cells(cli):
    (record,) = cli("solve", "--json", CLASHING, "--set", "R1C2=3", "--set", "r9c9=0").records
    assert (record["board"][0][1], record["board"][8][8]) == (3, 0)


@pytest.mark.parametrize("target", ["no/such/folder.png", "taken.png"])
def test_an_output_that_cannot_be_written_is_named(cli, target):
    Path("taken.png").mkdir()
    result = cli("solve", "--json", LINE, "-o", target)
    assert (result.exit_code, result.records[0]["answer_image"]) == (2, None)
    assert result.stderr.startswith(f"{target} cannot be written")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_write_that_fails_halfway_leaves_the_old_file_and_no_litter(start):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    Path("a.png").write_text("old")
    process = start("solve", LINE, "-o", "a.png", python=("-Bm", "gridglance"), preexec_fn=limit)
    assert "a.png cannot be written" in process.communicate()[1]
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.png": "old"}


def test_a_typed_board_is_drawn_on_request(cli):
    Path("two.txt").write_text(f"{LINE}\n{LINE}\n")
    records = cli("solve", "--json", "two.txt", "--out-dir", "new/out").records
    paths = [Path(record["answer_image"]) for record in records]
    assert paths == [Path("new/out/two-1.answer.png"), Path("new/out/two-2.answer.png")]
    assert all(Image.open(path).format == "PNG" for path in paths)


def test_read_prints_a_grid_a_line_or_a_link(cli):
    assert parse_board(cli("read", LINE).stdout) == parse_board(LINE)
    assert cli("read", LINE, "--line").stdout == f"{LINE}\n"
    assert (
        cli("read", LINE, "--link").stdout == f"https://www.sudokuwiki.org/sudoku.htm?bd={LINE}\n"
    )
    assert cli("read", "." * 16, "--link").exit_code == 2
    assert cli("read", CLASHING).exit_code == 0


def test_read_writes_text_but_never_over_a_label(cli):
    Path("a.txt").write_text(LINE)
    assert cli("read", "a.txt", "-o", "a.txt").exit_code == 2
    assert cli("read", "a.txt", "--out-dir", ".").exit_code == 0
    assert Path("a.txt").read_text() == LINE
    assert parse_board(Path("a-2.txt").read_text()) == parse_board(LINE)


def test_hint_and_mistakes_print_their_sentence_alone(cli):
    assert cli("hint", LINE, "--level", 1).stdout.startswith("Look at ")
    assert cli("mistakes", "53+1" + LINE[3:]).stdout == "You made a mistake at r1c3.\n"


@pytest.mark.parametrize("puzzle", ["sudoku", "fruit"])
def test_new_prints_the_seeded_puzzle(cli, puzzle):
    printed = cli("new", puzzle, "--level", "hard", "--seed", 5).stdout
    assert parse_board(printed) == new_puzzle(puzzle, "hard", 5)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
def test_a_pipe_named_as_a_file_is_read_once(start):
    reading, writing = os.pipe()
    os.write(writing, LINE.encode())
    os.close(writing)
    assert start("read", "--line", "/dev/stdin", stdin=reading).communicate()[0] == f"{LINE}\n"
    os.close(reading)
