"""Putting an altered copy of the product before the gate, with the checkout left as it is."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.drawing.assets import CHECKOUT

PARTS = ("solver", "vision", "samples")


def copy_product(folder: Path) -> Path:
    """Gives the copy's `gridglance` package, which holds the other parts."""
    package, leave_out = folder / "gridglance", shutil.ignore_patterns("__pycache__", *PARTS)
    shutil.copytree(CHECKOUT / "gridglance", package, ignore=leave_out)
    for part in PARTS:
        shutil.copytree(CHECKOUT / part, package / part)
    return package


def run_gate(package: Path, *arguments: str | Path, **how: object) -> subprocess.CompletedProcess:
    """`how` goes to subprocess.run."""
    # Without -P, the working folder's own package would come first.
    command = [sys.executable, "-P", "-m", "tests.evaluation", *arguments]
    search_path = os.pathsep.join(map(str, (package.parent, CHECKOUT)))
    return subprocess.run(command, env=os.environ | {"PYTHONPATH": search_path}, **how)
