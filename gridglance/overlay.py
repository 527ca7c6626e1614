"""From findings to a picture: which symbols, marks and caption each mode shows."""

from __future__ import annotations

from gridglance import messages
from gridglance.findings import Findings
from gridglance.position import Position
from gridglance.solver import GridglanceError
from gridglance.vision.draw import Caption, Mark, Overlay, Tone, draw_board, draw_overlay
from gridglance.vision.image.grid import Pixels


def draw(position: Position, findings: Findings, *, captioned: bool = True) -> Pixels:
    tone = _tone(position, findings) if captioned else None
    caption = Caption(messages.caption(position, findings), tone) if tone else None
    if position.image is not None and position.reading is not None:
        image, reading = position.image, position.reading
    elif position.board is not None:
        image, reading = draw_board(position.board, caption)
    else:
        raise GridglanceError("There is no board to draw on.")
    symbols = _symbols(position, findings)
    region = findings.hint.region if findings.hint else frozenset()
    overlay = Overlay(symbols, _marks(position, findings), region, caption)
    return draw_overlay(image, reading, overlay)


def _symbols(position: Position, findings: Findings) -> dict[int, int]:
    shown = position.cells
    symbols = {cell: shown[cell] for cell in position.played}
    if findings.solution:
        solution = enumerate(findings.solution)
        symbols |= {cell: symbol for cell, symbol in solution if symbol != shown[cell]}
    if findings.hint and findings.level == 3:
        symbols[findings.hint.cell] = findings.hint.value
    return symbols


def _marks(position: Position, findings: Findings) -> dict[int, Mark]:
    """One mark a cell, later kinds winning: doubt comes last, so a doubtful cell is not accused."""
    marks: dict[int, Mark] = dict.fromkeys(findings.suspects or findings.clashes, "suspect")
    hint = findings.hint
    if findings.solution:
        changed = enumerate(zip(position.cells, findings.solution, strict=True))
        marks |= {cell: "corrected" for cell, (old, new) in changed if old and old != new}
    elif findings.mode == "mistakes":
        marks |= dict.fromkeys(findings.mistakes, "wrong")
    elif hint and findings.level > 1:
        marks |= dict.fromkeys(hint.evidence, "evidence")
        marks[hint.cell] = "target"
        if hint.technique == "mistake":
            marks[hint.cell] = "corrected" if findings.level == 3 else "wrong"
    marks |= dict.fromkeys(findings.questioned, "suspect")
    return marks | dict.fromkeys(position.doubtful, "doubtful")


def _tone(position: Position, findings: Findings) -> Tone | None:
    """None where the picture says it all."""
    if findings.hint:
        return "mistake" if findings.hint.technique == "mistake" else "hint"
    if findings.mode == "mistakes" and findings.mistakes:
        return "mistake"
    if findings.status != "solved" or position.doubtful:
        return "warning"
    return "praise" if findings.mode in ("hint", "mistakes") else None
