"""Turns a proof into a hint of short steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridglance.solver.deduce.bits import union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction, Elimination, Line, Placement, Scene
from gridglance.solver.deduce.proof import Proof
from gridglance.solver.model.hint import Hint, Step, joined
from gridglance.solver.model.wording import Wording, sentence, titled

MOST_WORDS = 60
"""In one step. Longer reasoning goes on in the next."""
FEW_REMOVALS = 6
"""A step tells all its removals up to this many, and beyond it only those that the hint needs."""
CELLS_IN_AN_OUTLINE = 12


def told(proof: Proof, start: Position, words: Wording, lost_notes: frozenset[int]) -> Hint:
    graph, placement = start.graph, proof.placement
    cell, value = graph.cell(placement.candidate), graph.symbol(placement.candidate)
    deductions = (*proof.eliminations, placement)
    noted = start.plain & ~start.open
    scene = Scene(words, start, noted)
    chained = [_chained(step, scene) for step in proof.eliminations]
    steps: list[Step] = []
    for index, elimination in enumerate(proof.eliminations):
        needed = union(later.premises for later in deductions[index + 1 :])
        removes = elimination.removes & scene.position.open
        # A chain reads oddly if it passes through a candidate that an earlier step struck out.
        removes &= needed | ~union(chained[index + 1 :])
        needed = removes if removes.bit_count() <= FEW_REMOVALS else removes & needed
        lines = list(elimination.explain(replace(scene, needed=needed)))
        steps += _steps(elimination, lines, replace(scene, needed=needed))
        removed = union(line.removes for line in lines)
        scene = replace(scene, position=scene.position.without(removed))

    lines = list(placement.explain(scene))
    if cell in lost_notes:
        lines.append(Line("Your notes there lack it."))
    steps += _steps(placement, lines, scene)
    steps[-1] = replace(steps[-1], places=((cell, value),))
    telltale = _telltale(start, value)
    steps = [replace(step, cells=step.cells - telltale) for step in steps]

    first, opening = deductions[0], Scene(words, start, noted)
    return Hint(
        technique=max(deductions, key=lambda step: step.hardness).technique,
        reasons=(
            f"Look at {first.pointer(opening)}.",
            "\n".join(step.outline for step in steps),
            "\n".join(step.reason for step in steps),
        ),
        region=steps[0].region,
        evidence=steps[-1].evidence.union(*(step.cells for step in steps[:-1])) - {cell},
        cell=cell,
        value=value,
        steps=tuple(steps),
    )


def told_alone(deduction: Deduction, scene: Scene) -> Step:
    """One deduction as one step, with all that it removes or places."""
    graph = scene.position.graph
    if isinstance(deduction, Elimination):
        scene = replace(scene, needed=deduction.removes & scene.position.open)
    lines = list(deduction.explain(scene))
    parts = list(_steps(deduction, lines, scene))
    if isinstance(deduction, Placement):
        placed = 1 << deduction.candidate
        telltale = _telltale(scene.position, scene.symbol(placed))
        parts = [replace(part, cells=part.cells - telltale) for part in parts]
        parts[-1] = replace(parts[-1], places=graph.spelt(placed))
    reason = titled(deduction.technique, " ".join(line.text for line in lines))
    return joined(parts, deduction.technique, parts[0].outline, reason)


def _telltale(position: Position, symbol: int) -> set[int]:
    """The cells that show a symbol. A ring round one would give the answer away."""
    return set(position.graph.cells_in(position.true & position.graph.of(symbol)))


def _chained(step: Elimination, scene: Scene) -> int:
    lines = step.explain(replace(scene, needed=step.removes & scene.position.open))
    return union(line.candidates | line.supposes for line in lines if line.links or line.supposes)


def _steps(deduction: Deduction, lines: Sequence[Line], scene: Scene) -> Iterator[Step]:
    graph, technique = scene.position.graph, deduction.technique
    region = frozenset(cell for group in deduction.groups(scene) for cell in group.cells)
    sequel = f"{technique}, continued"
    supposed = 0
    for index, part in enumerate(_packed(lines, MOST_WORDS - len(sequel.split()))):
        candidates = union(line.candidates for line in part)
        evidence = union(line.evidence for line in part)
        removes = union(line.removes for line in part)
        supposed = union(line.supposes for line in part) or supposed
        cells = set(graph.cells_in(candidates | supposed))
        if isinstance(deduction, Placement):
            cells.update(deduction.marked(scene))
        title = sequel if index else technique
        outline = _sequel(scene, part) if index else deduction.outline(scene)
        yield Step(
            technique,
            _shortened(titled(title, outline)),
            titled(title, " ".join(line.text for line in part)),
            region=region,
            cells=frozenset(cells),
            evidence=frozenset(graph.cells_in(evidence)),
            candidates=graph.spelt(candidates),
            links=tuple(link for line in part for link in line.links),
            removes=graph.spelt(removes),
            supposes=graph.spelt(supposed),
            shaded=tuple(cage for line in lines for cage in line.shaded),
            working=next((line.working for line in part if line.working), ""),
        )


def _packed(lines: Iterable[Line], most_words: int) -> list[list[Line]]:
    """The lines in as few parts as will do. The last part is never a bare conclusion."""
    parts: list[list[Line]] = []
    for line in lines:
        if parts and not line.starts_step and _length([*parts[-1], line]) <= most_words:
            parts[-1].append(line)
        else:
            parts.append([line])
    if len(parts) > 1 and len(parts[-2]) > 1 and not parts[-1][0].starts_step:
        joined = [parts[-2][-1], *parts[-1]]
        if not any(line.candidates for line in parts[-1]) and _length(joined) <= most_words:
            parts[-2:] = [parts[-2][:-1], joined]
    return parts


def _shortened(outline: str) -> str:
    """An outline that lists very many cells loses its last sentence."""
    is_long = len(outline.split()) > MOST_WORDS and ". " in outline
    return _shortened(f"{outline.rpartition('. ')[0]}.") if is_long else outline


def _length(lines: Iterable[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


def _sequel(scene: Scene, lines: Sequence[Line]) -> str:
    """The outline of a step that carries on from the one before."""
    graph = scene.position.graph
    cells = list(dict.fromkeys(cell for line in lines for cell in graph.cells_in(line.candidates)))
    struck = graph.cells_in(union(line.removes for line in lines))
    clauses = []
    if lines[0].supposes:
        clauses.append(f"take the next choice, in {scene.cells(lines[0].supposes)}")
    if cells:
        clauses.append(f"follow it through {scene.words.cells(cells[:CELLS_IN_AN_OUTLINE])}")
    if struck:
        clauses.append(
            f"see what that rules out in {scene.words.cells(struck[:CELLS_IN_AN_OUTLINE])}"
        )
    return " ".join(map(sentence, clauses or ["see what follows from that"]))
