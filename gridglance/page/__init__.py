"""What the page asks: JSON and bytes in, the same out. It knows no server.

Each module adds its own routes to the table in `routes`.
"""

from gridglance.page.bundled import setup
from gridglance.page.details import Details, Upload, as_level, as_mode

__all__ = ["Details", "Upload", "as_level", "as_mode", "setup"]
