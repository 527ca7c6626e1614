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
from tools.drawing.dice import BLACK, WHITE, Dice, legible, mix, opposite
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

    def __init__(self, canvas: Canvas, dice: Dice, assets: Assets, board: Box) -> None:
        self.canvas, self.dice, self.assets, self.board = canvas, dice, assets, board
        self.cover: Pixels = np.zeros(canvas.image.size[::-1], np.uint8)

    def scatter(self, cells: Sequence[Box], empty: Sequence[Box], kinds: Sequence[str]) -> None:
        """Paint each kind somewhere among `cells`; memos go mostly into the `empty` ones."""
        dice = self.dice
        for kind in kinds:
            if kind == "memos":
                count = min(round(dice.spread(1, 25)), len(empty))
                self.memos(*dice.sample(empty, count), *dice.sample(cells, dice.randint(0, 4)))
            else:
                getattr(self, kind)(dice.choice(cells))

    def memos(self, *cells: Box) -> None:
        """Crosses, ticks, rings and scribbles, all by one pen."""
        dice = self.dice
        shapes = [dice.pick(SHAPES) for _ in range(dice.randint(1, 4))]
        ink, width = self._any_ink(), dice.spread(0.02, 0.1)
        reach, tremor = dice.uniform(0.12, 0.46), dice.uniform(0.03, 0.2) * dice.chance(0.7)
        opacity = dice.pick({1: 3, dice.uniform(0.5, 1): 1})
        for cell in cells:
            radius = reach * (1 + dice.either_way(tremor))
            stray = (0.46 - radius) * bool(tremor)
            centre = cell.at(0.5 + dice.either_way(stray), 0.5 + dice.either_way(stray))
            paths = by_hand(dice, paths_of(dice, dice.choice(shapes)), tremor)
            paths = [path * radius * cell.side + centre for path in paths]
            colour = legible(ink, self._colour_at(cell.at(0.2, 0.5)), 35)
            self._stroke(paths, min(width, radius / 2.5) * cell.side, colour, opacity)

    def pen(self, cell: Box) -> None:
        """A long stroke of a screenshot editor: a pen, a marker, or a blot that strikes out."""
        dice = self.dice
        shape = dice.pick({"line": 5, "ring": 2, "arrow": 1, "zigzag": 1, "cross": 0.5})
        paths = [wandering(dice, dice.randint(1, 6))] if shape == "line" else paths_of(dice, shape)
        reach = cell.side * (dice.spread(1, 5) if shape == "line" else dice.spread(0.5, 2))
        turn = dice.uniform(0, 360)
        paths = [turned(p, turn) * reach + self._spot(cell) for p in by_hand(dice, paths[:1], 0.15)]
        marker = dice.chance(0.25)
        width = dice.uniform(0.2, 0.7) if marker else dice.spread(0.03, 0.3)
        opacity = dice.uniform(0.3, 0.6) if marker else 1
        self._stroke(paths, width * cell.side, self._any_ink(), opacity)

    def arrow(self, cell: Box) -> None:
        dice = self.dice
        corners = ARROW if dice.chance(0.7) else [(0, 0), (0.1, 1), (0.36, 0.66), (0.78, 0.62)]
        side = cell.side * dice.spread(0.3, 1.4)
        tilt = dice.either_way(dice.pick({5: 4, 180: 1}))
        points = turned(np.array(corners), tilt) * side + self._spot(cell)
        fill = dice.pick({WHITE: 4, BLACK: 3, dice.colour(): 1})
        self._stroke([np.vstack([points, points[:1]])], side * 0.09, opposite(fill))
        self._stroke([points], 0, fill)

    def hand(self, cell: Box) -> None:
        """A pointing glove, or a stylus."""
        dice = self.dice
        limbs = [((0, 0.1), (0, 0.6), 0.17), ((0.12, 0.72), (0.3, 0.72), 0.46)]
        limbs += [((x, 0.38 + x / 4), (x, 0.7), 0.16) for x in (0.16, 0.31, 0.45)]
        limbs += [((-0.26, 0.55), (-0.02, 0.82), 0.16), ((0.05, 0.98), (0.35, 0.98), 0.16)]
        if dice.chance(0.2):
            limbs = [((0, 0), (0, 0.3), 0.06), ((0, 0.25), (0, 1.6), dice.uniform(0.1, 0.2))]
        side, tip = cell.side * dice.spread(0.45, 2.2), self._spot(cell)
        tilt, flip = dice.either_way(dice.pick({40: 4, 180: 1})), dice.choice([1, 1, -1])
        fill = dice.pick({WHITE: 5, self._any_skin(): 2, dice.colour(): 1.5})
        rim, edge = dice.uniform(0.03, 0.09), dice.pick({opposite(fill): 3, dice.colour(): 1})
        for colour, extra in ((edge, rim), (fill, 0)):
            for start, end, width in limbs:
                path = turned(np.array([start, end]) * (flip, 1), tilt) * side + tip
                self._stroke([path], (width + extra) * side, colour)

    def touch(self, cell: Box) -> None:
        """A recorder's touch dot, a ripple, or a floating button."""
        dice = self.dice
        centre, side = self._spot(cell), cell.side * dice.spread(0.25, 1.5)
        colour = dice.pick({WHITE: 3, (128, 128, 128): 2, BLACK: 1, dice.colour(): 2})
        if dice.chance(0.85):
            self._stroke([np.array([centre] * 2)], side, colour, min(dice.uniform(0.25, 1.3), 1))
        for _ in range(dice.pick({0: 3, 1: 3, 3: 1})):
            ring = paths_of(dice, "ring")[0] * side / 2 + centre
            ink = dice.choice([WHITE, colour, opposite(colour)])
            self._stroke([ring], cell.side * dice.uniform(0.02, 0.08), ink, dice.uniform(0.4, 1))
            side *= dice.uniform(0.55, 0.8)

    def finger(self, cell: Box) -> None:
        dice, skin = self.dice, self._any_skin()
        width, tip = cell.side * dice.uniform(0.7, 2), np.array(self._spot(cell))
        outward = tip - self.board.centre + dice.arrays.normal(0, cell.side, 2)
        outward /= np.linalg.norm(outward)
        path = np.array([tip, tip + outward * self.board.side])
        blur = width * dice.uniform(0.01, 0.1)
        self._stroke([path + width * 0.15], width, BLACK, dice.uniform(0, 0.4), width * 0.15)
        self._stroke([path], width, mix(skin, BLACK, 0.2), 1, blur)
        self._stroke([path], width * 0.6, skin, 1, width * 0.12)
        if dice.chance(0.6):
            nail = np.array([tip, tip + outward * width * 0.25])
            self._stroke([nail], width * 0.55, mix(skin, WHITE, 0.35), 1, blur)

    def banner(self, cell: Box) -> None:
        """A notification or an advert, mostly over the board's top or bottom edge."""
        dice, board = self.dice, self.board
        height = cell.side * dice.uniform(0.8, 2.4)
        lap = min(height, board.height / 4) * dice.uniform(0.2, 1) - height / 2
        y = dice.pick({board.y + lap: 5, board.bottom - lap: 3, self._spot(cell)[1]: 1.5})
        width = board.width * dice.uniform(0.75, 1.15)
        self._panel(Box.around((board.centre[0], y), width, height), dice.randint(1, 3))

    def toast(self, cell: Box) -> None:
        """A short message or a tooltip."""
        height = cell.side * self.dice.uniform(0.4, 1.3)
        width = min(height * self.dice.uniform(1.5, 6), self.board.width * 0.8)
        self._panel(Box.around(self._spot(cell), width, height), 1)

    def bubble(self, cell: Box) -> None:
        """Speech with a tail, or a small window that floats over the game."""
        dice = self.dice
        width = min(cell.side * dice.uniform(1.2, 3.5), self.board.width / 2)
        box = Box.around(self._spot(cell), width, width * dice.uniform(0.4, 0.9))
        colour = dice.surface()
        tail = [box.at(0.2, 0.9), box.at(dice.random(), 1.35), box.at(0.45, 0.9)]
        self._stroke([np.array(tail)], 0, colour)
        self._panel(box, dice.randint(1, 3), colour)

    def slider(self, cell: Box) -> None:
        """A volume control, a scroll bar or a video's progress."""
        dice, board = self.dice, self.board
        along = np.array(dice.choice([(0, 1), (0, 1), (1, 0)]))
        edge = board.inset(cell.side * dice.uniform(0, 0.8)).at(*dice.choice([(0, 0), (1, 1)]))
        centre = np.where(along, self._spot(cell), edge if dice.chance(0.7) else self._spot(cell))
        half = along * board.side * dice.uniform(0.15, 0.5)
        width, track = cell.side * dice.spread(0.08, 1.1), dice.surface()
        start, knob = centre + half, centre + half * dice.either_way(1)
        self._stroke([np.array([start, centre - half])], width, track, dice.uniform(0.7, 1.2))
        level = legible(dice.colour(), track, 60)
        self._stroke([np.array([start, knob])], width * dice.choice([0.15, 0.8, 1]), level)
        self._stroke([np.array([knob] * 2)], max(width * 0.5, cell.side * 0.3), level)

    def glare(self, cell: Box) -> None:
        """A lamp's reflection, or a shadow."""
        dice = self.dice
        width = cell.side * dice.spread(0.7, 2.5)
        path = wandering(dice, 1, 2) * width * dice.uniform(0, 2) + self._spot(cell)
        colour, opacity = (WHITE, dice.uniform(0.5, 1.2)) if dice.chance(0.75) else (BLACK, 0.45)
        self._stroke([path], width, colour, opacity, width * dice.uniform(0.12, 0.35))

    def pause(self, cell: Box) -> None:
        """A stopped video: everything dimmed, and a sign in the middle."""
        dice = self.dice
        self.canvas.dim(dice.choice([BLACK, BLACK, WHITE]), dice.uniform(0.15, 0.55))
        side = cell.side * dice.uniform(0.4, 1.1)
        centre = np.array(self.board.centre if dice.chance(0.5) else self._spot(cell))
        if dice.chance(0.6):
            self._stroke([np.array([centre] * 2)], side * 2.4, BLACK, dice.uniform(0.4, 1))
        if dice.chance(0.5):
            bars = [np.array([(x, -0.5), (x, 0.5)]) * side + centre for x in (-0.3, 0.3)]
            self._stroke(bars, side * 0.3, WHITE)
        else:
            self._stroke(
                [np.array([(-0.4, -0.6), (0.7, 0), (-0.4, 0.6)]) * side + centre], 0, WHITE
            )

    def sticker(self, cell: Box) -> None:
        """An emoji, a mascot or a chat head."""
        rgba = sprite(self.dice.choice(self.assets.others))
        self.picture(rgba, self._spot(cell), cell.side * self.dice.uniform(0.9, 2.4))

    def badge(self, cell: Box) -> None:
        """A round button that floats over the game: plain, or with an initial and a count."""
        dice = self.dice
        side, centre = cell.side * dice.uniform(0.7, 1.8), self._spot(cell.inset(cell.side * 0.15))
        discs = [(centre, side, dice.pick({dice.colour(): 3, dice.surface(): 1}), "ABCDEGKMNRST+?")]
        if dice.chance(0.4):
            corner = centre[0] + side * 0.35, centre[1] + side * dice.choice([-0.35, 0.35])
            discs.append((corner, side * dice.uniform(0.25, 0.4), self._any_ink(), "12345"))
        for middle, width, colour, signs in discs:
            face = Canvas(width, width, colour)
            if dice.chance(0.75):
                font, ink = dice.choice(dice.choice(self.assets.families)), legible(WHITE, colour)
                face.text(
                    dice.choice(signs), face.box.centre, width * dice.uniform(0.3, 0.5), font, ink
                )
            shape = Canvas(width, width, BLACK)
            shape.fill(shape.box, WHITE, width / 2)
            left, top = Box.around(middle, width, width).pixels()[:2]
            self._lay(np.asarray(shape.image)[..., 0], left, top, face.image)

    def sparkles(self, cell: Box) -> None:
        """Confetti or stars, as when a move is made."""
        dice = self.dice
        star = np.array([turned(np.array([0, 1 - 0.65 * (k % 2)]), k * 45) for k in range(8)])
        spread, plain = cell.side * dice.spread(0.4, 3), dice.chance(0.5)
        for _ in range(dice.randint(4, 25)):
            points = turned(star if plain else star[::2] * (1, 0.5), dice.uniform(0, 90))
            points = points * cell.side * dice.uniform(0.06, 0.25) + cell.centre
            colour = (255, 240, 150) if plain else dice.colour((0.4, 0.7), (0.7, 1))
            self._stroke([points + dice.arrays.normal(0, spread, 2)], 0, colour)

    def caption(self, cell: Box) -> None:
        """Words with nothing behind them: a subtitle or a watermark."""
        dice = self.dice
        height = cell.side * dice.uniform(0.25, 0.7)
        strip = Canvas(min(height * 12, self.board.width), height * 2, BLACK)
        self._write(strip, strip.box, height, WHITE)
        left, top = Box.around(self._spot(cell), *strip.image.size).pixels()[:2]
        mask, ink = np.asarray(strip.image)[..., 0], self._any_ink()
        if dice.chance(0.5):
            self._lay(cv2.dilate(mask, np.ones((3, 3))), left, top, opposite(ink))
        self._lay(cv2.convertScaleAbs(mask, alpha=dice.uniform(0.3, 1.3)), left, top, ink)

    def picture(self, rgba: Pixels, centre: Point, side: float, opacity: float = 1) -> None:
        """Any artwork, such as a piece on its way to a cell."""
        scale = side / max(rgba.shape[:2])
        size = max(round(rgba.shape[1] * scale), 1), max(round(rgba.shape[0] * scale), 1)
        scaled = Image.fromarray(rgba).resize(size, Image.Resampling.HAMMING)
        mask = cv2.convertScaleAbs(np.asarray(scaled)[..., 3], alpha=opacity)
        self._lay(mask, *Box.around(centre, *size).pixels()[:2], scaled.convert("RGB"))

    def animate(self, cell: Box) -> None:
        """Catch what stands in a cell as it swells, shrinks, turns or fades in."""
        dice, area = self.dice, cell.inset(cell.side * 0.1).pixels()
        patch = np.asarray(self.canvas.image.crop(area))
        height, width = patch.shape[:2]
        back = np.median(np.vstack([patch[0], patch[-1], patch[:, 0], patch[:, -1]]), axis=0)
        turn, scale = dice.either_way(20) * dice.chance(0.4), dice.uniform(0.75, 1.3)
        motion = cv2.getRotationMatrix2D((width / 2, height / 2), turn, scale)
        moved = cv2.warpAffine(patch, motion, (width, height), borderValue=back.tolist())
        faded = back + (moved - back) * dice.uniform(0.45, 1)
        self.canvas.image.paste(Image.fromarray(faded.astype(np.uint8)), area[:2])

    def _panel(self, box: Box, lines: int, colour: Colour | None = None) -> None:
        dice = self.dice
        colour = colour or dice.pick({dice.surface(): 3, (50, 50, 50): 1, dice.colour(): 1})
        face, shape = Canvas(box.width, box.height, colour), Canvas(box.width, box.height, BLACK)
        radius = box.side * dice.pick({0: 1, dice.uniform(0.1, 0.3): 3, 0.5: 2})
        shape.fill(shape.box, WHITE, radius)
        ink, words = legible(mix(opposite(colour), dice.colour(), 0.2), colour, 70), face.box
        if dice.chance(0.15):
            face.wash(face.box, dice, [colour, dice.colour(), dice.colour()], 5)
        if dice.chance(0.3):
            face.fill(face.box, mix(colour, ink, dice.random()), radius, box.side * 0.03)
        if box.width > 2.5 * box.height and dice.chance(0.6):
            icon = sprite(dice.choice(self.assets.others))
            face.picture(icon, (box.height * 0.55, box.height / 2), box.height * 0.6)
            words = Box(box.height, 0, box.width - box.height, box.height)
        step = box.height / (lines + 0.6)
        for line in range(lines):
            row = Box(words.x, step * (line + 0.3), words.width * dice.uniform(0.6, 1), step)
            self._write(face, row, step * dice.uniform(0.35, 0.6), ink)
        mask, (left, top) = np.asarray(shape.image)[..., 0], box.pixels()[:2]
        if dice.chance(0.5):
            reach = max(round(box.side * 0.12), 1)
            shadow = cv2.blur(np.pad(mask // 3, reach), (reach * 2 + 1,) * 2)
            self._lay(shadow, left - reach, top - reach // 2, BLACK)
        opacity = dice.pick({1: 3, dice.uniform(0.7, 1): 2})
        self._lay(cv2.convertScaleAbs(mask, alpha=opacity), left, top, face.image)

    def _write(self, canvas: Canvas, row: Box, height: float, ink: Colour) -> None:
        dice, words = self.dice, ""
        while len(words) * height * 0.8 < row.width:
            word = dice.pick({dice.choice(WORDS): 5, str(round(dice.spread(1, 999))): 1})
            words += dice.choice([word, word.lower()]) + " "
        words = words[: max(int(row.width / height / 0.85), 1)]
        font = dice.choice(dice.choice(self.assets.families))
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
        return cell.at(self.dice.random(), self.dice.random())

    def _colour_at(self, point: Point) -> Colour:
        x, y = np.clip(point, 0, np.array(self.canvas.image.size) - 1)
        return self.canvas.image.getpixel((int(x), int(y)))

    def _any_ink(self) -> Colour:
        dice = self.dice
        red = dice.colour((0.4, 0.6), (0.7, 1), (-0.04, 0.03))
        return dice.pick({red: 3, dice.colour((0.3, 0.65), (0.5, 1)): 4, BLACK: 2, WHITE: 1})

    def _any_skin(self) -> Colour:
        return self.dice.colour((0.25, 0.82), (0.3, 0.65), (0.03, 0.09))
