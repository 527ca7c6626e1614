"""Doing one job: read, answer, write. It may run in a worker process, so it prints nothing."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from textwrap import wrap
from typing import Any, Literal

import click

from gridglance import files, pipeline
from gridglance.answer import Answer
from gridglance.cli import targets
from gridglance.cli.inputs import Job
from gridglance.findings import Mode, Status
from gridglance.position import Position
from gridglance.record import blank_record
from gridglance.solver import (
    Board,
    GridglanceError,
    format_board,
    format_line,
    symbol_labels,
)
from gridglance.solver.model.markings import KIND_NAMES
from gridglance.solver.model.wording import listing
from gridglance.vision.options import ReadOptions

Layout = Literal["grid", "line", "link"]

MOVES_A_LINE = 10
LINE_WIDTH = 78
SHOWN_BY_A_LINE = ("box", "from_zero", "distinct")
"""The markings that are worked out again from the symbols when a line is read back."""


@dataclass(frozen=True)
class Request:
    """What is asked of every job in a batch."""

    mode: Mode
    read_options: ReadOptions
    symbols: str = "digits"
    level: int = 3
    layout: Layout = "grid"
    out_dir: Path | None = None
    needs_text: bool = True
    """False where only the JSON is printed."""
    one_step: bool = False
    why: bool = False


@dataclass(frozen=True)
class Report:
    record: dict[str, Any]
    """The JSON object."""
    text: str = ""
    """The result, for a person."""
    note: str = ""
    """What is left to say beside the result."""
    written: Path | None = None
    name: str = ""
    """What a batch calls the board."""


def perform_each(request: Request, job: Job) -> list[Report]:
    """One report, or with `--board all` one for each board."""
    reports = []
    try:
        if isinstance(job.source, GridglanceError):
            raise job.source
        read_options = replace(request.read_options, debug_dir=job.debug_dir)
        for position in pipeline.take_in_each(job.source, job.name, read_options):
            own = _for_board(job, position, is_one_of_all=read_options.board == "all")
            reports.append(_perform(request, own, position))
    except Exception as error:  # One input must not cost a batch the rest.
        if job.debug_dir and not isinstance(error, GridglanceError | MemoryError):
            raise
        reports.append(_failure(job, error))
    return reports


def puzzle_picture(board: Board, target: Path) -> bytes:
    """A bare board. It is no answer, so it is not signed as one."""
    from gridglance.overlay import clean_picture
    from gridglance.vision.image.encode import encode

    return encode(clean_picture(board)[0], files.picture_suffix(target))


def _failure(job: Job, error: Exception) -> Report:
    status: Status = "failed"
    if isinstance(error, GridglanceError):
        status, message = "bad_input", str(error)
    elif isinstance(error, MemoryError):
        message = f"{job.name} needs more memory than is free; close other programs, or shrink it."
    else:
        message = (
            f"{job.name} met a fault in Gridglance ({type(error).__name__}), not in the input; "
            "--debug DIR shows where."
        )
    return Report(blank_record(job.given, status, message), note=message, name=job.name)


def _for_board(job: Job, position: Position, *, is_one_of_all: bool) -> Job:
    """Each board that is asked for by number has outputs of its own."""
    if not (position.is_chosen and position.has_other_boards):
        return job
    job = replace(job, name=f"{job.name}, board {position.number}")
    if job.target and job.ending is None:
        if not is_one_of_all:
            return job
        # The numbered names are ours, so they may not replace a file as -o does.
        job = replace(job, stem=job.target.stem, ending=job.target.suffix)
    return targets.numbered(job, position.number)


def _perform(request: Request, job: Job, position: Position) -> Report:
    answer = pipeline.respond(
        position, request.mode, request.level, one_step=request.one_step, why=request.why
    )
    answer = replace(answer, input=job.given, _path=job.path)
    report = Report(answer.to_dict(), name=job.name)
    try:
        report = _worded(report, request, position, answer)
        if request.out_dir:
            files.make_folder(request.out_dir)
        if job.target and request.mode == "read" and report.text:
            content = _reading_file(position, report.text, job.target)
            return replace(report, written=targets.write(job, content))
        if job.target and (answer.has_picture or report.record["walkthrough"] is not None):
            written = targets.write(job, answer.file_for(job.target, job.signature))
            saved = report.record | {"answer_image": str(written)}
            return replace(report, record=saved, written=written)
    except GridglanceError as error:
        failed = report.record | {"status": "bad_input", "message": str(error)}
        return replace(report, record=failed, note=str(error))
    return report


def _worded(report: Report, request: Request, position: Position, answer: Answer) -> Report:
    found = report.record
    message = found["message"]
    if request.mode == "read":
        text = _as_read(position, request)
        is_plain = answer.status == "solved" and not position.has_warnings
        return replace(report, text=text, note="" if is_plain else message)
    if found["walkthrough"] is not None:
        return replace(report, text=answer.to_text(), note=message)
    if request.mode != "answer":
        return (
            replace(report, text=message) if answer.has_picture else replace(report, note=message)
        )
    if not request.needs_text:
        return report
    sections = []
    if position.cells:
        sections.append(f"{_heading('As read')}\n{_as_read(position, request)}")
    if moves := found["moves"]:
        lines = (moves[at : at + MOVES_A_LINE] for at in range(0, len(moves), MOVES_A_LINE))
        listed = "\n".join(" ".join(f"{tile:2}" for tile in line) for line in lines)
        sections.append(f"{_heading('Move these, in order')}\n{listed}")
    elif answer.solution and found["path"]:
        numbered = format_board(answer.solution, request.symbols)
        sections.append(f"{_heading('Visit the cells in this order')}\n{numbered}")
    elif answer.solution:
        solution = _highlighted(answer.solution, position.cells, request.symbols)
        sections.append(f"{_heading('Solution')}\n{solution}")
    elif position.board and found["repairs"] and (rows := found["repairs"][0]["solution"]):
        mended = Board(position.board.rules, tuple(chain.from_iterable(rows)))
        solution = _highlighted(mended, position.cells, request.symbols)
        sections.append(f"{_heading('Once mended')}\n{solution}")
    if found["undecided"]:
        names = " ".join(f"r{row}c{column}" for row, column in found["undecided"])
        sections[-1] += "".join(
            f"\n{_heading(line)}" for line in wrap(f"Only an example in {names}", LINE_WIDTH)
        )
    if position.board and (legend := _legend(position.board, request.symbols)):
        sections.append(legend)
    return replace(report, text="\n\n".join(sections), note=message)


def _as_read(position: Position, request: Request) -> str:
    board, cells, size = position.board, position.cells, position.size
    if board is None:
        if not cells or request.layout == "link":
            return ""
        if request.layout == "line":
            return " ".join(map(str, cells))
        marks = [str(symbol or ".") for symbol in cells]
        return "\n".join(" ".join(marks[at : at + size]) for at in range(0, len(cells), size))
    if request.layout == "link":
        from gridglance.solver import sudokuwiki_link

        return sudokuwiki_link(board)
    return (_on_one_line if request.layout == "line" else format_board)(board, request.symbols)


def _on_one_line(board: Board, symbols: str) -> str:
    kinds = [KIND_NAMES.get(k, k) for k in board.rules.markings.kinds if k not in SHOWN_BY_A_LINE]
    if kinds:
        raise GridglanceError(
            f"One line cannot hold this board's {listing(kinds)}; leave out --line."
        )
    return format_line(board, symbols)


def _reading_file(position: Position, text: str, target: Path) -> bytes:
    if target.suffix.lower() not in files.IMAGE_SUFFIXES:
        return f"{text}\n".encode()
    if position.board is None:
        raise GridglanceError(f"{target} cannot be drawn, since the grid is no puzzle of ours.")
    return puzzle_picture(position.board, target)


def _legend(board: Board, symbols: str) -> str:
    """Says what each digit stands for, where symbols have names."""
    labels = symbol_labels(board.rules, symbols)
    pairs = zip(labels, board.rules.nouns, strict=False)
    named = [f"{label} = {noun}" for label, noun in pairs if label.isdigit() and len(noun) > 1]
    return _heading(", ".join(named)) if named else ""


def _heading(title: str) -> str:
    return click.style(f"# {title}", dim=True)


def _highlighted(solution: Board, shown: tuple[int, ...], symbols: str) -> str:
    """The solution, with what is new in blue and what is corrected in red."""
    cells = count()

    def colour(match: re.Match[str]) -> str:
        if match[0].startswith("#") or shown[cell := next(cells)] == solution.cells[cell]:
            return match[0]
        return click.style(match[0], fg="red" if shown[cell] else "bright_blue", bold=True)

    return re.sub(r"#.*|\S+", colour, format_board(solution, symbols))
