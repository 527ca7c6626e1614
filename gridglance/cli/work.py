"""Doing one job: read, answer, write. It may run in a worker process, so it prints nothing."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Literal

import click

from gridglance import files, pipeline
from gridglance.answer import Answer
from gridglance.cli.inputs import Job
from gridglance.findings import Mode, Status
from gridglance.position import Position
from gridglance.record import blank_record
from gridglance.solver import (
    Board,
    GridglanceError,
    format_board,
    format_line,
    sudokuwiki_link,
    symbol_labels,
)
from gridglance.vision.options import ReadOptions

Layout = Literal["grid", "line", "link"]

MOVES_A_LINE = 10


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


@dataclass(frozen=True)
class Report:
    record: dict[str, Any]
    """The JSON object."""
    text: str = ""
    """The result, for a person."""
    note: str = ""
    """What is left to say beside the result."""
    written: Path | None = None


def perform(request: Request, job: Job) -> Report:
    status: Status = "failed"
    try:
        return _perform(request, job)
    except GridglanceError as error:
        status, message = "bad_input", str(error)
    except MemoryError:
        message = f"{job.name} needs more memory than is free; close other programs, or shrink it."
    except Exception as error:  # One input must not cost a batch the rest.
        if job.debug_dir:
            raise
        message = (
            f"{job.name} met a fault in Gridglance ({type(error).__name__}), not in the input; "
            "--debug DIR shows where."
        )
    return Report(blank_record(job.given, status, message), note=message)


def write_puzzle(board: Board, target: Path) -> None:
    """Draw a bare board. It is no answer, so it is not signed as one."""
    from gridglance.overlay import clean_picture
    from gridglance.vision.image.encode import encode

    files.write_whole(target, encode(clean_picture(board)[0], files.picture_suffix(target)))


def _perform(request: Request, job: Job) -> Report:
    if isinstance(job.source, GridglanceError):
        raise job.source
    read_options = replace(request.read_options, debug_dir=job.debug_dir)
    position = pipeline.take_in(job.source, job.name, read_options)
    answer = pipeline.respond(position, request.mode, request.level)
    answer = replace(answer, input=job.given, _path=job.path)
    report = _report(request, position, answer)
    try:
        if request.out_dir:
            files.make_folder(request.out_dir)
        if job.target and request.mode == "read" and report.text:
            _write_reading(position, report.text, job.target)
            return replace(report, written=job.target)
        if job.target and answer.has_picture:
            answer.save(job.target)
            saved = report.record | {"answer_image": str(job.target)}
            return replace(report, record=saved, written=job.target)
    except GridglanceError as error:
        failed = report.record | {"status": "bad_input", "message": str(error)}
        return replace(report, record=failed, note=str(error))
    return report


def _report(request: Request, position: Position, answer: Answer) -> Report:
    found = answer.to_dict()
    message = found["message"]
    if request.mode == "read":
        text = _as_read(position, request)
        is_plain = answer.status == "solved" and not position.has_warnings
        return Report(found, text, "" if is_plain else message)
    if request.mode != "answer":
        return Report(found, message) if answer.has_picture else Report(found, note=message)
    if not request.needs_text:
        return Report(found)
    sections = []
    if position.cells:
        sections.append(f"{_heading('As read')}\n{_as_read(position, request)}")
    if moves := found["moves"]:
        lines = (moves[at : at + MOVES_A_LINE] for at in range(0, len(moves), MOVES_A_LINE))
        listed = "\n".join(" ".join(f"{tile:2}" for tile in line) for line in lines)
        sections.append(f"{_heading('Move these, in order')}\n{listed}")
    elif answer.solution:
        solution = _highlighted(answer.solution, position.cells, request.symbols)
        sections.append(f"{_heading('Solution')}\n{solution}")
    if position.board and (legend := _legend(position.board, request.symbols)):
        sections.append(legend)
    return Report(found, "\n\n".join(sections), message)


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
        return sudokuwiki_link(board)
    return (format_line if request.layout == "line" else format_board)(board, request.symbols)


def _write_reading(position: Position, text: str, target: Path) -> None:
    if target.suffix.lower() not in files.IMAGE_SUFFIXES:
        files.write_whole(target, f"{text}\n".encode())
    elif position.board:
        write_puzzle(position.board, target)
    else:
        raise GridglanceError(f"{target} cannot be drawn, since the grid is no puzzle of ours.")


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
