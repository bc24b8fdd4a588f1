#!/usr/bin/env python3
"""Spreads a lab experiment over a Dask cluster, and merges its shards.

    pip install "dask[distributed]"
    scripts/lab/cluster.py --scheduler tcp://HOST:8786 --out study -- compare go dagger

What follows `--` is what would follow `henka lab`. A worker needs only the same release of Henka:
it is sent the manifest, which holds the scripts, and sends back its shard. A shard whose worker is
lost is played again elsewhere. Finished shards stay in OUT/shards, so a stopped run resumes.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, KilledWorker, LocalCluster, as_completed

# How often a shard is tried again after Henka fails. Dask itself reschedules the work of a lost
# worker, as often as its `distributed.scheduler.allowed-failures` says.
RETRIES = 2
SHARDS_A_THREAD = 4


@dataclass(frozen=True)
class Job:
    """An experiment, and how it is to be spread."""

    henka: str
    manifest: str
    out: Path
    shards: int
    allow_commands: bool = False

    def folder(self, index: int) -> Path:
        return self.out / "shards" / f"{index}-of-{self.shards}"

    def has(self, index: int) -> bool:
        """Whether an earlier run has finished this shard."""
        folder = self.folder(index)
        if not (folder / "journal.jsonl").exists():
            return False
        if json.loads((folder / "manifest.json").read_bytes()) != json.loads(self.manifest):
            raise RuntimeError(f"{folder} is from another experiment; choose another --out")
        return True

    def keep(self, index: int, journal: bytes) -> None:
        """Saves a shard, whole or not at all."""
        folder = self.folder(index)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "manifest.json").write_bytes(self.manifest.encode())
        (folder / "journal.part").write_bytes(journal)
        (folder / "journal.part").replace(folder / "journal.jsonl")


def lab(henka: str, *arguments: str) -> str:
    """What `henka lab` prints."""
    done = subprocess.run([henka, "lab", *arguments], capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip() or f"henka ended with status {done.returncode}")
    return done.stdout


def play_shard(henka: str, manifest: str, shard: str, flags: list[str]) -> bytes:
    """Runs on one thread of a worker, and returns the shard's journal."""
    with tempfile.TemporaryDirectory() as scratch:
        plan, out = Path(scratch, "manifest.json"), Path(scratch, "shard")
        plan.write_bytes(manifest.encode())
        lab(henka, "run", str(plan), "--shard", shard, "--threads", "1", "--out", str(out), *flags)
        return (out / "journal.jsonl").read_bytes()


def spread(client: Client, job: Job) -> str:
    """Plays the shards that are missing, and returns the merged results."""
    indices = range(1, job.shards + 1)
    flags = ["--allow-commands"] if job.allow_commands else []
    missing = [index for index in indices if not job.has(index)]
    futures = {
        client.submit(
            play_shard, job.henka, job.manifest, f"{index}/{job.shards}", flags, retries=RETRIES
        ): index
        for index in missing
    }
    for future in as_completed(list(futures)):
        job.keep(futures.pop(future), future.result())
        print(f"{job.shards - len(futures)}/{job.shards} shards", file=sys.stderr)
    folders = [str(job.folder(index)) for index in indices]
    return lab(job.henka, "merge", *folders, "--out", str(job.out))


def local_cluster(workers: int) -> LocalCluster:
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )


def usual_shards(client: Client, out: Path) -> int:
    """As many as a stopped run had, or else a few for each of the cluster's threads."""
    for earlier in out.glob("shards/*-of-*"):
        return int(earlier.name.rpartition("-")[2])
    client.wait_for_workers(1)
    return SHARDS_A_THREAD * int(sum(client.nthreads().values()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    where.add_argument("--local", type=int, metavar="N", help="start N workers on this machine")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the results")
    parser.add_argument("--shards", type=int, metavar="N", help="default: 4 for each thread")
    parser.add_argument("--henka", default="henka", help="the command, here and on each worker")
    parser.add_argument("--allow-commands", action="store_true", help="let gtp: bots run")
    parser.add_argument("study", nargs="+", help="after --, the arguments of `henka lab`")
    args = parser.parse_args()
    if any(count is not None and count < 1 for count in (args.local, args.shards)):
        parser.error("--local and --shards must be 1 or more")

    try:
        trust = ["--allow-commands"] if args.allow_commands else []
        manifest = lab(args.henka, *args.study, "--manifest", *trust)
        with Client(args.scheduler or local_cluster(args.local)) as client:
            shards = args.shards or usual_shards(client, args.out)
            job = Job(args.henka, manifest, args.out, shards, args.allow_commands)
            print(spread(client, job), end="")
    except (RuntimeError, OSError, KilledWorker) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
