"""Below a step's board: the cells that matter at a size that a phone can show, and its sum."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil, sqrt

from PIL import Image, ImageDraw

from gridglance.solver.model.hint import Candidate
from gridglance.solver.model.markings import short_name
from gridglance.vision.draw.colours import CHARCOAL, PENCIL, WHITE
from gridglance.vision.draw.hints.links import LINK_INKS, paint_link
from gridglance.vision.draw.notes import Face, Role, paint_note
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import font

MOST_CELLS = 10
"""Of a pattern, and twice as many of a chain. More are seen better on the board."""

# In ems of the caption.
TILE = 3.7
HEADING = 1.1
ARROW = 1.25
WORKING = 1.3


@dataclass(frozen=True)
class EnlargedCell:
    name: str
    notes: tuple[tuple[Face, Role], ...]
    verdict: str = ""
    """What the chain has made of the first note: "is" or "is not"."""
    link: tuple[int, bool] | None = None
    """The number of the link that leads here, and whether it is strong."""

    def size(self, em: int) -> tuple[int, int]:
        return round((TILE + ARROW * bool(self.verdict)) * em), round((TILE + HEADING) * em)

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        side, top = round(TILE * em), middle - self.size(em)[1] // 2 + round(0.9 * HEADING * em)
        if self.link:
            self._paint_link(card, left, top + side // 2, em)
        left += self.size(em)[0] - side
        heading = (left + side / 2, top - 0.2 * em)
        ImageDraw.Draw(card).text(heading, self.name, WHITE, font("medium", 0.85 * em), "ms")
        tile = Sheet((side, side))
        tile.rectangle(tile.inset(0), 0.1, WHITE)
        if self.verdict:
            tile.text((0.5, 0.16), self.verdict, CHARCOAL, "bold", 0.17)
        card.alpha_composite(tile.image(), (left, top))
        for (face, role), (x, y, span) in zip(self.notes, self._places(), strict=False):
            note = Sheet((round(span * side),) * 2)
            paint_note(note, role, face, PENCIL)
            at = round(left + (x - span / 2) * side), round(top + (y - span / 2) * side)
            card.alpha_composite(note.image(), at)

    def _places(self) -> Iterator[tuple[float, float, float]]:
        """Each note's middle and diameter, as shares of the tile: the fewer, the larger."""
        count = len(self.notes)
        columns = ceil(sqrt(count))
        rows, top = ceil(count / columns), 0.28 if self.verdict else 0.04
        span = min(0.92 / columns, (0.96 - top) / rows, 0.62)
        for place in range(count):
            row, column = divmod(place, columns)
            x, y = column - (columns - 1) / 2, row - (rows - 1) / 2
            yield 0.5 + x * span, (top + 0.96) / 2 + y * span, span

    def _paint_link(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        assert self.link
        number, is_strong = self.link
        side = round(1.2 * ARROW * em)
        left += round(ARROW * em) - side - em // 8
        arrow = Sheet((side, side))
        paint_link(arrow, is_strong)
        card.alpha_composite(arrow.image(), (left, middle - side // 2))
        at, ink = (left + side / 2, middle - 0.45 * em), LINK_INKS[True][0]
        ImageDraw.Draw(card).text(at, str(number), ink, font("bold", 0.85 * em), "ms")


@dataclass(frozen=True)
class Working:
    """One term of a sum, so that a long sum breaks between its terms."""

    text: str

    def size(self, em: int) -> tuple[int, int]:
        width = font("bold", WORKING * em).getlength(self.text)
        return round(width), round(1.4 * WORKING * em)

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        ImageDraw.Draw(card).text(
            (left, middle), self.text, WHITE, font("bold", WORKING * em), "lm"
        )


def enlarged(overlay: Overlay, size: int, face: Callable[[int], Face]) -> tuple[EnlargedCell, ...]:
    """A chain link by link, or else the cells of a pattern and those in which it removes."""
    if overlay.links:
        chain = tuple(_chain(overlay, size, face))
        return chain if len(chain) <= 2 * MOST_CELLS else ()
    ranked = sorted(
        ("removed" in notes.values(), cell)
        for cell, notes in overlay.notes.items()
        if not {*notes.values()} <= {"noted", "gone"}
    )
    if len(ranked) > MOST_CELLS:
        ranked = [
            (False, cell) for _, cell in ranked if "candidate" in overlay.notes[cell].values()
        ]
    if len(ranked) > MOST_CELLS:
        return ()
    return tuple(
        EnlargedCell(short_name(cell, size), _faces(overlay.notes[cell], face))
        for _, cell in ranked
    )


def _faces(notes: Mapping[int, Role], face: Callable[[int], Face]) -> tuple[tuple[Face, Role], ...]:
    return tuple((face(symbol), role) for symbol, role in sorted(notes.items()))


def _chain(overlay: Overlay, size: int, face: Callable[[int], Face]) -> Iterator[EnlargedCell]:
    def cell(
        node: tuple[Candidate, ...], holds: bool, link: tuple[int, bool] | None = None
    ) -> EnlargedCell:
        notes: dict[int, Role] = {symbol: "candidate" if holds else "gone" for _, symbol in node}
        name = _name(sorted({cell for cell, _ in node}), size)
        return EnlargedCell(name, _faces(notes, face), "is" if holds else "is not", link)

    links, reached = overlay.links, None
    for place, link in enumerate(links):
        if link.start != reached:
            yield cell(link.start, not link.strong)
        is_denied = any(later.strong and later.start == link.end for later in links[place + 1 :])
        is_denied |= all(overlay.notes.get(at, {}).get(own) == "removed" for at, own in link.end)
        is_forced = overlay.forced.issuperset(link.end) and not is_denied
        number = len(overlay.earlier_links) + place + 1
        yield cell(link.end, link.strong or is_forced, (number, link.strong))
        reached = link.end
    linked = {candidate for link in links for candidate in link.end}
    for at, notes in overlay.notes.items():
        out = {own: role for own, role in notes.items() if role == "removed"}
        if out and linked.isdisjoint((at, own) for own in out):
            yield EnlargedCell(short_name(at, size), _faces(out, face), "so not")


def _name(cells: list[int], size: int) -> str:
    """Several cells of one line are named as players write them: r3c4/5."""
    rows, columns = (sorted({divmod(cell, size)[axis] + 1 for cell in cells}) for axis in (0, 1))
    return f"r{'/'.join(map(str, rows))}c{'/'.join(map(str, columns))}"
