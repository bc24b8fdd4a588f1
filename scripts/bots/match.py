"""Plays Henka's bots against each other and against other programs.

    match.py play "go size=9" mcts:1000 random --games 40
    match.py play "go size=9" mcts:10000 openspiel --games 10
    match.py play "go size=9" mcts:10000 gnugo --games 10
    match.py catalogue mcts:200 random --games 10

The first player takes each side in turn and the second takes all the others. Henka referees every
game. Times are CPU times, read from /proc, so this needs Linux. `openspiel` needs the
`open_spiel` package, and `gnugo` needs GNU Go.
"""

import argparse
import importlib
import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any, Protocol

Json = dict[str, Any]
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
MAX_ACTIONS = 700
SIZES = (2, 3, 5, 7, 9)


class Program:
    """A child process that answers a line with some lines."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def receive(self) -> str:
        line: str = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            sys.exit(f"{self.process.args!r} has stopped")
        return line.strip()

    def seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


class Referee(Program):
    def ask(self, line: str) -> Json:
        self.send(line)
        reply: Json = json.loads(self.receive())
        return reply

    def must(self, line: str) -> Json:
        reply = self.ask(line)
        if not reply["ok"]:
            raise ValueError(f"{line}: {reply['message']}")
        return reply


class Player(Protocol):
    seconds: float
    choices: int

    def choose(self, seat: str, view: Json, seed: int) -> str: ...


class Bot:
    """One of Henka's own."""

    def __init__(self, referee: Referee, name: str) -> None:
        self.referee, self.name, self.seconds, self.choices = referee, name, 0.0, 0

    def choose(self, seat: str, view: Json, seed: int) -> str:
        before = self.referee.seconds()
        action: str = self.referee.must(f"suggest {seat} {self.name} seed={seed}")["action"]
        if view["phase"] != "marking":
            self.seconds += self.referee.seconds() - before
            self.choices += 1
        return action


def moves_in(view: Json) -> list[tuple[str, str]]:
    """Each move of a game of go, as its colour and its point or `pass`."""
    moves = (event for event in view["events"] if event["kind"] in ("moved", "passed"))
    return [(move["colour"], move.get("points", ["pass"])[0]) for move in moves]


class GnuGo:
    """GNU Go at level 10 on 9x9, under area counting. It marks the stones that it thinks dead."""

    def __init__(self) -> None:
        path = shutil.which("gnugo") or shutil.which("/usr/games/gnugo")
        if not path:
            sys.exit("GNU Go is not installed")
        rules = ["--chinese-rules", "--positional-superko", "--never-resign", "--capture-all-dead"]
        self.program = Program([path, "--mode=gtp", "--level=10", "--boardsize=9", *rules])
        self.seconds, self.choices = 0.0, 0

    def ask(self, line: str) -> str:
        self.program.send(line)
        reply = " ".join(iter(self.program.receive, ""))
        if not reply.startswith("="):
            sys.exit(f"GNU Go refused `{line}`: {reply}")
        return reply[1:].strip()

    def choose(self, seat: str, view: Json, seed: int) -> str:
        self.ask("clear_board")
        self.ask(f"komi {view['boards'][0]['komi']}")
        self.ask(f"set_random_seed {seed}")
        for colour, point in moves_in(view):
            self.ask(f"play {colour} {point}")
        if view["phase"] == "marking":
            dead = set(self.ask("final_status_list dead").split())
            disputed = dead ^ set(view["boards"][0].get("dead", []))
            return f"dead {min(disputed)}" if disputed else "agree"
        point = self.ask(f"genmove {seat}")
        self.seconds, self.choices = self.program.seconds(), self.choices + 1
        return "pass" if point.lower() == "pass" else f"play {point}"


def open_spiel_search(state: Any, simulations: int, seed: int) -> Any:
    pyspiel = importlib.import_module("pyspiel")
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(state.get_game(), evaluator, 2.0, simulations, 1000, True, seed, False)
    return bot.mcts_search(state)


def open_spiel_start(komi: float) -> Any:
    pyspiel = importlib.import_module("pyspiel")
    options = {"board_size": 9, "komi": float(komi)}
    return pyspiel.load_game("go", options).new_initial_state()


