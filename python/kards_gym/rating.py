from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ._agents import Agents
from ._bridge import Bridge
from .env import Env
from .errors import UsageError
from .policies import Agent, ModelPolicy


@dataclass(frozen=True)
class Rating:
    """A policy's games against one opponent. A draw is not a win."""

    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    interval: tuple[float, float]
    """The 95% confidence interval of the win rate."""
    version: str = field(default="", compare=False)
    """The version of kards-gym that played the games."""
    options: dict[str, Any] = field(default_factory=dict, compare=False)
    """The game's options, as `kards-gym arena --json` states them."""


def rate(
    policy: Agent,
    env_id: str,
    opponent: Agent,
    *,
    games: int | None = None,
    seed: int | str = 0,
    observation: str | None = None,
    **options: Any,
) -> Rating:
    """Plays two agents on the deals of `kards-gym arena`, each from both seats.

    Options that are left out are those that the models or the runs trained with.
    """
    models = [agent for agent in (policy, opponent) if isinstance(agent, ModelPolicy)]
    trained_with = next((model.game_options for model in models if model.game_options is not None), None)
    for model in models:
        if model.observation_high is not None and not options and trained_with is None:
            _require_same_sizes(model.observation_high, env_id, opponent)
    agents = Agents(observation)
    first, second = agents.encode(policy), agents.encode(opponent)
    with closing(Bridge(decide=agents.decide)) as bridge:
        result = bridge.call(
            "rate",
            id=env_id,
            agent=first,
            opponent=second,
            games=games,
            seed=seed,
            options=options,
            trainedWith=trained_with,
        )
    [pair] = result["pairs"]
    counts = {name: pair[name] for name in ("games", "wins", "draws", "losses")}
    setup = {name: result[name] for name in ("version", "options")}
    return Rating(**counts, **setup, win_rate=pair["winRate"], interval=tuple(pair["interval"]))


def _require_same_sizes(high: NDArray[Any], env_id: str, opponent: Agent) -> None:
    with closing(Env(env_id, opponent=opponent)) as env:
        expected = [value["high"] for value in env.observation_layout]
    if high.shape == (len(expected),) and (high != expected).any():
        raise UsageError(
            "This model trained on a game with other sizes. "
            "Pass its env to load, or give the game's options, such as floor."
        )
