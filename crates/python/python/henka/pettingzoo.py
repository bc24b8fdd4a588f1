"""Any variant as a PettingZoo environment. Its agents are the seats that play."""

import copy
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from ._core import Game

Observation = dict[str, NDArray[Any]]
_LARGEST = float(np.finfo(np.float32).max)


class _Seats:
    """What both kinds of environment have: a game, its spaces, and each seat's observation."""

    #: The game under way. It holds every secret.
    game: Game

    def __init__(self, setup: str, render_mode: str | None, max_steps: int | None, idle: int):
        """`idle` is how many action numbers there are besides the game's own."""
        self.game = Game(setup)
        self.metadata = {"name": "henka", "render_modes": ["ansi", "human"]}
        self.render_mode = render_mode
        self.max_steps = max_steps or self.game.max_steps
        self.possible_agents = self.game.seats
        self._seeds = random.Random(self.game.view("referee")["seed"])
        self._numbers = self.game.num_actions + idle
        self.action_spaces = {seat: spaces.Discrete(self._numbers) for seat in self.game.seats}
        self.observation_spaces = {seat: self._observation_space() for seat in self.game.seats}

    def _observation_space(self) -> spaces.Dict:
        planes = spaces.Box(-_LARGEST, _LARGEST, self.game.observation_shape, np.float32)
        mask = spaces.Box(0, 1, (self._numbers,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self._numbers, np.int8)
        mask[self.game.legal_actions(agent)] = 1
        mask[self.game.num_actions :] = agent not in self.game.to_act
        return {"observation": self.game.observation(agent), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """A game holds nothing that needs closing."""

    def _restart(self, seed: int | None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self.game = self.game.restart(self._seeds.getrandbits(53))
        self.agents = self.game.seats

    def _ends(self) -> tuple[dict[str, bool], dict[str, bool]]:
        """Whether the game is terminated for each agent, and whether it is truncated."""
        is_cut_off = not self.game.is_over and self.game.steps >= self.max_steps
        return dict.fromkeys(self.agents, self.game.is_over), dict.fromkeys(self.agents, is_cut_off)


class TurnEnv(_Seats, AECEnv):  # type: ignore[misc]
    """One seat takes a step at a time. Seats that choose in secret do so one after another."""

    def __init__(self, setup: str, render_mode: str | None = None, max_steps: int | None = None):
        super().__init__(setup, render_mode, max_steps, idle=0)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._restart(seed)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._follow_game()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent] or action is None:
            self._was_dead_step(action)
            return
        self.game.step(action, agent)
        self._follow_game()

    def _follow_game(self) -> None:
        self.rewards = dict(self.game.returns)
        self.terminations, self.truncations = self._ends()
        self.agent_selection: str = (self.game.to_act or self.agents)[0]
        self._accumulate_rewards()


class SimultaneousEnv(_Seats, ParallelEnv):  # type: ignore[misc]
    """Every seat that is to act takes a step at once.

    There is one action number more than the game has. It means "wait", and is all that the mask
    allows to a seat that is not to act.
    """

    def __init__(self, setup: str, render_mode: str | None = None, max_steps: int | None = None):
        super().__init__(setup, render_mode, max_steps, idle=1)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Any]]:
        self._restart(seed)
        return self._observations(), {seat: {} for seat in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        movers, game = self.game.to_act, copy.copy(self.game)
        for seat in movers:
            # One seat's action can overtake another's, as an agreement does a resumption.
            is_overtaken = actions[seat] not in game.legal_actions(seat)
            if not is_overtaken or actions[seat] not in self.game.legal_actions(seat):
                game.step(actions[seat], seat)
        self.game = game
        terminations, truncations = self._ends()
        observations = self._observations()
        infos: dict[str, Any] = {seat: {} for seat in self.agents}
        if any(terminations.values()) or any(truncations.values()):
            self.agents = []
        return observations, dict(game.returns), terminations, truncations, infos

    def _observations(self) -> dict[str, Observation]:
        return {seat: self.observe(seat) for seat in self.agents}


def env(setup: str, render_mode: str | None = None, max_steps: int | None = None) -> TurnEnv:
    """An environment in which the seats take turns."""
    return TurnEnv(setup, render_mode, max_steps)


def parallel_env(
    setup: str, render_mode: str | None = None, max_steps: int | None = None
) -> SimultaneousEnv:
    """An environment in which all the seats act together, for sealed moves."""
    return SimultaneousEnv(setup, render_mode, max_steps)
