"""A folder that a phone's screenshots are synced into."""

import json
import os
import subprocess
import sys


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
