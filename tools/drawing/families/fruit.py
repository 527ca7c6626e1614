"""Screens of the fruit puzzle as a game draws it: ornate tiles, and fruit that outgrows them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gridglance.solver import FRUIT, Label
from gridglance.vision.image.grid import Pixels
from tools.drawing.assets import Assets
from tools.drawing.canvas import Canvas
from tools.drawing.digits import Mark
from tools.drawing.labelled import game_scene, label_of
from tools.drawing.lattice import Lattice
from tools.drawing.pictures import (
    Stance,
    any_pieces,
    hue_turned,
    overhanging_stance,
    paint_ornaments,
    paint_pictures,
    tidy_stance,
)
from tools.drawing.position import BOXES, any_box, game, scattered
from tools.drawing.rng import WHITE, Rng, mix
from tools.drawing.screen import Scene, Screen, any_clutter, any_scene, paint
from tools.drawing.shapes import flat_shapes, made_fruit
from tools.drawing.surface import SurfacePainter


@dataclass(frozen=True)
class Stall:
    """A board painter. Its seed keeps the tiles the same from one board of a game to the next."""

    stance: Stance
    ornate: bool
    seed: float

    def __call__(self, canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice) -> list[Mark]:
        position = scene.position
        backs = SurfacePainter(canvas, Rng(self.seed), position, lattice, scene.surface).paint()
        if self.ornate:
            paint_ornaments(canvas, Rng(self.seed), lattice, backs)
        return paint_pictures(canvas, rng, position, lattice, scene.pieces, self.stance)


def any_fruit(rng: Rng, assets: Assets, miscoloured: bool) -> list[Pixels]:
    made = not assets.held_out and rng.chance(0.5)
    fruit = made_fruit(rng) if made else any_pieces(rng, assets, 4, fruit=True)
    return [hue_turned(each, rng.uniform(0.15, 0.85)) for each in fruit] if miscoloured else fruit


def dressed(rng: Rng, scene: Scene, pieces: list[Pixels], overhanging: bool) -> Scene:
    surface = scene.surface
    if rng.chance(0.15):
        surface = replace(surface, paper=mix(surface.paper, WHITE, 0.85))
    if rng.chance(0.15):
        surface = replace(surface, aspect=rng.uniform(1.1, 1.45))
    stance = overhanging_stance(rng) if overhanging else tidy_stance(rng)
    stall = Stall(stance, surface.ruling != "none" and rng.chance(0.35), rng.random())
    return replace(scene, surface=surface, pieces=pieces, board_painter=stall)


def training_scene(rng: Rng, assets: Assets) -> Scene:
    """Mostly fruit; sometimes a board of flat shapes that nearly fill their cells."""
    if flat := rng.chance(0.15):
        size = rng.choice([4, 4, 5, 6, 8, 9])
        position = scattered(rng, size, size, any_box(rng, size) if size in BOXES else None)
        pieces = flat_shapes(rng, size)
    else:
        position = scattered(rng, 8, 4, None)
        pieces = any_fruit(rng, assets, miscoloured=rng.chance(0.25))
    pitch = rng.uniform(28, 60) * (9 / position.size) ** 0.3
    scene = any_scene(rng, assets, position, pitch, "fruit")
    return dressed(rng, scene, pieces, not flat and rng.chance(0.65))


def any_game(rng: Rng, assets: Assets, miscoloured: bool, overhanging: bool) -> Scene:
    """A fresh puzzle in a game of its own, plain enough for a person to read."""
    scene = game_scene(rng, assets, FRUIT.size)
    layout = rng.pick({"phone": 3, "landscape": 3, "crop": 1, "framed": 1})
    scene = dressed(rng, scene, any_fruit(rng, assets, miscoloured), overhanging)
    ruling = "tiles" if scene.surface.ruling == "none" else scene.surface.ruling
    return replace(scene, layout=layout, surface=replace(scene.surface, ruling=ruling))


def another_board(rng: Rng, scene: Scene) -> Scene:
    """Another puzzle in the same game."""
    return replace(scene, position=game(rng, FRUIT.size, None if scene.position.entered else 0))


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    scene = any_game(rng, assets, miscoloured=False, overhanging=rng.chance(0.5))
    scene = replace(scene, clutter=any_clutter(rng) if rng.chance(0.7) else ())
    return label_of(scene), paint(rng, assets, scene)
