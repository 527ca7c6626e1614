"""vision/models/manifest.json: where each shipped file came from, and how well it does."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tools.models.recipe import Recipe, git

MANIFEST = "manifest.json"
KEPT = "No recipe rebuilds this file: it was trained in several runs that were not recorded."

Entry = dict[str, Any]


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def read_manifest(folder: Path) -> dict[str, Entry]:
    path = folder / MANIFEST
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def enter(folder: Path, name: str, entry: Entry) -> None:
    entries = dict(sorted((read_manifest(folder) | {name: entry}).items()))
    (folder / MANIFEST).write_text(json.dumps(entries, indent=1) + "\n", encoding="utf-8")


def _origin_note(recipe: Recipe) -> Path:
    return recipe.candidate.with_suffix(".json")


def note_origin(recipe: Recipe, commit: str) -> None:
    origin = {"sha256": sha256(recipe.candidate), "recipe": asdict(recipe), "commit": commit}
    _origin_note(recipe).write_text(json.dumps(origin), encoding="utf-8")


def origin_of_candidate(recipe: Recipe) -> Entry:
    note = _origin_note(recipe)
    origin = json.loads(note.read_text(encoding="utf-8")) if note.exists() else {}
    if not recipe.candidate.exists() or origin.get("sha256") != sha256(recipe.candidate):
        raise SystemExit(f"No training of {recipe.name} has finished: run `train`, or use --keep.")
    return origin


def origin_of_shipped(recipe: Recipe) -> Entry:
    entry, hashed = (
        read_manifest(recipe.shipped.parent).get(recipe.name, {}),
        sha256(recipe.shipped),
    )
    if entry.get("sha256") == hashed:
        return entry
    commit = git("log", "-1", "--format=%h", "--", str(recipe.shipped)).decode().strip()
    return {"sha256": hashed, "recipe": None, "note": KEPT, "commit": commit}


def faults(folder: Path) -> list[str]:
    """Where the folder's files and its manifest disagree."""
    listed = {entry["file"]: entry["sha256"] for entry in read_manifest(folder).values()}
    found = {file.name: sha256(file) for file in folder.iterdir() if file.name != MANIFEST}
    return [
        f"{name} is not the file that the manifest lists: ship it with `python -m tools.models`."
        for name in sorted({*listed, *found})
        if listed.get(name) != found.get(name)
    ]
