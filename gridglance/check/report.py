"""One self-contained HTML page that shows every image with its misreads marked."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from gridglance.check.cases import Trial
from gridglance.check.scoring import Score

STYLE = """
:root { color-scheme: light dark; --line: #8884; --good: #12875a; --bad: #d92d3a; }
body { font: 15px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: min(90rem, 94vw); }
h2 { margin: 2rem 0 0; overflow-wrap: anywhere; }
.cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); }
figure { border: 1px solid var(--line); border-radius: .6rem; margin: 0; overflow: hidden; }
figure.miss { border: 2px solid var(--bad); }
img { background: #8882; display: block; height: 24rem; object-fit: contain; width: 100%; }
figcaption { overflow-wrap: anywhere; padding: .6rem .8rem; }
.verdict { color: var(--good); float: right; font-weight: 600; margin-left: .5rem; }
.miss .verdict { color: var(--bad); }
small { display: block; opacity: .7; }
ul { margin: .4rem 0 0; max-height: 14rem; overflow: auto; padding: 0; }
li { align-items: center; display: flex; gap: .6rem; margin-top: .3rem; }
li img { border-radius: .3rem; flex: none; height: 3rem; width: 3rem; }
"""


@dataclass(frozen=True)
class Section:
    title: str
    totals: str
    trials: Sequence[Trial]


def render(sections: Sequence[Section]) -> bytes:
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Gridglance recognition check</title>
<style>{STYLE}</style>
<h1>Recognition check</h1>
<p>Misses come first. A red frame is a misread cell, an amber ring a doubtful one, and violet a
board other than the label's.</p>
{"".join(map(_section, sections))}</html>
"""
    return page.encode(errors="replace")


def _section(section: Section) -> str:
    trials = sorted(section.trials, key=lambda trial: bool(trial.score and trial.score.passes))
    heading = f"<h2>{escape(section.title)}</h2>\n<p>{escape(section.totals)}</p>\n"
    return f'{heading}<div class="cards">\n{"".join(map(_card, trials))}</div>\n'


def _card(trial: Trial) -> str:
    score, name = trial.score, escape(trial.case.image.name)
    verdict = "unusable"
    if score:
        verdict = "exact" if score.passes else "silently wrong" if score.is_silent else "miss"
    picture = _image(trial.thumbnail, name) if trial.thumbnail else ""
    faults = "".join(_faults(trial, score)) if score else ""
    return (
        f'<figure class="{"exact" if verdict == "exact" else "miss"}">{picture}<figcaption>'
        f'<span class="verdict">{verdict}</span><b>{name}</b>'
        f"<small>{escape(trial.message)}</small>{faults and f'<ul>{faults}</ul>'}"
        "</figcaption></figure>\n"
    )


def _faults(trial: Trial, score: Score) -> Iterator[str]:
    for line in (*score.other_faults, *score.remarks()):
        yield f"<li>{escape(line)}</li>"
    for miss in score.misreads:
        jpeg, odds = trial.crops[miss.cell]
        text = f"{escape(score.describe(miss))}<small>{escape(odds)}</small>"
        yield f"<li>{_image(jpeg, 'The cell')}<span>{text}</span></li>"


def _image(jpeg: bytes, alt: str) -> str:
    return f'<img alt="{alt}" src="data:image/jpeg;base64,{b64encode(jpeg).decode()}">'
