"""One call of a command that takes boards: from its arguments to its jobs."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from gridglance.cli import batch, targets
from gridglance.cli.inputs import Inputs, Job, gather
from gridglance.cli.work import Request
from gridglance.findings import Mode
from gridglance.vision.options import ReadOptions


@dataclass(frozen=True)
class Call:
    """The values of `options.input_options`."""

    arguments: tuple[str, ...]
    as_json: bool
    output: Path | None
    out_dir: Path | None
    read_options: ReadOptions
    clipboard: bool
    show: bool
    debug: Path | None
    symbols: str

    def run(self, mode: Mode, **details: Any) -> int:
        """Returns the exit status. `details` are further fields of the Request."""
        inputs = self.inputs()
        request = Request(mode, self.read_options, self.symbols, out_dir=self.out_dir, **details)
        jobs = self._placed(inputs, mode)
        if self.debug:
            jobs = targets.with_debug_folders(inputs, jobs, self.debug)
        return batch.run(
            request, jobs, as_json=self.as_json, show=self.show, skipped=inputs.skipped
        )

    def inputs(self) -> Inputs:
        """A job for each input, as yet with nowhere to write."""
        if not self.arguments and not self.clipboard:
            raise click.UsageError("Give an image, a text file or a typed board, or --clipboard.")
        if self.output and self.out_dir:
            raise click.UsageError("Choose -o or --out-dir, not both.")
        puzzle, board = self.read_options.puzzle, self.read_options.board
        number = board if isinstance(board, int) else None
        return gather(self.arguments, clipboard=self.clipboard, puzzle=puzzle, board=number)

    def _placed(self, inputs: Inputs, mode: Mode) -> list[Job]:
        if self.output:
            return targets.to_file(inputs, self.output)
        jobs = targets.to_folder(inputs, self.out_dir, mode)
        if self.show and not self.out_dir and not any(job.target for job in jobs):
            import tempfile

            # The viewer opens the file after we have gone, so it is left for the system to clear.
            return targets.to_folder(inputs, Path(tempfile.mkdtemp(prefix="gridglance-")), mode)
        return jobs
