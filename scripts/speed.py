#!/usr/bin/env python3
"""Times Henka's random playouts beside OpenSpiel's, and prints the ratios as Markdown.

    pip install open_spiel
    cargo build --release
    scripts/speed.py [--all] [--seconds S]

Both run on one thread and are timed in CPU seconds. Each figure is the best of eight rounds, and
the two take turns within a round, so that a busy machine slows them alike.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import pyspiel

ROUNDS = 8
RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target" / "release" / "henka"


class Peer:
    """One of OpenSpiel's games, whose playouts loop in C++."""

    BATCH = 40
    SAMPLED_GAMES = 300

    def __init__(self, name: str, size: int) -> None:
        self.label = f"{name} {size}x{size}"
        self.game = pyspiel.load_game(name, {"board_size": size})
        self.best = 0.0
        # The timed loop does not say how long its games were, so that is sampled apart.
        players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
        states = [self.game.new_initial_state() for _ in range(self.SAMPLED_GAMES)]
        for state in states:
            pyspiel.evaluate_bots(state, players, 0)
        self.length = sum(len(state.history()) for state in states) / len(states)

    def measure(self, seconds: float) -> None:
        # A search that stops at its root does nothing but the evaluator's playouts.
        evaluator = pyspiel.RandomRolloutEvaluator(self.BATCH, 0)
        search = pyspiel.MCTSBot(self.game, evaluator, 1.0, 1, 100, False, 0, False)
        empty, playouts, began = self.game.new_initial_state(), 0, time.process_time()
        while (spent := time.process_time() - began) < seconds:
            playouts += search.mcts_search(empty).explore_count * self.BATCH
        self.best = max(self.best, playouts * self.length / spent)


@dataclass
class Entry:
    """A variant with its options, and the peer that it is to be `target` times as fast as."""

    variant: str
    peer: Peer
    target: float | None = None
    best: float = 0.0
    length: float = 0.0

    def measure(self, henka: Path, seconds: float) -> None:
        name, *options = self.variant.split()
        settings = [f"--set={option}" for option in options]
        figures = json.loads(run(henka, "bench", name, *settings, f"--seconds={seconds}", "--json"))
        self.best = max(self.best, figures["moves_per_second"])
        self.length = figures["moves_per_playout"]

    def row(self) -> str:
        ratio = self.best / self.peer.best
        verdict = ""
        if self.target is not None:
            verdict = f"{self.target:g}" + ("" if ratio >= self.target else ", missed")
        cells = [f"`{self.variant}`", f"{self.best / 1e6:.3f}", f"{self.length:.0f}"]
        return f"| {' | '.join([*cells, self.peer.label, f'{ratio:.2f}', verdict])} |"


def run(henka: Path, *arguments: str, typed: str = "") -> str:
    done = subprocess.run(
        [henka, *arguments], input=typed, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"henka {' '.join(arguments)} failed: {done.stderr}")
    return done.stdout


def start_up(henka: Path) -> float:
    """The least wall-clock seconds in which `henka play` reaches its prompt and quits."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for attempt in range(20):
            began = time.perf_counter()
            run(henka, "play", "atom", f"--record={folder}/{attempt}.henka", typed="quit\n")
            times.append(time.perf_counter() - began)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times Henka's playouts beside OpenSpiel's.")
    parser.add_argument("--henka", type=Path, default=RELEASE_BUILD, help="the binary to time")
    parser.add_argument("--seconds", type=float, default=0.25, help="for each figure in a round")
    parser.add_argument("--all", action="store_true", help="every variant, not just the targets")
    arguments = parser.parse_args()
    henka: Path = arguments.henka
    if not henka.is_file():
        parser.error(f"there is no {henka}; build it with `cargo build --release`")

    small, large, phantom = Peer("go", 9), Peer("go", 19), Peer("phantom_go", 9)
    entries = [
        Entry("go size=9", small, 8),
        Entry("go", large, 20),
        Entry("toroidal", large, 15),
        Entry("hexagonal size=8", large, 15),
        Entry("triangular size=11", large, 15),
        Entry("atom size=9", small, 3),
        Entry("phantom", phantom, 2),
        *(Entry(name, large, 1) for name in ["twin-move", "dagger", "tibetan", "electric"]),
    ]
    if arguments.all:
        names = {rule["name"] for rule in json.loads(run(henka, "list", "--json"))}
        entries += [Entry(name, large) for name in sorted(names - {it.variant for it in entries})]
    for _ in range(ROUNDS):
        for peer in small, large, phantom:
            peer.measure(arguments.seconds)
        for entry in entries:
            entry.measure(henka, arguments.seconds)

    print("| variant | million moves a second | moves a playout | peer | ratio | target |")
    print("|---|--:|--:|---|--:|---|")
    print("\n".join(entry.row() for entry in entries), end="\n\n")
    for peer in small, large, phantom:
        print(f"OpenSpiel's {peer.label}: {peer.best / 1e6:.3f} million moves a second")
    print(f"Start-up: {start_up(henka) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
