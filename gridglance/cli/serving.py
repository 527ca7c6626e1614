"""The `serve` command."""

from __future__ import annotations

from pathlib import Path

import click

from gridglance.cli.options import PATH


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--lan", is_flag=True, help="Serve a phone on your network too, behind a token.")
@click.option("--new-token", is_flag=True, help="Renew the token of --lan, ending old bookmarks.")
@click.option(
    "--watch", type=PATH, metavar="FOLDER", help="Show each new screenshot of this folder."
)
def serve(
    port: int | None, no_browser: bool, lan: bool, new_token: bool, watch: Path | None
) -> None:
    """Start the web page."""
    if new_token and not lan:
        raise click.UsageError("--new-token goes with --lan.")

    from gridglance import web

    web.serve(port, open_browser=not no_browser, lan=lan, new_token=new_token, watch=watch)
