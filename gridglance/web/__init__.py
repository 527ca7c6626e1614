"""The local page, and the HTTP routes behind it."""

from gridglance.web.server import serve

__all__ = ["serve"]
