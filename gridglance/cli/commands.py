"""The commands, and how the program ends."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from gridglance import __version__, files
from gridglance.cli import console, options
from gridglance.cli.call import Call
from gridglance.cli.parallel import prepare_process
from gridglance.cli.work import puzzle_picture
from gridglance.options import PUZZLES, options_of
from gridglance.solver import GridglanceError, Markings, family_named, format_board, new_puzzle
from gridglance.solver.families import FAMILIES
from gridglance.vision.options import Engine

# What a shell reports for a program that the signal ended.
INTERRUPTED = 130
PIPE_CLOSED = 141

COMMANDS = {
    **dict.fromkeys(("solve", "hint", "mistakes")),
    "explain": "coaching:explain",
    "rate": "coaching:rate",
    **dict.fromkeys(("read", "new")),
    "serve": "serving:serve",
    "watch": "watch:watch",
    "check": None,
    "learn": "looks:learn",
    "looks": "looks:list_looks",
}
"""In the order of the help. Those that are not in this file are imported when they are called."""
USUAL_LEVEL = "medium"
LEVELS = tuple(dict.fromkeys(level for family in FAMILIES for level in family.levels))


@contextmanager
def _ending(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        # Click repeats an extra argument as it was typed, terminal codes and all.
        lines = error.format_message().expandtabs().split("\n")
        if (shown := list(map(console.printable, lines))) == lines:
            raise
        raise click.UsageError("\n".join(shown), error.ctx) from None
    except GridglanceError as error:
        console.say(str(error))
        ctx.exit(2)
    except KeyboardInterrupt:
        console.say("Stopped.")
        ctx.exit(INTERRUPTED)
    except BrokenPipeError:
        ctx.exit(PIPE_CLOSED)
    except OSError:
        # Click prints the help itself. If that is what failed, writing again fails again.
        with _ending(ctx):
            console.emit("")
        raise


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> None:
        console.prepare_streams()
        prepare_process()
        with _ending(ctx):
            ctx.exit(super().invoke(ctx) or 0)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name, Click suggests the nearest of those that it has.
        homes = [COMMANDS[cmd_name]] if cmd_name in COMMANDS else list(COMMANDS.values())
        for home in filter(None, homes):
            module, name = home.split(":")
            self.add_command(getattr(import_module(f"{__package__}.{module}"), name))
        return super().get_command(ctx, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending(ctx):
            return super().parse_args(ctx, ["solve", *args] if self._is_for_solve(args) else args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Puzzles"):
            formatter.write_dl([(family.name, family.how_to_play) for family in FAMILIES])

    def _is_for_solve(self, args: list[str]) -> bool:
        """A bare word that names no file is a mistyped command, and is reported as one."""
        if not args or args[0] in (*COMMANDS, "-h", "--help", "--version"):
            return False
        is_word = args[0].isascii() and args[0].isalpha()
        return not is_word or files.look_up(Path(args[0])) is not None


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gridglance")
def main() -> None:
    """Drop in a puzzle screenshot, get it back with the answer drawn on.

    An INPUT is an image, a text file, a folder of images, a board typed on one line, or - for
    standard input.

    \b
      gridglance screenshot.png
      gridglance hint screenshot.png --level 1
      gridglance serve
    """


@main.command()
@options.input_options
def solve(**given: Any) -> int:
    """Print the solution, and draw it on the image.

    The picture is NAME.answer.png beside the image. A typed board is drawn with -o or --out-dir.
    """
    return Call(**given).run("answer")


@main.command()
@options.input_options
@click.option(
    "--level",
    type=click.IntRange(1, 3),
    default=3,
    metavar="1|2|3",
    help="1 where to look, 2 why, 3 the symbol (the default).",
)
@click.option(
    "--next", "one_step", is_flag=True, help="One step only, which may just remove notes."
)
@click.option(
    "--why", is_flag=True, help="If an entry is wrong, show the contradiction that it leads to."
)
def hint(level: int, one_step: bool, why: bool, **given: Any) -> int:
    """Give one next step, never the solution.

    The picture is NAME.hint.png beside the image.
    """
    return Call(**given).run("hint", level=level, one_step=one_step, why=why)


@main.command()
@options.input_options
def mistakes(**given: Any) -> int:
    """Mark your wrong entries, and show nothing else.

    The picture is NAME.mistakes.png beside the image.
    """
    return Call(**given).run("mistakes")


@main.command()
@options.input_options
@click.option("--line", is_flag=True, help="Print the board on one line.")
@click.option("--link", is_flag=True, help="Print a link to a 9x9 board on SudokuWiki.")
def read(line: bool, link: bool, **given: Any) -> int:
    """Print only the board as read."""
    if line and link:
        raise click.UsageError("Choose --line or --link, not both.")
    return Call(**given).run("read", layout="line" if line else "link" if link else "grid")


@main.command()
@click.argument("puzzle", type=click.Choice(PUZZLES), required=False)
@click.option("--level", type=click.Choice(LEVELS), help=f"The default is {USUAL_LEVEL}.")
@click.option("--technique", metavar="NAME", help="The hardest step that it takes, such as x-wing.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzle.")
@click.option("-o", "--output", type=options.PATH, metavar="FILE.png", help="Draw it too.")
@options.variant
@options.size
@options.goal
@options.symbols
def new(
    puzzle: str | None,
    level: str | None,
    technique: str | None,
    goal: str | None,
    seed: int | None,
    output: Path | None,
    variant: tuple[str, ...],
    size: int | None,
    symbols: str,
) -> None:
    """Print a new puzzle with exactly one solution."""
    if technique is not None:
        from gridglance.solver.coach import practice_puzzle

        if level or goal:
            raise click.UsageError(
                f"Choose --technique or --{'level' if level else 'goal'}, not both."
            )
        board = practice_puzzle(puzzle, technique, seed, size=size, variants=variant)
    elif goal:
        name = str(options_of(puzzle=puzzle, goal=goal, variant=variant).puzzle)
        rules = family_named(name).rules(size, Markings(goal=goal))
        board = new_puzzle(rules, level or USUAL_LEVEL, seed)
    else:
        name = puzzle or PUZZLES[0]
        board = new_puzzle(name, level or USUAL_LEVEL, seed, size=size, variants=variant)
    if output:
        files.write_whole(output, puzzle_picture(board, output))
        console.say(f"Wrote {output}")
    console.emit(format_board(board, symbols))


@main.command()
@click.argument("folders", nargs=-1, type=options.PATH, metavar="[FOLDER|IMAGE]...")
@click.option(
    "--report",
    type=options.PATH,
    metavar="FILE.html",
    help="Write a page that shows every image with its misreads marked.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object an image.")
@options.ocr
def check(folders: tuple[Path, ...], report: Path | None, as_json: bool, ocr: Engine) -> int:
    """Compare recognition with each image's label.

    The label of NAME.png is NAME.txt or NAME.dat. With none named, the samples are used.
    """
    from gridglance.cli.checking import check_folders

    return check_folders(folders, report, ocr, as_json)
