#!/usr/bin/env python3
"""OpenSpiel's information set MCTS against random play, in phantom capture go.

pip install "./crates/python[openspiel]"
scripts/python/ismcts.py [GAMES]
"""

import sys

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import henka

SETUP = "phantom+capture size=3"
SIMULATIONS = 50


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    game, dice = henka.openspiel.load(SETUP), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, dice)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.0, SIMULATIONS, random_state=dice)
    wins = 0
    for number in range(games):
        state, player = game.new_initial_state(), number % 2
        while not state.is_terminal():
            is_own = state.current_player() == player
            state.apply_action(bot.step(state) if is_own else dice.choice(state.legal_actions()))
        wins += state.returns()[player] > 0
    print(f"ISMCTS won {wins} of {games} games")


if __name__ == "__main__":
    main()
