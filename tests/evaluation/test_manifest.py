"""The shipped models are those that the manifest describes, and temperatures are fitted rightly."""

import runpy
import shutil
import tempfile

import numpy as np
import pytest

from tools.models.dataset import Dataset
from tools.models.evaluation import Head, fit_temperature, report
from tools.models.fingerprint import drawing_hash
from tools.models.manifest import faults, read_manifest
from tools.models.recipe import MODELS

MOST_BYTES = 10_000_000


def test_the_shipped_files_are_those_of_the_manifest():
    assert not faults(MODELS)
    assert sum(file.stat().st_size for file in MODELS.iterdir()) < MOST_BYTES


def test_each_entry_has_a_recipe_or_says_that_it_has_none():
    for entry in read_manifest(MODELS).values():
        assert entry["recipe"] or "No recipe rebuilds" in entry["note"]
        assert entry["commit"] and entry["temperature"] > 0


def test_a_changed_a_missing_and_a_stray_file_are_named(tmp_path):
    folder = shutil.copytree(MODELS, tmp_path / "models")
    shutil.copy(folder / "tokens.onnx", folder / "digits.onnx")
    (folder / "walls.onnx").rename(folder / "stray.onnx")
    assert [line.split()[0] for line in faults(folder)] == [
        "digits.onnx", "stray.onnx", "walls.onnx",
    ]  # fmt: skip


def overconfident(factor):
    """Classes that are drawn by the logits' own probabilities, with the logits then scaled."""
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (5000, 4))
    return Head.of_classes(logits * factor, (logits + rng.gumbel(size=logits.shape)).argmax(1))


@pytest.mark.parametrize("factor", [0.5, 1, 3])
def test_the_temperature_undoes_a_scaling_of_the_logits(factor):
    assert fit_temperature([overconfident(factor)]) == pytest.approx(factor, rel=0.05)


def test_a_head_that_is_only_scored_leaves_the_temperature_alone():
    measured = report({"classes": overconfident(2), "other": overconfident(0.3).only_scored()})
    assert measured["temperature"] == pytest.approx(2, rel=0.05)
    assert measured["scores"]["other"]["own_temperature"] == pytest.approx(0.3, rel=0.05)


def test_cached_examples_are_drawn_again_only_when_their_code_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.models.dataset.WORKSHOP", tmp_path)
    monkeypatch.setattr(Dataset, "assets", None)
    source, drawn = tmp_path / "painter.py", tmp_path / "drawn"
    drawn.mkdir()

    def examples(offset):
        source.write_text(f"def draw(rng, assets): note(); return rng.random() + {offset}")
        drawing_hash.cache_clear()
        draw = runpy.run_path(str(source), {"note": lambda: tempfile.mkdtemp(dir=drawn)})["draw"]
        return list(Dataset("training", 3, seed=0).stored("numbers", draw))

    first = examples(0)
    assert examples(0) == first and len([*drawn.iterdir()]) == 3
    assert examples(1) == [number + 1 for number in first] and len([*drawn.iterdir()]) == 6
