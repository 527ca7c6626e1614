"""The commands on images, through the real reader."""

import os
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gridglance.overlay import clean_picture
from gridglance.solver import parse_board, parse_label


def rows(label):
    return [list(row) for row in label.rows]


def program(name, script):
    """Stands in for a desktop program, and returns the environment that finds it."""
    path = Path("bin", name).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return {"PATH": f"{path.parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.mark.parametrize(
    "name",
    ["sudoku-light", "sudoku-dark-notes", "sudoku-wrong-entry", "fruit-plain", "fruit-wrong-entry"],
)
def test_the_answer_image_reads_back_as_the_solution(cli, sample, name):
    path, label = sample(name)
    (first,) = cli("solve", "--json", path).records
    assert (first["board"], first["answer_image"]) == (rows(label), f"{name}.answer.png")
    assert Image.open(first["answer_image"]).size == Image.open(path).size
    assert cli("read", "--json", first["answer_image"]).records[0]["board"] == first["solution"]


def test_a_clean_solve_changes_nothing_outside_the_board(cli, sample):
    path, _ = sample("sudoku-light")
    (record,) = cli("solve", "--json", path).records
    before, after = (
        np.asarray(Image.open(p).convert("RGB")) for p in (path, record["answer_image"])
    )
    changed = np.argwhere((before != after).any(axis=2))[:, ::-1]
    assert (changed.min(axis=0) >= np.min(record["corners"], axis=0)).all()
    assert (changed.max(axis=0) <= np.max(record["corners"], axis=0)).all()


@pytest.mark.parametrize("name", ["sudoku-wrong-entry", "fruit-wrong-entry"])
def test_mistakes_and_hints_get_pictures_of_their_own(cli, sample, name):
    path, label = sample(name)
    (mistakes,) = cli("mistakes", "--json", path).records
    (hint,) = cli("hint", "--json", path).records
    size = len(label.rows)
    assert mistakes["mistakes"]
    assert {(r - 1) * size + c - 1 for r, c in mistakes["mistakes"]} <= label.entered
    assert hint["hint"]["cell"] in mistakes["mistakes"]
    assert {p.name for p in Path().glob("*.*.png")} == {f"{name}.hint.png", f"{name}.mistakes.png"}


def test_read_prints_a_label_and_writes_nothing(cli, sample):
    path, label = sample("sudoku-wrong-entry")
    assert parse_label(cli("read", path).stdout).board == label.board
    assert list(Path().iterdir()) == [path]


@pytest.mark.parametrize("name", ["스도쿠 화면 1.png", "wrong.txt", "wrong.gif", "bare"])
def test_the_name_does_not_matter(cli, sample, name):
    path, label = sample("sudoku-light", name)
    (record,) = cli("solve", "--json", path).records
    assert (record["board"], record["answer_image"]) == (rows(label), f"{path.stem}.answer.png")


def test_an_image_on_standard_input(cli, sample):
    path, label = sample("fruit-plain")
    (record,) = cli("solve", "--json", "-", stdin=path.read_bytes()).records
    assert (record["board"], record["answer_image"]) == (rows(label), "stdin.answer.png")


@pytest.mark.parametrize("kind", ["tiny", "blank", "noise"])
def test_an_image_without_a_board_exits_with_1_and_gets_no_answer(cli, kind):
    noise = np.random.default_rng(0).integers(0, 256, (600, 400, 3), np.uint8)
    Image.fromarray({"tiny": noise[:1, :1], "blank": noise * 0, "noise": noise}[kind]).save("a.png")
    result = cli("solve", "a.png")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("No puzzle board was found")
    assert not Path("a.answer.png").exists()


def test_a_grid_of_another_puzzle_is_printed_but_not_answered(cli):
    rows = [[(row * column) % 3 for column in range(9)] for row in range(9)]
    Image.fromarray(clean_picture(parse_board(str(rows)))[0]).save("a.png")
    result = cli("solve", "a.png")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 10)
    assert "not supported" in result.stderr
    assert list(Path().iterdir()) == [Path("a.png")]


def test_set_overrules_the_reader(cli, sample):
    path, label = sample("sudoku-light")
    row, column = divmod(next(cell for cell, symbol in enumerate(label.cells) if symbol), 9)
    (record,) = cli("read", "--json", path, "--set", f"r{row + 1}c{column + 1}=0").records
    expected = rows(label)
    expected[row][column] = 0
    assert record["board"] == expected


def test_of_two_boards_the_larger_is_solved_and_crop_picks_the_other(cli):
    boards = [parse_board(cli("new", "--seed", n, "-o", f"{n}.png").stdout) for n in (1, 2)]
    page = Image.new("RGB", (1700, 1000), "white")
    page.paste(Image.open("1.png"))
    page.paste(Image.open("2.png").resize((640, 640), Image.Resampling.LANCZOS), (1030, 100))
    page.save("both.png")
    (larger,) = cli("solve", "--json", "both.png").records
    (smaller,) = cli("solve", "--json", "both.png", "--crop", "1000,0,9999,9999").records
    assert [larger["board"], smaller["board"]] == [rows(board) for board in boards]
    assert "two boards, and this is board 1" in larger["message"]
    assert smaller["corners"][0][0] > 1030
    assert cli("solve", "both.png", "--crop", "2000,0,10,10").exit_code == 2


