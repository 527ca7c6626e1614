"""Finding labelled images, and trying the reader on one."""

from __future__ import annotations

import stat
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from gridglance import files, pipeline, sources
from gridglance.check.scoring import Score, score
from gridglance.findings import examine
from gridglance.position import Position
from gridglance.solver import GridglanceError, Label, parse_label
from gridglance.vision.options import Engine, ReadOptions
from gridglance.vision.reading import CONCEIVABLE

THUMBNAIL_SIDE = 720
"""Pixels."""
CROP_SIDE = 96
JUDGED = ("exact", "silent", "wrong_answer", "blames", "entries_told", "misreads")


@dataclass(frozen=True)
class Case:
    image: Path
    label: Path


class Crop(NamedTuple):
    jpeg: bytes
    probabilities: str
    """The likeliest readings, as in "7 62%, 1 35%"."""


@dataclass(frozen=True)
class Trial:
    case: Case
    score: Score | None
    """None if the image or its label cannot be used."""
    message: str
    thumbnail: bytes = b""
    """A JPEG, with the misreads marked."""
    crops: Mapping[int, Crop] = field(default_factory=dict)
    """Of the misread cells."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `check --json` prints."""
        named = {"input": str(self.case.image), "label": str(self.case.label)}
        if (score := self.score) is None:
            return named | dict.fromkeys(JUDGED) | {"status": "bad_input", "faults": [self.message]}
        misreads = [
            miss._asdict() | {"cell": [miss.cell // score.size + 1, miss.cell % score.size + 1]}
            for miss in score.misreads
        ]
        verdicts = score.is_exact, score.is_silent, score.misleads, score.blames, score.entries_told
        judged = dict(zip(JUDGED, (*verdicts, misreads), strict=True))
        return named | judged | {"status": score.status, "faults": score.faults() + score.remarks()}


def bundled_samples() -> Path:
    return Path(next(iter(import_module("gridglance.samples").__path__)))


def find_cases(folder: Path) -> tuple[list[Case], list[Path]]:
    """The labelled images of a folder, or one image; and those without a label."""
    if not files.look_up(folder):
        raise GridglanceError(f"{folder} does not exist.")
    is_folder = files.has_kind(folder, stat.S_IFDIR)
    if not is_folder and not files.is_image(files.read_head(folder)):
        raise GridglanceError(f"{folder} is neither a folder nor an image.")
    cases, unlabelled = [], []
    for image in sources.images_in(folder)[0] if is_folder else [folder]:
        labels = (image.with_suffix(suffix) for suffix in files.LABEL_SUFFIXES)
        if label := next(filter(files.look_up, labels), None):
            cases.append(Case(image, label))
        else:
            unlabelled.append(image)
    if not cases:
        fault = "holds no image with a label" if is_folder else "has no label"
        raise GridglanceError(f"{folder} {fault}: NAME.png needs NAME.txt.")
    return cases, unlabelled


def try_case(case: Case, ocr: Engine, *, illustrate: bool) -> Trial:
    try:
        label = _read_label(case.label)
        position = pipeline.take_in(case.image, str(case.image), ReadOptions(ocr=ocr))
    except GridglanceError as error:
        return Trial(case, None, str(error))
    findings = examine(position, "answer")
    result = score(label, position, findings)
    trial = Trial(case, result, findings.status.replace("_", " "))
    if not illustrate:
        return trial
    crops = {miss.cell: _crop(position, miss.cell) for miss in result.misreads}
    return replace(trial, thumbnail=_illustrate(position, result), crops=crops)


def _read_label(path: Path) -> Label:
    data = files.read_file(path, str(path))
    try:
        return parse_label(data)
    except GridglanceError as error:
        raise sources.within(str(path), error) from None


def _crop(position: Position, cell: int) -> Crop:
    from gridglance.vision.image.encode import encode_thumbnail
    from gridglance.vision.image.sampling import cut_cells

    image, reading = position.image, position.reading
    assert image is not None and reading and reading.evidence
    probabilities = reading.evidence.symbols.probabilities[cell].tolist()
    ranked = sorted(
        zip(probabilities, ("empty", *position.symbol_names), strict=False), reverse=True
    )
    told = [f"{name} {chance:.0%}" for chance, name in ranked[:3] if chance >= CONCEIVABLE]
    pixels = cut_cells(image, reading.grid.quads[[cell]], CROP_SIDE)[0]
    covered = ["may be covered"] * (cell in reading.hidden)
    return Crop(encode_thumbnail(pixels, CROP_SIDE), ", ".join(told + covered))


def _illustrate(position: Position, result: Score) -> bytes:
    from gridglance.vision.draw import Mark, Overlay, draw_overlay
    from gridglance.vision.image.encode import encode_thumbnail

    image = position.image
    if image is None:
        return b""
    if position.reading:
        marks: dict[int, Mark] = dict.fromkeys(position.doubtful, "doubtful")
        marks |= {miss.cell: "wrong" for miss in result.misreads}
        # Where no board or another was expected, show the one that was found.
        is_misplaced = not result.is_exact and not result.misreads
        region = frozenset(range(len(position.cells)) if is_misplaced else ())
        image = draw_overlay(image, position.reading, Overlay(marks=marks, region=region))
    return encode_thumbnail(image, THUMBNAIL_SIDE)
