"""Fit the scorer that tells the player's entries from the givens."""

from __future__ import annotations

import io
import os
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.utils import data as loading

from gridglance.vision.decode.scorer import DIVISIONS, LAYERS, forward
from tools.drawing.rng import Rng
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, pooled
from tools.models.fitting import DEVICE, Muon
from tools.models.played_boards import Played, played_boards
from tools.models.recipe import Recipe
from tools.models.restyling import Restyler

BATCH = 48  # boards of nine by nine or less
WIDTH, SENT = 64, 6


class Batches(loading.Dataset):
    """One for each step, of boards of one size."""

    def __init__(self, boards: list[Played], recipe: Recipe) -> None:
        self.boards, self.recipe, self.by_size = boards, recipe, defaultdict(list)
        for played in boards:
            self.by_size[played.board.rules.size].append(played)

    def __len__(self) -> int:
        return self.recipe.steps

    def __getitem__(self, step: int) -> tuple[Tensor, ...]:
        rng = Rng(f"entries {self.recipe.seed} {step}")
        size = rng.choice(self.boards).board.rules.size
        chosen = rng.choices(self.by_size[size], k=round(BATCH * min(9 / size, 1) ** 3))
        examples = zip(*(Restyler(rng, played).example() for played in chosen), strict=True)
        return tuple(torch.from_numpy(np.stack(part)).half() for part in examples)


def first_weights(facts: int, relations: int) -> dict[str, Tensor]:
    shapes = {"in": (facts, WIDTH), "in bias": (WIDTH,)}
    for layer in range(LAYERS):
        shapes |= {
            f"send {layer}": (relations, WIDTH, SENT),
            f"own {layer}": (WIDTH, WIDTH),
            f"hear {layer}": (relations * SENT, WIDTH),
            f"bias {layer}": (WIDTH,),
            f"out {layer}": (WIDTH, WIDTH),
        }
    shapes |= {"head": (WIDTH, 2 * DIVISIONS), "head bias": (2 * DIVISIONS,)}
    return {
        name: torch.randn(shape) * (0.7 / shape[-2] ** 0.5 if shape[1:] else 0)
        for name, shape in shapes.items()
    }


def loss_of(weights: dict[str, Tensor], facts: Tensor, relations: Tensor, truth: Tensor) -> Tensor:
    """How unlikely the truth is under the mixture of divisions."""
    output, seen = forward(weights, facts, relations), facts[..., 1:2]
    logits = output[..., :DIVISIONS]
    misses = cross_entropy(logits, truth[..., None].expand_as(logits), reduction="none")
    chances = ((output[..., DIVISIONS:] * seen).sum(dim=1) / seen.sum(dim=1)).log_softmax(-1)
    costs = -(chances - (misses * seen).sum(dim=1)).logsumexp(dim=-1)
    # A board whose style misleads should not outweigh ten plain ones.
    return (8 * torch.log1p(costs / 8)).mean()


def _is_generous(played: Played) -> bool:
    return np.count_nonzero(played.board.givens.cells) > 0.55 * len(played.board.cells)


def generate(data: Dataset) -> list[Played]:
    return played_boards(data)


def train(recipe: Recipe) -> None:
    rng, boards = recipe.rng(), generate(recipe.training)
    # Few puzzles give most of their cells, so such boards are kept mainly where nobody has played.
    boards = [p for p in boards if not (p.board.entered and _is_generous(p) and rng.chance(0.8))]
    facts, relations, _ = Restyler(rng, boards[0]).example()
    weights = first_weights(facts.shape[1], len(relations))
    if recipe.parent:
        stored = np.load(io.BytesIO(recipe.parent_file()))
        weights = {name: torch.tensor(stored[name]).float() for name in weights}
    weights = {name: weight.to(DEVICE).requires_grad_() for name, weight in weights.items()}
    hidden = {name: w for name, w in weights.items() if w.ndim > 1 and name != "head"}
    others = [weight for name, weight in weights.items() if name not in hidden]
    rates = {Muon([*hidden.values()], 0): 0.01, torch.optim.AdamW(others): 3e-3}
    history = []
    batches = loading.DataLoader(Batches(boards, recipe), None, num_workers=os.cpu_count() - 1)
    for step, batch in enumerate(batches, 1):
        done = step / recipe.steps
        loss = loss_of(weights, *(part.to(DEVICE).float() for part in batch))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 10)
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * recipe.rate * min(step / 60, 1.01 - done)
            optimiser.step()
            optimiser.zero_grad()
        history.append(loss.item())
        if step % 500 == 0 or done >= 1:
            print(f"step {step}: {np.mean(history[-500:]):.3f}", flush=True)
            arrays = {name: w.detach().cpu().half().numpy() for name, w in weights.items()}
            np.savez(recipe.candidate, **arrays)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    """Each symbol by itself, before the rules have a say.

    That sets no temperature: the decoder weighs whole divisions, as the training does.
    """
    weights, rng = {k: v.astype(np.float32) for k, v in np.load(file).items()}, data.rng("entries")

    def heads(played: Played) -> dict[str, Head]:
        facts, relations, truth = Restyler(rng, played).example()
        seen = facts[:, 1] > 0
        logits, votes = torch.tensor(forward(weights, facts, relations)[seen]).split(DIVISIONS, 1)
        entered = logits.sigmoid() @ votes.mean(dim=0).softmax(dim=0)
        return {"entered": Head.yes_or_no(entered.logit(1e-6).numpy(), truth[seen]).only_scored()}

    return pooled(map(heads, generate(data)))
