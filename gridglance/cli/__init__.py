"""The command line."""

from gridglance.cli.commands import main

__all__ = ["main"]
