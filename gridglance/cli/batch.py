"""Running the jobs of one call, and telling how they went."""

from __future__ import annotations

import json
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

import click

from gridglance.cli import console
from gridglance.cli.inputs import Job
from gridglance.cli.parallel import map_in_order
from gridglance.cli.work import Report, Request, perform_each
from gridglance.findings import ANSWERED
from gridglance.solver import GridglanceError

BOARDS_PER_ERRAND = 50
"""Typed boards that take about as long as one image."""
MOST_SHOWN = 5
"""Windows that --show opens."""
MOST_NAMED = 20
"""Inputs of each status that a summary names."""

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
    names: dict[str, list[str]] = defaultdict(list)
    windows = MOST_SHOWN if show else 0
    with (
        console.progress(len(jobs), "Working") as advance,
        closing(map_in_order(partial(perform_each, request), jobs, per_errand)) as results,
    ):
        for job, reports in zip(jobs, results, strict=True):
            is_batch |= len(reports) > 1
            # A refusal names its input itself.
            is_named = is_batch and not isinstance(job.source, GridglanceError)
            for report in reports:
                name = report.name if is_named else None
                tell(report, name, request, as_json=as_json, show=windows > 0)
                windows -= bool(report.written)
                names[report.record["status"]].append(report.name)
            advance()
    if is_batch:
        console.say(summary(names, skipped, time.perf_counter() - started))
    return max(exit_status(status, request) for status in names)


def tell(report: Report, name: str | None, request: Request, *, as_json: bool, show: bool) -> None:
    if as_json:
        _print_json(report)
    else:
        _print_text(report, name, request)
    if show and report.written and click.launch(str(report.written.absolute())):
        console.say(f"No program was found to open {report.written}.")


def exit_status(status: str, request: Request) -> int:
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


def some_of(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return "; ".join(names[:MOST_NAMED]) + f"; and {more} more" * (more > 0)


def summary(names: Mapping[str, Sequence[str]], skipped: int, seconds: float) -> str:
    """`names` are those of the inputs, by status."""
    total = sum(map(len, names.values()))
    counts = ", ".join(
        f"{len(own)} {words}" + f" ({some_of(own)})" * (status not in ANSWERED)
        for status, words in TALLIES.items()
        if (own := names.get(status))
    )
    text = f"{total} input{'s' * (total != 1)} in {seconds:.1f} s: {counts}"
    if skipped:
        text += f"; skipped {skipped} earlier answer image{'s' * (skipped != 1)}"
    return f"{text}."
