"""The gate passes the product as it is, and stops one that has been made worse."""

import re
import shutil

import numpy as np
import pytest

from tests.evaluation.table import Scores, changes, read_table, write_table
from tools.drawing.assets import CHECKOUT
from tools.models.trial import copy_product, run_gate

SAMPLES = ("sudoku-photo.jpg", "fruit-small.jpg", "sudoku-4x4.png")


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    """Judges a package on a few samples, by a table that the checkout has just written."""
    folder, table = tmp_path_factory.mktemp("few"), tmp_path_factory.mktemp("table") / "table.toml"
    for image in (CHECKOUT / "samples" / name for name in SAMPLES):
        shutil.copy(image, folder)
        shutil.copy(image.with_suffix(".txt"), folder)

    def run(package, *more):
        options = ("--table", table, "--jobs", "1", *more)
        return run_gate(package, folder, *options, capture_output=True, text=True)

    run(CHECKOUT / "gridglance", "--write").check_returncode()
    return run


def test_an_unchanged_copy_passes(gate, tmp_path):
    result = gate(copy_product(tmp_path))
    assert result.returncode == 0, result.stdout + result.stderr
    assert "exact 3/3" in result.stdout


def test_a_damaged_network_fails_and_the_images_are_named(gate, tmp_path):
    package = copy_product(tmp_path)
    network = package / "vision" / "models" / "digits.onnx"
    data = np.fromfile(network, np.uint8)
    # This part of the file lies within its largest tensor, so it still loads and runs.
    data[len(data) * 65 // 100 : len(data) * 95 // 100] = 0
    data.tofile(network)
    result = gate(package)
    assert result.returncode == 1
    assert re.search(r"WORSE: exact 3 -> \d; worse: .*sudoku-photo.jpg", result.stdout)
    assert "crashes 0" in result.stdout


def test_a_moved_threshold_fails(gate, tmp_path):
    package = copy_product(tmp_path)
    source = package / "vision" / "reading.py"
    text, count = re.subn(r"(?m)^TRUSTED = .*", "TRUSTED = 0.99999", source.read_text("utf-8"))
    assert count == 1
    source.write_text(text, "utf-8")
    result = gate(package)
    assert result.returncode == 1
    assert re.search(r"WORSE: sure \d -> \d; worse: \S+", result.stdout)
    assert "crashes 0" in result.stdout


def test_a_crash_in_the_product_is_a_fault(gate, tmp_path):
    package = copy_product(tmp_path)
    (package / "vision" / "models" / "finder.onnx").write_bytes(b"no network")
    result = gate(package)
    assert result.returncode == 1
    assert "WORSE: crashes 0 -> 3" in result.stdout


def scores_of(**images):
    scores = Scores("0")
    for image, verdicts in images.items():
        scores.add(image, verdicts)
    return scores


@pytest.mark.parametrize(
    ("verdict", "before", "after", "expected"),
    [
        ("exact", (1, 1), (1, 0), (True, "exact 2 -> 1; worse: b")),
        ("exact", (1, 0), (1, 1), (False, "exact 1 -> 2; better: b")),
        ("exact", (1, 0), (0, 1), (False, "exact 1 -> 1; worse: a; better: b")),
        ("silent", (0, 0), (1, 0), (True, "silent 0 -> 1; worse: a")),
        ("silent", (1, 0), (0, 0), (False, "silent 1 -> 0; better: a")),
    ],
)
def test_counts_may_only_rise_and_faults_only_fall(verdict, before, after, expected):
    held, new = (scores_of(a={verdict: (a, 1)}, b={verdict: (b, 1)}) for a, b in (before, after))
    assert list(changes(held, new)) == [expected]


@pytest.mark.parametrize(
    ("verdict", "before", "after", "is_worse"),
    [
        ("exact", (1, 1), [(0, 1), (1, 1), (1, 1)], False),
        ("exact", (1, 1), [(0, 1), (0, 1), (1, 1)], True),
        ("note cells", (9, 9), [(5, 9), (4, 9), (9, 9)], False),
        ("note cells", (9, 9), [(4, 9), (4, 9), (9, 9)], True),
        ("silent", (0, 1), [(1, 1), (0, 1), (0, 1)], True),
    ],
)
def test_redrawn_images_may_cost_one_images_worth_but_no_fault(verdict, before, after, is_worse):
    held, new = Scores("as drawn here"), Scores("as drawn there")
    for image, count in zip("abc", after, strict=True):
        held.add(image, {verdict: before, "crashes": (0, 1)})
        new.add(image, {verdict: count, "crashes": (0, 1)})
    assert [worse for worse, _ in changes(held, new)] == [is_worse]


def test_a_count_that_is_no_longer_measured_has_fallen():
    assert list(changes(scores_of(a={"notes": (1, 1)}), scores_of())) == [(True, "notes 1 -> 0")]


def test_the_table_reads_back_as_it_was_written(tmp_path):
    table = {"drawn/mixed": scores_of(a={"note cells": (3, 5), "silent": (0, 1)})}
    write_table(tmp_path / "table.toml", table)
    assert read_table(tmp_path / "table.toml") == table
