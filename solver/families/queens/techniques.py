"""How players reason about Queens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from gridglance.solver.deduce.bits import bit_set, lowest, members, narrow_choices, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import CELLS_A_SENTENCE, Elimination, Line, Placement, Scene
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.chains import find_chains
from gridglance.solver.deduce.techniques.singles import InGroup
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import listing, number, sentence

LONGEST_CHAIN = 3
"""Strong links. Beyond that, players find it easier to try a queen and see."""
EFFORT_OF_A_LINE = 0.1
"""It breaks ties: a colour is easier to see than a row or a column."""


def find_last_free_cells(position: Position) -> Iterator[Placement]:
    for demand in position.demands:
        places = demand.candidates & position.open
        if demand.group and places.bit_count() == 1:
            yield LastFreeCell(
                position.gone(demand.candidates), lowest(places), demand.group, places
            )


def find_confinements(position: Position, counts: range) -> Iterator[Elimination]:
    free: dict[str, dict[Group, int]] = {}
    for group, cells in position.graph.groups.items():
        if cells & position.open:
            free.setdefault(group.kind, {})[group] = cells & position.open
    for inner, outer in permutations(free.values(), 2):
        covers = list(outer)
        hits = {
            group: bit_set(n for n, cover in enumerate(covers) if outer[cover] & cells)
            for group, cells in inner.items()
        }
        # More than half say the same as the other half do, the other way round.
        for count in (count for count in counts if 2 * count <= len(inner)):
            for bases, hit in narrow_choices(hits, count, count):
                taken = [covers[index] for index in members(hit)]
                body, cover = (
                    union(map(position.graph.groups.__getitem__, own)) for own in (bases, taken)
                )
                if cover & ~body & position.open:
                    yield Confinement(body & ~cover, cover & ~body, bases, taken, body & cover)


def find_blockings(position: Position) -> Iterator[Elimination]:
    for demand in position.demands:
        places = demand.candidates & position.open
        if demand.group and places and (seen := position.sight(places)):
            yield Blocking(position.gone(demand.candidates), seen, demand.group, places)


class LastFreeCell(InGroup):
    technique = "last free cell"

    @property
    def effort(self) -> float:
        return 1 + EFFORT_OF_A_LINE * (self.group.kind != "region")

    def outline(self, scene: Scene) -> str:
        if len(self.group.cells) == 1:
            return sentence(f"{scene.cells(self.places)} is a region by itself")
        return sentence(f"{scene.words.group(self.group)} has only one cell left for its queen")

    def explain(self, scene: Scene) -> Iterable[Line]:
        barred, plain = self.barred(scene), scene.position.plain
        causes = [
            cause
            for cause, cells in (
                ("ruled out by a queen on the board", barred & ~plain),
                ("crossed out by you", barred & scene.noted),
                ("crossed out above", barred & plain & ~scene.noted),
            )
            if cells
        ]
        text = self.outline(scene)
        if causes:
            subject = "The other is" if barred.bit_count() == 1 else "The others are"
            text += f" {subject} {listing(causes, 'or')}."
        yield Line(text, self.places, evidence=self.blockers(scene))
        yield Line(scene.verdict(self.candidate))


@dataclass(eq=False)
class Confinement(Elimination):
    """Some regions or lines have all their free cells in as many others, and so fill those."""

    bases: Sequence[Group]
    covers: Sequence[Group]
    places: int
    technique = "confinement"

    @property
    def effort(self) -> float:
        return 3.0 * len(self.bases) + EFFORT_OF_A_LINE * (self.bases[0].kind != "region")

    def groups(self, scene: Scene) -> Sequence[Group]:
        return self.bases

    def outline(self, scene: Scene) -> str:
        bases, covers = map(scene.words.groups, (self.bases, self.covers))
        return sentence(f"all the free cells of {bases} lie in {covers}")

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield Line(self.outline(scene), self.places & scene.position.open)
        kind, count = self.covers[0].kind, len(self.bases)
        lead = f"Their {number(count)} queens fill those {kind}s, so"
        lead = lead if count > 1 else f"Its queen will be that {kind}'s only one, so"
        is_all = scene.needed == self.removes & scene.position.open
        if is_all and scene.needed.bit_count() > CELLS_A_SENTENCE:
            rest = f"the rest of the {kind}{'s' * (count > 1)}"
            yield Line(f"{lead} cross out {rest}.", removes=scene.needed)
        else:
            yield from scene.ruled_out(lead)


@dataclass(eq=False)
class Blocking(Elimination):
    """A queen in some cell would rule out every free cell of a region or line."""

    group: Group
    places: int
    technique = "blocking"

    @property
    def effort(self) -> float:
        return 3.2 + 0.2 * self.places.bit_count()

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.group]

    def outline(self, scene: Scene) -> str:
        group = scene.words.group(self.group)
        return f"Look for cells where a queen would rule out every free cell of {group}."

    def explain(self, scene: Scene) -> Iterable[Line]:
        group, places = scene.words.group(self.group), scene.cells(self.places, "or")
        yield Line(f"The queen of {group} must go in {places}.", self.places)
        each = "both" if self.places.bit_count() == 2 else "all"
        yield from scene.ruled_out(f"No other queen may rule them {each} out, so")


_FIRST_LOOKS = (partial(find_confinements, counts=range(1, 2)), find_blockings)

REPERTOIRE = Repertoire(
    (find_last_free_cells,),
    {
        Grade.BASIC: _FIRST_LOOKS,
        Grade.PATTERN: (partial(find_confinements, counts=range(2, 8)),),
        Grade.CHAIN: (partial(find_chains, longest=LONGEST_CHAIN),),
        Grade.WHAT_IF: (find_what_ifs,),
        Grade.LONG_WHAT_IF: (partial(find_what_ifs, helpers=_FIRST_LOOKS),),
    },
)
