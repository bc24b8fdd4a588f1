#!/usr/bin/env python3
"""OpenSpiel's CFR on a tiny phantom game. Its exploitability falls towards 0.

pip install "./crates/python[openspiel]"
scripts/python/cfr.py
"""

import pyspiel

import henka

SETUP = "phantom size=3x1 komi=0 ending=as-is"
MAX_STEPS = 6


def main() -> None:
    game = henka.openspiel.load(SETUP, max_steps=MAX_STEPS)
    solver = pyspiel.CFRPlusSolver(game)
    for iteration in range(1, 17):
        solver.evaluate_and_update_policy()
        if iteration.bit_count() == 1:
            exploitability = pyspiel.exploitability(game, solver.average_policy())
            print(f"after {iteration:2} iterations the exploitability is {exploitability:.4f}")


if __name__ == "__main__":
    main()
