"""The commands that teach: explain, rate, hint --next and new --technique."""

import csv
import re
from pathlib import Path

import gridglance
from tests.solver.hint_cases import EXAMPLES

EASY, HARD = EXAMPLES["last cell"][0], EXAMPLES["XY-wing"][0]
OPEN = "1" + "0" * 80


def test_explain_prints_numbered_steps_and_writes_nothing_unasked(cli):
    result = cli("explain", HARD)
    assert result.exit_code == 0
    assert re.search(r"^ ?\d+\. The crux\. ", result.stdout, re.MULTILINE)
    assert not list(Path().iterdir())


def test_the_places_of_a_walk_through_fill_the_board(cli):
    (record,) = cli("explain", HARD, "--json").records
    board = record["board"]
    for row, column, value in (one for step in record["walkthrough"] for one in step["places"]):
        board[row - 1][column - 1] = value
    assert board == record["solution"]


def test_the_page_has_a_picture_a_step_and_needs_no_other_file(cli):
    (record,) = cli("explain", HARD, "--json", "-o", "walk.html").records
    page = Path("walk.html").read_text(encoding="utf-8")
    sections = page.split("<section")[1:]
    assert len(sections) == len(record["walkthrough"]) + 1
    assert all("<img" in section for section in sections)
    assert all(own.startswith(("data:", "#")) for own in re.findall(r'(?:src|href)="(.*?)"', page))


def test_one_rating_gives_the_counts_and_no_solution(cli):
    assert re.search(r"^ +1  XY-wing$", cli("rate", HARD).stdout, re.MULTILINE)
    (record,) = cli("rate", HARD, "--json").records
    assert record["solution"] is None
    assert record["rating"] == gridglance.rate(HARD).rating
    assert record["rating"]["grade"] == "hard"


def test_a_batch_is_a_table_that_sorts_and_keeps_what_has_no_rating(cli):
    Path("boards.txt").write_text(f"{HARD}\n{OPEN}\n{EASY}\n")
    result = cli("rate", "boards.txt", "--sort", "score", "-o", "table.csv")
    assert [line[-1] for line in result.stdout.splitlines()[1:]] == ["3", "1", "2"]
    assert result.exit_code == 1
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    assert [row["grade"] for row in rows[1:]] == ["hard", "several solutions"]


def test_a_files_name_stays_text_in_a_table(cli):
    Path("=<b>.txt").write_text(EASY)
    cli("rate", "=<b>.txt", "-o", "table.html")
    cli("rate", "=<b>.txt", "-o", "table.csv")
    assert "<td>=&lt;b&gt;.txt</td>" in Path("table.html").read_text()
    assert ",'=<b>.txt," in Path("table.csv").read_text()


def test_a_table_never_replaces_its_input(cli):
    Path("boards.csv").write_text(EASY)
    result = cli("rate", "boards.csv", "-o", "boards.csv")
    assert (result.exit_code, Path("boards.csv").read_text()) == (2, EASY)


def test_the_next_step_may_place_nothing(cli):
    (record,) = cli("hint", HARD, "--next", "--json").records
    assert (record["hint"]["cell"], record["hint"]["value"]) == (None, None)
    (step,) = record["hint"]["steps"]
    assert step["removes"]


def test_a_new_puzzle_for_a_technique_is_rated_by_it(cli):
    board = cli("new", "--technique", "xy WING", "--seed", 3).stdout
    assert cli("rate", "-", "--json", stdin=board).records[0]["rating"]["hardest"] == "XY-wing"
    unknown = cli("new", "--technique", "guessing")
    assert unknown.exit_code == 2
    assert "skyscraper" in unknown.stderr


def test_regions_on_a_screenshot_are_named_by_colour(sample):
    image, _ = sample("queens-dark")
    reasons = gridglance.explain(image).to_html()
    assert re.search(r"[Tt]he (purple|orange|blue|green|red|yellow|pink) region", reasons)