class OpenSpiel:
    """OpenSpiel's MCTS bot on 9x9, with as many simulations as fit its rival's time for a move."""

    def __init__(self, rival: Player, referee: Referee) -> None:
        self.rival, self.referee = rival, referee
        self.seconds, self.choices, self.rate = 0.0, 0, 5000.0

    def choose(self, seat: str, view: Json, seed: int) -> str:
        if view["phase"] == "marking":
            return "agree"
        state = open_spiel_start(view["boards"][0]["komi"])
        for _, point in moves_in(view):
            if state.is_terminal():
                break
            is_pass = point == "pass"
            state.apply_action(81 if is_pass else 9 * int(point[1:]) - 9 + COLUMNS.index(point[0]))
        if state.is_terminal():
            return "pass"  # Its games end after 162 moves.
        allowance = self.rival.seconds / self.rival.choices if self.rival.choices else 0.4
        before = time.process_time()
        root = open_spiel_search(state, max(100, round(allowance * self.rate)), seed)
        spent = time.process_time() - before
        self.seconds, self.choices = self.seconds + spent, self.choices + 1
        self.rate = root.explore_count / spent
        # Its ko rule is not ours, so it may have to take its second choice.
        legal = self.referee.must(f"actions {seat}")["actions"]
        ranked = sorted(root.children, key=lambda child: -child.explore_count)
        for number in (child.action for child in [root.best_child(), *ranked]):
            action = "pass" if number == 81 else f"play {COLUMNS[number % 9]}{number // 9 + 1}"
            if action in legal:
                return action
        return "pass"


def side_of(seat: str, view: Json) -> str:
    """The side that a seat plays for now."""
    if len(view["boards"]) == 2 and len(view["seats"]) == 4:
        return "a" if seat in ("black1", "white2") else "b"
    return seat if seat in ("a", "b") else str(view["colours"].get(seat))


def play(referee: Referee, new: str, first: Player, second: Player, number: int) -> str:
    """Plays one game, and says how it went for the first player."""
    referee.must(f"new {new} seed={number}")
    view = referee.must("view referee")
    sides = sorted({side_of(seat, view) for seat in view["seats"]} - {"None"})
    own = sides[number % len(sides)]
    for _ in range(MAX_ACTIONS):
        if view["result"]:
            winners = view["result"]["winners"]
            return (
                "won" if winners == [own] else "drawn" if own in winners or not winners else "lost"
            )
        seat = view["to_act"][0]
        player = first if side_of(seat, view) == own else second
        referee.ask(f"{seat} {player.choose(seat, view, number + 1)}")
        view = referee.must("view referee")
    return "unfinished"


def match(referee: Referee, new: str, options: argparse.Namespace) -> None:
    first = Bot(referee, options.first)
    second: Player = Bot(referee, options.second)
    if options.second == "gnugo":
        second = GnuGo()
    elif options.second == "openspiel":
        second = OpenSpiel(first, referee)
    results: Counter[str] = Counter()
    for number in range(options.seed, options.seed + options.games):
        results[play(referee, new, first, second, number)] += 1
        if options.progress:
            print(dict(results), file=sys.stderr, flush=True)
    times = [round(it.seconds / max(it.choices, 1), 4) for it in (first, second)]
    print(json.dumps({"game": new, **results, "seconds_a_choice": times}), flush=True)


def catalogue(referee: Referee, options: argparse.Namespace) -> None:
    """Plays every variant on the smallest of a few boards that it accepts."""
    listing = subprocess.check_output([options.henka, "list", "--json"])
    for name in options.only or [entry["name"] for entry in json.loads(listing)]:
        sizes = (size for size in SIZES if points(options.henka, name, size) >= options.points)
        new = next((f"{name} size={size}" for size in sizes), name)
        try:
            match(referee, new, options)
        except ValueError as error:
            print(json.dumps({"game": new, "error": str(error)}), flush=True)


def points(henka: str, variant: str, size: int) -> int:
    """How many points a variant has at a size, or 0 if it cannot have that size."""
    command = [henka, "board", variant, "--set", f"size={size}", "--json"]
    board = subprocess.run(command, capture_output=True, check=False)
    return 0 if board.returncode else len(json.loads(board.stdout)["points"])


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("--henka", default="target/release/henka", help="the program to measure")
    commands = parser.add_subparsers(dest="command", required=True)
    one, every = commands.add_parser("play"), commands.add_parser("catalogue")
    one.add_argument("new", help="a variant and its options")
    every.add_argument("--only", nargs="+", metavar="VARIANT")
    every.add_argument("--points", type=int, default=20, help="the fewest points on a board")
    for command in (one, every):
        command.add_argument("first")
        command.add_argument("second")
        command.add_argument("--games", type=int, default=10)
        command.add_argument("--seed", type=int, default=0, help="the first game's number")
        command.add_argument("--progress", action="store_true", help="reports after every game")
    options = parser.parse_args()
    try:
        referee = Referee([options.henka, "referee"])
        if options.command == "catalogue":
            catalogue(referee, options)
        else:
            match(referee, options.new, options)
    except (OSError, ValueError, ImportError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
