"""Running the jobs of one call, and telling how they went."""

from __future__ import annotations

import json
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial

import click

from gridglance.cli import console
from gridglance.cli.inputs import Job
from gridglance.cli.parallel import map_in_order
from gridglance.cli.work import Report, Request, perform
from gridglance.findings import ANSWERED
from gridglance.solver import GridglanceError

BOARDS_PER_ERRAND = 50
"""Typed boards that take about as long as one image."""
MOST_SHOWN = 5
"""Windows that --show opens."""

FAULT_EXITS = {"bad_input": 2, "failed": 3}
TALLIES = {
    "solved": "answered",
    "several_solutions": "with several solutions",
    "no_solution": "with no solution",
    "unsure": "too doubtful",
    "unsupported": "unsupported",
    "no_board": "with no board",
    "gave_up": "given up",
    "bad_input": "refused",
    "failed": "failed",
}


def run(request: Request, jobs: list[Job], *, as_json: bool, show: bool, skipped: int) -> int:
    """Returns the exit status."""
    started = time.perf_counter()
    request = replace(request, needs_text=not as_json)
    is_batch = len(jobs) > 1 or skipped > 0
    per_errand = 1 if any(job.is_image for job in jobs) else BOARDS_PER_ERRAND
    known_sum: Counter[str] = Counter()
    windows = MOST_SHOWN if show else 0
    with (
        console.progress(len(jobs), "Working") as advance,
        closing(map_in_order(partial(perform, request), jobs, per_errand)) as reports,
    ):
        for job, report in zip(jobs, reports, strict=True):
            # A refusal names its input itself.
            is_refused = isinstance(job.source, GridglanceError)
            name = job.name if is_batch and not is_refused else None
            tell(report, name, request, as_json=as_json, show=windows > 0)
            windows -= bool(report.written)
            known_sum[report.record["status"]] += 1
            advance()
    if is_batch:
        console.say(_summary(known_sum, skipped, time.perf_counter() - started))
    return max(_exit_status(status, request) for status in known_sum)


def tell(report: Report, name: str | None, request: Request, *, as_json: bool, show: bool) -> None:
    if as_json:
        _print_json(report)
    else:
        _print_text(report, name, request)
    if show and report.written and click.launch(str(report.written.absolute())):
        console.say(f"No program was found to open {report.written}.")


def _exit_status(status: str, request: Request) -> int:
    if status in FAULT_EXITS:
        return FAULT_EXITS[status]
    # What `read` was asked for is the board, whether or not it can be solved.
    was_read = request.mode == "read" and status in ("no_solution", "gave_up")
    return 0 if status in ANSWERED or was_read else 1


def _print_json(report: Report) -> None:
    console.emit(json.dumps(report.record))
    if report.record["status"] in FAULT_EXITS:
        console.say(report.note)


def _print_text(report: Report, name: str | None, request: Request) -> None:
    """`name` is given in a batch, where it must be clear what each line is about."""
    if report.text and name and request.layout == "grid":
        title = click.style(f"# {console.printable(name)}", bold=True)
        console.emit(f"{title}\n{report.text}\n")
    elif report.text:
        console.emit(report.text)
    if report.note:
        is_named = name is None or name in report.note
        console.say(report.note if is_named else f"{name}: {report.note}")
    if report.written:
        console.say(f"Wrote {report.written}")


def _summary(known_sum: Counter[str], skipped: int, seconds: float) -> str:
    total = known_sum.total()
    counts = ", ".join(
        f"{known_sum[status]} {TALLIES[status]}" for status in TALLIES if known_sum[status]
    )
    text = f"{total} input{'s' * (total != 1)} in {seconds:.1f} s: {counts}"
    if skipped:
        text += f"; skipped {skipped} earlier answer image{'s' * (skipped != 1)}"
    return f"{text}."
