"""A battle as a PettingZoo environment, in which the agents take turns.

>>> from sabretache.pettingzoo import env
>>> battle = env("meeting", opponent="drill")
>>> battle.reset(seed=1)
>>> for agent in battle.agent_iter():
...     seen, reward, is_over, _, _ = battle.last()
...     battle.step(None if is_over else battle.action_space(agent).sample(seen["action_mask"]))

`docs/pettingzoo.md` gives the order of the observations and actions.
"""

import operator
from functools import cached_property
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import spaces
    from gymnasium.utils import seeding
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this needs PettingZoo: install `sabretache[pettingzoo]`") from error

from . import _native
from ._choices import Answer
from ._errors import InputError, Refusal
from ._game import Game, General, begin
from ._scenario import Rules, Scenario, ScenarioLike, place_of

__all__ = ["Environment", "env"]

AGENTS = ("player_0", "player_1")


def env(
    scenario: ScenarioLike,
    rules: Rules = None,
    *,
    opponent: General | None = None,
    side: str | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """An `Environment`, in the wrapper that checks the order of calls. `unwrapped` gives it."""
    inner = Environment(scenario, rules, opponent=opponent, side=side, render_mode=render_mode)
    return OrderEnforcingWrapper(inner)


class Environment(AECEnv):  # type: ignore[misc]
    """The sides of a scenario, as `player_0` and `player_1` in its order.

    With an `opponent`, the only agent is that of `side`, which by default is the first. An agent is
    asked only when it has a choice. At the end the winner gets 1 and the loser −1.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "sabretache_v0",
        "render_modes": ["ansi", "svg"],
        "is_parallelizable": False,
    }

    game: Game
    """The battle since the last `reset`. It is for looking at: only `step` may move it."""

    def __init__(
        self,
        scenario: ScenarioLike,
        rules: Rules = None,
        *,
        opponent: General | None = None,
        side: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"there is no render mode `{render_mode}`; choose `ansi` or `svg`")
        if side is not None and opponent is None:
            raise InputError("`side` needs an `opponent`, since otherwise both sides are agents")
        self.scenario = Scenario(scenario, rules)
        self.render_mode = render_mode
        own = 0 if side is None else place_of(side, self.scenario.sides)
        self._generals = [None if place == own else opponent for place in (0, 1)]
        self.possible_agents = list(AGENTS) if opponent is None else [AGENTS[own]]
        self._random, _ = seeding.np_random()

        view = begin(self.scenario._setup, self._generals, None).view(0)
        self._size = view.menu().size
        shape = np.frombuffer(view.observation(), np.float32).shape
        self.action_spaces = {it: spaces.Discrete(self._size) for it in self.possible_agents}
        self.observation_spaces = {
            it: spaces.Dict(
                observation=spaces.Box(-1, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._size,), np.int8),
            )
            for it in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a battle with the dice of `seed`, or else of a seed that follows from the last."""
        if seed is None:
            seed = int(self._random.integers(2**63))
        else:
            self._random, _ = seeding.np_random(operator.index(seed))
        self.game = Game._of(begin(self.scenario._setup, self._generals, seed))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {it: {} for it in self.agents}
        self._play_on()

    def step(self, action: int | None) -> None:
        """Takes the selected agent's action. One that is masked raises `Refusal`."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or (number := operator.index(action)) not in self._actions:
            raise Refusal(f"action {action} is not allowed now: see the `action_mask`")
        self.game.apply(self._answer(number))
        self._play_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.game._game.view(AGENTS.index(agent))
        mask = np.zeros(self._size, np.int8)
        if self.game.asked is None:
            # PettingZoo takes an empty mask for a fault, even at the end.
            mask[0] = 1
        elif agent == self.agent_selection:
            mask[self._actions] = 1
        return {
            "observation": np.frombuffer(view.observation(), np.float32).copy(),
            "action_mask": mask,
        }

    def answers(self) -> dict[int, Answer]:
        """What each action that is allowed now stands for."""
        return {action: self._answer(action) for action in self._actions}

    def render(self) -> str | None:
        """The battle so far in words for `ansi`, or its map for `svg`."""
        if self.render_mode is None:
            return None
        return self.game.to_svg() if self.render_mode == "svg" else self.game.record().tell()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_menu"}

    @cached_property
    def _menu(self) -> _native.Menu:
        """A copy, which has none, makes its own."""
        return self.game.view()._view.menu()

    def _answer(self, action: int) -> Answer:
        return self._menu.answer(action, self.game._game.view(0))

    def _play_on(self) -> None:
        """Goes on until an agent has a choice, or the battle is over."""
        native = self.game._game
        while (side := native.asked()) is not None:
            if (opponent := self._generals[side]) is not None:
                self.game._leave_to(opponent)
                continue
            self._menu = native.view(side).menu()
            self._actions = self._menu.actions()
            if len(self._actions) > 1:
                self.agent_selection = AGENTS[side]
                return
            self.game.apply(self._answer(self._actions[0]))

        self._actions = []
        winner = native.winner()
        for agent in self.agents:
            self.terminations[agent] = True
            if winner is not None:
                self.rewards[agent] = 1.0 if agent == AGENTS[winner] else -1.0
        self._accumulate_rewards()
