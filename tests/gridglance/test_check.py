from dataclasses import replace
from pathlib import Path

import pytest

from gridglance.check.scoring import score
from gridglance.findings import examine
from gridglance.position import Position
from gridglance.solver import Label, as_meant, format_label, parse_board, parse_label, solve
from gridglance.solver.model.markings import Markings, short_name


def labelled(sample, name, to=None, change=lambda label: label):
    path, label = sample(name, to)
    path.with_suffix(".txt").write_text(format_label(change(label)))
    return label


def with_cells(label, cells):
    size = len(label.rows)
    return replace(label, rows=tuple(cells[n : n + size] for n in range(0, size * size, size)))


def mislabel_first_symbol(label):
    cell = next(cell for cell, symbol in enumerate(label.cells) if symbol)
    return with_cells(label, label.board.with_symbol(cell, label.cells[cell] % 9 + 1).cells)


def test_the_bundled_samples_are_all_exact(start):
    process = start("check", "--ocr", "builtin")
    output, _ = process.communicate()
    assert "cells 100.00%" in output.splitlines()[-1]
    assert process.returncode == 0, output


def test_a_misread_cell_is_listed_and_counted_as_silent(cli, sample):
    label = labelled(sample, "sudoku-light", change=mislabel_first_symbol)
    labelled(sample, "no-board")
    cell, symbol = next((cell, symbol) for cell, symbol in enumerate(label.cells) if symbol)
    result = cli("check", ".")
    place = f"r{cell // 9 + 1}c{cell % 9 + 1}"
    assert f"{place} read as {symbol}, labelled {symbol % 9 + 1}" in result.stdout
    assert ".: exact 1/2, cells 98.76% (80/81), silently wrong 1" in result.stdout
    assert result.exit_code == 1


def test_solving_what_is_labelled_as_no_puzzle_is_a_silent_miss(cli, sample):
    labelled(sample, "sudoku-light", change=lambda _: Label("none"))
    assert "exact 0/1, silently wrong 1" in cli("check", ".").stdout


def test_a_board_that_is_not_found_loses_all_its_cells(cli, sample):
    _, label = sample("sudoku-light", "elsewhere/a.png")
    labelled(sample, "no-board", change=lambda _: label)
    assert "exact 0/1, cells 0.00% (0/81), silently wrong 0" in cli("check", ".").stdout


def test_fruit_under_other_names_is_exact_but_noted(cli, sample):
    def renamed(label):
        return with_cells(label, tuple(symbol and 5 - symbol for symbol in label.cells))

    labelled(sample, "fruit-plain", change=renamed)
    result = cli("check", ".")
    assert (result.exit_code, "other names" in result.stdout) == (0, True)


def test_one_image_as_json_with_its_symbols_named_and_a_blame_counted(cli, sample):
    path, label = sample("fruit-wrong-entry")
    ((row, column),) = cli("mistakes", "--json", path).records[0]["mistakes"]
    cell = 8 * row + column - 9
    right = label.board.with_symbol(cell, solve(label.board).solution[cell], entered=True)
    path.with_suffix(".txt").write_text(format_label(Label.of(right)))
    (record,) = cli("check", "--json", path).records
    assert (record["exact"], record["blames"], record["wrong_answer"]) == (False, True, False)
    (miss,) = record["misreads"]
    assert (miss["cell"], miss["read"]) == ([row, column], right.rules.nouns[label.cells[cell] - 1])


def test_unread_markings_are_a_miss(cli, sample):
    diagonal = Markings(diagonals=True)
    labelled(sample, "sudoku-light", change=lambda label: replace(label, markings=diagonal))
    output = cli("check", ".").stdout
    assert "the diagonals are not as labelled" in output
    assert "exact 0/1, cells 100.00% (81/81), silently wrong 1, wrong answers 1" in output


def test_a_dat_label_is_read(cli, sample):
    path, label = sample("sudoku-light")
    rows = "".join(" ".join(map(str, row)) + " \n" for row in label.rows)
    path.with_suffix(".dat").write_text(f"sonyEricsson s500i\n640x480:24 JPG\n{rows}")
    assert "exact 1/1" in cli("check", ".").stdout