@pytest.mark.parametrize("puzzle", ["sudoku", "fruit"])
def test_a_new_puzzles_picture_can_be_solved_in_its_folder(cli, puzzle):
    board = parse_board(cli("new", puzzle, "--seed", 3, "-o", "new.png").stdout)
    (record,) = cli("solve", "--json", ".").records
    assert (record["status"], record["board"]) == ("solved", rows(board))


def test_debug_pictures_of_a_batch_are_kept_apart(cli, sample):
    sample("sudoku-light", "a/x.png")
    sample("fruit-plain", "b/x.png")
    cli("read", "a", "b", "--debug", "stages")
    assert {path.parent.name for path in Path("stages").glob("*/*.png")} == {"x", "x-2"}


@pytest.mark.parametrize("alias", ["a.png", "./sub/../a.png", "link.png"])
def test_an_input_is_never_overwritten(cli, sample, alias):
    path, _ = sample("sudoku-light", "a.png")
    Path("sub").mkdir()
    Path("link.png").hardlink_to(path)
    before = path.read_bytes()
    result = cli("solve", "a.png", "-o", alias)
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert "never overwritten" in result.stderr


def test_nor_is_one_that_came_by_standard_input(start, sample):
    path, _ = sample("sudoku-light", "a.png")
    before = path.read_bytes()
    with path.open("rb") as file:
        assert start("solve", "-", "-o", path, stdin=file).wait() == 2
    assert path.read_bytes() == before


def test_nor_is_a_debug_picture_that_is_read_in_its_turn(cli, sample):
    cli("read", sample("sudoku-light")[0], "--debug", "stages")
    before = {path: path.read_bytes() for path in Path("stages").iterdir()}
    for path in before:
        assert cli("read", path, "--debug", "stages").exit_code == 2
    assert before
    assert all(path.read_bytes() == data for path, data in before.items())


def test_nor_is_a_file_that_only_has_an_answers_name(cli, sample):
    sample("sudoku-light", "a.png")
    other, _ = sample("fruit-plain", "a.answer.png")
    before = other.read_bytes()
    assert cli("solve", "--json", "a.png").records[0]["answer_image"] == "a-2.answer.png"
    assert other.read_bytes() == before


@pytest.mark.parametrize("calls", [[["a/x.png", "b/x.png"]], [["a/x.png"], ["b/x.png"]]])
def test_inputs_of_one_name_keep_an_answer_each_and_renew_only_their_own(cli, sample, calls):
    sample("sudoku-light", "a/x.png")
    sample("fruit-plain", "b/x.png")
    for names in [*calls, ["b/x.png"]]:
        last = cli("solve", "--json", "--out-dir", "out", *names).records[-1]
    assert sorted(path.name for path in Path("out").iterdir()) == ["x-2.answer.png", "x.answer.png"]
    assert Path(last["answer_image"]) == Path("out/x-2.answer.png")


def test_a_folder_solved_again_skips_our_pictures_even_renamed(cli, sample):
    sample("sudoku-light", "in/a.png")
    sample("fruit-plain", "in/b")
    Path("in/a.txt").write_text("1..4.4.22..3.3.1")
    Path("in/c.jpg").write_text("broken")
    cli("solve", "in")
    cli("hint", "in/a.png", "-o", "in/renamed.jpg")
    result = cli("solve", "--json", "in")
    assert [Path(record["input"]).name for record in result.records] == ["a.png", "b", "c.jpg"]
    assert "skipped 3" in result.stderr
    assert len(list(Path("in").iterdir())) == 7


def test_a_long_batch_of_images_gives_each_its_own_answer(start, sample):
    names = ["sudoku-light", "fruit-plain", "sudoku-dark-notes"] * 4
    labels = [sample(name, f"in/{n:02}.png")[1] for n, name in enumerate(names)]
    output, _ = start("read", "--line", "in").communicate()
    assert output.split() == ["".join(map(str, label.cells)) for label in labels]


linux = pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's desktop programs")


@linux
def test_the_clipboard_gives_an_image_or_text_or_a_sentence(cli, sample, monkeypatch):
    path, label = sample("sudoku-light")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("PATH", program("xclip", f"cat {path}")["PATH"])
    (record,) = cli("solve", "--json", "--clipboard").records
    assert (record["board"], record["answer_image"]) == (rows(label), "clipboard.answer.png")

    no_image = "echo 'Error: target image/png not available' >&2; exit 1"
    program("xclip", f'case "$*" in *image/png*) {no_image};; esac; echo 1..4.4.22..3.3.1')
    assert cli("read", "--line", "--clipboard").stdout == "1004040220030301\n"
    program("xclip", no_image)
    assert "holds no image" in cli("solve", "--clipboard").stderr
    monkeypatch.setenv("PATH", "")
    assert "install" in cli("solve", "--clipboard").stderr


@linux
def test_show_opens_the_answer(start, sample):
    path, _ = sample("sudoku-light", "a.png")
    viewer = program("xdg-open", 'echo "opened $1"')
    output, _ = start("solve", path, "--show", env=viewer).communicate()
    assert f"opened {Path('a.answer.png').absolute()}" in output


def test_solving_a_screenshot_imports_nothing_of_the_other_commands(start, sample):
    image, _ = sample("sudoku-light")
    _, imports = start(image, python=("-X", "importtime", "-m", "gridglance")).communicate()
    assert "gridglance.vision.read" in imports
    unneeded = ("flask", "watchfiles", "coach", "solver.deduce", "solver.text.parsing")
    assert [name for name in unneeded if name in imports] == []
