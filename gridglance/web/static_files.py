"""What the server and the static app both say of the page's files."""

from __future__ import annotations

from pathlib import Path

FOLDER = Path(__file__).parent / "static"
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
"""Windows takes these from its registry, where they are often wrong."""
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'"
)
ICON_SIDES = (192, 512)
PAPER = "#f6f5f1"


def manifest(query: str = "") -> dict[str, object]:
    """The web app manifest. `query` ends each of its addresses."""
    icons = [
        {"src": f"static/icon-{side}.png{query}", "sizes": f"{side}x{side}", "type": "image/png"}
        for side in ICON_SIDES
    ]
    return {
        "name": "Gridglance",
        "start_url": f"./{query}",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [icon | {"purpose": "any maskable"} for icon in icons],
    }
