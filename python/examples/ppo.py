"""Masked PPO in one page of PyTorch. It learns the boss fight against the floor's boss, and is then rated."""

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.distributions import Categorical

import kards_gym

ENVS, STEPS, ITERATIONS, EPOCHS, BATCH = 256, 16, 20, 2, 512
LAMBDA, CLIP, ENTROPY = 0.9, 0.2, 0.02

torch.manual_seed(0)
torch.set_num_threads(1)
# In this mode every step is a decision: a finished game is replaced within the step that ends it.
envs = gymnasium.make_vec("BossFight-v0", ENVS, autoreset_mode="SameStep")
assert isinstance(envs, kards_gym.VectorEnv)
scale = torch.tensor([field["scale"] for field in envs.observation_layout])
observations = envs.reset(seed=0)[0]
action_count = envs.action_masks().shape[1]

# The last output is the value, and the others are the actions' logits.
network = nn.Sequential(
    nn.Linear(len(scale), 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, action_count + 1)
)
optimizer = torch.optim.Adam(network.parameters(), 3e-3)


def assess(seen: torch.Tensor, masks: torch.Tensor) -> tuple[Categorical, torch.Tensor]:
    outputs = network(seen / scale)
    return Categorical(logits=outputs[..., :-1].masked_fill(~masks, -1e9)), outputs[..., -1]


for iteration in range(1, ITERATIONS + 1):
    with torch.no_grad():
        rollout = []
        for _ in range(STEPS):
            seen, masks = torch.tensor(observations), torch.tensor(envs.action_masks())
            choice, values = assess(seen, masks)
            actions = choice.sample()
            observations, rewards, terminated = envs.step(actions.numpy())[:3]
            outcome = torch.tensor(rewards), torch.tensor(terminated)
            rollout.append((seen, masks, actions, choice.log_prob(actions), values, *outcome))
        seen, masks, actions, log_chances, values, paid, ended = map(torch.stack, zip(*rollout, strict=True))

        # Generalised advantage estimation, undiscounted. The trace stops where a game ended.
        advantages = torch.zeros(STEPS, ENVS)
        ahead = assess(torch.tensor(observations), torch.tensor(envs.action_masks()))[1]
        for step in reversed(range(STEPS)):
            advantages[step] = paid[step] + ahead * ~ended[step] - values[step]
            ahead = values[step] + LAMBDA * advantages[step]
        columns = [
            x.flatten(0, 1) for x in (seen, masks, actions, log_chances, advantages, values + advantages)
        ]

    for _ in range(EPOCHS):
        for batch in torch.randperm(STEPS * ENVS).split(BATCH):
            seen, masks, actions, log_chances, gains, returns = (column[batch] for column in columns)
            choice, values = assess(seen, masks)
            ratio = (choice.log_prob(actions) - log_chances).exp()
            surrogate = torch.min(ratio * gains, ratio.clamp(1 - CLIP, 1 + CLIP) * gains)
            loss = (0.5 * (values - returns) ** 2 - surrogate - ENTROPY * choice.entropy()).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    if iteration % 5 == 0:
        print(
            f"{iteration * STEPS * ENVS:,} steps: won {(paid[ended] > 0).float().mean():.0%} against the boss"
        )
envs.close()


def policy(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.asarray(assess(torch.tensor(observations), torch.tensor(masks))[0].sample().numpy())


for opponent in ("random", "honest"):
    rating = kards_gym.rate(policy, "BossFight-v0", opponent)
    print(f"Against {opponent}: {rating.win_rate:.1%} of {rating.games:,} games")
