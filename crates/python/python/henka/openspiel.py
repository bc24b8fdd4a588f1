"""Any variant as an OpenSpiel game. Its players are the seats that play, in their order.

Where the rules draw by lot, a chance node comes first. Its outcomes are equally likely seeds for
those draws, so a search can see the lot's effect only by going through that node.
"""

import copy
import functools
import urllib.parse
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel

from ._core import Game

#: The outcomes of a chance node.
SEEDS = 64
_PARAMETERS = {"setup": "go", "max_steps": 0}


@functools.lru_cache(maxsize=32)
def _first_game(setup: str) -> Game:
    return Game(f"{setup} seed=0")


def _game_type(players: int, draws_lot: bool, has_secrets: bool) -> Any:
    kind = pyspiel.GameType
    chance, information = kind.ChanceMode, kind.Information
    return kind(
        short_name="henka",
        long_name="Henka",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if draws_lot else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if has_secrets else information.PERFECT_INFORMATION
        ),
        utility=kind.Utility.ZERO_SUM if players == 2 else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=31,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class HenkaGame(pyspiel.Game):  # type: ignore[misc]
    """The rules of one setup. OpenSpiel's game strings hold it percent-encoded."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**_PARAMETERS, **(params or {})}
        first = _first_game(urllib.parse.unquote(params["setup"]))
        draws_lot, _, has_secrets = first._traits
        players = len(first.seats)
        info = pyspiel.GameInfo(
            num_distinct_actions=first.num_actions,
            max_chance_outcomes=SEEDS if draws_lot else 0,
            num_players=players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if players == 2 else None,
            max_game_length=params["max_steps"] or first.max_steps,
        )
        super().__init__(_game_type(players, draws_lot, has_secrets), info, params)
        self.first = first

    def new_initial_state(self) -> "HenkaState":
        return HenkaState(self)

    def max_chance_nodes_in_history(self) -> int:
        return int(self.max_game_length()) + 1

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise ValueError(f"observations take no parameters, and got {params}")
        recalls = getattr(iig_obs_type, "perfect_recall", False)
        return _Observer(self.first, recalls)


class HenkaState(pyspiel.State):  # type: ignore[misc]
    """A game under way. One that reaches the most steps ends with no reward."""

    def __init__(self, rules: HenkaGame) -> None:
        super().__init__(rules)
        #: The game itself. It is replaced at each step, and never changed.
        self.game = rules.first
        self._max_steps = rules.max_game_length()
        self._draws_lot, self._awaits_lot, _ = rules.first._traits
        #: The step that waits for the lot, unless it is the start that does.
        self._waiting: int | None = None

    def current_player(self) -> int:
        if self._awaits_lot:
            return int(pyspiel.PlayerId.CHANCE)
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return self.game.seats.index(self.game.to_act[0])

    def is_terminal(self) -> bool:
        return not self._awaits_lot and (self.game.is_over or self.game.steps >= self._max_steps)

    def returns(self) -> list[float]:
        return list(self.game.returns.values())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(seed, 1 / SEEDS) for seed in range(SEEDS)]

    def _legal_actions(self, player: int) -> list[int]:
        return self.game.legal_actions(self.game.seats[player])

    def _apply_action(self, action: int) -> None:
        if self._awaits_lot:
            self._draw(action)
            return
        after = copy.copy(self.game)
        after.step(action)
        if self._draws_lot and after._lots_drawn > self.game._lots_drawn:
            self._awaits_lot, self._waiting = True, action
        else:
            self.game = after

    def _draw(self, outcome: int) -> None:
        seed = self.game.steps * SEEDS + outcome
        if self._waiting is None:
            self.game = self.game.restart(seed)
        else:
            self.game = self.game.copy(seed)
            self.game.step(self._waiting)
        self._awaits_lot, self._waiting = False, None

    def _action_to_string(self, player: int, action: int) -> str:
        if player < 0:
            return f"lot {action}"
        return self.game.action_word(action, self.game.seats[player])

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "HenkaState":
        """A state that the player cannot tell from this one."""
        state: HenkaState = self.clone()
        state.game = self.game.resample(self.game.seats[player], int(sampler() * 2**53))
        return state

    def __str__(self) -> str:
        return str(self.game)


class _Observer:
    """What OpenSpiel asks for a player's observation or information state."""

    def __init__(self, first: Game, recalls: bool) -> None:
        self._recalls = recalls
        planes = np.zeros(first.observation_shape, np.float32)
        self.tensor = None if recalls else planes.reshape(-1)
        self.dict = {} if recalls else {"observation": planes}

    def set_from(self, state: HenkaState, player: int) -> None:
        for planes in self.dict.values():
            planes[:] = state.game.observation(state.game.seats[player])

    def string_from(self, state: HenkaState, player: int) -> str:
        seat = state.game.seats[player]
        if self._recalls:
            return state.game.information_state(seat)
        return str({**state.game.view(seat), "events": None})


def load(setup: str, max_steps: int | None = None) -> HenkaGame:
    """The `pyspiel.Game` of a setup such as `"phantom size=3"`."""
    return HenkaGame({"setup": urllib.parse.quote(setup, safe=""), "max_steps": max_steps or 0})


pyspiel.register_game(_game_type(players=2, draws_lot=True, has_secrets=True), HenkaGame)
