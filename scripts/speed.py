#!/usr/bin/env python3
"""Times Henka's playouts and search beside OpenSpiel's, and prints the ratios as Markdown.

    pip install open_spiel
    cargo build --release
    scripts/speed.py [--all] [--seconds S] [SCRIPT.rhai ...]

Both run on one thread and are timed in CPU seconds. Each figure is the best of several rounds, and
all take turns within a round, so that a busy machine slows them alike.
"""

from __future__ import annotations

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path

import pyspiel

HERE = Path(__file__).resolve().parent
RELEASE_BUILD = HERE.parent / "target" / "release" / "henka"
SIMULATIONS = 1000

# The hooks that can run for a move or between two.
MOVE_HOOK = re.compile(
    r"^fn (before_turn|ready|permit|offer|unseal|place|effects|captures|after_captures|aftermath"
    r"|veto|after_move|next_colour|on_play)\(",
    re.MULTILINE,
)


class Figure(ABC):
    """Something to time, with the best rate that it has shown."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.best = 0.0

    @abstractmethod
    def rate(self, seconds: float) -> float:
        """What it does in a CPU second, measured for about so long."""

    def measure(self, seconds: float) -> None:
        self.best = max(self.best, self.rate(seconds))


class PeerSearch(Figure):
    """OpenSpiel's tree search from the empty board, which loops in C++."""

    def __init__(self, name: str, size: int, simulations: int, playouts: int) -> None:
        super().__init__(f"{name} {size}x{size}")
        self.game = pyspiel.load_game(name, {"board_size": size})
        evaluator = pyspiel.RandomRolloutEvaluator(playouts, 1)
        self.bot = pyspiel.MCTSBot(self.game, evaluator, 2.0, simulations, 1000, False, 1, False)

    def rate(self, seconds: float) -> float:
        empty, simulations, began = self.game.new_initial_state(), 0, time.process_time()
        while (spent := time.process_time() - began) < seconds:
            simulations += self.bot.mcts_search(empty).explore_count
        return simulations / spent


class PeerPlayouts(PeerSearch):
    """A search that stops at its root, and so does nothing but playouts."""

    BATCH = 40
    SAMPLED_GAMES = 300

    def __init__(self, name: str, size: int) -> None:
        super().__init__(name, size, 1, self.BATCH)
        # The timed loop does not say how long its games were, so that is sampled apart.
        players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
        states = [self.game.new_initial_state() for _ in range(self.SAMPLED_GAMES)]
        for state in states:
            pyspiel.evaluate_bots(state, players, 0)
        self.length = sum(len(state.history()) for state in states) / len(states)

    def rate(self, seconds: float) -> float:
        return super().rate(seconds) * self.BATCH * self.length


class Playouts(Figure):
    """`henka bench`, for a variant with its options."""

    def __init__(self, henka: Path, variant: str, *options: str) -> None:
        super().__init__(" ".join([Path(variant).name, *options]))
        self.command = [str(henka), "bench", variant, *(f"--set={option}" for option in options)]
        self.length = 0.0

    def rate(self, seconds: float) -> float:
        figures = json.loads(run(*self.command, f"--seconds={seconds}", "--json"))
        self.length = figures["moves_per_playout"]
        return float(figures["moves_per_second"])

    def row(self, *others: Figure) -> str:
        ratios = [f"{self.best / other.best:.2f}" for other in others]
        return row(f"`{self.label}`", f"{self.best / 1e6:.2f}", f"{self.length:.0f}", *ratios)


class Search(Figure):
    """The `mcts` bot's first move on 9x9, with the start of the process counted in."""

    def __init__(self, henka: Path, variant: str) -> None:
        super().__init__(Path(variant).name)
        self.henka, self.variant = henka, variant

    def rate(self, seconds: float) -> float:
        searches = max(1, round(seconds * 100))
        lines = [f'new "{self.variant}" size=9']
        lines += [f"suggest black mcts:{SIMULATIONS} seed={seed}" for seed in range(searches)]
        began = children_cpu()
        replies = run(self.henka, "referee", typed="\n".join(lines)).splitlines()
        spent = children_cpu() - began
        if not all(json.loads(reply)["ok"] for reply in replies):
            sys.exit(f"the search of {self.label} failed: {replies}")
        return searches * SIMULATIONS / spent


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: str | Path, typed: str = "") -> str:
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed: {done.stderr}")
    return done.stdout


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def table(headings: list[str], rows: list[str]) -> str:
    return "\n".join([row(*headings), "|---|" + "--:|" * (len(headings) - 1), *rows, ""])


