"""A folder that screenshots arrive in, with the system's own notices of change."""

import io
import json
import os
import shutil
import signal
import sys
import threading
import time
from pathlib import Path
from queue import Queue

import pytest
from PIL import Image

from gridglance import new_images
from gridglance.solver import GridglanceError

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs any bytes in a name, and signals")


def picture(shade):
    """All are of one size."""
    Image.new("L", (8, 8), shade).save(file := io.BytesIO(), "PNG", compress_level=0)
    return file.getvalue()


class Watched:
    def __init__(self, folder):
        self.folder, self._names, self._marks = folder, Queue(), 0
        started = threading.Event()
        self.thread = threading.Thread(target=self._watch, args=[started.set], daemon=True)
        self.thread.start()
        assert started.wait(30)

    def _watch(self, on_watching):
        try:
            for path in new_images.new_images(self.folder, on_watching):
                if path.name == "stop.png":
                    return
                self._names.put(path.name)
        except GridglanceError as error:
            self._names.put(str(error))

    def drop(self, name, shade):
        (self.folder / name).write_bytes(picture(shade))

    def next(self):
        return self._names.get(timeout=30)

    def arrivals(self):
        """All that come before a picture that is dropped now, and sorts last."""
        self._marks += 1
        self.drop(mark := f"~{self._marks}.png", 200 + self._marks)
        return list(iter(self.next, mark))


@pytest.fixture
def watched(tmp_path):
    folder = tmp_path / "shots"
    folder.mkdir()
    (folder / "old.png").write_bytes(picture(1))
    yield (watch := Watched(folder))
    if watch.thread.is_alive():
        watch.drop("stop.png", 0)
        watch.thread.join(30)


def test_a_touched_or_rewritten_image_is_not_new_but_a_replaced_one_of_that_size_is(watched):
    os.utime(watched.folder / "old.png")
    watched.drop("a.png", 2)
    assert watched.arrivals() == ["a.png"]
    watched.drop("a.png", 2)
    watched.drop("old.png", 3)
    assert watched.arrivals() == ["old.png"]


def test_an_image_that_is_deleted_and_dropped_in_again_is_new(watched):
    (watched.folder / "old.png").unlink()
    watched.drop("old.png", 1)
    assert watched.arrivals() == ["old.png"]
    (watched.folder / "old.png").rename(away := watched.folder.parent / "old.png")
    assert watched.arrivals() == []
    away.rename(watched.folder / "old.png")
    assert watched.arrivals() == ["old.png"]


def test_a_renamed_image_is_not_new_however_it_is_renamed_but_a_copy_is(watched):
    moved = (watched.folder / "old.png").rename(watched.folder / "moved.png")
    os.utime(moved)
    assert watched.arrivals() == []
    shutil.copy(moved, watched.folder / "copied.png")
    moved.unlink()
    assert watched.arrivals() == []
    (watched.folder / "copied.png").rename(watched.folder / "last.png")
    watched.drop("copy.png", 1)
    assert watched.arrivals() == ["copy.png"]


@pytest.mark.parametrize("pause", [0, 0.6])
@pytest.mark.parametrize("remove", [shutil.rmtree, lambda folder: folder.rename("elsewhere")])
def test_a_folder_that_is_made_again_is_still_watched(watched, remove, pause):
    remove(watched.folder)
    time.sleep(pause)
    watched.folder.mkdir()
    watched.drop("a.png", 2)
    assert watched.arrivals() == ["a.png"]
    assert watched.arrivals() == []


def test_a_folder_that_stays_away_ends_the_watch_with_a_sentence(watched, monkeypatch):
    monkeypatch.setattr(new_images, "PATIENCE_SECONDS", 0.3)
    shutil.rmtree(watched.folder)
    assert watched.next() == f"{watched.folder} does not exist."
    watched.thread.join(30)


def test_a_half_written_image_waits_and_a_broken_one_comes_in_the_end(watched, monkeypatch):
    (watched.folder / "slow.png").write_bytes(picture(2)[:60])
    (watched.folder / "broken.png").write_bytes(picture(3)[:60])
    assert watched.arrivals() == []
    watched.drop("slow.png", 2)
    assert watched.arrivals() == ["slow.png"]
    monkeypatch.setattr(new_images, "PATIENCE_SECONDS", 1)
    assert watched.next() == "broken.png"


@linux
def test_a_name_that_is_not_utf_8_is_one_more_image(watched):
    watched.drop(name := os.fsdecode(b"caf\xe9.png"), 2)
    assert watched.arrivals() == [name]
    assert watched.arrivals() == []


@linux
def test_ctrl_c_names_what_is_left_and_catch_up_answers_just_that(start, sample):
    def hear_ctrl_c():  # A shell makes its background jobs deaf to it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def unanswered():
        return [path for path in shots if not path.with_suffix(".answer.png").exists()]

    Path("in").mkdir()
    watching = start("watch", "in", "--json", preexec_fn=hear_ctrl_c)
    assert "Watching" in watching.stderr.readline()
    shots = [sample("sudoku-4x4", f"in/{n}.png")[0] for n in range(6)]
    watching.stdout.readline()
    watching.send_signal(signal.SIGINT)
    messages = watching.communicate()[1]
    left = unanswered()
    assert 0 < len(left) < len(shots)
    assert f"{len(left)} left unanswered: {'; '.join(path.name for path in left)}." in messages
    assert ("--catch-up" in messages, watching.returncode) == (True, 130)

    watching = start("watch", "in", "--json", "--catch-up")
    assert [Path(json.loads(watching.stdout.readline())["input"]) for _ in left] == left
    assert unanswered() == []
