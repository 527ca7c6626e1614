"""Imports run one way, and a family is named only in its own folders and in the list."""

import ast
import re
from pathlib import Path

from gridglance.solver.families import FAMILIES

ROOT = Path(__file__).parents[1]
ROWS = {
    "solver": "model search deduce filling families text repairs play coach __init__",
    "vision": "__init__ image learnt options reading bounds nets locate measure classify looks "
    "draw families decode debug read_grid read",
    "gridglance": "files sources corrections options position looks findings messages record "
    "overlay coach answer boards pipeline api __init__ new_images page check web cli __main__",
}
ORDER = [(layer, row) for layer, rows in ROWS.items() for row in rows.split()]
NAMES = {family.name for family in FAMILIES}
LISTS = {("solver", "__init__"), ("solver", "families", "__init__")}


def modules():
    for layer in ROWS:
        for path in (ROOT / layer).rglob("*.py"):
            parts = path.relative_to(ROOT).with_suffix("").parts
            if parts[:2] not in (("gridglance", "solver"), ("gridglance", "vision")):
                yield parts, ast.parse(path.read_text(encoding="utf-8"))


def imported(tree):
    """Each of our own modules that `tree` imports, as the parts of its path."""
    for node in ast.walk(tree):
        dotted = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            dotted = [f"{node.module}.{alias.name}" for alias in node.names]
        for parts in (name.split(".") for name in dotted if name.startswith("gridglance.")):
            parts = parts[1:] if parts[1] in ROWS else parts
            path = ROOT.joinpath(*parts)
            if not (path.is_dir() or path.with_suffix(".py").is_file()):
                parts = parts[:-1]
            yield (*parts, "__init__") if ROOT.joinpath(*parts).is_dir() else tuple(parts)


def family_of(parts):
    return parts[2] if parts[1] == "families" and parts[2] in NAMES else None


def test_imports_run_one_way():
    upward = {
        (source, target)
        for source, tree in modules()
        for target in imported(tree)
        if ORDER.index(target[:2]) > ORDER.index(source[:2])
    }
    assert not upward


def test_of_the_reader_only_decoding_solves():
    solving = {
        (source, target)
        for source, tree in modules()
        if source[0] == "vision" and source[1] not in ("decode", "read_grid", "read")
        for target in imported(tree)
        if target[0] == "solver" and target[1] != "model" and not family_of(target)
    }
    assert not solving


def test_no_family_is_imported_outside_its_folders_and_the_list():
    reaching = {
        (source, target)
        for source, tree in modules()
        if source not in LISTS
        for target in imported(tree)
        if family_of(target) not in (None, family_of(source))
    }
    assert not reaching


def test_no_family_is_named_outside_its_folders_and_the_list():
    named = {
        (source, node.value)
        for source, tree in modules()
        if source not in LISTS
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if node.value.lower() in NAMES - {family_of(source)}
    }
    quoted = re.compile(f"""["'`]({"|".join(NAMES)})["'`]""", re.IGNORECASE)
    for path in (ROOT / "gridglance/web/static").rglob("*.*"):
        if path.suffix in (".js", ".html", ".css"):
            named |= {(path.name, name) for name in quoted.findall(path.read_text("utf-8"))}
    assert not named
