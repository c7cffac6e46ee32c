"""Self-play PPO with action masks, in one page of PyTorch. One network plays both seats, and is then rated.

python ppo.py
python ppo.py --env Kards-v0 --steps 2000000
"""

import argparse

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.distributions import Categorical

import kards_gym

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("--env", default="BossFight-v0", choices=["BossFight-v0", "Kards-v0"])
parser.add_argument("--steps", type=int, default=200_000)
parser.add_argument("--width", type=int, default=64)
parser.add_argument("--learning-rate", type=float, default=2e-3)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
args = parser.parse_args()

ENVS, STEPS, EPOCHS, BATCH = 256, 16, 2, 512
LAMBDA, CLIP, ENTROPY = 0.8, 0.2, 0.02

torch.manual_seed(args.seed)
torch.set_default_device(args.device)
# In this mode every step is a decision: a finished game is replaced within the step that ends it.
envs = kards_gym.VectorEnv(args.env, ENVS, opponent="self", autoreset_mode="SameStep")
scale = torch.tensor([field["scale"] for field in envs.observation_layout])
observations, infos = envs.reset(seed=args.seed)

# The last output is the value for the player to move, and the others are the actions' logits.
network = nn.Sequential(
    nn.Linear(len(scale), args.width),
    nn.ReLU(),
    nn.Linear(args.width, args.width),
    nn.ReLU(),
    nn.Linear(args.width, envs.action_masks().shape[1] + 1),
)
optimizer = torch.optim.Adam(network.parameters(), args.learning_rate)


def assess(seen: torch.Tensor, masks: torch.Tensor) -> tuple[Categorical, torch.Tensor]:
    outputs = network(seen / scale)
    logits = outputs[..., :-1].masked_fill(~masks, -1e9)
    return Categorical(logits=logits, validate_args=False), outputs[..., -1]


for iteration in range(1, args.steps // (ENVS * STEPS) + 1):
    with torch.no_grad():
        rollout = []
        for _ in range(STEPS):
            seen, masks, movers = (
                torch.tensor(observations),
                torch.tensor(envs.action_masks()),
                infos["player"],
            )
            choice, values = assess(seen, masks)
            actions = choice.sample()
            observations, rewards, terminated, _truncated, infos = envs.step(actions.cpu().numpy())
            # What the next position is worth to this mover: its value, minus that, or nothing after the end.
            next_signs = np.where(infos["player"] == movers, 1, -1) * ~terminated
            outcome = torch.tensor(rewards), torch.tensor(next_signs)
            rollout.append((seen, masks, actions, choice.log_prob(actions), values, *outcome))
        seen, masks, actions, log_chances, values, paid, signs = map(torch.stack, zip(*rollout, strict=True))

        # Generalised advantage estimation, undiscounted.
        advantages = torch.zeros(STEPS, ENVS)
        ahead = assess(torch.tensor(observations), torch.tensor(envs.action_masks()))[1]
        for step in reversed(range(STEPS)):
            advantages[step] = paid[step] + signs[step] * ahead - values[step]
            ahead = values[step] + LAMBDA * advantages[step]
        returns = values + advantages
        advantages /= advantages.std()
        columns = [x.flatten(0, 1) for x in (seen, masks, actions, log_chances, advantages, returns)]

    for _ in range(EPOCHS):
        for batch in torch.randperm(STEPS * ENVS).split(BATCH):
            seen, masks, actions, log_chances, gains, returns = (column[batch] for column in columns)
            choice, values = assess(seen, masks)
            ratio = (choice.log_prob(actions) - log_chances).exp()
            surrogate = torch.min(ratio * gains, ratio.clamp(1 - CLIP, 1 + CLIP) * gains)
            entropy = choice.entropy().mean()
            loss = (0.5 * (values - returns) ** 2 - surrogate).mean() - ENTROPY * entropy
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    if iteration % 10 == 0:
        print(f"{iteration * STEPS * ENVS:,} steps: entropy {entropy.item():.2f}")
envs.close()


@torch.no_grad()
def policy(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.asarray(assess(torch.tensor(observations), torch.tensor(masks))[0].sample().cpu().numpy())


for opponent in ("random", "greedy" if args.env == "Kards-v0" else "honest"):
    rating = kards_gym.rate(policy, args.env, opponent, games=1000)
    print(f"Against {opponent}: {rating.win_rate:.1%} of {rating.games:,} games")
