"""Starting the server, and telling the player where it is."""

from __future__ import annotations

import errno
import io
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import segno

from gridglance import files
from gridglance.solver import GridglanceError
from gridglance.web.access import Gate
from gridglance.web.app import create_app
from gridglance.web.budget import tune_process
from gridglance.web.lan_token import lasting_token
from gridglance.web.network import lan_addresses
from gridglance.web.newest import Watcher
from gridglance.web.transport import Server

USUAL_PORTS = range(8864, 8874)
"""Fixed, because a browser keeps the game and the chosen mode apart for each port."""
WINDOWS_RESERVED = 10013

WHITE_ON_BLACK = "\x1b[97;40m"
PLAIN = "\x1b[0m"


def serve(
    port: int | None = None,
    open_browser: bool = True,
    lan: bool = False,
    new_token: bool = False,
    watch: Path | None = None,
) -> None:
    """Serve the page until Ctrl-C. With no `port`, take the first free one of the usual few."""
    tune_process()
    watcher = Watcher(watch) if watch else None
    addresses = lan_addresses() if lan else []
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        gate = Gate.for_lan(addresses, lasting_token(renew=new_token)) if lan else Gate()
        server = Server(create_app(gate, watcher), listener)
        ending = f":{listener.getsockname()[1]}/" + (f"?token={gate.token}" if lan else "")
        local, *remote = (f"http://{host}{ending}" for host in ("127.0.0.1", *addresses))
        print(f"Gridglance is at {local}")
        if lan:
            _invite_phone(remote)
        if watcher:
            watcher.start()
            print(f"Watching {watch}: each new puzzle there is shown on the page.")
        print("Press Ctrl-C to stop.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[local], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    for candidate in USUAL_PORTS if port is None else [port]:
        if not 0 <= candidate <= 65535:
            raise GridglanceError(f"A port is a number from 0 to 65535, not {candidate}.")
        try:
            return socket.create_server((host, candidate))
        except OSError as error:
            # Windows reserves ranges of ports, and answers as if they were forbidden.
            is_reserved = port is None and getattr(error, "winerror", None) == WINDOWS_RESERVED
            if error.errno != errno.EADDRINUSE and not is_reserved:
                cause = files.cause(error).partition(" (")[0]
                raise GridglanceError(f"Port {candidate} cannot be used: {cause}.") from None
        if port is None:
            print(f"Port {candidate} is in use, so trying the next.", file=sys.stderr)
    taken = (
        f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are" if port is None else f"Port {port} is"
    )
    raise GridglanceError(f"{taken} already in use; choose another with --port.")


def _invite_phone(urls: list[str]) -> None:
    if not urls:
        print("This computer is on no network, so a phone cannot reach it.")
        return
    print(f"On a phone on the same network, open {urls[0]}")
    with suppress(UnicodeEncodeError):  # A terminal without block characters gets the address only.
        print(_qr_code(urls[0]))
    for url in urls[1:]:
        print(f"On another of this computer's networks, it is {url}")


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    # The blocks are the code's light parts, so a light theme would turn it into its negative.
    start, end = (WHITE_ON_BLACK, PLAIN) if sys.stdout.isatty() else ("", "")
    return "\n".join(f"{start}{line}{end}" for line in drawing.getvalue().splitlines())
