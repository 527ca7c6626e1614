"""A walk-through as one page, with a picture a step."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from io import BytesIO

from PIL import Image

from gridglance.coach.document import document
from gridglance.overlay import StepPictures
from gridglance.position import Position
from gridglance.solver import family_of
from gridglance.solver.coach import Stage, Walkthrough
from gridglance.solver.model.hint import Step
from gridglance.vision.image.grid import Pixels

SIDE = 720
"""Pixels: twice a phone's width, so that notes stay sharp."""
QUALITY = 80


def walk_page(position: Position, walk: Walkthrough, comment: bytes = b"") -> str:
    rules, pictures = walk.end.rules, StepPictures(position, SIDE)
    family = family_of(rules)
    cruxes = (
        f' <a class="crux-link" href="#step-{number}">Go to the crux</a>'
        for number, stage in enumerate(walk.stages, 1)
        if stage.is_crux
    )
    sections = (_section(number, stage, pictures) for number, stage in enumerate(walk.stages, 1))
    end = _picture(pictures.draw(walk.end, Step("", "", "")), "The finished board")
    body = f"""<p>{escape(walk.summary)}{"".join(cruxes)}</p>
<p>{escape(family.explain(rules))} r2c5 is row 2, column 5.</p>
{"".join(sections)}
<section><h2>Finished</h2><figure>{end}</figure></section>"""
    return document(f"How to solve this {family.describe(rules)}", body, comment=comment)


def _section(number: int, stage: Stage, pictures: StepPictures) -> str:
    reasons = "".join(f"<li>{escape(part.reason)}</li>" for part in stage.step.parts)
    why = f"<details><summary>Why each</summary><ol>{reasons}</ol></details>" * stage.is_run
    return f"""<section id="step-{number}"{' class="crux"' * stage.is_crux}>
<h2>Step {number}{": the crux" * stage.is_crux}</h2>
{"".join(_figures(number, stage, pictures))}{why}
</section>
"""


def _figures(number: int, stage: Stage, pictures: StepPictures) -> Iterator[str]:
    parts = [stage.step] if stage.is_run else stage.step.parts or [stage.step]
    for index, part in enumerate(parts):
        picture = _picture(pictures.draw(stage.board, part, parts[:index]), f"Step {number}")
        yield f"<figure><figcaption>{escape(part.reason)}</figcaption>{picture}</figure>"


def _picture(pixels: Pixels, description: str) -> str:
    # A page has dozens of pictures, and WebP makes them a quarter of the size that PNG does.
    file = BytesIO()
    Image.fromarray(pixels).save(file, "WEBP", quality=QUALITY, method=1)
    height, width = pixels.shape[:2]
    source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img alt="{description}" width="{width}" height="{height}" src="{source}">'
