"""An agent learns a tiny scenario by playing it against `random`.

    pip install ".[pettingzoo]"
    python examples/python/learn.py

Its policy is a softmax over the allowed actions, linear in the observation. It learns by
REINFORCE.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sabretache.pettingzoo import env

GAMES = 3000
TRIALS = 400
RATE = 0.05

battle = env(Path(__file__).with_name("skirmish.toml"), opponent="random")
(agent,) = battle.possible_agents
features = battle.observation_space(agent)["observation"].shape[0]
weights = np.zeros((battle.action_space(agent).n, features))
random = np.random.default_rng(1)


def play(seed: int) -> tuple[float, NDArray[np.float64]]:
    """One game's reward, and the change in the weights that would make its actions likelier."""
    battle.reset(seed=seed)
    gradient = np.zeros_like(weights)
    while True:
        seen, reward, is_over, _, _ = battle.last()
        if is_over:
            return reward, gradient
        allowed = np.flatnonzero(seen["action_mask"])
        scores = weights[allowed] @ seen["observation"]
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        action = random.choice(allowed, p=chances)
        gradient[allowed] += np.outer((allowed == action) - chances, seen["observation"])
        battle.step(action)


def trial(name: str) -> None:
    """Plays on dice that are not those of the training."""
    rewards = [play(GAMES + seed)[0] for seed in range(TRIALS)]
    print(f"{name}: won {rewards.count(1)} and lost {rewards.count(-1)} of {TRIALS}")


trial("Untrained")
usual = 0.0
for seed in range(GAMES):
    reward, gradient = play(seed)
    weights += RATE * (reward - usual) * gradient
    usual += 0.02 * (reward - usual)
trial("Trained")
