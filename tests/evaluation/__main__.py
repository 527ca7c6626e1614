"""The gate: score the whole product, and fail if a count has fallen or a fault has risen."""

import argparse
import os
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

from tests.evaluation.rows import Row, rows_at_hand
from tests.evaluation.scoring import scored
from tests.evaluation.table import Scores, changes, read_table, write_table


def chosen(patterns: list[str]) -> list[Row]:
    known, rows = rows_at_hand(), []
    for pattern in patterns or ["*"]:
        matches = [r for r in known if fnmatchcase(r.name, pattern) or f"{pattern}/" in r.name]
        if not matches and not Path(pattern).is_dir():
            names = ", ".join(row.name for row in known)
            raise SystemExit(f"{pattern} is neither a folder nor one of the rows: {names}.")
        rows += matches or [Row(Path(pattern).resolve().name, Path(pattern))]
    return list(dict.fromkeys(rows))


def holds(held: Scores | None, new: Scores) -> bool:
    if held is None:
        print("  The table has no such row.")
        return False
    if held.fingerprint != new.fingerprint:
        print("  These are not the images and labels that the table was written on.")
    moved = list(changes(held, new))
    for is_worse, line in moved:
        print(f"  {'WORSE' if is_worse else 'moved'}: {line}")
    return not any(is_worse for is_worse, _ in moved)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tests.evaluation", description=__doc__)
    parser.add_argument(
        "rows", nargs="*", help="such as drawn, shared/fruit, '*fruit' or a folder; default: all"
    )
    parser.add_argument("--write", action="store_true", help="put these rows into the table")
    parser.add_argument("--table", type=Path, default=Path(__file__).with_name("table.toml"))
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    arguments = parser.parse_args()
    table, failed = read_table(arguments.table), []
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRIDGLANCE_HOME"] = home  # or the looks that a developer has taught would count
        for row, scores in scored(chosen(arguments.rows), arguments.jobs):
            print(f"{row.name}: {scores}")
            if not holds(table.get(row.name), scores):
                failed.append(row.name)
            if arguments.write:
                table[row.name] = scores
                write_table(arguments.table, table)
            sys.stdout.flush()
    if failed and not arguments.write:
        raise SystemExit(f"The gate fails on {', '.join(failed)}. To accept a trade, use --write.")


if __name__ == "__main__":
    main()
