"""Fits what a grid is: first by its look, then by what each family's rules make of it."""

from __future__ import annotations

from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import cross_entropy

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
from tools.models.fitting import DEVICE
from tools.models.parallel import in_parallel
from tools.models.recipe import Recipe

MEMBERS, WIDTH = 4, 96  # networks whose logits are averaged, and the hidden units of each
BATCH, RATE, DECAY = 512, 0.004, 1e-4
# Real screens differ from drawn ones, so no one fact may decide. Each time that a summary is met,
JITTER, SWAPPED = 0.25, 0.06  # its facts move by this spread, and this share are another's.
# Likewise the prior must do without the classifier now and then: its log odds move by this spread,
LOOK_NOISE, UNFAMILIAR = 1.5, 0.05  # and this share of our boards look like nothing that it knows.
COPIES = 6  # of each trial, with such noise
OTHERS_WEIGHT = 0.3  # players drop in far fewer wrong pictures than the drawn mix has
FOLDS = 3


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
    def of(each: Sample) -> list[tuple[Facts, str]]:
        return [(summary(cells), name) for cells, name in measured(each)]

    return list(chain.from_iterable(in_parallel(of, samples)))


def fit_look(rows: list[tuple[Facts, str]], steps: int) -> dict[str, np.ndarray]:
    names = list(rows[0][0])
    table = np.array([[facts[name] for name in names] for facts, _ in rows], np.float32)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.02
    classes, truth = np.unique([name for _, name in rows], return_inverse=True)
    first, first_bias, second, second_bias = _members((table - mean) / spread, truth, steps)
    first = np.hstack(first) / spread[:, None]
    return {
        "facts": np.array(names),
        "classes": classes,
        "in": first,
        "in bias": first_bias.ravel() - mean @ first,
        "out": np.vstack(second) / MEMBERS,
        "out bias": second_bias.mean(axis=(0, 1)),
    }


def _members(table: np.ndarray, classes: np.ndarray, steps: int) -> list[np.ndarray]:
    """Two layers' weights and biases, with a first axis for the members, which learn at once."""
    inputs, truth = (torch.tensor(each, device=DEVICE) for each in (table, classes))
    facts, count = table.shape[1], classes.max() + 1
    shapes = (facts, WIDTH), (1, WIDTH), (WIDTH, count), (1, count)
    weights = [(0.1 * torch.randn(MEMBERS, *s, device=DEVICE)).requires_grad_() for s in shapes]
    optimiser = torch.optim.Adam(weights, RATE, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        own, other = torch.randint(len(inputs), (2, MEMBERS, BATCH), device=DEVICE)
        batch = inputs[other].where(torch.rand_like(inputs[own]) < SWAPPED, inputs[own])
        batch += JITTER * torch.randn_like(batch)
        logits = (batch @ weights[0] + weights[1]).relu() @ weights[2] + weights[3]
        optimiser.zero_grad()
        (MEMBERS * cross_entropy(logits.mT, truth[own])).backward()
        optimiser.step()
        schedule.step()
    return [weight.detach().cpu().numpy() for weight in weights]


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
    folds = [summaries(samples[fold::FOLDS]) for fold in range(FOLDS)]

    def fitted_without(fold: int | None) -> dict[str, np.ndarray]:
        rows = [row for other, own in enumerate(folds) if other != fold for row in own]
        return fit_look(rows, recipe.steps)

    # The prior must learn how far to trust the classifier on screens that it has not met.
    whole, *unmet = map(fitted_without, (None, *range(FOLDS)))

    def tried(number: int) -> list[Trial]:
        grids = measured(samples[number])
        return [trial for grid in grids for trial in trials(*grid, unmet[number % FOLDS])]

    rows = list(chain.from_iterable(in_parallel(tried, range(len(samples)))))
    np.savez_compressed(recipe.candidate, **whole, **fit_prior(rows, recipe.seed))


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    weights, rows = dict(np.load(file)), summaries(generate(data))
    truth = np.array([weights["classes"].tolist().index(name) for _, name in rows])
    return {"class": Head.of_classes(logits_of(weights, [facts for facts, _ in rows]), truth)}
