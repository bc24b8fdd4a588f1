#!/usr/bin/env python3
"""Checks cluster.py on two local workers, of which one is lost in the middle of a shard.

    scripts/lab/check_cluster.py PATH/TO/henka
"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import cluster
from distributed import Client

STUDY = "compare go dagger --set size=3 --bot random,mcts:10 --games 12".split()


def lose_a_worker(mark: Path) -> None:
    """Makes the first worker to play shard 2 die before it can report."""
    play_shard = cluster.play_shard

    def play_or_die(henka: str, manifest: str, shard: str, flags: list[str]) -> bytes:
        journal = play_shard(henka, manifest, shard, flags)
        if shard.startswith("2/") and not mark.exists():
            mark.touch()
            os._exit(1)
        return journal

    cluster.play_shard = play_or_die


def main(henka: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        alone, spread, mark = (Path(scratch, name) for name in ("alone", "spread", "lost"))
        cluster.lab(henka, *STUDY, "--out", str(alone))
        job = cluster.Job(henka, cluster.lab(henka, *STUDY, "--manifest"), spread, shards=5)
        lose_a_worker(mark)
        with cluster.local_cluster(2) as workers, Client(workers) as client:
            cluster.spread(client, job)
        if not mark.exists():
            sys.exit("no worker was lost")
        for name in ("results.json", "games.csv", "report.html"):
            if (alone / name).read_bytes() != (spread / name).read_bytes():
                sys.exit(f"the cluster's {name} is not that of one run")
    print("a cluster that lost a worker gave the results of one run")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
