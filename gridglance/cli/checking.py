"""The `check` command."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from gridglance import files
from gridglance.check.cases import Trial, bundled_samples, find_cases, try_case
from gridglance.check.report import Section, render
from gridglance.check.scoring import totals
from gridglance.cli import console
from gridglance.cli.parallel import map_in_order
from gridglance.solver import GridglanceError
from gridglance.vision.options import Engine


def check_folders(folders: Sequence[Path], report: Path | None, ocr: Engine, as_json: bool) -> int:
    """Returns the exit status: 1 for a miss or a wrong word, 2 for a file that cannot be used."""
    # No image or label has such a name, so none can be overwritten.
    if report and report.resolve().suffix.lower() not in (".html", ".htm"):
        raise GridglanceError(f"{report} cannot be written: a report's name ends in .html.")
    titled = [(str(folder), folder) for folder in folders] or [("samples", bundled_samples())]
    sections, status = [], 0
    for title, folder in titled:
        try:
            sections.append(
                _check_folder(title, folder, ocr, as_json, illustrate=report is not None)
            )
        except GridglanceError as error:
            console.say(str(error))
            status = 2
    if report and sections:
        files.write_whole(report, render(sections))
        console.say(f"Wrote {report}")
    scores = [trial.score for section in sections for trial in section.trials]
    return max([status, *(2 if score is None else int(not score.passes) for score in scores)])


def _check_folder(
    title: str, folder: Path, ocr: Engine, as_json: bool, *, illustrate: bool
) -> Section:
    cases, unlabelled = find_cases(folder)
    for image in unlabelled:
        console.say(f"{image} has no label, and is left out.")
    started = time.perf_counter()
    trials = []
    with (
        console.progress(len(cases), title) as advance,
        closing(map_in_order(partial(try_case, ocr=ocr, illustrate=illustrate), cases)) as results,
    ):
        for trial in results:
            trials.append(trial)
            if as_json:
                console.emit(json.dumps(trial.to_dict()))
            else:
                _print_faults(trial)
            advance()
    summary = totals([t.score for t in trials if t.score], time.perf_counter() - started)
    if unusable := sum(trial.score is None for trial in trials):
        summary += f", unusable {unusable}"
    (console.say if as_json else console.emit)(console.printable(f"{title}: {summary}"))
    return Section(title, summary, trials)


def _print_faults(trial: Trial) -> None:
    score = trial.score
    if score is None:
        console.say(trial.message)
        return
    for line in score.faults() + score.remarks():
        console.emit(console.printable(f"  {trial.case.image.name}: {line}"))
