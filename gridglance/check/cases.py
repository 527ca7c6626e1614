"""Finding labelled images, and trying the reader on one."""

from __future__ import annotations

import stat
from dataclasses import dataclass
from importlib.resources import files as package_files
from pathlib import Path

from gridglance import files, pipeline, sources
from gridglance.check.scoring import Score, score
from gridglance.findings import examine
from gridglance.position import Position
from gridglance.solver import GridglanceError, Label, parse_label
from gridglance.vision.guidance import Engine, Guidance

LABEL_SUFFIXES = (".txt", ".dat")
THUMBNAIL_SIDE = 720
"""Pixels."""


@dataclass(frozen=True)
class Case:
    image: Path
    label: Path


@dataclass(frozen=True)
class Trial:
    case: Case
    score: Score | None
    """None if the image or its label cannot be used."""
    message: str
    thumbnail: bytes = b""
    """A JPEG, with the misreads marked."""


def bundled_samples() -> Path:
    return Path(str(package_files("gridglance"))) / "samples"


def find_cases(folder: Path) -> tuple[list[Case], list[Path]]:
    """The labelled images, and those without a label."""
    if not files.has_kind(folder, stat.S_IFDIR):
        fault = "is not a folder" if files.look_up(folder) else "does not exist"
        raise GridglanceError(f"{folder} {fault}.")
    cases, unlabelled = [], []
    for image in sources.images_in(folder)[0]:
        labels = (image.with_suffix(suffix) for suffix in LABEL_SUFFIXES)
        if label := next(filter(files.look_up, labels), None):
            cases.append(Case(image, label))
        else:
            unlabelled.append(image)
    if not cases:
        raise GridglanceError(f"{folder} holds no image with a label: NAME.png needs NAME.txt.")
    return cases, unlabelled


def try_case(case: Case, ocr: Engine, *, illustrate: bool) -> Trial:
    try:
        label = _read_label(case.label)
        position = pipeline.take_in(case.image, str(case.image), Guidance(ocr=ocr))
    except GridglanceError as error:
        return Trial(case, None, str(error))
    findings = examine(position, "answer")
    result = score(label, position, findings)
    thumbnail = _illustrate(position, result) if illustrate else b""
    return Trial(case, result, findings.status.replace("_", " "), thumbnail)


def _read_label(path: Path) -> Label:
    data = files.read_file(path, str(path))
    try:
        return parse_label(data)
    except GridglanceError as error:
        raise sources.within(str(path), error) from None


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
