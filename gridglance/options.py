"""The options of a reading, as the command line, a URL or a program gives them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Any, Literal, TypedDict, Unpack, get_args

from gridglance.solver import GridglanceError
from gridglance.solver.families import FAMILIES, family_named
from gridglance.solver.model.family import PLAIN_VARIANT, Family
from gridglance.solver.model.markings import GOALS, Markings
from gridglance.solver.model.wording import listing
from gridglance.vision.options import Engine, Fix, Point, ReadOptions

ENGINES: tuple[Engine, ...] = get_args(Engine)
PUZZLES = tuple(family.name for family in FAMILIES)
VARIANTS = tuple(dict.fromkeys(name for family in FAMILIES for name in family.variant_names))

_FIX = re.compile(r"\s*r(\d{1,3})\s*c(\d{1,3})\s*=\s*([+!]?)(\S{1,20})\s*", re.IGNORECASE)


class BoardOptions(TypedDict, total=False):
    """What is said of one board. Each may also be the text that the command line takes."""

    puzzle: str | None
    variant: Iterable[str] | None
    ocr: Engine
    crop: Sequence[int] | str | None
    corners: Iterable[Iterable[float]] | Iterable[float] | str | None
    size: int | str | None
    box: Sequence[int] | str | None
    set: Iterable[str] | None
    fixes: Iterable[str] | None
    """Another name for `set`."""
    mark: Iterable[str] | None
    goal: str | None


class Options(BoardOptions, total=False):
    board: int | str | None


REPEATABLE = ("variant", "set", "fixes", "mark")


def options_of(**options: Unpack[Options]) -> ReadOptions:
    """Raises GridglanceError for a value that no board could have."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"There is no option {min(unknown)!r}.")
    ocr, variants = options.get("ocr", "auto"), _texts(options.get("variant"))
    if ocr not in ENGINES:
        raise GridglanceError(f"The engine is {listing(ENGINES, 'or')}, not {ocr!r}.")
    crop, corners = _crop(options.get("crop")), _corners(options.get("corners"))
    if crop and corners:
        raise GridglanceError("Give a crop or the corners, not both.")
    box, size = _box(options.get("box")), _size(options.get("size"))
    size = size or (box[0] * box[1] if box else None)
    goal, marks = options.get("goal"), _texts(options.get("mark"))
    family = _family(_puzzle(options.get("puzzle"), marks), variants, box, goal)
    if family:
        family.checked_size(size)
        if box:
            family.rules(size, Markings(box=box))
    fixes = tuple(map(parse_fix, _texts(options.get("fixes")) + _texts(options.get("set"))))
    return ReadOptions(
        family.name if family else None,
        ocr,
        crop,
        corners,
        size,
        box,
        variants,
        fixes,
        marks=marks,
        goal=goal,
        board=_board(options.get("board")),
    )


def parse_fix(text: str) -> Fix:
    if not (match := _FIX.fullmatch(text)):
        raise GridglanceError(f"{text!r} should name a cell and its symbol, as in r3c4=7.")
    return Fix(int(match[1]), int(match[2]), match[4], {"+": True, "!": False}.get(match[3]))


def _puzzle(name: str | None, marks: tuple[str, ...]) -> str | None:
    """This also refuses a malformed mark before any image is read."""
    if not marks:
        return name
    from gridglance.solver.text.marks import marked_puzzle

    marked = marked_puzzle(marks)
    if name and marked and family_named(name) is not family_named(marked):
        raise GridglanceError(f"The puzzle cannot be both {name} and {marked}.")
    return name or marked


def _family(
    name: str | None, variants: tuple[str, ...], box: object, goal: str | None
) -> Family | None:
    """A variant, a box or a goal says which puzzle it is too."""
    if goal not in (None, *GOALS):
        raise GridglanceError(f"The goal is {listing(GOALS, 'or')}, not {goal!r}.")
    if unknown := [variant for variant in variants if variant not in VARIANTS]:
        raise GridglanceError(f"The variant is {listing(VARIANTS, 'or')}, not {unknown[0]!r}.")
    if PLAIN_VARIANT in variants and len(set(variants)) > 1:
        raise GridglanceError(f"A {PLAIN_VARIANT} puzzle cannot have another variant too.")
    if name is None and not (variants or box or goal):
        return None
    families = FAMILIES if name is None else [family_named(name)]

    def lacking(family: Family) -> list[str]:
        lacks = {
            "variants": not {*variants} <= {*family.variant_names},
            "boxes": box and not family.boxes,
            "goal to choose": goal and "goal" not in family.takes,
        }
        return [what for what in lacks if lacks[what]]

    family = min(families, key=lambda family: len(lacking(family)))
    if lacking(family):
        raise GridglanceError(f"A {family.noun} has no {lacking(family)[0]}.")
    return family


def _board(value: object) -> int | Literal["all"] | None:
    if value is None:
        return None
    if value == "all":
        return "all"
    numbers = _whole_numbers([value], 1)
    if not numbers or numbers[0] < 1:
        raise GridglanceError(f"The board is a number from 1, or all, not {value!r}.")
    return numbers[0]


def _texts(value: Iterable[str] | None) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(map(str, value or ()))


def _numbers(value: Any, count: int) -> list[float] | None:
    """From text such as "1,2" or "3x2", or from a sequence of numbers or of pairs."""
    try:
        parts = re.split(r"[,xX\u00d7]", value) if isinstance(value, str) else list(value)
        flat = [x for part in parts for x in (part if _is_pair(part) else [part])]
        numbers = list(map(float, flat))
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers if len(numbers) == count and all(map(isfinite, numbers)) else None


def _is_pair(part: object) -> bool:
    return isinstance(part, Iterable) and not isinstance(part, str)


def _whole_numbers(value: object, count: int) -> list[int] | None:
    numbers = _numbers(value, count)
    return list(map(int, numbers)) if numbers and all(x.is_integer() for x in numbers) else None


def _crop(value: object) -> tuple[int, int, int, int] | None:
    if value is None:
        return None
    numbers = _whole_numbers(value, 4)
    if not numbers:
        raise GridglanceError(f"A crop is x, y, width and height in whole pixels, not {value!r}.")
    x, y, width, height = numbers
    if min(width, height) < 1:
        raise GridglanceError("A crop's width and height must be above 0.")
    return x, y, width, height


def _corners(value: object) -> tuple[Point, Point, Point, Point] | None:
    if value is None:
        return None
    if not (numbers := _numbers(value, 8)):
        raise GridglanceError("The corners are four points X,Y, clockwise from the top left.")
    first, second, third, fourth = zip(numbers[::2], numbers[1::2], strict=True)
    return first, second, third, fourth


def _size(value: object) -> int | None:
    if value is None:
        return None
    sizes = sorted({size for family in FAMILIES for size in family.sizes})
    numbers = _whole_numbers([value], 1)
    if not numbers or numbers[0] not in sizes:
        known = listing(map(str, sizes), "or")
        raise GridglanceError(f"A board has {known} cells a side, not {value!r}.")
    return numbers[0]


def _box(value: object) -> tuple[int, int] | None:
    if value is None:
        return None
    numbers = _whole_numbers(value, 2)
    if not numbers or min(numbers) < 1:
        raise GridglanceError(f"A box is its rows and columns, as in 3x2, not {value!r}.")
    return numbers[0], numbers[1]
