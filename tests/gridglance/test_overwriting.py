"""No answer, look or file of the user's is lost to another."""

import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gridglance import files
from gridglance.cli import targets
from gridglance.cli.inputs import gather

FIRST, SECOND = "1..4.4.22..3.3.1", "2..4.4.11..3.3.2"


def written(result):
    return [Path(record["answer_image"]).name for record in result.records]


@pytest.mark.parametrize("by_standard_input", [False, True])
def test_typed_boards_keep_an_answer_each_and_renew_their_own(cli, by_standard_input):
    names = []
    for board in FIRST, SECOND, SECOND, FIRST:
        given = "-" if by_standard_input else board
        names += written(cli("solve", "--json", "--out-dir", "out", given, stdin=board))
    stem = "stdin" if by_standard_input else "board"
    assert names == [f"{stem}{number}.answer.png" for number in ("", "-2", "-2", "")]


def test_so_do_pictures_from_standard_input(cli, sample):
    shots = [sample(name)[0].read_bytes() for name in ("sudoku-4x4", "sudoku-6x6-dark")]
    names = [written(cli("solve", "--json", "-", stdin=shot))[0] for shot in (*shots, shots[0])]
    assert names == ["stdin.answer.png", "stdin-2.answer.png", "stdin.answer.png"]


def test_two_runs_that_chose_one_name_at_once_keep_an_answer_each():
    jobs = [
        targets.to_folder(gather([board], clipboard=False), Path(), "answer")[0]
        for board in (FIRST, SECOND)
    ]
    assert jobs[0].target == jobs[1].target
    paths = [targets.write(job, job.signature) for job in jobs]
    assert [path.read_bytes() for path in paths] == [job.signature for job in jobs]


def test_of_many_writers_of_a_new_file_one_wins():
    contents = [bytes([number]) * 2**20 for number in range(8)]
    with ThreadPoolExecutor(len(contents)) as pool:
        wins = list(pool.map(lambda data: files.write_new(Path("look.json"), data), contents))
    assert wins.count(True) == 1
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        "look.json": contents[wins.index(True)]
    }


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_rewritten_file_keeps_its_mode(cli, mode):
    Path("a.txt").touch()
    Path("a.txt").chmod(mode)
    assert cli("read", FIRST, "-o", "a.txt").exit_code == 0
    assert stat.S_IMODE(Path("a.txt").stat().st_mode) == mode


def test_debug_replaces_its_own_pictures_but_no_others(cli, sample):
    path, _ = sample("sudoku-4x4")
    mine, _ = sample("no-board", "stages/3-grid.png")
    before = mine.read_bytes()
    listings = []
    for _ in range(2):
        assert cli("read", path, "--debug", "stages").exit_code == 0
        listings.append(sorted(picture.name for picture in Path("stages").iterdir()))
    assert mine.read_bytes() == before
    assert listings[0] == listings[1] and "3-grid-2.png" in listings[0]


@pytest.mark.parametrize("board", [[FIRST], ["123405786", "--puzzle", "slide"]])
def test_a_gif_of_ours_is_known_as_an_answer(cli, board):
    cli("solve", *board, "-o", "a.gif")
    assert "no images but Gridglance's own answers" in cli("solve", ".").stderr


def test_a_summary_names_what_was_not_answered(cli):
    Path("two.txt").write_text(f"{FIRST}\n11{FIRST[2:]}\n")
    summary = cli("solve", "--json", "gone.png", "two.txt").stderr.splitlines()[-1]
    assert summary.endswith(
        "1 answered, 1 with no solution (two.txt, board 2), 1 refused (gone.png)."
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Monday\n1234\n341\n2143\n4321",
        "# puzzle: kenken\n# cages: 2/=r1c1;r1c2",
        "# cages: 2/r1c1",
        "1..4/.4.2/2..3/.3.1/1..4/.4.2/2..3/.3.1",
        "1234 341",
        "3x3:e8_5_7_6_8_1a7_6a2a4j9_8a5",
    ],
)
def test_a_malformed_board_is_not_called_a_missing_file(cli, typed):
    assert cli("solve", typed).stderr.startswith("The typed board: ")


@pytest.mark.parametrize("name", ["shots/2024/1", "2024/01/02/3", "IMG_0001", "12345678.png"])
def test_nor_a_missing_file_a_malformed_board(cli, name):
    assert cli("solve", name).stderr == f"{name} does not exist.\n"
