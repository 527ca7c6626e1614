import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridglance.cli import main
from gridglance.solver import parse_label

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"


@pytest.fixture(autouse=True)
def _work_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli():
    """Runs a command in this process. `.records` holds the lines of --json."""

    def run(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)
        if "--json" in words:
            result.records = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


@pytest.fixture
def start():
    """Starts the checkout's own program as a process, for what only a process can show."""
    started = []

    def popen(*arguments, python=("-m", "gridglance"), env=None, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
        command = [sys.executable, *python, *map(str, arguments)]
        started.append(subprocess.Popen(command, env=environment, **pipes | options))
        return started[-1]

    yield popen
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def sample():
    """Copies a sample here, under any name, and returns the copy and its label."""

    def copy(name, to=None):
        (image,) = (path for path in SAMPLES.glob(f"{name}.*") if path.suffix != ".txt")
        target = Path(to or image.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(image, target)
        return target, parse_label(image.with_suffix(".txt").read_bytes())

    return copy
