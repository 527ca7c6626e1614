"""Puts the proof of a stretch into words and steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from gridglance.solver.families.zip.course import EFFORTS, Course, Edge, Path, edge
from gridglance.solver.families.zip.reasoning import DeadEndError, Fact, grounds
from gridglance.solver.families.zip.stretches import consequences
from gridglance.solver.model.hint import Hint, Link, Step, joined
from gridglance.solver.model.wording import Wording, listing, number, sentence, titled

_CUTS = {"order": "number order", "loop": "no loop", "early": "no early end"}
_FAILURES = {"cut off": "cut off", "blocked": "blocked number"}
FEW_CONSEQUENCES = 4
"""Edges that a supposition may force and still be seen at a glance."""
MOST_CELLS_NAMED = 6
EDGES_A_SENTENCE = 4
MOST_WORDS = 55
"""In a step that has several parts."""


def at_the_end(drawn: Path) -> str:
    return "Look at the end of your path." if drawn[1:] else "Look at the 1."


def told(stretch: Path, proof: list[Fact], drawn: Path, course: Course, words: Wording) -> Hint:
    head = drawn[-1]
    # That the path's end has one way on is said by the last step.
    facts = [
        fact
        for fact in proof
        if fact.rule not in ("drawn", "full") and (fact.rule, fact.cell) != ("exits", head)
    ]
    steps = _packed(_parts(facts, words))
    lead = "That leaves" if steps else "Walls and the path itself leave"
    outline = f"{lead} one way on from {words.cells([head])}"
    if proof[-1] in facts:
        outline = f"That joins on to {words.cells([head])}, so the path goes on"
    cells = words.cells(stretch, "and then")
    last = _step("only way", f"{outline}.", f"{outline}: to {cells}.", [head])
    places = tuple((cell, place) for place, cell in enumerate(stretch, len(drawn) + 1))
    joins = tuple(edge(*step) for step in pairwise((head, *stretch)))
    steps = [_titled(step) for step in (*steps, replace(last, places=places, joins=joins))]
    region = steps[0].region
    rows = sorted({cell // course.size + 1 for cell in region})
    where = f"Look at row{'s' * (len(rows) > 1)} {listing(map(str, rows))}."
    return Hint(
        _hardest(steps),
        (
            at_the_end(drawn) if head in region else where,
            "\n".join(step.outline for step in steps),
            "\n".join(step.reason for step in steps),
        ),
        region,
        frozenset[int]().union(*(step.cells for step in steps)) - {stretch[0]},
        stretch[0],
        len(drawn) + 1,
        tuple(steps),
    )


def _parts(facts: list[Fact], words: Wording) -> Iterator[Step]:
    """Facts of one kind are told together, as early as what they rest on allows."""
    depths: dict[Fact, int] = {}
    for fact in grounds(facts):
        below = max((depths[own] for own in fact.premises), default=0)
        depths[fact] = below + (fact in facts)

    def topic(fact: Fact) -> tuple[int, str, int]:
        return depths[fact], fact.rule, fact.time * (fact.rule == "trial")

    for (_, rule, _), alike in groupby(sorted(facts, key=topic), topic):
        some = list(alike)
        for first in range(0, len(some), EDGES_A_SENTENCE):
            part = some[first : first + EDGES_A_SENTENCE]
            if rule == "trial":
                yield _trial(part[0], words)
            else:
                yield _exits(part, words) if rule == "exits" else _cuts(part, words)


def _packed(parts: Iterable[Step]) -> list[Step]:
    """Short parts share a step, which has the name of the hardest. A trial has its own."""
    packs: list[list[Step]] = []
    for part in parts:
        pack = [*packs[-1], part] if packs else []
        is_short = sum(len(own.reason.split()) for own in pack) <= MOST_WORDS
        if pack and is_short and not any(own.evidence for own in pack):
            packs[-1] = pack
        else:
            packs.append([part])
    return [
        replace(
            joined(
                pack,
                _hardest(pack),
                " ".join(own.outline for own in pack),
                " ".join(own.reason for own in pack),
            ),
            parts=(),
        )
        for pack in packs
    ]


def _hardest(steps: Iterable[Step]) -> str:
    return max((step.technique for step in steps), key=EFFORTS.__getitem__)


def _titled(step: Step) -> Step:
    outline, reason = (titled(step.technique, text) for text in (step.outline, step.reason))
    return replace(step, outline=outline, reason=reason)


def _exits(facts: list[Fact], words: Wording) -> Step:
    cells = list(dict.fromkeys(fact.cell for fact in facts))
    joins = tuple(fact.edge for fact in facts)
    subject = f"{words.cells(cells)} {'have' if cells[1:] else 'has'} no open side to spare"
    step = _step(
        "no side to spare",
        sentence(subject),
        sentence(f"{subject}, so the path takes {_lines(joins, words)}"),
        cells,
    )
    cuts = tuple(dict.fromkeys(own.edge for fact in facts for own in fact.premises))
    return replace(step, joins=joins, cuts=cuts)


def _cuts(facts: list[Fact], words: Wording) -> Step:
    cuts, rule = tuple(fact.edge for fact in facts), facts[0].rule
    clauses = [f"{_lines(cuts, words, 'or')} would {_harm(rule, ())}"]
    if rule == "order":
        clauses = [f"{_lines([own.edge], words)} would {_harm(rule, own.numbers)}" for own in facts]
    verdict = "so those ways are closed" if facts[1:] else "so that way is closed"
    step = _step(
        _CUTS[rule],
        f"Try joining {_lines(cuts, words, 'or')}.",
        sentence(f"{listing(clauses)}, {verdict}"),
        (cell for own in cuts for cell in own),
    )
    return replace(step, cuts=cuts)


def _trial(fact: Fact, words: Wording) -> Step:
    assert fact.dead_end
    inner = consequences(fact)
    forced = [own.edge for own in inner if own.is_joined]
    if any(own.rule == "trial" for own in inner):
        technique = "nested what-if"
    elif len(forced) > FEW_CONSEQUENCES:
        technique = "what-if"
    else:
        technique = _FAILURES.get(fact.dead_end.failure, "dead end")
    way, verb = _lines([fact.edge], words), "leaves out" if fact.is_joined else "takes"
    verdict = "So it takes that way." if fact.is_joined else "So it does not go that way."
    step = _step(
        technique,
        f"Suppose that the path {verb} {way}, and see where that leads.",
        f"Suppose that the path {verb} {way}. {_story(fact, words)} {verdict}",
        fact.edge,
    )
    supposed = [fact.edge] * (not fact.is_joined) + forced
    links = tuple(Link(((first, 0),), ((second, 0),), False) for first, second in supposed)
    joins, cuts = ((fact.edge,), ()) if fact.is_joined else ((), (fact.edge,))
    return replace(
        step, joins=joins, cuts=cuts, links=links, evidence=frozenset(fact.dead_end.cells)
    )


def _story(trial: Fact, words: Wording) -> str:
    """What a supposition forces, and how that fails."""
    assert trial.dead_end
    parts = []
    facts = (fact for fact in consequences(trial) if fact.rule != "full")
    for rule, alike in groupby(facts, lambda fact: fact.rule):
        some = list(alike)
        edges = [fact.edge for fact in some]
        if rule == "exits":
            parts.append(f"Then it must take {_lines(edges, words)}.")
        elif rule != "trial":
            parts.append(f"Then {_lines(edges, words, 'or')} would {_harm(rule, ())}.")
        parts += [
            f"With {_lines([fact.edge], words)}, in the end {failure(fact.dead_end, words)}."
            for fact in some
            if fact.dead_end
        ]
    return " ".join(
        [*parts, f"{'But then' if parts else 'Then'} {failure(trial.dead_end, words)}."]
    )


def _harm(rule: str, numbers: Sequence[int]) -> str:
    if rule == "order":
        return f"join the {numbers[0]} to the {numbers[1]}" if numbers else "skip a number"
    return "close a loop" if rule == "loop" else "end the path with cells left over"


def failure(dead_end: DeadEndError, words: Wording) -> str:
    cells, numbers = dead_end.cells, dead_end.numbers
    named = words.cells(cells[:MOST_CELLS_NAMED])
    if dead_end.failure == "dead end":
        return f"{named} would have no way through"
    if dead_end.failure == "fork":
        return f"the path would fork at {named}"
    if dead_end.failure == "blocked":
        return f"the {numbers[0]} could not reach the {numbers[1]}"
    if dead_end.failure == "cut off":
        if len(cells) > MOST_CELLS_NAMED:
            named = f"the {number(len(cells))} cells round {words.cells(cells[:1])}"
        return f"no stretch between two numbers could reach {named}"
    return f"{_lines([(cells[0], cells[1])], words)} would {_harm(dead_end.failure, numbers)}"


def _lines(edges: Iterable[Edge], words: Wording, conjunction: str = "and") -> str:
    """Such as "r1c2-r1c1-r2c1 and r3c3-r3c4", with edges that meet run together."""
    lines: list[list[int]] = []
    for first, second in edges:
        line = [first, second]
        for other in lines[:] if conjunction == "and" else ():
            for own, theirs in ((a, b) for a in (line, line[::-1]) for b in (other, other[::-1])):
                if theirs[-1] == own[0]:
                    line = theirs + own[1:]
                    lines.remove(other)
                    break
        lines.append(line)
    return listing(("-".join(words.cells([cell]) for cell in line) for line in lines), conjunction)


def _step(technique: str, outline: str, reason: str, cells: Iterable[int]) -> Step:
    region = frozenset(cells)
    return Step(technique, outline, reason, region, region)
