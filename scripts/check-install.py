#!/usr/bin/env python3
"""Installs Henka from the last commit, deletes its sources, and runs every command.

    scripts/check-install.py [--debug] [git] [package]
    scripts/check-install.py --henka BINARY

`git` installs from a git URL, and `package` from what `cargo package` builds; with
neither, both are tried. `--henka` tries a binary that is already built.
"""

import argparse
import json
import os
import re
import shutil
import stat
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PUBLISHED = ["--workspace", "--exclude", "henka-python"]
GAME = "c3\npass\npass\n"

# Each command, what is typed to it, and something that it must print. They share a folder.
TRIALS = [
    ("--version", "", "henka "),
    ("list", "", "bughouse"),
    ("show atom --source", "", "after_captures"),
    ("show jokergo --cards --to cards.pdf", "", ""),
    ("board round --to round.png", "", ""),
    ("play atom --set size=5 --set ending=as-is --record game.henka", GAME, "Black wins"),
    ("replay game.henka --json", "", '"C3"'),
    ("export game.henka --to game.sgf", "", ""),
    ("score game.sgf --json", "", '"scores"'),
    ("new tonight", "", "tonight.rhai"),
    ("check tonight.rhai --games 2", "", ""),
    ("test", "", "passed"),
    ("pack tonight.rhai", "", "tonight.zip"),
    ("load tonight.zip --list", "", "tonight"),
    ("manual tutorial", "", "henka new"),
    ("gtp --bot random", "boardsize 5\ngenmove b\nname\nquit\n", "= Henka"),
    ("referee", "new jokergo programme=classics\nview black\n", '"phase":"play"'),
    ("bench atom --set size=5 --seconds 0.1", "", "moves a second"),
    ("lab run go --set size=3 --games 4 --bot random --json", "", '"wins"'),
    ("train capture --set size=3 --minutes 0.005 --to capture.bot", "", "learned:"),
    ("count positions go --set size=2", "", "57"),
    ("solve go --set size=1x3 --set komi=0", "", "Black wins by 3"),
    ("completions bash", "", "phantom-rengo"),
    ("man", "", ".TH henka"),
]


def run(*command: str | Path, within: Path = CHECKOUT) -> None:
    subprocess.run(command, cwd=within, check=True)


def delete(folder: Path) -> None:
    # Git makes its objects read-only, which on Windows keeps them from being deleted.
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
    shutil.rmtree(folder)


def from_git(clone: Path, options: list[str]) -> list[Path]:
    """Installs, and returns the copies of the sources that were made."""
    run("cargo", "install", "--locked", "--git", clone.as_uri(), "henka", *options)
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    return list(home.glob(f"git/*/{clone.name}-*"))


def from_packages(clone: Path, options: list[str]) -> list[Path]:
    """The same, with the unpacked packages standing in for the registry."""
    built, unpacked = clone / "target", clone.with_name("packages")
    run("cargo", "package", *PUBLISHED, "--no-verify", "--target-dir", built, within=clone)
    folders = {}
    for package in (built / "package").glob("*.crate"):
        with tarfile.open(package) as archive:
            archive.extractall(unpacked, filter="data")
        folders[re.sub(r"-\d.*", "", package.stem)] = unpacked / package.stem
    main = folders.pop("henka")
    patches = [
        f"--config=patch.crates-io.{name}.path={json.dumps(str(folder))}"
        for name, folder in folders.items()
    ]
    run("cargo", "install", "--locked", "--path", main, *patches, *options, within=main)
    return [unpacked]


def try_commands(henka: Path, folder: Path) -> None:
    def output(command: str, typed: str = "") -> str:
        line = [str(henka), *command.split()]
        done = subprocess.run(
            line, cwd=folder, input=typed, capture_output=True, encoding="utf-8", check=False
        )
        if done.returncode != 0:
            sys.exit(f"`henka {command}` failed:\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    listed = output("--help").split("Commands:")[1].split("Options:")[0]
    tried = {"help", "serve", *(command.split()[0] for command, _, _ in TRIALS)}
    if untried := set(re.findall(r"^  ([a-z]+) ", listed, re.MULTILINE)) - tried:
        sys.exit(f"there is no trial of: {', '.join(sorted(untried))}")
    for command, typed, expected in TRIALS:
        if expected not in (printed := output(command, typed)):
            sys.exit(f"`henka {command}` did not print `{expected}`:\n{printed}")
    for name, start in [("cards.pdf", b"%PDF"), ("round.png", b"\x89PNG")]:
        if not (folder / name).read_bytes().startswith(start):
            sys.exit(f"{name} is not what its name says")


def try_server(henka: Path, folder: Path) -> None:
    """Fetches the first page, and every script and style sheet that it names."""
    command = [str(henka), "serve", "--port=0", "--data=club", "--json"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline() if server.stdout else "")["url"]
            page = direct.open(url).read().decode()
            files = re.findall(r'"(/[^"]+\.(?:js|css))"', page)
            if not files or not all(direct.open(url.rstrip("/") + it).read() for it in files):
                sys.exit("the web client is missing")
        finally:
            server.terminate()


def try_binary(henka: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        try_commands(henka, Path(folder))
        try_server(henka, Path(folder))


def main() -> None:
    ways = {"git": from_git, "package": from_packages}
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("ways", nargs="*", metavar="git|package")
    parser.add_argument("--debug", action="store_true", help="builds without optimising")
    parser.add_argument("--henka", type=Path, help="tries this binary, and installs nothing")
    arguments = parser.parse_args()
    if unknown := set(arguments.ways) - set(ways):
        parser.error(f"no way `{unknown.pop()}`; there are `git` and `package`")
    if arguments.henka:
        try_binary(arguments.henka.resolve())
        print(f"{arguments.henka}: every command runs")
        return
    for way in arguments.ways or ways:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch).resolve()
            clone = root / f"henka-{root.name}"
            run("git", "clone", "--quiet", CHECKOUT, clone)
            options = [f"--root={root}", *["--debug"] * arguments.debug]
            for sources in [*ways[way](clone, options), clone]:
                delete(sources)
            try_binary(next((root / "bin").iterdir()))
        print(f"installed from {way}: every command runs")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
