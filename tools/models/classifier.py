"""Fits what a grid is: first by its look, then by what each family's rules make of it."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from gridglance.solver.families import FAMILIES
from gridglance.vision.classify import OTHER_RULES, logits_of
from gridglance.vision.decode.decoding import decode
from gridglance.vision.decode.priors import with_look
from gridglance.vision.families.proposers import proposers_of
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.summary import Facts, summary
from gridglance.vision.nets.runner import sigmoid, softmax
from gridglance.vision.options import Corrections, ReadOptions
from gridglance.vision.read_grid import WORTH_ASKING
from tools.models.classifier_screens import KINDS, Sample, sample
from tools.models.dataset import Dataset
from tools.models.evaluation import Head
from tools.models.recipe import Recipe

MEMBERS, WIDTH = 3, 64  # networks whose logits are averaged, and the hidden units of each
# Real screens differ from drawn ones, so no one fact may decide. In each noisy copy of a summary,
COPIES, JITTER, SWAPPED = 6, 0.25, 0.06  # facts move by this spread, and this share are another's.
# Likewise the prior must do without the classifier now and then: its log odds move by this spread,
LOOK_NOISE, UNFAMILIAR = 1.5, 0.05  # and this share of our boards look like nothing that it knows.
OTHERS_WEIGHT = 0.3  # players drop in far fewer wrong pictures than the drawn mix has
READ = 0.4  # the share of the screens that are also read, which takes longest


class Trial(NamedTuple):
    """One grid read as one class."""

    facts: Facts
    look: float
    is_right: bool


def generate(data: Dataset) -> list[Sample]:
    whole = sum(share for _, share, _ in KINDS.values())
    return [
        each
        for kind, (_, share, _) in KINDS.items()
        for each in data.stored(f"grids-{kind}", sample, kind, share=share / whole)
    ]


def measured(each: Sample) -> list[tuple[Measurements, str]]:
    image, options = each.image, ReadOptions(ocr="builtin")
    return [(Measurements(image, candidate, options), name) for candidate, name in each.grids]


def summaries(samples: list[Sample]) -> list[tuple[Facts, str]]:
    return [(summary(cells), name) for each in samples for cells, name in measured(each)]


def fit_look(rows: list[tuple[Facts, str]], passes: int, seed: int) -> dict[str, np.ndarray]:
    names, random = list(rows[0][0]), np.random.default_rng(seed)
    table = np.array([[facts[name] for name in names] for facts, _ in rows], np.float32)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.02
    members = []
    for member in range(MEMBERS):
        inputs = np.tile((table - mean) / spread, (COPIES, 1))
        inputs = np.where(
            random.random(inputs.shape) < SWAPPED, random.permuted(inputs, axis=0), inputs
        )
        inputs += JITTER * random.standard_normal(inputs.shape, np.float32)
        network = MLPClassifier(
            (WIDTH,),
            alpha=0.03,
            learning_rate_init=0.003,
            max_iter=passes,
            random_state=seed + member,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            members.append(network.fit(inputs, [name for _, name in rows] * COPIES))
    first = np.hstack([each.coefs_[0] for each in members]) / spread[:, None]
    return {
        "facts": np.array(names),
        "classes": members[0].classes_,
        "in": first,
        "in bias": np.hstack([each.intercepts_[0] for each in members]) - mean @ first,
        "out": np.vstack([each.coefs_[1] for each in members]) / MEMBERS,
        "out bias": np.mean([each.intercepts_[1] for each in members], axis=0),
    }


def trials(cells: Measurements, truth: str, weights: dict[str, np.ndarray]) -> list[Trial]:
    """The grid read as its true class, and as the likeliest of ours that it is not."""
    looks = dict(
        zip(weights["classes"], softmax(logits_of(weights, [summary(cells)])[0]), strict=True)
    )
    ours = {
        f"{family.name}/{style}": proposer
        for family in FAMILIES
        if cells.grid.size in family.sizes
        for style, proposer in proposers_of(family.name).items()
        if f"{family.name}/{style}" in looks
    }
    wrong = max((name for name in ours if name != truth), key=looks.get, default=None)
    found = []
    for name in (truth, wrong):
        is_asked = name in ours and (name == truth or looks[name] > WORTH_ASKING / 5)
        if is_asked and (evidence := ours[name](cells)):
            facts = decode(evidence, Corrections()).facts
            settles = facts["solved"] and evidence.plain_rules_may_settle
            # Two styles of one family may both read a board.
            is_kin = facts["solved"] and truth.startswith(evidence.family)
            is_right = name == truth or is_kin or (settles and truth == OTHER_RULES)
            look = min(looks[name] + settles * looks[OTHER_RULES], 1)
            found.append(Trial(dict(facts), look, bool(is_right)))
    return found


def _is_telling(row: Trial) -> bool:
    facts = row.facts
    if row.is_right:
        # If it seems to show another rule, it has been misread, and is rightly refused.
        return facts["unexplained"] < 0.6
    # A whole grid that looks right and solves is a help panel's copy of the board.
    is_whole = facts["hidden rim"] < 0.5 and not facts["lag"]
    return not (facts["solved"] and row.look > 0.8 and is_whole)


def fit_prior(rows: list[Trial], seed: int) -> dict[str, np.ndarray]:
    random = np.random.default_rng(seed)
    names = sorted({name for row in rows for name in with_look(row.facts, row.look)})
    rows, table = [row for row in rows if _is_telling(row)], []
    for facts, look, is_right in rows * COPIES:
        log_odds = with_look(facts, look)["look"] + LOOK_NOISE * random.laplace()
        if is_right and random.random() < UNFAMILIAR:
            log_odds = random.uniform(-7, 0)
        noisy = with_look(facts, float(sigmoid(log_odds)))
        table.append([noisy.get(name, 0) for name in names])
    truths = [row.is_right for row in rows] * COPIES
    model = LogisticRegression(C=1, fit_intercept=False, max_iter=1000)
    model.fit(table, truths, np.where(truths, 1, OTHERS_WEIGHT))
    return {"prior facts": np.array(names), "prior": model.coef_[0]}


def train(recipe: Recipe) -> None:
    samples = generate(recipe.training)
    recipe.rng().shuffle(samples)
    cut = round(READ * len(samples))
    read, others = summaries(samples[:cut]), summaries(samples[cut:])
    # The prior must learn how far to trust the classifier on screens that it has not met.
    unmet = fit_look(others, recipe.steps, recipe.seed)
    rows = [t for each in samples[:cut] for grid in measured(each) for t in trials(*grid, unmet)]
    weights = fit_look(read + others, recipe.steps, recipe.seed) | fit_prior(rows, recipe.seed)
    np.savez_compressed(recipe.candidate, **weights)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    weights, rows = dict(np.load(file)), summaries(generate(data))
    truth = np.array([weights["classes"].tolist().index(name) for _, name in rows])
    return {"class": Head.of_classes(logits_of(weights, [facts for facts, _ in rows]), truth)}
