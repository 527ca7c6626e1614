"""Where each job writes, chosen so that no input and no other answer is overwritten."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from gridglance import files
from gridglance.cli.inputs import Inputs, Job
from gridglance.findings import Mode
from gridglance.solver import GridglanceError

ENDINGS: dict[Mode, str] = {
    "answer": ".answer.png",
    "hint": ".hint.png",
    "mistakes": ".mistakes.png",
    "read": ".txt",
    "explain": ".walk.html",
}
"""A mode that writes nothing has none."""
BESIDE_THE_IMAGE = ("answer", "hint", "mistakes")
"""The modes that write without being asked to."""
STAGE_PICTURES = "[0-9]-*.png"
"""What the reader names them."""


def to_file(inputs: Inputs, target: Path) -> list[Job]:
    if len(inputs.jobs) > 1:
        raise GridglanceError(
            f"-o names one file, but there are {len(inputs.jobs)} boards; use --out-dir."
        )
    job = inputs.jobs[0]
    if files.identity(target) in inputs.protected:
        refusal = GridglanceError(f"{target} is the input, which is never overwritten.")
        return [replace(job, source=refusal)]
    return [replace(job, target=target)]


def to_folder(inputs: Inputs, folder: Path | None, mode: Mode) -> list[Job]:
    """Into `folder`; without one, beside each image, and nowhere for typed boards or text."""
    taken: set[str] = set()
    jobs = []
    for job in inputs.jobs:
        is_wanted = folder is not None or (job.is_image and mode in BESIDE_THE_IMAGE)
        if is_wanted and mode in ENDINGS and not isinstance(job.source, GridglanceError):
            place = folder or (job.path.parent if job.path else Path())
            names = _unused(place, job.stem, ENDINGS[mode], taken)
            target = next(name for name in names if _is_free(replace(job, target=name), inputs))
            taken.add(_key(target))
            job = replace(job, target=target, ending=ENDINGS[mode])
        jobs.append(job)
    return jobs


def numbered(job: Job, board: int) -> Job:
    """The job for one of an image's several boards, with the number in its target's name."""
    if job.target is None:
        return job
    stem, ending = (job.stem, job.ending) if job.ending else (job.target.stem, job.target.suffix)
    target = job.target.with_name(f"{stem}-{board}{ending}")
    return replace(job, stem=f"{stem}-{board}", ending=ending, target=target, board=board)


def write(job: Job, data: bytes) -> Path:
    """To the job's target, or to the next name if another process has taken one that we chose."""
    assert job.target is not None
    if job.ending is None:
        files.write_whole(job.target, data)
        return job.target
    others = files.numbered(job.target.parent, job.stem, job.ending)
    return files.write_first_free(chain([job.target], others), data, job.signature)


def with_debug_folders(inputs: Inputs, jobs: list[Job], folder: Path) -> list[Job]:
    """One image uses `folder` itself, and several a subfolder each."""
    for earlier in folder.glob(STAGE_PICTURES if len(jobs) == 1 else f"*/{STAGE_PICTURES}"):
        if files.identity(earlier) in inputs.protected:
            raise GridglanceError(f"{earlier} is an input, so --debug needs another folder.")
    if len(jobs) == 1:
        return [replace(jobs[0], debug_dir=folder)]
    taken: set[str] = set()
    placed = []
    for job in jobs:
        subfolder = next(_unused(folder, job.stem, "", taken))
        taken.add(_key(subfolder))
        placed.append(replace(job, debug_dir=subfolder))
    return placed


def _unused(folder: Path, stem: str, ending: str, taken: set[str]) -> Iterator[Path]:
    return (path for path in files.numbered(folder, stem, ending) if _key(path) not in taken)


def _key(path: Path) -> str:
    """Many disks ignore letter case."""
    return os.path.realpath(path).casefold()


def _is_free(job: Job, inputs: Inputs) -> bool:
    """The only file that may be replaced unasked is an earlier answer to the same input."""
    assert job.target is not None
    if not os.path.lexists(job.target):
        return True
    is_earlier_answer = job.signature in files.read_head(job.target)
    return is_earlier_answer and files.identity(job.target) not in inputs.protected
