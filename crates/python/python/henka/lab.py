"""`henka lab`, with Python functions as bots and results that pandas reads."""

import csv
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _core

#: A bot's name, or a function from a request (`seat`, `view`, `actions`, `seed`) to an action.
Player = str | Callable[[dict[str, Any]], str]
Table = list[dict[str, Any]]

_TEXT_COLUMNS = {"arm", "bot", "seat", "verb", "arguments", "first_move", "winners", "reason"}


@dataclass(frozen=True)
class Results:
    """What an experiment has found. `pandas.DataFrame` takes each table as it is."""

    #: The statistics, as `henka lab --json` prints them.
    summary: dict[str, Any]
    #: The same for people.
    text: str
    #: A row for each game.
    games: Table
    #: A row for each action.
    moves: Table

    def __str__(self) -> str:
        return self.text


def run(
    *arms: str,
    study: str | None = None,
    options: Mapping[str, object] | None = None,
    over: Mapping[str, Sequence[object]] | None = None,
    bots: Player | Sequence[Player] = (),
    seats: Mapping[str, Player] | None = None,
    games: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Results:
    """Runs an experiment on some arms, each a setup such as `"dagger size=7"`.

    `study` is `"run"`, `"compare"`, `"sweep"`, `"komi"` or `"ladder"`. Left out, it is a sweep if
    `over` is given, a comparison of several arms, or a run of one. With `out`, the report and the
    plots are kept in that folder.
    """
    functions: dict[str, Player] = {}

    def name(player: Player) -> str:
        if isinstance(player, str):
            return player
        title = getattr(player, "__name__", type(player).__name__)
        while functions.setdefault(title, player) is not player:
            title += "'"
        return f"function:{title}"

    lineup = [bots] if isinstance(bots, str) or callable(bots) else bots
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(out or scratch)
        request = {
            "study": study or ("sweep" if over else "compare" if len(arms) > 1 else "run"),
            "arms": arms,
            "options": [f"{key}={value}" for key, value in (options or {}).items()],
            "over": [f"{key}={','.join(map(str, it))}" for key, it in (over or {}).items()],
            "bots": [name(bot) for bot in lineup],
            "seats": [f"{seat}={name(bot)}" for seat, bot in (seats or {}).items()],
            "functions": functions,
            "games": games,
            "seed": seed,
            "threads": threads or os.cpu_count() or 1,
            "out": folder,
        }
        summary = _core.run_lab(request)
        text = (folder / "results.txt").read_text(encoding="utf-8")
        return Results(summary, text, _table(folder / "games.csv"), _table(folder / "moves.csv"))


def _table(path: Path) -> Table:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file)
        return [{column: _cell(column, text) for column, text in row.items()} for row in rows]


def _cell(column: str, text: str) -> object:
    if column in _TEXT_COLUMNS:
        return text
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text or None
