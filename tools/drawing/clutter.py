"""What comes to lie on a board in use, and how much of each cell it hides."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import Assets, sprite
from tools.drawing.canvas import Box, Canvas
from tools.drawing.chrome import WORDS
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix, opposite
from tools.drawing.strokes import SHAPES, by_hand, paths_of, turned, wandering

KINDS = {
    "memos": 5, "arrow": 2, "hand": 2.5, "touch": 2, "finger": 1.5, "banner": 2, "toast": 2,
    "bubble": 1.2, "slider": 1.2, "pen": 3, "glare": 1, "pause": 0.6, "sticker": 1,
    "sparkles": 0.8, "caption": 0.8, "badge": 1.2,
}  # fmt: skip
# Opacities between which whatever lies beneath fades from readable to lost.
SEEN_THROUGH, OPAQUE = 0.6, 0.9
# Shares of a symbol's place that are lost: below the first it is plain, above the second hidden.
PLAIN, HIDDEN = 0.25, 0.55
THIN_STROKE = 0.1  # of a symbol's height: a symbol shows on both sides of a line so thin
SUBPIXEL_BITS = 3
ARROW = [(0, 0), (0, 0.85), (0.2, 0.67), (0.34, 1), (0.48, 0.94), (0.35, 0.62), (0.62, 0.62)]


def lost_share(cover: Pixels, place: Box) -> float:
    """How much of `place` cannot be seen, for `cover` or for lying outside the image."""
    left, top, right, bottom = place.pixels()
    part = cover[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if not part.size:
        return 1
    stroke = np.ones((round(place.height * THIN_STROKE) + 1,) * 2, np.uint8)
    opacity = cv2.erode(part, stroke) / 255
    seen = ((OPAQUE - opacity) / (OPAQUE - SEEN_THROUGH)).clip(0, 1)
    return float(1 - seen.sum() / ((right - left) * (bottom - top)))


def hiding(share: float | Floats) -> Floats:
    """A `lost_share` as a truth: 0 if plainly filled or empty, 1 if a symbol may be hidden."""
    return np.clip((share - PLAIN) / (HIDDEN - PLAIN), 0, 1)


class Clutter:
    """Paints over a canvas, and keeps in `cover` the opacity of all it painted, 0 to 255.

    Each of KINDS is a method that takes the cell to aim at.
    """

    def __init__(self, canvas: Canvas, rng: Rng, assets: Assets, board: Box) -> None:
        self.canvas, self.rng, self.assets, self.board = canvas, rng, assets, board
        self.cover: Pixels = np.zeros(canvas.image.size[::-1], np.uint8)

    def scatter(self, cells: Sequence[Box], empty: Sequence[Box], kinds: Sequence[str]) -> None:
        """Paint each kind somewhere among `cells`; memos go mostly into the `empty` ones."""
        rng = self.rng
        for kind in kinds:
            if kind == "memos":
                count = min(round(rng.spread(1, 25)), len(empty))
                self.memos(*rng.sample(empty, count), *rng.sample(cells, rng.randint(0, 4)))
            else:
                getattr(self, kind)(rng.choice(cells))

    def memos(self, *cells: Box) -> None:
        """Crosses, ticks, rings and scribbles, all by one pen."""
        rng = self.rng
        shapes = [rng.pick(SHAPES) for _ in range(rng.randint(1, 4))]
        ink, width = self._any_ink(), rng.spread(0.02, 0.1)
        reach, tremor = rng.uniform(0.12, 0.46), rng.uniform(0.03, 0.2) * rng.chance(0.7)
        opacity = rng.pick({1: 3, rng.uniform(0.5, 1): 1})
        for cell in cells:
            radius = reach * (1 + rng.either_way(tremor))
            stray = (0.46 - radius) * bool(tremor)
            centre = cell.at(0.5 + rng.either_way(stray), 0.5 + rng.either_way(stray))
            paths = by_hand(rng, paths_of(rng, rng.choice(shapes)), tremor)
            paths = [path * radius * cell.side + centre for path in paths]
            colour = legible(ink, self._colour_at(cell.at(0.2, 0.5)), 35)
            self._stroke(paths, min(width, radius / 2.5) * cell.side, colour, opacity)

    def pen(self, cell: Box) -> None:
        """A long stroke of a screenshot editor: a pen, a marker, or a blot that strikes out."""
        rng = self.rng
        shape = rng.pick({"line": 5, "ring": 2, "arrow": 1, "zigzag": 1, "cross": 0.5})
        paths = [wandering(rng, rng.randint(1, 6))] if shape == "line" else paths_of(rng, shape)
        reach = cell.side * (rng.spread(1, 5) if shape == "line" else rng.spread(0.5, 2))
        turn = rng.uniform(0, 360)
        paths = [turned(p, turn) * reach + self._spot(cell) for p in by_hand(rng, paths[:1], 0.15)]
        marker = rng.chance(0.25)
        width = rng.uniform(0.2, 0.7) if marker else rng.spread(0.03, 0.3)
        opacity = rng.uniform(0.3, 0.6) if marker else 1
        self._stroke(paths, width * cell.side, self._any_ink(), opacity)

    def arrow(self, cell: Box) -> None:
        rng = self.rng
        corners = ARROW if rng.chance(0.7) else [(0, 0), (0.1, 1), (0.36, 0.66), (0.78, 0.62)]
        side = cell.side * rng.spread(0.3, 1.4)
        tilt = rng.either_way(rng.pick({5: 4, 180: 1}))
        points = turned(np.array(corners), tilt) * side + self._spot(cell)
        fill = rng.pick({WHITE: 4, BLACK: 3, rng.colour(): 1})
        self._stroke([np.vstack([points, points[:1]])], side * 0.09, opposite(fill))
        self._stroke([points], 0, fill)

    def hand(self, cell: Box) -> None:
        """A pointing glove, or a stylus."""
        rng = self.rng
        limbs = [((0, 0.1), (0, 0.6), 0.17), ((0.12, 0.72), (0.3, 0.72), 0.46)]
        limbs += [((x, 0.38 + x / 4), (x, 0.7), 0.16) for x in (0.16, 0.31, 0.45)]
        limbs += [((-0.26, 0.55), (-0.02, 0.82), 0.16), ((0.05, 0.98), (0.35, 0.98), 0.16)]
        if rng.chance(0.2):
            limbs = [((0, 0), (0, 0.3), 0.06), ((0, 0.25), (0, 1.6), rng.uniform(0.1, 0.2))]
        side, tip = cell.side * rng.spread(0.45, 2.2), self._spot(cell)
        tilt, flip = rng.either_way(rng.pick({40: 4, 180: 1})), rng.choice([1, 1, -1])
        fill = rng.pick({WHITE: 5, self._any_skin(): 2, rng.colour(): 1.5})
        rim, edge = rng.uniform(0.03, 0.09), rng.pick({opposite(fill): 3, rng.colour(): 1})
        for colour, extra in ((edge, rim), (fill, 0)):
            for start, end, width in limbs:
                path = turned(np.array([start, end]) * (flip, 1), tilt) * side + tip
                self._stroke([path], (width + extra) * side, colour)

    def touch(self, cell: Box) -> None:
        """A recorder's touch dot, a ripple, or a floating button."""
        rng = self.rng
        centre, side = self._spot(cell), cell.side * rng.spread(0.25, 1.5)
        colour = rng.pick({WHITE: 3, (128, 128, 128): 2, BLACK: 1, rng.colour(): 2})
        if rng.chance(0.85):
            self._stroke([np.array([centre] * 2)], side, colour, min(rng.uniform(0.25, 1.3), 1))
        for _ in range(rng.pick({0: 3, 1: 3, 3: 1})):
            ring = paths_of(rng, "ring")[0] * side / 2 + centre
            ink = rng.choice([WHITE, colour, opposite(colour)])
            self._stroke([ring], cell.side * rng.uniform(0.02, 0.08), ink, rng.uniform(0.4, 1))
            side *= rng.uniform(0.55, 0.8)

    def finger(self, cell: Box) -> None:
        rng, skin = self.rng, self._any_skin()
        width, tip = cell.side * rng.uniform(0.7, 2), np.array(self._spot(cell))
        outward = tip - self.board.centre + rng.arrays.normal(0, cell.side, 2)
        outward /= np.linalg.norm(outward)
        path = np.array([tip, tip + outward * self.board.side])
        blur = width * rng.uniform(0.01, 0.1)
        self._stroke([path + width * 0.15], width, BLACK, rng.uniform(0, 0.4), width * 0.15)
        self._stroke([path], width, mix(skin, BLACK, 0.2), 1, blur)
        self._stroke([path], width * 0.6, skin, 1, width * 0.12)
        if rng.chance(0.6):
            nail = np.array([tip, tip + outward * width * 0.25])
            self._stroke([nail], width * 0.55, mix(skin, WHITE, 0.35), 1, blur)

    def banner(self, cell: Box) -> None:
        """A notification or an advert, mostly over the board's top or bottom edge."""
        rng, board = self.rng, self.board
        height = cell.side * rng.uniform(0.8, 2.4)
        lap = min(height, board.height / 4) * rng.uniform(0.2, 1) - height / 2
        y = rng.pick({board.y + lap: 5, board.bottom - lap: 3, self._spot(cell)[1]: 1.5})
        width = board.width * rng.uniform(0.75, 1.15)
        self._panel(Box.around((board.centre[0], y), width, height), rng.randint(1, 3))

    def toast(self, cell: Box) -> None:
        """A short message or a tooltip."""
        height = cell.side * self.rng.uniform(0.4, 1.3)
        width = min(height * self.rng.uniform(1.5, 6), self.board.width * 0.8)
        self._panel(Box.around(self._spot(cell), width, height), 1)

    def bubble(self, cell: Box) -> None:
        """Speech with a tail, or a small window that floats over the game."""
        rng = self.rng
        width = min(cell.side * rng.uniform(1.2, 3.5), self.board.width / 2)
        box = Box.around(self._spot(cell), width, width * rng.uniform(0.4, 0.9))
        colour = rng.surface()
        tail = [box.at(0.2, 0.9), box.at(rng.random(), 1.35), box.at(0.45, 0.9)]
        self._stroke([np.array(tail)], 0, colour)
        self._panel(box, rng.randint(1, 3), colour)

    def slider(self, cell: Box) -> None:
        """A volume control, a scroll bar or a video's progress."""
        rng, board = self.rng, self.board
        along = np.array(rng.choice([(0, 1), (0, 1), (1, 0)]))
        edge = board.inset(cell.side * rng.uniform(0, 0.8)).at(*rng.choice([(0, 0), (1, 1)]))
        centre = np.where(along, self._spot(cell), edge if rng.chance(0.7) else self._spot(cell))
        half = along * board.side * rng.uniform(0.15, 0.5)
        width, track = cell.side * rng.spread(0.08, 1.1), rng.surface()
        start, knob = centre + half, centre + half * rng.either_way(1)
        self._stroke([np.array([start, centre - half])], width, track, rng.uniform(0.7, 1.2))
        level = legible(rng.colour(), track, 60)
        self._stroke([np.array([start, knob])], width * rng.choice([0.15, 0.8, 1]), level)
        self._stroke([np.array([knob] * 2)], max(width * 0.5, cell.side * 0.3), level)

    def glare(self, cell: Box) -> None:
        """A lamp's reflection, or a shadow."""
        rng = self.rng
        width = cell.side * rng.spread(0.7, 2.5)
        path = wandering(rng, 1, 2) * width * rng.uniform(0, 2) + self._spot(cell)
        colour, opacity = (WHITE, rng.uniform(0.5, 1.2)) if rng.chance(0.75) else (BLACK, 0.45)
        self._stroke([path], width, colour, opacity, width * rng.uniform(0.12, 0.35))

    def pause(self, cell: Box) -> None:
        """A stopped video: everything dimmed, and a sign in the middle."""
        rng = self.rng
        self.canvas.dim(rng.choice([BLACK, BLACK, WHITE]), rng.uniform(0.15, 0.55))
        side = cell.side * rng.uniform(0.4, 1.1)
        centre = np.array(self.board.centre if rng.chance(0.5) else self._spot(cell))
        if rng.chance(0.6):
            self._stroke([np.array([centre] * 2)], side * 2.4, BLACK, rng.uniform(0.4, 1))
        if rng.chance(0.5):
            bars = [np.array([(x, -0.5), (x, 0.5)]) * side + centre for x in (-0.3, 0.3)]
            self._stroke(bars, side * 0.3, WHITE)
        else:
            self._stroke(
                [np.array([(-0.4, -0.6), (0.7, 0), (-0.4, 0.6)]) * side + centre], 0, WHITE
            )

    def sticker(self, cell: Box) -> None:
        """An emoji, a mascot or a chat head."""
        rgba = sprite(self.rng.choice(self.assets.others))
        self.picture(rgba, self._spot(cell), cell.side * self.rng.uniform(0.9, 2.4))

    def badge(self, cell: Box) -> None:
        """A round button that floats over the game: plain, or with an initial and a count."""
        rng = self.rng
        side, centre = cell.side * rng.uniform(0.7, 1.8), self._spot(cell.inset(cell.side * 0.15))
        discs = [(centre, side, rng.pick({rng.colour(): 3, rng.surface(): 1}), "ABCDEGKMNRST+?")]
        if rng.chance(0.4):
            corner = centre[0] + side * 0.35, centre[1] + side * rng.choice([-0.35, 0.35])
            discs.append((corner, side * rng.uniform(0.25, 0.4), self._any_ink(), "12345"))
        for middle, width, colour, signs in discs:
            face = Canvas(width, width, colour)
            if rng.chance(0.75):
                font, ink = rng.choice(rng.choice(self.assets.families)), legible(WHITE, colour)
                face.text(
                    rng.choice(signs), face.box.centre, width * rng.uniform(0.3, 0.5), font, ink
                )
            shape = Canvas(width, width, BLACK)
            shape.fill(shape.box, WHITE, width / 2)
            left, top = Box.around(middle, width, width).pixels()[:2]
            self._lay(np.asarray(shape.image)[..., 0], left, top, face.image)

    def sparkles(self, cell: Box) -> None:
        """Confetti or stars, as when a move is made."""
        rng = self.rng
        star = np.array([turned(np.array([0, 1 - 0.65 * (k % 2)]), k * 45) for k in range(8)])
        spread, plain = cell.side * rng.spread(0.4, 3), rng.chance(0.5)
        for _ in range(rng.randint(4, 25)):
            points = turned(star if plain else star[::2] * (1, 0.5), rng.uniform(0, 90))
            points = points * cell.side * rng.uniform(0.06, 0.25) + cell.centre
            colour = (255, 240, 150) if plain else rng.colour((0.4, 0.7), (0.7, 1))
            self._stroke([points + rng.arrays.normal(0, spread, 2)], 0, colour)

    def caption(self, cell: Box) -> None:
        """Words with nothing behind them: a subtitle or a watermark."""
        rng = self.rng
        height = cell.side * rng.uniform(0.25, 0.7)
        strip = Canvas(min(height * 12, self.board.width), height * 2, BLACK)
        self._write(strip, strip.box, height, WHITE)
        left, top = Box.around(self._spot(cell), *strip.image.size).pixels()[:2]
        mask, ink = np.asarray(strip.image)[..., 0], self._any_ink()
        if rng.chance(0.5):
            self._lay(cv2.dilate(mask, np.ones((3, 3))), left, top, opposite(ink))
        self._lay(cv2.convertScaleAbs(mask, alpha=rng.uniform(0.3, 1.3)), left, top, ink)

    def picture(self, rgba: Pixels, centre: Point, side: float, opacity: float = 1) -> None:
        """Any artwork, such as a piece on its way to a cell."""
        scale = side / max(rgba.shape[:2])
        size = max(round(rgba.shape[1] * scale), 1), max(round(rgba.shape[0] * scale), 1)
        scaled = Image.fromarray(rgba).resize(size, Image.Resampling.HAMMING)
        mask = cv2.convertScaleAbs(np.asarray(scaled)[..., 3], alpha=opacity)
        self._lay(mask, *Box.around(centre, *size).pixels()[:2], scaled.convert("RGB"))

    def animate(self, cell: Box) -> None:
        """Catch what stands in a cell as it swells, shrinks, turns or fades in."""
        rng, area = self.rng, cell.inset(cell.side * 0.1).pixels()
        patch = np.asarray(self.canvas.image.crop(area))
        height, width = patch.shape[:2]
        back = np.median(np.vstack([patch[0], patch[-1], patch[:, 0], patch[:, -1]]), axis=0)
        turn, scale = rng.either_way(20) * rng.chance(0.4), rng.uniform(0.75, 1.3)
        motion = cv2.getRotationMatrix2D((width / 2, height / 2), turn, scale)
        moved = cv2.warpAffine(patch, motion, (width, height), borderValue=back.tolist())
        faded = back + (moved - back) * rng.uniform(0.45, 1)
        self.canvas.image.paste(Image.fromarray(faded.astype(np.uint8)), area[:2])

    def _panel(self, box: Box, lines: int, colour: Colour | None = None) -> None:
        rng = self.rng
        colour = colour or rng.pick({rng.surface(): 3, (50, 50, 50): 1, rng.colour(): 1})
        face, shape = Canvas(box.width, box.height, colour), Canvas(box.width, box.height, BLACK)
        radius = box.side * rng.pick({0: 1, rng.uniform(0.1, 0.3): 3, 0.5: 2})
        shape.fill(shape.box, WHITE, radius)
        ink, words = legible(mix(opposite(colour), rng.colour(), 0.2), colour, 70), face.box
        if rng.chance(0.15):
            face.wash(face.box, rng, [colour, rng.colour(), rng.colour()], 5)
        if rng.chance(0.3):
            face.fill(face.box, mix(colour, ink, rng.random()), radius, box.side * 0.03)
        if box.width > 2.5 * box.height and rng.chance(0.6):
            icon = sprite(rng.choice(self.assets.others))
            face.picture(icon, (box.height * 0.55, box.height / 2), box.height * 0.6)
            words = Box(box.height, 0, box.width - box.height, box.height)
        step = box.height / (lines + 0.6)
        for line in range(lines):
            row = Box(words.x, step * (line + 0.3), words.width * rng.uniform(0.6, 1), step)
            self._write(face, row, step * rng.uniform(0.35, 0.6), ink)
        mask, (left, top) = np.asarray(shape.image)[..., 0], box.pixels()[:2]
        if rng.chance(0.5):
            reach = max(round(box.side * 0.12), 1)
            shadow = cv2.blur(np.pad(mask // 3, reach), (reach * 2 + 1,) * 2)
            self._lay(shadow, left - reach, top - reach // 2, BLACK)
        opacity = rng.pick({1: 3, rng.uniform(0.7, 1): 2})
        self._lay(cv2.convertScaleAbs(mask, alpha=opacity), left, top, face.image)

    def _write(self, canvas: Canvas, row: Box, height: float, ink: Colour) -> None:
        rng, words = self.rng, ""
        while len(words) * height * 0.8 < row.width:
            word = rng.pick({rng.choice(WORDS): 5, str(round(rng.spread(1, 999))): 1})
            words += rng.choice([word, word.lower()]) + " "
        words = words[: max(int(row.width / height / 0.85), 1)]
        font = rng.choice(rng.choice(self.assets.families))
        canvas.text(words, row.centre, height, font, ink, room=row.width * 0.92)

    def _stroke(
        self, paths: list[Floats], width: float, colour: Colour, opacity: float = 1, blur: float = 0
    ) -> None:
        """Lines with round ends, or with no width the shapes that they enclose."""
        points, margin = np.vstack(paths), width / 2 + 3 * blur + 2
        low = np.maximum(np.floor(points.min(axis=0) - margin), -margin).astype(int)
        high = np.minimum(points.max(axis=0) + margin, self.canvas.image.size).astype(int)
        if (high <= low).any():
            return
        mask = np.zeros((high - low)[::-1], np.uint8)
        fixed = [((path - low) * 2**SUBPIXEL_BITS).astype(np.int32) for path in paths]
        if width:
            cv2.polylines(mask, fixed, False, 255, max(int(width), 1), cv2.LINE_AA, SUBPIXEL_BITS)
        else:
            cv2.fillPoly(mask, fixed, 255, cv2.LINE_AA, SUBPIXEL_BITS)
        if blur:
            mask = cv2.stackBlur(mask, (2 * math.ceil(2 * blur) + 1,) * 2)
        self._lay(cv2.convertScaleAbs(mask, alpha=opacity), *low.tolist(), colour)

    def _lay(self, mask: Pixels, left: int, top: int, paint: Colour | Image.Image) -> None:
        self.canvas.image.paste(paint, (left, top), Image.fromarray(mask))
        mask = mask[max(-top, 0) :, max(-left, 0) :]
        under = self.cover[max(top, 0) :, max(left, 0) :][: mask.shape[0], : mask.shape[1]]
        over = mask[: under.shape[0], : under.shape[1]]
        under += ((255 - under).astype(np.uint16) * over // 255).astype(np.uint8)

    def _spot(self, cell: Box) -> Point:
        return cell.at(self.rng.random(), self.rng.random())

    def _colour_at(self, point: Point) -> Colour:
        x, y = np.clip(point, 0, np.array(self.canvas.image.size) - 1)
        return self.canvas.image.getpixel((int(x), int(y)))

    def _any_ink(self) -> Colour:
        rng = self.rng
        red = rng.colour((0.4, 0.6), (0.7, 1), (-0.04, 0.03))
        return rng.pick({red: 3, rng.colour((0.3, 0.65), (0.5, 1)): 4, BLACK: 2, WHITE: 1})

    def _any_skin(self) -> Colour:
        return self.rng.colour((0.25, 0.82), (0.3, 0.65), (0.03, 0.09))
