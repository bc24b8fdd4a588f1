#!/usr/bin/env python3
"""Times random steps from Python beside OpenSpiel's go, and prints them as Markdown.

    pip install "./crates/python[openspiel]" pgx envpool
    scripts/python/throughput.py

All run on one thread and are timed in CPU seconds. Each figure is the best of several rounds, and
all take turns within a round. A batch's time leaves out the drawing of its random actions. pgx and
EnvPool are left out where they are not installed.
"""

import importlib.util
import os
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel

import henka

ROUNDS, SECONDS, GAMES = 4, 0.3, 256
#: Makes some steps, and returns how many and the CPU seconds that they took.
Stint = Callable[[], tuple[int, float]]


def peer_game(size: int, observes: bool) -> Stint:
    rules = pyspiel.load_game("go", {"board_size": size})

    def play() -> tuple[int, float]:
        began, state = time.process_time(), rules.new_initial_state()
        while not state.is_terminal():
            if observes:
                state.observation_tensor(state.current_player())
                state.legal_actions_mask()
            state.apply_action(random.choice(state.legal_actions()))
        return state.move_number(), time.process_time() - began

    return play


def own_game(setup: str, size: int) -> Stint:
    first = henka.Game(f"{setup} size={size} ending=as-is")

    def play() -> tuple[int, float]:
        began, game = time.process_time(), first.restart()
        # OpenSpiel's go stops at the same length.
        for _ in range(2 * size * size):
            if game.is_over:
                break
            game.step(random.choice(game.legal_actions()))
        return game.steps, time.process_time() - began

    return play


def batched(step: Callable[[Any], Any], mask: Any) -> Stint:
    """`step` takes the actions and returns the next mask."""
    dice = np.random.default_rng(0)

    def play() -> tuple[int, float]:
        nonlocal mask
        actions = (dice.random(mask.shape, np.float32) * mask).argmax(axis=1)
        began = time.process_time()
        mask = step(actions)
        return GAMES, time.process_time() - began

    return play


def own_batch(setup: str, size: int) -> Stint:
    batch = henka.Batch(f"{setup} size={size} ending=as-is", GAMES, max_steps=2 * size * size)

    def step(actions: Any) -> Any:
        batch.step(actions)
        return batch.legal_action_mask

    return batched(step, batch.legal_action_mask)


def pgx_batch(size: int) -> Stint:
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    jax, pgx = importlib.import_module("jax"), importlib.import_module("pgx")
    env, keys = pgx.make(f"go_{size}x{size}"), jax.random.split(jax.random.key(0), GAMES)
    again = importlib.import_module("pgx.experimental").auto_reset(env.step, env.init)
    advance, state = jax.jit(jax.vmap(again)), jax.vmap(env.init)(keys)

    def step(actions: Any) -> Any:
        nonlocal state
        state = jax.block_until_ready(advance(state, actions, keys))
        return np.asarray(state.legal_action_mask)

    return batched(step, np.asarray(state.legal_action_mask))


def envpool_batch(size: int) -> Stint:
    make = importlib.import_module("envpool").make_gymnasium
    pool = make(f"Go{size}x{size}-v1", num_envs=GAMES, num_threads=1)
    mask = pool.reset()[1]["legal_action_mask"]
    return batched(lambda actions: pool.step(actions)[-1]["legal_action_mask"], mask)


def rate(stint: Stint) -> float:
    steps, seconds = 0, 0.0
    while seconds < SECONDS:
        more, spent = stint()
        steps, seconds = steps + more, seconds + spent
    return steps / seconds


def table(title: str, makers: dict[str, Callable[[int], Stint]]) -> None:
    """Prints each one's steps a second on both boards, and their ratio to the first's."""
    stints = {(name, size): make(size) for name, make in makers.items() for size in (9, 19)}
    best = dict.fromkeys(stints, 0.0)
    for _ in range(ROUNDS):
        best = {key: max(best[key], rate(stint)) for key, stint in stints.items()}
    print(f"| {title} | 9x9 | ratio | 19x19 | ratio |\n|---|--:|--:|--:|--:|")
    for name in makers:
        ratios = {size: best[name, size] / best[next(iter(makers)), size] for size in (9, 19)}
        cells = (f"{best[name, size]:,.0f} | {ratio:.2f}" for size, ratio in ratios.items())
        print(f"| {name} | {' | '.join(cells)} |")
    print()


def main() -> None:
    variants = ["go", "dagger", "toroidal"]
    singles = {f"Henka, `{name}`": partial(own_game, name) for name in variants}
    table("one game", {"OpenSpiel": partial(peer_game, observes=False), **singles})
    batches = {f"Henka, `{name}`": partial(own_batch, name) for name in variants}
    peers = {"pgx": pgx_batch, "EnvPool": envpool_batch}
    found = {name: make for name, make in peers.items() if importlib.util.find_spec(name.lower())}
    peer = partial(peer_game, observes=True)
    table("with observation and mask", {"OpenSpiel": peer, **batches, **found})


if __name__ == "__main__":
    main()
