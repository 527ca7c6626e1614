"""The commands `explain` and `rate`."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from gridglance import files
from gridglance.cli import batch, console, options
from gridglance.cli.call import Call
from gridglance.cli.inputs import Job
from gridglance.cli.parallel import map_in_order
from gridglance.cli.work import Report, Request, perform_each
from gridglance.coach import rating_table
from gridglance.coach.rating_table import SORTS, Row
from gridglance.solver import GridglanceError

BOARDS_PER_ERRAND = 5
"""Typed boards whose ratings take about as long as reading one image."""
TABLES = {".html": rating_table.table_page, ".csv": rating_table.table_csv}


@click.command()
@options.input_options
def explain(**given: Any) -> int:
    """Give every step from your position to the end.

    With -o walk.html it writes one page that has a picture of each step.
    """
    return Call(**given).run("explain")


@click.command()
@options.input_options
@click.option("--sort", type=click.Choice(SORTS), help="Sort the table of several boards.")
def rate(sort: str | None, **given: Any) -> int:
    """Say how hard a puzzle is, and why.

    Several boards give a table. With -o table.html it is a page that sorts by any column, and
    with -o table.csv a spreadsheet.
    """
    call = Call(**given)
    if call.out_dir or (call.show and not call.output):
        raise click.UsageError("Name the table's file with -o, as in -o table.html.")
    if call.output and call.output.suffix.lower() not in TABLES:
        raise GridglanceError(f"{call.output} must end in .html or .csv.")
    inputs = call.inputs()
    if call.output and files.identity(call.output) in inputs.protected:
        raise GridglanceError(f"{call.output} is the input, which is never overwritten.")
    request = Request("rate", call.read_options, needs_text=not call.as_json)
    reports = _rated(request, inputs.jobs, as_json=call.as_json)
    rows = [Row.of(name, report.record) for name, report in reports]
    rows = rating_table.sorted_rows(rows, sort) if sort else rows
    if not call.as_json:
        _print(reports, rows)
    if call.output:
        _write(call.output, rows, show=call.show)
    return max(_exit_status(report, request) for _, report in reports)


def _rated(request: Request, jobs: list[Job], *, as_json: bool) -> list[tuple[str, Report]]:
    """Each board's name and report. JSON is printed as it comes."""
    per_errand = 1 if any(job.is_image for job in jobs) else BOARDS_PER_ERRAND
    rated = []
    with (
        console.progress(len(jobs), "Rating") as advance,
        closing(map_in_order(partial(perform_each, request), jobs, per_errand)) as results,
    ):
        for job, reports in zip(jobs, results, strict=True):
            for report in reports:
                name = job.given if job.name == "The typed board" else report.name or job.name
                rated.append((console.printable(name), report))
                if as_json:
                    batch.tell(report, None, request, as_json=True, show=False)
            advance()
    return rated


def _print(reports: list[tuple[str, Report]], rows: list[Row]) -> None:
    if len(reports) == 1:
        record = reports[0][1].record
        if rating := record["rating"]:
            console.emit(f"{record['message']}\n{rating_table.counts_text(rating['techniques'])}")
        else:
            console.say(record["message"])
        return
    console.emit(rating_table.table_text(rows))
    for name, report in reports:
        if not report.record["rating"] or report.record["doubtful"]:
            message = report.record["message"]
            console.say(message if name in message else f"{name}: {message}")


def _write(target: Path, rows: list[Row], *, show: bool) -> None:
    files.write_whole(target, TABLES[target.suffix.lower()](rows).encode(errors="replace"))
    console.say(f"Wrote {target}")
    if show and click.launch(str(target.absolute())):
        console.say(f"No program was found to open {target}.")


def _exit_status(report: Report, request: Request) -> int:
    return batch.exit_status(report.record["status"], request) or int(not report.record["rating"])