def test_a_bad_label_is_named_and_the_rest_are_checked(cli, sample):
    labelled(sample, "sudoku-light")
    sample("fruit-plain", "bad.png")
    sample("fruit-plain", "unlabelled.png")
    Path("bad.txt").write_text("1 2 3\n")
    result = cli("check", "nowhere", ".")
    assert (result.exit_code, "exact 1/1" in result.stdout) == (2, True)
    assert all(name in result.stderr for name in ("nowhere", "bad.txt", "unlabelled.png"))


def test_the_report_cannot_replace_a_label(cli, sample):
    labelled(sample, "sudoku-light")
    assert cli("check", ".", "--report", "sudoku-light.txt").exit_code == 2
    assert Path("sudoku-light.txt").read_text().startswith("# puzzle")


@pytest.mark.browser
def test_the_report_shows_every_image_misses_first_and_names_as_text(cli, sample, chromium_path):
    from playwright.sync_api import sync_playwright

    markup = '<b onclick="x">&amp;.png'
    labelled(sample, "fruit-plain", "1.png")
    labelled(sample, "sudoku-light", markup, mislabel_first_symbol)
    cli("check", ".", "--report", "report.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path).new_page()
        page.goto(Path("report.html").absolute().as_uri())
        assert page.locator("figcaption b").all_inner_texts() == [markup, "1.png"]
        assert page.locator(".verdict").all_inner_texts() == ["silently wrong", "exact"]
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 3
        assert "%" in page.locator("li small").inner_text()


def test_an_exact_board_fails_if_a_given_is_blamed(cli, sample):
    path, label = sample("sudoku-wrong-entry")
    ((row, column),) = cli("mistakes", "--json", path).records[0]["mistakes"]
    as_a_given = replace(label, entered=label.entered - {9 * row + column - 10})
    path.with_suffix(".txt").write_text(format_label(as_a_given))
    result = cli("check", "--json", path)
    assert (result.records[0]["exact"], result.records[0]["blames"]) == (True, True)
    assert f"blames the player wrongly at r{row}c{column}" in result.records[0]["faults"]
    assert result.exit_code == 1


def test_an_exact_board_fails_if_its_answer_is_not_the_labelled_one(cli, sample):
    labelled(sample, "sudoku-4x4", change=lambda label: replace(label, solution="none"))
    result = cli("check", ".")
    assert (result.exit_code, "exact 1/1" in result.stdout) == (1, True)
    assert "silently wrong 1" in result.stdout


def judged(label, read):
    """The score of a reading, typed as the label is."""
    position = Position(as_meant(parse_board(read)))
    return score(parse_label(label), position, examine(position, "answer"))


KENKEN = "# puzzle: kenken\n# cages: 3+=r1c1,r1c2 3=r1c3 2=r2c1 3/=r2c2,r2c3 6*=r3c1,r3c2,r3c3"
FUTOSHIKI = "# puzzle: futoshiki\n# signs: r2c4<r3c4\n.42.\n....\n....\n3..2"
ZIP = "# puzzle: zip\n# walls: r1c1|r2c1\n1....\n.....\n.....\n.....\n....2"
QUEENS = "# puzzle: queens\n# regions: AABB CBBB CCDB CDDD"


@pytest.mark.parametrize(
    ("label", "old", "new", "fault"),
    [
        (KENKEN, "3+=", "2*=", "read 2*=r1c1,r1c2, labelled 3+=r1c1,r1c2"),
        (FUTOSHIKI, "<", ">", "read r3c4<r2c4, labelled r2c4<r3c4"),
        (ZIP, "# walls: r1c1|r2c1", "", "walls are not as labelled: read none, labelled r1c1|r2c1"),
        (QUEENS, "CCDB", "CCDD", "the regions are not as labelled at r3c4"),
    ],
    ids=["cage", "sign", "wall", "region"],
)
def test_a_misread_marking_is_named(label, old, new, fault):
    assert judged(label, label).passes
    (said,) = judged(label, label.replace(old, new)).faults()
    assert said.endswith(fault)


def test_a_path_through_a_missed_wall_is_silently_wrong():
    unwalled = ZIP.replace("# walls: r1c1|r2c1", "")
    first, second = (short_name(cell, 5) for cell in solve(parse_board(unwalled)).path[:2])
    result = judged(f"# walls: {first}|{second}\n{unwalled}", unwalled)
    assert (result.is_silent, result.misleads) == (True, True)
