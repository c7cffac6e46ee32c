"""Behaviour cloning: fits a network to the policies that `collect` wrote, and rates it on the same game.

kards-gym collect boss pretrained --steps 100000 --out data/boss
python cloning.py data/boss
"""

import argparse
import json
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

import kards_gym
from kards_gym.policies import ModelPolicy

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("folder", type=Path)
parser.add_argument("--epochs", type=int, default=4)
parser.add_argument("--width", type=int, default=128)
parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
args = parser.parse_args()

BATCH, LEARNING_RATE = 256, 5e-3

torch.manual_seed(0)
torch.set_default_device(args.device)
rng = np.random.default_rng(0)
dataset = json.loads((args.folder / "dataset.json").read_text(encoding="utf-8"))
# The arrays stay on disk, so a dataset may be larger than memory.
observations, masks, policies = (
    np.load(args.folder / f"{name}.npy", mmap_mode="r") for name in ("observations", "masks", "policies")
)
scale = torch.tensor([field["scale"] for field in dataset["observationLayout"]])
network = nn.Sequential(
    nn.Linear(len(scale), args.width),
    nn.ReLU(),
    nn.Linear(args.width, args.width),
    nn.ReLU(),
    nn.Linear(args.width, masks.shape[1]),
)


def logits_of(seen: NDArray[np.uint8], legal: NDArray[np.bool_]) -> torch.Tensor:
    logits: torch.Tensor = network(torch.tensor(seen) / scale)
    return logits.masked_fill(~torch.tensor(legal), -1e9)


batches = -(-len(observations) // BATCH)
optimizer = torch.optim.Adam(network.parameters())
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=args.epochs * batches)
for epoch in range(1, args.epochs + 1):
    total = 0.0
    for rows in np.array_split(rng.permutation(len(observations)), batches):
        loss = nn.functional.cross_entropy(
            logits_of(observations[rows], masks[rows]), torch.tensor(policies[rows])
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        total += loss.item()
    print(f"Epoch {epoch}: cross-entropy {total / batches:.3f}")


@torch.no_grad()
def probabilities(seen: NDArray[np.uint8], legal: NDArray[np.bool_]) -> NDArray[np.float32]:
    return np.asarray(logits_of(seen, legal).softmax(1).cpu().numpy())


clone = ModelPolicy(probabilities, observation=dataset["observation"], game_options=dataset["options"])
for opponent in ("random", *dataset["agents"]):
    rating = kards_gym.rate(clone, dataset["env"], opponent, games=1000)
    print(f"Against {opponent}: {rating.win_rate:.1%} of {rating.games:,} games")
