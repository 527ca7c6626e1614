"""python -m tools.phone FOLDER"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from tools.phone.building import build, gzipped_megabytes
from tools.phone.engine.fetching import BuildError


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.phone", description="Write the app for phones, for any static web host."
    )
    parser.add_argument("folder", type=Path, help="new, empty, or holding an earlier build")
    parser.add_argument("--jobs", type=int, help="files compiled at once (default: one a core)")
    given = parser.parse_args()
    try:
        build(given.folder, given.jobs)
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    print(f"Wrote {given.folder}: {gzipped_megabytes(given.folder):.1f} MB gzipped.")


if __name__ == "__main__":
    main()