def median(figures: list[Playouts], beside: Figure) -> str:
    return f"{statistics.median(figure.best for figure in figures) / beside.best:.2f}"


def hooks_moves(henka: Path, variant: str) -> bool:
    return MOVE_HOOK.search(run(henka, "show", variant, "--source")) is not None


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
    parser = argparse.ArgumentParser(description="Times Henka beside OpenSpiel.")
    parser.add_argument("scripts", type=Path, nargs="*", help="to time in place of the samples")
    parser.add_argument("--henka", type=Path, default=RELEASE_BUILD, help="the binary to time")
    parser.add_argument("--seconds", type=float, default=0.25, help="for each figure in a round")
    parser.add_argument("--rounds", type=int, default=8, help="how often each figure is taken")
    parser.add_argument("--all", action="store_true", help="the whole catalogue too")
    arguments = parser.parse_args()
    henka: Path = arguments.henka
    if not henka.is_file():
        parser.error(f"there is no {henka}; build it with `cargo build --release`")

    small, large = PeerPlayouts("go", 9), PeerPlayouts("go", 19)
    peer_search = PeerSearch("go", 9, SIMULATIONS, 1)
    go = Playouts(henka, "go")
    boards = [
        (Playouts(henka, "go", "size=9"), small),
        (go, large),
        (Playouts(henka, "toroidal"), large),
        (Playouts(henka, "hexagonal", "size=8"), large),
        (Playouts(henka, "triangular", "size=11"), large),
    ]
    idle, counter = (str(HERE / "speed" / name) for name in ["idle.rhai", "counter.rhai"])
    paths = arguments.scripts or sorted((HERE / "speed" / "samples").glob("*.rhai"))
    hooks = [Playouts(henka, idle), Playouts(henka, counter)]
    samples = [Playouts(henka, str(path)) for path in paths]
    searches = [Search(henka, "go"), Search(henka, counter)]
    listed = json.loads(run(henka, "list", "--json")) if arguments.all else []
    names = sorted(rule["name"] for rule in listed if rule["name"] != "go")
    catalogue = [Playouts(henka, name) for name in names]

    figures = [small, large, *(it for it, _ in boards), *hooks, *samples, peer_search, *searches]
    for _ in range(arguments.rounds):
        for figure in figures + catalogue:
            figure.measure(arguments.seconds)

    columns = ["variant", "million moves a second", "moves a playout"]
    print(table([*columns, "times OpenSpiel"], [it.row(peer) for it, peer in boards]))
    print(table([*columns, "share of plain go"], [it.row(go) for it in hooks + samples]))
    rates = [(f"`{it.label}`", it.best, it.best / peer_search.best) for it in searches]
    rows = [row(label, f"{rate:,.0f}", f"{ratio:.2f}") for label, rate, ratio in rates]
    print(table(["variant", "simulations a second", "times OpenSpiel"], rows))
    if catalogue:
        rows = [it.row(large, go) for it in catalogue]
        print(table([*columns, "times OpenSpiel's 19x19 go", "share of plain go"], rows))
        hooked = [it for it in catalogue if hooks_moves(henka, it.label)]
        print(f"Median of the {len(hooked)} hooked rules: {median(hooked, go)} of plain go")
    print(f"Median of the {len(samples)} short scripts: {median(samples, go)} of plain go")
    for peer in small, large:
        print(f"OpenSpiel's {peer.label}: {peer.best / 1e6:.3f} million moves a second")
    print(f"OpenSpiel's search: {peer_search.best:,.0f} simulations a second")
    print(f"Start-up: {start_up(henka) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
