"""Gymnasium environments for two card games with hidden information, served by a Node process."""

import gymnasium

from ._version import __version__
from .aec import AECEnv
from .env import Env
from .errors import AgentError, BridgeError, IllegalActionWarning, UsageError
from .game import Assessment, Game, GameBatch
from .policies import Agent, Policy, random_actions
from .rating import Rating, rate
from .vector import VectorEnv

__all__ = [
    "AECEnv",
    "Agent",
    "AgentError",
    "Assessment",
    "BridgeError",
    "Env",
    "Game",
    "GameBatch",
    "IllegalActionWarning",
    "Policy",
    "Rating",
    "UsageError",
    "VectorEnv",
    "__version__",
    "random_actions",
    "rate",
]

for _id in ("Kards-v0", "BossFight-v0"):
    gymnasium.register(_id, "kards_gym:Env", vector_entry_point="kards_gym:VectorEnv", kwargs={"env_id": _id})
