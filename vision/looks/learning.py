"""Making a look from one screenshot and the board that it shows."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations

import numpy as np

from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.learnt import Example, LearntLook, packed
from gridglance.vision.looks.excerpts import sheet_of, surroundings_of
from gridglance.vision.measure.grouping import SURELY_SAME, TWINS
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import pictures_of
from gridglance.vision.measure.sprites import cut_artwork
from gridglance.vision.measure.template_matches import copies_among
from gridglance.vision.reading import Artwork, Colour, Evidence, Reading, Styles

MOST_COPIES = 2  # of each symbol as a given, and as an entry
MOST_EMPTY = 8
MOST_UNSEEN = 0.25  # of the clear cells may be filled in the board and seen empty, or the reverse
MOST_MISFITS = 0.3  # of the pictures may be unlike the others of their symbol


def learn(name: str, image: Pixels, reading: Reading, board: Board) -> LearntLook:
    """`board` is the truth about `reading`'s grid. Covered and doubtful cells teach nothing."""
    evidence = reading.evidence
    assert evidence is not None
    cells = Measurements(image, evidence.candidate)
    is_pictured = isinstance(reading.look, Artwork)
    clear = _clear_cells(reading, evidence, board)
    if is_pictured:
        clear = _typical_pictures(cells, board, clear)
        clear += _unseen_pictures(cells, board, clear)
    sorts = defaultdict(list)
    for cell in clear:
        sorts[board.cells[cell], cell in board.entered].append(cell)
    kept = [
        cell
        for (symbol, _), own in sorted(sorts.items())
        for cell in (own[:MOST_COPIES] if symbol else _most_varied(cells, own))
    ]
    shown = {board.cells[cell] for cell in kept} - {0}
    if len(shown) < min(2, board.rules.symbols):
        raise GridglanceError(
            "Too few symbols show clearly to know this game by: use a fuller or tidier screenshot."
        )
    artwork = None
    if is_pictured:
        sources = {s: [cell for cell in clear if board.cells[cell] == s] for s in sorted(shown)}
        artwork = cut_artwork(cells, pictures_of(cells), sources)
    styles = evidence.symbols.styles
    return LearntLook(
        name,
        board.rules.name,
        board.rules.size,
        board.rules.symbols,
        (image.shape[1], image.shape[0]),
        cells.grid.corners,
        tuple(Example(board.cells[c], c in board.entered, *_colours(styles, c)) for c in kept),
        packed(sheet_of(image, cells.grid.quads[kept])),
        surroundings_of(image, cells.grid),
        {s: packed(sprite) for s, sprite in artwork.sprites.items()} if artwork else None,
        artwork.margin if artwork else 0,
    )


def _clear_cells(reading: Reading, evidence: Evidence, board: Board) -> list[int]:
    seen_empty = evidence.symbols.probabilities[:, 0] > 0.5
    covered = (evidence.symbols.hidden > 0.5) | (evidence.candidate.presence.ravel() < 0.3)
    spoilt = {*np.flatnonzero(covered).tolist(), *reading.doubtful, *board.notes, *board.crossed}
    clear = [cell for cell in range(len(board.cells)) if cell not in spoilt]
    agreed = [cell for cell in clear if seen_empty[cell] != bool(board.cells[cell])]
    if len(agreed) < (1 - MOST_UNSEEN) * len(clear):
        raise GridglanceError(
            f"The picture does not show this board: {len(clear) - len(agreed)} cells are empty in "
            "one and filled in the other. Check the label, or give --corners."
        )
    return agreed


def _typical_pictures(cells: Measurements, board: Board, clear: list[int]) -> list[int]:
    """Without what is scribbled on or unlike its symbol's others; the most typical first."""
    pictures = pictures_of(cells)
    bar = max(0.5, float(np.median(pictures.marked)))
    clear = [cell for cell in clear if pictures.marked[cell] <= bar]
    filled = [cell for cell in clear if board.cells[cell]]
    centres: dict[int, Floats] = {}
    for symbol in {board.cells[cell] for cell in filled}:
        vectors = pictures.embedding[[cell for cell in filled if board.cells[cell] == symbol]]
        centres[symbol] = vectors[(vectors @ vectors.T).sum(axis=1).argmax()]
    oddness = {cell: 1 - pictures.embedding[cell] @ centres[board.cells[cell]] for cell in filled}
    typical = sorted((cell for cell in filled if oddness[cell] < TWINS), key=oddness.__getitem__)
    alike = any(1 - one @ other < SURELY_SAME for one, other in combinations(centres.values(), 2))
    if alike or len(typical) < (1 - MOST_MISFITS) * len(filled):
        raise GridglanceError(
            "The pictures do not match the symbols given for them: each symbol needs one picture "
            "of its own. Check the label or the corrections."
        )
    return typical + [cell for cell in clear if not board.cells[cell]]


def _unseen_pictures(cells: Measurements, board: Board, seen: list[int]) -> list[int]:
    """The player's word is enough for a picture that the network misses, if it has exact copies."""
    unseen, views, usual = [], pictures_of(cells).views, pictures_of(cells).usual
    for symbol in set(board.cells) - {0, *(board.cells[cell] for cell in seen)}:
        own = [cell for cell, each in enumerate(board.cells) if each == symbol]
        copies = max((copies_among(views, usual, own[k:]) for k in range(len(own))), key=len)
        # A plain tile or a banner has copies too, among the cells of other symbols.
        others = [cell for cell, each in enumerate(board.cells) if each != symbol]
        if len(copies) > 1 and len(copies_among(views, usual, [copies[0], *others])) == 1:
            unseen += copies
    return unseen


def _most_varied(cells: Measurements, empty: list[int]) -> list[int]:
    """Spread from the darkest to the lightest, so that every shade of tile is kept."""
    shades = cut_cells(cells.image, cells.grid.quads[empty], 8).mean(axis=(1, 2, 3))
    ranks = np.linspace(0, len(empty) - 1, min(MOST_EMPTY, len(empty))).round().astype(int)
    return [empty[index] for index in np.argsort(shades)[ranks]]


def _colours(styles: Styles | None, cell: int) -> tuple[Colour | None, Colour | None]:
    if styles is None:
        return None, None
    paper, ink = np.clip([styles.papers[cell], styles.inks[cell]], 0, 255).astype(int).tolist()
    return (paper[0], paper[1], paper[2]), (ink[0], ink[1], ink[2])
