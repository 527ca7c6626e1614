"""Whether a model's file is sound, and runs wherever the package may be installed."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import numpy as np
import onnx

from tools.drawing.assets import CHECKOUT
from tools.models.evaluation import network_in

TOLERANCE = 1e-3  # of a logit
# For the axes that a network leaves free. The second makes OpenCV plan its buffers again.
COUNTS_AND_SIDES = ((1, 96), (3, 160))
RUN_ELSEWHERE = """
import sys, cv2, numpy as np
network = cv2.dnn.readNetFromONNX(np.fromfile(sys.argv[1], np.uint8))
for path in sys.argv[2:]:
    network.setInput(np.load(path))
    np.save(path, network.forward())
print(cv2.__version__)
"""


def check(file: Path) -> str:
    """Says what was checked, or exits with what is wrong."""
    if file.suffix == ".npz":
        with np.load(file, allow_pickle=False) as arrays:
            if not all(np.isfinite(a).all() for a in arrays.values() if a.dtype.kind == "f"):
                raise SystemExit(f"{file} holds a weight that is not finite.")
        return "finite weights"
    try:
        onnx.checker.check_model(file, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        raise SystemExit(f"{file} is not valid ONNX: {error}") from None
    return f"onnx.checker in full; the same outputs on OpenCV {_agrees_on_oldest_opencv(file)}"


def _oldest_python() -> list[str]:
    """A command that starts Python with the oldest OpenCV and NumPy that pyproject.toml allows."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [need for need in project["dependencies"] if need.startswith(("opencv", "numpy"))]
    options = ["--quiet", "--isolated", "--no-project", "--resolution=lowest-direct"]
    options += [f"--python={sys.executable}", *(f"--with={need}" for need in needs)]
    return [sys.executable, "-m", "uv", "run", *options, "python"]


def _agrees_on_oldest_opencv(file: Path) -> str:
    axes = onnx.load(file).graph.input[0].type.tensor_type.shape.dim[1:]
    run, rng, expected = network_in(file), np.random.default_rng(0), {}
    with tempfile.TemporaryDirectory() as scratch:
        for count, side in COUNTS_AND_SIDES:
            shape = (count, *(axis.dim_value or side for axis in axes))
            batch, path = rng.standard_normal(shape, np.float32), Path(scratch, f"{side}.npy")
            np.save(path, batch)
            expected[path] = run(batch)
        command = [*_oldest_python(), "-c", RUN_ELSEWHERE, file, *expected]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if result.returncode:
            raise SystemExit(f"{file} could not be run on the oldest OpenCV allowed.")
        version = result.stdout.strip()
        if not all(np.allclose(np.load(at), y, TOLERANCE, TOLERANCE) for at, y in expected.items()):
            raise SystemExit(f"{file} gives other outputs on OpenCV {version}.")
    return version
