"""The `watch` command."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from gridglance import files
from gridglance.cli import batch, console, options, targets
from gridglance.cli.inputs import Job, gather
from gridglance.cli.work import Request, perform_each
from gridglance.findings import Mode
from gridglance.vision.options import ReadOptions


@click.command()
@click.argument("folder", type=options.PATH)
@click.option(
    "--mode",
    type=click.Choice(["answer", "hint", "mistakes"]),
    default="answer",
    show_default=True,
    help="What to give for each.",
)
@click.option(
    "--level", type=click.IntRange(1, 3), default=3, metavar="1|2|3", help="That of a hint."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a board.")
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Keep the newest in this file."
)
@click.option("--out-dir", type=options.PATH, metavar="DIR", help="Write into this folder.")
@click.option("--show", is_flag=True, help="Open what was written.")
@click.option(
    "--catch-up", is_flag=True, help="Start with the images already there that lack an answer."
)
@options.symbols
@options.reading_options
def watch(
    folder: Path,
    mode: Mode,
    level: int,
    as_json: bool,
    output: Path | None,
    out_dir: Path | None,
    show: bool,
    catch_up: bool,
    symbols: str,
    read_options: ReadOptions,
) -> None:
    """Answer each new screenshot in a folder, until Ctrl-C.

    Old images, earlier answers and screenshots with no puzzle are passed over.
    """
    if output and out_dir:
        raise click.UsageError("Choose -o or --out-dir, not both.")
    if output and catch_up:
        raise click.UsageError("--catch-up needs an answer for each image, so it cannot take -o.")

    from gridglance.new_images import Inbox, new_images

    def jobs_for(path: Path) -> list[Job]:
        inputs = gather([str(path)], clipboard=False)
        if output:
            return targets.to_file(inputs, output)
        return targets.to_folder(inputs, out_dir, mode)

    def lacks_an_answer(path: Path) -> bool:
        return not all(map(_is_answered, jobs_for(path)))

    request = Request(mode, read_options, symbols, level, out_dir=out_dir)
    inbox = Inbox(folder, lambda path: catch_up and lacks_an_answer(path))
    announce = partial(console.say, f"Watching {folder}; Ctrl-C stops.")
    try:
        for path in new_images(folder, announce, inbox):
            for report in (each for job in jobs_for(path) for each in perform_each(request, job)):
                if report.record["status"] != "no_board":
                    batch.tell(report, report.name, request, as_json=as_json, show=show)
    except KeyboardInterrupt:
        _say_what_is_left([path for path in inbox.waiting() if output or lacks_an_answer(path)])
        raise


def _is_answered(job: Job) -> bool:
    """Whether it has a picture of ours, or one for its first board, that is no older than it."""
    image = job.path and files.look_up(job.path)
    for own in job, targets.numbered(job, 1):
        if image and own.target and own.signature in files.read_head(own.target):
            answer = files.look_up(own.target)
            return answer is not None and answer.st_mtime >= image.st_mtime
    return False


def _say_what_is_left(paths: list[Path]) -> None:
    if paths:
        names = batch.some_of([path.name for path in paths])
        console.say(
            f"{len(paths)} left unanswered: {names}. "
            "`watch --catch-up` answers every image that lacks an answer."
        )
