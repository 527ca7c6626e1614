"""From findings to a picture: which symbols, marks and caption each mode shows."""

from __future__ import annotations

from dataclasses import replace

from gridglance import messages
from gridglance.findings import Findings
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError, Hint
from gridglance.solver.families import family_of
from gridglance.solver.text.printing import symbol_labels
from gridglance.vision.draw import Caption, Mark, Overlay, Tone, draw_board, draw_overlay, moves
from gridglance.vision.draw.animation import GIF_BOARD_SIDE, encode_moves, encode_still
from gridglance.vision.draw.close_up import close_up, draw_close_up, side_by_side
from gridglance.vision.draw.key import key_to
from gridglance.vision.draw.steps import with_step
from gridglance.vision.families import stock_look
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork, Lettering, Reading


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
        text = messages.caption(position, findings)
        caption = Caption(text, tone)
        if findings.moves:
            caption = Caption(text, tone, moves.move_list(findings.moves, len(overlay.arrows)))
        elif (hint and findings.level > 1) or findings.lost_notes:
            caption = Caption(text, tone, key_to(overlay, _board(position).rules))
        overlay = replace(overlay, caption=caption)
    # A clean board has its own numbers.
    has_rulers = bool(hint and position.reading) and not _moves_pieces(position)
    overlay = replace(overlay, has_rulers=has_rulers)
    return draw_overlay(*_scene(position, overlay.caption), overlay)


def animate(position: Position, findings: Findings, comment: bytes = b"") -> bytes:
    """A GIF that plays the answer's moves. An answer without any gives a still one."""
    if not findings.moves:
        return encode_still(draw(position, findings), comment)
    image, reading = _scene(position)
    picture = draw_overlay(image, reading, _as_it_stands(position))
    picture, grid = close_up(picture, reading.grid, GIF_BOARD_SIDE)
    return encode_moves(picture, grid, position.cells, findings.moves, comment)


def clean_picture(board: Board, caption: Caption | None = None) -> tuple[Pixels, Reading]:
    """A board drawn from nothing in its family's look, with room below for `caption`."""
    has_tiles = family_of(board.rules).play.moves_pieces
    look = stock_look(board.rules)
    if isinstance(look, Lettering):
        look = replace(look, labels=symbol_labels(board.rules))
    return draw_board(board, look, caption, has_tiles=has_tiles)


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


def _draw_step(position: Position, findings: Findings, step: int) -> Pixels:
    count = len(findings.hint.steps) if findings.hint else len(findings.moves or ()) + 1
    if not 0 <= step < count:
        raise GridglanceError(f"The steps run from 0 to {count - 1}, so there is no step {step}.")
    overlay, keys = _overlay(position, findings, step), []
    if findings.hint and not _moves_pieces(position):
        overlays = [_overlay(position, findings, number) for number in range(count)]
        keys = [Caption("", "hint", key_to(each, _board(position).rules)) for each in overlays]
        overlay = replace(overlay, caption=keys[step], has_rulers=True)
    return draw_close_up(*_scene(position), overlay, keys)


def _draw_all_steps(position: Position, findings: Findings, hint: Hint) -> Pixels:
    scene = _scene(position)
    warnings = messages.caption(position, findings).removeprefix(hint.reason(findings.level))

    def panel(number: int) -> Pixels:
        step = hint.steps[number]
        overlay = _overlay(position, findings, number)
        text = f"{number + 1} of {len(hint.steps)}. {step.at(findings.level).reason}"
        caption = Caption(
            text + warnings * (number == 0), "hint", key_to(overlay, _board(position).rules)
        )
        overlay = replace(overlay, caption=caption, has_rulers=True)
        return draw_close_up(*scene, overlay, [caption])

    return side_by_side(panel, len(hint.steps))


def _overlay(position: Position, findings: Findings, step: int) -> Overlay:
    board, hint = position.board, findings.hint
    overlay = replace(_as_it_stands(position), marks=_marks(position, findings))
    if findings.moves:
        cells = moves.played(position.cells, findings.moves[:step])
        arrows = moves.first_moves(cells, findings.moves[step:])
        marks = overlay.marks if step == 0 else {}
        return replace(overlay, marks=marks, arrangement=cells, arrows=arrows, first_arrow=step + 1)
    if findings.solution:
        pairs = enumerate(zip(position.cells, findings.solution, strict=True))
        added = {cell: new for cell, (old, new) in pairs if old != new}
        return replace(overlay, symbols={**overlay.symbols, **added})
    if hint is None or board is None:
        return overlay
    if findings.level == 1:
        return replace(overlay, region=hint.region)
    if not _moves_pieces(position):
        return with_step(overlay, board, hint, step, findings.level)
    arrows = moves.first_moves(position.cells, [hint.value] if findings.level == 3 else [])
    return replace(overlay, marks={hint.cell: "target", **overlay.marks}, arrows=arrows)


def _as_it_stands(position: Position) -> Overlay:
    """Brings the picture up to date: what it hides or shows wrongly, and the moves made since."""
    restored = position.reading.unshown if position.reading else frozenset()
    if _moves_pieces(position):
        return Overlay(restored=restored, arrangement=position.cells)
    return Overlay({cell: position.cells[cell] for cell in position.played}, restored=restored)


def _marks(position: Position, findings: Findings) -> dict[int, Mark]:
    """One mark a cell, later kinds winning: doubt comes last, so a doubtful cell is not accused."""
    marks: dict[int, Mark] = dict.fromkeys(findings.suspects or findings.clashes, "suspect")
    hint = findings.hint
    if findings.solution and not findings.moves:
        changed = enumerate(zip(position.cells, findings.solution, strict=True))
        replaced = {cell for cell, (old, new) in changed if old and old != new}
        marks |= dict.fromkeys(replaced | findings.mistakes, "corrected")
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


def _moves_pieces(position: Position) -> bool:
    return position.board is not None and family_of(position.board.rules).play.moves_pieces
