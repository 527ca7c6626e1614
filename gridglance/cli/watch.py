"""The `watch` command."""

from __future__ import annotations

from pathlib import Path

import click

from gridglance.cli import batch, console, options, targets
from gridglance.cli.inputs import gather
from gridglance.cli.work import Request, perform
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
    symbols: str,
    read_options: ReadOptions,
) -> None:
    """Answer each new screenshot in a folder, until Ctrl-C.

    Old images, earlier answers and screenshots with no puzzle are passed over.
    """
    if output and out_dir:
        raise click.UsageError("Choose -o or --out-dir, not both.")

    from gridglance.new_images import new_images

    request = Request(mode, read_options, symbols, level, out_dir=out_dir)
    for path in new_images(folder, lambda: console.say(f"Watching {folder}; Ctrl-C stops.")):
        inputs = gather([str(path)], clipboard=False)
        jobs = (
            targets.to_file(inputs, output) if output else targets.to_folder(inputs, out_dir, mode)
        )
        for job in jobs:
            report = perform(request, job)
            if report.record["status"] != "no_board":
                batch.tell(report, job.name, request, as_json=as_json, show=show)
