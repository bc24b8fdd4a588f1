#!/usr/bin/env python3
"""sb3-contrib's MaskablePPO learns to beat `random` at capture go.

pip install ./crates/python sb3-contrib
scripts/python/ppo.py [STEPS]
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

import henka

Observation = NDArray[np.float32]


class AgainstRandom(gymnasium.Env[Observation, Any]):
    """Capture go as a game for one, who has either colour."""

    def __init__(self) -> None:
        self.game, self.seat = henka.Game("capture size=5"), "black"
        self.opponent = henka.Bot("random")
        self.observation_space = gymnasium.spaces.Box(-25, 25, self.game.observation_shape)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Observation, Any]:
        super().reset(seed=seed)
        self.game = self.game.restart()
        self.seat = self.game.seats[self.np_random.integers(2)]
        return self.let_opponent_move(), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Any]:
        self.game.step(action)
        return self.let_opponent_move(), self.game.returns[self.seat], self.game.is_over, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        return self.game.legal_action_mask()

    def let_opponent_move(self) -> Observation:
        while not self.game.is_over and self.seat not in self.game.to_act:
            self.opponent.act(self.game, seed=int(self.np_random.integers(2**31)))
        return self.game.observation(self.seat)


def share_won(model: MaskablePPO, games: int = 200) -> float:
    env, wins = AgainstRandom(), 0
    for number in range(games):
        observation, reward = env.reset(seed=number)[0], 0.0
        while not env.game.is_over:
            action, _ = model.predict(
                observation, action_masks=env.action_masks(), deterministic=True
            )
            observation, reward, *_ = env.step(int(action))
        wins += reward > 0
    return wins / games


def main() -> None:
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 60_000
    model = MaskablePPO("MlpPolicy", AgainstRandom(), 1e-3, batch_size=256, n_epochs=5, seed=0)
    print(f"untrained, it wins {share_won(model):.0%} of its games")
    model.learn(steps)
    print(f"after {steps} steps it wins {share_won(model):.0%}")


if __name__ == "__main__":
    main()
