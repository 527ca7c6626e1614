"""Who may use the server.

Any website that the player visits can make their browser call a local server, and under `--lan`
so can anyone on the network. The Host and Origin checks stop the first, and the token the second.
"""

from __future__ import annotations

import re
import secrets
import socket
from dataclasses import dataclass

from werkzeug.wrappers import Request

LOOPBACK_HOSTS = frozenset({"localhost", "127.0.0.1", "[::1]"})

_PORT = re.compile(r":[0-9]+$")


@dataclass(frozen=True)
class Gate:
    """By default, lets in whatever calls this computer by a loopback name."""

    hosts: frozenset[str] = LOOPBACK_HOSTS
    token: str | None = None

    @classmethod
    def for_lan(cls, addresses: list[str], token: str) -> Gate:
        name = socket.gethostname().lower().partition(".")[0]
        return cls(LOOPBACK_HOSTS | {name, f"{name}.local", *addresses}, token)

    def objection(self, request: Request) -> str | None:
        """Why the request is refused, from its headers alone; None to let it in."""
        host = request.headers.get("Host", "").lower()
        if _PORT.sub("", host) not in self.hosts:
            return "Gridglance answers only at the address that it printed when it started."
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            return "Gridglance takes no requests from other websites."
        if self.token and not any(map(self.is_token, _offered_tokens(request))):
            return (
                "The token is missing or out of date: "
                "open the whole address that Gridglance printed, or scan its QR code."
            )
        return None

    def is_token(self, offer: str | None) -> bool:
        if not (offer and self.token):
            return False
        return secrets.compare_digest(offer.encode(errors="replace"), self.token.encode())


def cookie_name(request: Request) -> str:
    """Browsers share cookies among the ports of a host, and two servers have two tokens."""
    return f"gridglance-{request.environ['SERVER_PORT']}"


def _offered_tokens(request: Request) -> list[str | None]:
    bearer = request.authorization.token if request.authorization else None
    return [request.args.get("token"), bearer, request.cookies.get(cookie_name(request))]
