"""The one way to a file in vision/models. docs/training.md describes it."""

from __future__ import annotations

import argparse
import json
import shutil
import tempfile
from pathlib import Path

import cv2
import torch

from tools.models import manifest
from tools.models.checks import check
from tools.models.evaluation import report
from tools.models.recipe import RECIPES, Recipe, git, read_recipes
from tools.models.trial import copy_product, run_gate


def generate(recipe: Recipe) -> None:
    """Draw the training and held-out examples, unless they are cached."""
    for data in (recipe.training, recipe.held_out):
        recipe.model.generate(data)


def train(recipe: Recipe) -> None:
    """Write a candidate into build/training."""
    commit = git("describe", "--always", "--dirty", "--exclude=*").decode().strip()
    recipe.candidate.parent.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe.seed)
    recipe.model.train(recipe)
    manifest.note_origin(recipe, commit)
    print(f"Wrote {recipe.candidate}.")


def evaluate(recipe: Recipe, shipped: bool) -> dict[str, object]:
    """Score the candidate on held-out examples, and fit its temperature."""
    file = recipe.shipped if shipped else recipe.candidate
    if not file.exists():
        raise SystemExit(f"{file} does not exist: run `train`, or use --shipped.")
    measured = report(recipe.model.evaluate(file, recipe.held_out))
    print(f"{recipe.name}: temperature {measured['temperature']}")
    for head, scores in measured["scores"].items():
        print(f"  {head}: {json.dumps(scores)}")
    return measured


def ship(recipe: Recipe, keep: bool, rows: list[str], accept: bool) -> None:
    """Check the candidate, put it before the gate, and only then into vision/models."""
    file = recipe.shipped if keep else recipe.candidate
    origin = (manifest.origin_of_shipped if keep else manifest.origin_of_candidate)(recipe)
    passed = {"checks": check(file), "gate": rows or ["all"]}
    entry = {"file": recipe.file} | origin | passed | evaluate(recipe, keep)
    with tempfile.TemporaryDirectory() as scratch:
        package = copy_product(Path(scratch))
        models = package / "vision" / "models"
        shutil.copy(file, models)
        manifest.enter(models, recipe.name, entry)
        if run_gate(package, *rows, *["--write"] * accept).returncode:
            raise SystemExit(f"{recipe.name} was not shipped.")
        shutil.copy(models / recipe.file, recipe.shipped)
    manifest.enter(recipe.shipped.parent, recipe.name, entry)
    print(f"Shipped {recipe.shipped}.")


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.models", description=__doc__)
    commands, verbs = parser.add_subparsers(required=True), {}
    for verb in (generate, train, evaluate, ship):
        verbs[verb] = command = commands.add_parser(verb.__name__, help=verb.__doc__)
        command.add_argument("name")
        command.add_argument("--recipes", type=Path, default=RECIPES, metavar="TOML")
        command.set_defaults(verb=verb)
    verbs[evaluate].add_argument("--shipped", action="store_true", help="not the candidate")
    verbs[ship].add_argument("--keep", action="store_true", help="enter the shipped file anew")
    verbs[ship].add_argument("--rows", nargs="+", default=[], help="of the gate; default: all")
    verbs[ship].add_argument("--accept", action="store_true", help="rewrite the gate's table")
    options = vars(parser.parse_args())
    verb, name, recipes = options.pop("verb"), options.pop("name"), options.pop("recipes")
    if name not in (known := read_recipes(recipes)):
        parser.error(f"{name} has no recipe; these have: {', '.join(known)}")
    # One thread sums in one order, so a recipe gives the same bytes again on the same machine.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    verb(known[name], **options)


if __name__ == "__main__":
    main()
