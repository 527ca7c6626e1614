"""Reading one placed grid: classify, propose, decode."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from gridglance.solver.families import FAMILIES, family_named
from gridglance.vision.classify import NO_BOARD, OTHER_GAME, OTHER_RULES, classify
from gridglance.vision.decode.decoding import decode
from gridglance.vision.decode.pinning import with_markings_that_fit
from gridglance.vision.decode.priors import puzzle_score
from gridglance.vision.decode.search import LEAD
from gridglance.vision.decode.status import likeliest
from gridglance.vision.families.proposers import proposers_of
from gridglance.vision.measure.digit_board import digit_board, glyphs_of, upright
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import picture_board
from gridglance.vision.options import Corrections
from gridglance.vision.reading import TRUSTED, Artwork, Evidence, Reading, Refusal

WORTH_ASKING = 0.002  # the classifier's probability from which a second family is asked


def read_cells(cells: Measurements, corrections: Corrections, family: str | None = None) -> Reading:
    """The best reading of one grid. With `family`, that it is that family's is not in question."""
    options = cells.read_options
    readings = list(_readings(cells, corrections, family or options.puzzle))
    if readings and (family or options.is_told):
        return replace(max(readings, key=lambda reading: reading.score), score=math.inf)
    best = likeliest(readings) if readings else None
    if best and not (best.refusal and best.refusal.status == "unsupported"):
        return best
    if not (best and _is_near_miss(best, cells)):
        best = _unclaimed(cells, corrections)
    assert best.refusal is not None
    # With its look set aside, a board that the player names is judged by the rules alone.
    would_help = not options.puzzle and any(puzzle_score(r.facts, 0.5) > 0 for r in readings)
    return replace(best, refusal=replace(best.refusal, advice="puzzle" if would_help else None))


def is_a_board(cells: Measurements) -> bool:
    """Whether a grid that is no puzzle of ours is some game's all the same."""
    return cells.measure(classify)[NO_BOARD] < 0.5


def _is_near_miss(reading: Reading, cells: Measurements) -> bool:
    """Whether it tells the player anything that the grid is no board of this family."""
    if reading.evidence is None or reading.evidence.unexplained is None:
        return reading.score > 0
    rest = {**reading.facts, "unexplained": 0}
    gain = puzzle_score(rest, 0.5) - puzzle_score(reading.facts, 0.5)
    return reading.score + gain > -LEAD or cells.measure(classify)[OTHER_RULES] > 0.5


def _readings(cells: Measurements, corrections: Corrections, name: str | None) -> Iterator[Reading]:
    """By each style of each family, likeliest first, until one leaves the others no chance."""
    match = None
    if cells.read_options.looks:
        from gridglance.vision.looks import applying, matching

        if match := cells.measure(matching.recognise):
            name, cells = match.look.puzzle, replace(cells, taught=match.taught)
    # The likeliest is asked about any board: a proof outweighs a look that training never met.
    bar = 0 if name or is_a_board(cells) else WORTH_ASKING
    for look, family, style in sorted(_looks(cells, name), reverse=True):
        if look < bar:
            return
        bar = max(bar, WORTH_ASKING)
        proposer = proposers_of(family).get(style)
        evidence = proposer(cells) if proposer else None
        if evidence is None:
            continue
        if match:
            evidence = applying.with_look(evidence, cells, match.look)
        if cells.read_options.markings:
            evidence = with_markings_that_fit(evidence, cells.read_options.markings)
        reading = decode(evidence, corrections)
        score = puzzle_score(reading.facts, with_added_rules(look, reading, cells))
        yield replace(reading, score=score)
        if reading.is_proved and score > LEAD:
            bar = look * (1 - TRUSTED)


def with_added_rules(look: float, reading: Reading, cells: Measurements) -> float:
    """Rules that we do not know cannot change an answer that the plain ones force."""
    if reading.facts["solved"] and reading.evidence and reading.evidence.plain_rules_may_settle:
        return min(look + cells.measure(classify)[OTHER_RULES], 1)
    return look


def _looks(cells: Measurements, name: str | None) -> list[tuple[float, str, str]]:
    """The probability of each family and style that the grid's size allows."""
    families = [f.name for f in FAMILIES if cells.grid.size in f.sizes and name in (None, f.name)]
    if name is None:
        classes = ((look, *each.partition("/")) for each, look in cells.measure(classify).items())
        return [(look, family, style) for look, family, _, style in classes if family in families]
    styles = list(proposers_of(name)) if families else []
    known = cells.measure(classify) if len(styles) > 1 else {}
    shares = [known.get(f"{name}/{style}", 0) + WORTH_ASKING for style in styles]
    return [(share / sum(shares), name, style) for share, style in zip(shares, styles, strict=True)]


def _unclaimed(cells: Measurements, corrections: Corrections) -> Reading:
    """What the cells show, for a player who wants to see why."""
    if not (is_a_board(cells) or cells.read_options.corners):
        blank = Refusal("unsupported", "it is no board")
        return Reading(cells.grid, (0,) * cells.grid.size**2, Artwork({}), None, refusal=blank)
    if glyphs_of(cells).shows_pictures:
        symbols = picture_board(cells, None)
    else:
        # No answer rests on them, so they are not worth starting Tesseract for.
        options = replace(cells.read_options, ocr="builtin")
        symbols = digit_board(cells := upright(replace(cells, read_options=options)))
    size, name, classes = cells.grid.size, cells.read_options.puzzle, cells.measure(classify)
    wanted = family_named(name).noun if name else "puzzle that Gridglance knows"
    reason = f"a grid of {size}x{size} such cells is no {wanted}"
    if cells.candidate.overhang * size > 0.5:
        reason = "its cells do not form one square board"
    elif classes[OTHER_RULES] > classes[OTHER_GAME]:
        reason = "it shows markings of rules that Gridglance does not solve"
    reading = decode(Evidence("", cells.candidate, (), symbols), corrections)
    return replace(reading, refusal=Refusal("unsupported", reason))
