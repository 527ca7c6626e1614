"""From findings to a picture: which symbols, marks and caption each mode shows."""

from __future__ import annotations

import io
from dataclasses import replace

from gridglance import messages
from gridglance.findings import Findings
from gridglance.overlay.scene import Scene
from gridglance.overlay.steps import StepPictures
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError, Hint
from gridglance.solver.model.hint import MISTAKE
from gridglance.solver.model.repair import Repair
from gridglance.vision.draw import Caption, Mark, Overlay, Tone, draw_overlay
from gridglance.vision.draw.drawing import Solution
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Reading

__all__ = ["StepPictures", "animate", "clean_picture", "draw"]


def draw(
    position: Position, findings: Findings, *, captioned: bool = True, step: int | None = None
) -> Pixels:
    """The answer image: the screenshot with the findings on it, or a close-up for each step.

    With `step`, from 0, it is a close-up of that step of a hint, or of the board after that many
    moves. The close-ups of one hint or answer are all of one size.
    """
    hint = findings.hint
    if step is not None and (hint or findings.moves):
        return _draw_step(position, findings, step)
    if hint and findings.level > 1 and (len(hint.steps) > 1 or hint.cell is None):
        return _draw_all_steps(position, findings, hint)

    scene, overlay = Scene(position), _overlay(position, findings, 0)
    if captioned and (tone := _tone(position, findings)):
        chips = overlay.chips
        if hint and findings.level > 1:
            chips = scene.legend(overlay, hint.steps[0].at(findings.level).working)
        elif findings.lost_notes or overlay.examples or findings.repair:
            chips = scene.legend(overlay)
        caption = Caption(messages.caption(position, findings), tone, chips)
        overlay = replace(overlay, caption=caption)
    # A clean board has its own numbers.
    overlay = replace(overlay, has_rulers=overlay.has_rulers and position.reading is not None)
    return draw_overlay(*scene.picture(overlay.caption), overlay, scene.drawing)


def animate(position: Position, findings: Findings, comment: bytes = b"") -> bytes:
    """A GIF that plays the answer's moves. An answer without any gives a still one."""
    from PIL import Image

    if findings.moves and findings.solution:
        scene, solution = Scene(position), Solution(findings.solution, findings.moves)
        image, reading = scene.picture()
        picture = draw_overlay(image, reading, scene.as_it_stands(), scene.drawing)
        if gif := scene.drawing.animate(picture, reading.grid, scene.board, solution, comment):
            return gif
    file = io.BytesIO()
    Image.fromarray(draw(position, findings)).save(file, "GIF", comment=comment)
    return file.getvalue()


def clean_picture(board: Board, caption: Caption | None = None) -> tuple[Pixels, Reading]:
    """A board drawn from nothing in its family's look, with room below for `caption`."""
    return Scene(Position(board)).picture(caption)


def _draw_step(position: Position, findings: Findings, step: int) -> Pixels:
    hint = findings.hint
    count = len(hint.steps) if hint else len(findings.moves or ()) + 1
    if not 0 <= step < count:
        raise GridglanceError(f"The steps run from 0 to {count - 1}, so there is no step {step}.")
    pictures, overlay = StepPictures(position), _overlay(position, findings, step)
    if hint is None:
        return pictures.paint(overlay, Caption("", "moves"))
    keys = [_step_caption(position, findings, hint, number, "") for number in range(count)]
    return pictures.paint(overlay, keys[step], sized_for=keys)


def _draw_all_steps(position: Position, findings: Findings, hint: Hint) -> Pixels:
    from gridglance.vision.draw.hints.close_up import side_by_side

    pictures, count = StepPictures(position), len(hint.steps)
    warnings = messages.caption(position, findings).removeprefix(hint.reason(findings.level))

    def panel(number: int) -> Pixels:
        place = f"{number + 1} of {count}. " if count > 1 else ""
        text = place + hint.steps[number].at(findings.level).reason + warnings * (number == 0)
        caption = _step_caption(position, findings, hint, number, text)
        return pictures.paint(_overlay(position, findings, number), caption)

    return side_by_side(panel, count)


