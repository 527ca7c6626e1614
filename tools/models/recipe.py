"""What a model is built from."""

from __future__ import annotations

import subprocess
import tomllib
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from tools.drawing.assets import CHECKOUT, WORKSHOP
from tools.drawing.rng import Rng
from tools.models.dataset import Dataset
from tools.models.evaluation import Head

MODELS = CHECKOUT / "vision" / "models"
RECIPES = Path(__file__).with_name("recipes.toml")


class Model(Protocol):
    """The module of tools/models that bears a model's name."""

    def generate(self, data: Dataset) -> object:
        """Its examples, through `data.stored`."""

    def train(self, recipe: Recipe) -> None:
        """Learn from `recipe.training`, and write `recipe.candidate`."""

    def evaluate(self, file: Path, data: Dataset) -> dict[str, Head]:
        """What `file` says of these examples, beside the truth."""


@dataclass(frozen=True)
class Recipe:
    name: str
    file: str
    """In vision/models: an ONNX network, or plain weights in an .npz."""
    screens: int
    held_out_screens: int
    seed: int
    steps: int
    parent: str | None = None
    """The commit whose shipped file training goes on from."""
    rate: float = 1
    """Scales the learning rate. About 0.3 suits a short run from a parent."""
    freeze: int = 0
    """How many of the parent's first blocks, the dearest to train, stay as they are."""
    bfloat16: bool = False
    """Saves a third of the time on a CPU that has the format, and is slow on others."""

    @property
    def model(self) -> Model:
        return cast(Model, import_module(f"tools.models.{self.name.replace('-', '_')}"))

    @property
    def training(self) -> Dataset:
        return Dataset("training", self.screens, self.seed)

    @property
    def held_out(self) -> Dataset:
        """The same for every seed, so that two trainings can be compared."""
        return Dataset("held-out", self.held_out_screens, 0)

    @property
    def candidate(self) -> Path:
        return WORKSHOP / self.file

    @property
    def shipped(self) -> Path:
        return MODELS / self.file

    def rng(self) -> Rng:
        return Rng(f"{self.name} {self.seed}")

    def parent_file(self) -> bytes:
        return git("show", f"{self.parent}:vision/models/{self.file}")


def git(*arguments: str) -> bytes:
    result = subprocess.run(["git", *arguments], cwd=CHECKOUT, capture_output=True)
    if result.returncode:
        raise SystemExit(f"git {' '.join(arguments)}: {result.stderr.decode().strip()}")
    return result.stdout


def read_recipes(path: Path = RECIPES) -> dict[str, Recipe]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        return {name: Recipe(name, **table) for name, table in tables.items()}
    except (OSError, TypeError, tomllib.TOMLDecodeError) as error:
        raise SystemExit(f"{path}: {error}") from None
