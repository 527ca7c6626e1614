"""From findings to a picture: which symbols, marks and caption each mode shows."""

from __future__ import annotations

import io
from dataclasses import replace

from gridglance import messages
from gridglance.findings import Findings
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError, Hint
from gridglance.vision.draw import Caption, Mark, Overlay, Tone, draw_overlay
from gridglance.vision.draw.drawing import Drawing, Solution
from gridglance.vision.draw.overlay import Chip
from gridglance.vision.families.drawings import drawing_of, stock_look
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork, Reading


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
    if hint and findings.level > 1 and len(hint.steps) > 1:
        return _draw_all_steps(position, findings, hint)

    overlay = _overlay(position, findings, 0)
    tone = _tone(position, findings) if captioned else None
    if tone:
        chips = overlay.chips
        if (hint and findings.level > 1) or findings.lost_notes:
            chips += _key(position, overlay)
        overlay = replace(
            overlay, caption=Caption(messages.caption(position, findings), tone, chips)
        )
    # A clean board has its own numbers.
    overlay = replace(overlay, has_rulers=overlay.has_rulers and position.reading is not None)
    return draw_overlay(*_scene(position, overlay.caption), overlay, _drawing(position))


def animate(position: Position, findings: Findings, comment: bytes = b"") -> bytes:
    """A GIF that plays the answer's moves. An answer without any gives a still one."""
    from PIL import Image

    if findings.moves and findings.solution:
        (image, reading), drawing = _scene(position), _drawing(position)
        picture = draw_overlay(image, reading, _as_it_stands(position), drawing)
        solution = Solution(findings.solution, findings.moves)
        if gif := drawing.animate(picture, reading.grid, _board(position), solution, comment):
            return gif
    file = io.BytesIO()
    Image.fromarray(draw(position, findings)).save(file, "GIF", comment=comment)
    return file.getvalue()


def clean_picture(board: Board, caption: Caption | None = None) -> tuple[Pixels, Reading]:
    """A board drawn from nothing in its family's look, with room below for `caption`."""
    from gridglance.vision.draw.board.clean import draw_board

    return draw_board(board, drawing_of(board.rules), caption)


def _scene(position: Position, caption: Caption | None = None) -> tuple[Pixels, Reading]:
    """What to draw on."""
    image, reading = position.image, position.reading
    if image is None or reading is None:
        return clean_picture(_board(position), caption)
    rules, look = reading.rules, reading.look
    if rules and isinstance(look, Artwork) and len({*look.sprites, *look.stock}) < rules.symbols:
        stock = stock_look(rules)
        if isinstance(stock, Artwork):
            reading = replace(reading, look=replace(look, stock=stock.stock))
    return image, reading


def _key(position: Position, overlay: Overlay) -> tuple[Chip, ...]:
    from gridglance.vision.draw.hints.key import key_to

    return key_to(overlay, _drawing(position).note_face(1, stock_look(_board(position).rules)))


def _draw_step(position: Position, findings: Findings, step: int) -> Pixels:
    from gridglance.vision.draw.hints.close_up import draw_close_up

    count = len(findings.hint.steps) if findings.hint else len(findings.moves or ()) + 1
    if not 0 <= step < count:
        raise GridglanceError(f"The steps run from 0 to {count - 1}, so there is no step {step}.")
    overlay, keys = _overlay(position, findings, step), []
    if overlay.has_rulers:
        overlays = [_overlay(position, findings, number) for number in range(count)]
        keys = [Caption("", "hint", _key(position, each)) for each in overlays]
        overlay = replace(overlay, caption=keys[step])
    return draw_close_up(*_scene(position), overlay, _drawing(position), keys)


def _draw_all_steps(position: Position, findings: Findings, hint: Hint) -> Pixels:
    from gridglance.vision.draw.hints.close_up import draw_close_up, side_by_side

    scene = _scene(position)
    warnings = messages.caption(position, findings).removeprefix(hint.reason(findings.level))

    def panel(number: int) -> Pixels:
        step = hint.steps[number]
        overlay = _overlay(position, findings, number)
        text = f"{number + 1} of {len(hint.steps)}. {step.at(findings.level).reason}"
        caption = Caption(text + warnings * (number == 0), "hint", _key(position, overlay))
        overlay = replace(overlay, caption=caption)
        return draw_close_up(*scene, overlay, _drawing(position), [caption])

    return side_by_side(panel, len(hint.steps))


def _overlay(position: Position, findings: Findings, step: int) -> Overlay:
    board, hint, drawing = position.board, findings.hint, _drawing(position)
    overlay = replace(_as_it_stands(position), marks=_marks(position, findings))
    if board and findings.solution:
        solution = Solution(findings.solution, findings.moves or ())
        return drawing.answer(overlay, board, solution, step)
    if hint is None or board is None:
        return overlay
    if findings.level == 1:
        return drawing.where_to_look(overlay, hint.region)
    target = hint.cell if step == len(hint.steps) - 1 else None
    return drawing.step(overlay, board, hint.steps[: step + 1], findings.level, target)


def _as_it_stands(position: Position) -> Overlay:
    """Brings the picture up to date: what it hides or shows wrongly, and the moves made since."""
    board, reading = position.board, position.reading
    if reading is None:
        return Overlay()
    played = _drawing(position).played(reading.cells, board) if board else Overlay()
    return replace(played, restored=reading.unshown)


def _marks(position: Position, findings: Findings) -> dict[int, Mark]:
    """One mark a cell, later kinds winning: doubt comes last, so a doubtful cell is not accused."""
    marks: dict[int, Mark] = dict.fromkeys(findings.suspects or findings.clashes, "suspect")
    hint = findings.hint
    if findings.solution:
        marks |= dict.fromkeys(findings.mistakes, "corrected")
    elif findings.mode == "mistakes":
        marks |= dict.fromkeys(findings.lost_notes, "lost")
        marks |= dict.fromkeys(findings.mistakes, "wrong")
    elif hint and findings.level > 1 and hint.technique == "mistake":
        marks[hint.cell] = "corrected" if findings.level == 3 else "wrong"
    marks |= dict.fromkeys(findings.questioned, "suspect")
    return marks | dict.fromkeys(position.doubtful, "doubtful")


def _tone(position: Position, findings: Findings) -> Tone | None:
    """None where the picture says it all."""
    if findings.hint:
        return "mistake" if findings.hint.technique == "mistake" else "hint"
    if findings.mode == "mistakes" and (findings.mistakes or findings.lost_notes):
        return "mistake"
    if findings.moves:
        return "moves"
    if findings.status != "solved" or position.doubtful:
        return "warning"
    return "praise" if findings.mode in ("hint", "mistakes") else None


def _board(position: Position) -> Board:
    if position.board is None:
        raise GridglanceError("There is no board to draw on.")
    return position.board


def _drawing(position: Position) -> Drawing:
    return drawing_of(position.board.rules) if position.board else Drawing()
