"""The one table of the page's routes, which Flask and the phone's worker both serve.

A module of this package adds its own with `get`, `post` and `post_with_file`. A route with a
`media_type` returns bytes, or None for "not found". Any other returns what can be written as JSON.
"""

from __future__ import annotations

import json
import pkgutil
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gridglance.page.details import Details, Upload, understanding

Handler = TypeVar("Handler", bound=Callable[..., Any])

JSON = "application/json"
_ARGUMENT = re.compile(r"<\w+>")


class Reply(NamedTuple):
    media_type: str
    body: bytes


@dataclass(frozen=True)
class Route:
    method: str
    pattern: str
    """Such as `samples/<name>`, under `page/`."""
    handler: Callable[..., Any]
    media_type: str = JSON
    takes_file: bool = False
    every: Callable[[], Iterable[tuple[object, ...]]] | None = None

    def reply(self, path: str, details: str = "", upload: Upload | None = None) -> Reply | None:
        """`details` is the JSON that was posted."""
        if self.method == "GET":
            made = self.handler(*self.arguments_in(path) or ())
        else:
            with understanding():
                sent: Details = dict(json.loads(details))
            made = self.handler(sent, upload) if self.takes_file else self.handler(sent)
        if self.media_type == JSON:
            return Reply(JSON, json.dumps(made, separators=(",", ":")).encode())
        return None if made is None else Reply(self.media_type, made)

    def arguments_in(self, path: str) -> tuple[str, ...] | None:
        found = re.fullmatch(_ARGUMENT.sub("([^/]+)", re.escape(self.pattern)), path)
        return found.groups() if found else None


_ROUTES: list[Route] = []


def get(
    pattern: str,
    media_type: str = JSON,
    every: Callable[[], Iterable[tuple[object, ...]]] | None = None,
) -> Callable[[Handler], Handler]:
    """`handler(*the pattern's arguments)`, as text.

    If its replies never change, `every` lists all the arguments that it takes. The static app then
    holds them as files, which need no engine and can be the `src` of an image.
    """
    return _adding("GET", pattern, media_type=media_type, every=every)


def post(pattern: str, media_type: str = JSON) -> Callable[[Handler], Handler]:
    """`handler(details)`. It is light, and waits for no picture that is being read."""
    return _adding("POST", pattern, media_type=media_type)


def post_with_file(pattern: str, media_type: str = JSON) -> Callable[[Handler], Handler]:
    """`handler(details, upload or None)`."""
    return _adding("POST", pattern, media_type=media_type, takes_file=True)


def find(method: str, path: str) -> Route | None:
    fitting = (r for r in _table() if r.method == method and r.arguments_in(path) is not None)
    return next(fitting, None)


def fixed_replies() -> Iterator[tuple[str, Reply]]:
    """Each path whose reply never changes."""
    for route in _table():
        for arguments in route.every() if route.every else ():
            path = _ARGUMENT.sub("{}", route.pattern).format(*arguments)
            if reply := route.reply(path):
                yield path, reply


def _adding(method: str, pattern: str, **more: Any) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        _ROUTES.append(Route(method, pattern, handler, **more))
        return handler

    return add


@cache
def _table() -> list[Route]:
    """The most particular patterns first."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
    return sorted(_ROUTES, key=lambda route: route.pattern.count("<"))