def _step_caption(
    position: Position, findings: Findings, hint: Hint, step: int, text: str
) -> Caption:
    working = hint.steps[step].at(findings.level).working if findings.level > 1 else ""
    chips = Scene(position).legend(_overlay(position, findings, step), working)
    return Caption(text, "hint", chips)


def _overlay(position: Position, findings: Findings, step: int) -> Overlay:
    scene, board, hint = Scene(position), position.board, findings.hint
    overlay = replace(scene.as_it_stands(), marks=_marks(position, findings))
    if board and findings.repair:
        return _repaired(scene, overlay, findings.repair, findings.undecided)
    if board and findings.solution:
        solution = Solution(findings.solution, findings.moves or (), findings.undecided)
        return scene.drawing.answer(overlay, board, solution, step)
    if hint is None or board is None:
        return overlay
    if findings.level == 1:
        return scene.drawing.where_to_look(overlay, hint.region)
    target = hint.cell if step == len(hint.steps) - 1 else None
    return scene.drawing.step(overlay, board, hint.steps[: step + 1], findings.level, target)


def _repaired(scene: Scene, base: Overlay, repair: Repair, undecided: frozenset[int]) -> Overlay:
    """The ring, and the answer that follows if it may be shown. Nothing is marked as a mistake."""
    board, overlay = scene.board, base
    if repair.solution and repair.moves and repair.mended:
        renumbered = replace(base, symbols={cell: repair.symbol_for(cell) for cell in repair.cells})
        solution = Solution(repair.solution, repair.moves)
        overlay = scene.drawing.answer(renumbered, repair.mended, solution)
    elif repair.solution:
        solution = Solution(repair.solution, undecided=undecided)
        overlay = scene.drawing.answer(base, board, solution)
    # An entry that this repair would change is wrong only if this is the right repair.
    marks: dict[int, Mark] = {cell: base.marks.get(cell, "suspect") for cell in overlay.marks}
    if repair.marking:
        return replace(overlay, marks=marks, ringed=repair.cells)
    replaced = {cell: board.cells[cell] for cell in repair.cells if overlay.symbols.get(cell)}
    return replace(
        overlay,
        # A piece that nothing replaces stays in its ring, to be found.
        symbols={c: new for c, new in overlay.symbols.items() if new or c not in repair.cells},
        marks=marks | dict.fromkeys(repair.cells, "take back"),
        taken_back=replaced,
    )


def _marks(position: Position, findings: Findings) -> dict[int, Mark]:
    """One mark a cell, later kinds winning: doubt comes last, so a doubtful cell is not accused."""
    suspects = () if findings.repair else findings.suspects or findings.clashes
    marks: dict[int, Mark] = dict.fromkeys(suspects, "suspect")
    hint = findings.hint
    if findings.solution:
        marks |= dict.fromkeys(findings.mistakes, "corrected")
    elif findings.mode == "mistakes":
        marks |= dict.fromkeys(findings.lost_notes, "lost")
        marks |= dict.fromkeys(findings.mistakes, "wrong")
    elif hint and findings.level > 1 and hint.technique == MISTAKE and hint.cell is not None:
        marks[hint.cell] = "corrected" if findings.level == 3 else "wrong"
    marks |= dict.fromkeys(findings.questioned, "suspect")
    return marks | dict.fromkeys(position.doubtful, "doubtful")


def _tone(position: Position, findings: Findings) -> Tone | None:
    """None where the picture says it all."""
    if findings.hint:
        return "mistake" if findings.hint.technique == MISTAKE else "hint"
    if findings.mode == "mistakes" and (findings.mistakes or findings.lost_notes):
        return "mistake"
    if findings.moves:
        return "moves"
    if findings.status != "solved" or position.doubtful:
        return "warning"
    return "praise" if findings.mode in ("hint", "mistakes") else None
