"""A folder that a phone's screenshots are synced into."""

import json
import os
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from gridglance import new_images
from gridglance.solver import GridglanceError
from tests.web.driving import headline, press, settle


def test_watch_answers_each_new_puzzle_once_and_nothing_else(sample, tmp_path):
    data = sample("sudoku-4x4").data
    (tmp_path / "old.png").write_bytes(data)
    command = [sys.executable, "-m", "gridglance", "watch", tmp_path, "--json", "--mode=hint"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as watching:

        def next_answer():
            return json.loads(watching.stdout.readline())

        try:
            assert "Watching" in watching.stderr.readline()
            os.utime(tmp_path / "old.png")
            (tmp_path / "a menu.png").write_bytes(sample("no-board").data)
            (tmp_path / "a slow one.png").write_bytes(data[: len(data) // 2])
            (tmp_path / "b.png.part").write_bytes(data)
            (tmp_path / "b.png.part").rename(tmp_path / "b.png")
            first = next_answer()

            os.utime(tmp_path / "b.png")
            with (tmp_path / "a slow one.png").open("ab") as file:
                file.write(data[len(data) // 2 :])
            second = next_answer()

            (tmp_path / "a slow one.png").rename(tmp_path / "renamed.png")
            (tmp_path / "z 퍼즐.png").write_bytes(data)
            third = next_answer()
        finally:
            watching.terminate()
        assert watching.stderr.read() == ""
    names = ["b", "a slow one", "z 퍼즐"]
    for answer, name in zip((first, second, third), names, strict=True):
        assert (answer["input"], answer["solution"]) == (str(tmp_path / f"{name}.png"), None)
    assert {path.name for path in tmp_path.glob("*.hint.png")} == {f"{n}.hint.png" for n in names}


def test_an_image_that_stays_broken_comes_in_the_end(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(new_images, "PATIENCE_SECONDS", 1)
    broken = tmp_path / "broken.png"
    coming = new_images.new_images(
        tmp_path, lambda: broken.write_bytes(sample("no-board").data[:99])
    )
    assert next(coming) == broken


def test_a_missing_folder_gets_one_sentence(tmp_path):
    with pytest.raises(GridglanceError, match="gone does not exist"):
        next(new_images.new_images(tmp_path / "gone", time.time))


@pytest.mark.browser
def test_the_page_shows_each_arrival_but_interrupts_no_game(
    start_server, open_page, sample, tmp_path
):
    folder = tmp_path / "shots"
    folder.mkdir()
    page = open_page(start_server("--watch", folder).url)
    (folder / "a menu.png").write_bytes(sample("no-board").data)
    (folder / "first.png").write_bytes(sample("sudoku-4x4").data)
    expect(page.locator("#source-name")).to_have_text("first.png")
    expect(headline(page)).to_have_text("Here is your answer")

    press(page, "Play from here")
    (folder / "second.png").write_bytes(sample("sudoku-6x6-dark").data)
    expect(page.locator("#waiting")).to_contain_text("second.png is waiting")
    expect(page.locator("#game")).to_be_visible()
    press(page, "Open")
    settle(page)
    expect(page.get_by_role("gridcell")).to_have_count(36)
    assert len(list(folder.iterdir())) == 3
