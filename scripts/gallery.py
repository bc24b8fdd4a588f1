#!/usr/bin/env python3
"""Remakes docs/gallery/ from seeded random games. Needs Pillow, and pdftoppm for the printed pages.

Usage: gallery.py PATH/TO/henka
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

GALLERY = Path(__file__).resolve().parent.parent / "docs" / "gallery"
PIXELS = 400
COLOURS = 96

# What follows `new`, how many actions are made, and the flags of `henka export`.
GAMES = [
    ("go size=9", 200, "--territory"),
    ("four-colour size=9", 24, "--numbers"),
    ("bughouse size=7", 110, ""),
    ("phantom", 30, "--as black"),
    ("toroidal size=9", 24, "--numbers"),
    ("holed", 40, ""),
    ("ring", 40, ""),
    ("hexagonal", 24, ""),
    ("triangular", 24, ""),
    ("round", 24, ""),
    ("christmas-tree", 24, ""),
    ("sinterklaas", 24, ""),
    ("graph", 8, ""),
]
PAGES = {"board": "board round", "handout": "show tibetan", "cards": "show jokergo --cards"}


def random_record(henka: str, new: str, actions: int) -> str:
    pipe = subprocess.PIPE
    with subprocess.Popen([henka, "referee"], stdin=pipe, stdout=pipe, text=True) as referee:

        def ask(line: str) -> Any:
            assert referee.stdin and referee.stdout
            print(line, file=referee.stdin, flush=True)
            return json.loads(referee.stdout.readline())

        ask(f"new {new} seed=1")
        for _ in range(actions):
            for seat in ask("view referee")["to_act"][:1]:
                ask(f"{seat} {ask(f'suggest {seat} random seed=1')['action']}")
        return str(ask("record")["record"])


def keep(picture: Path, name: str) -> None:
    image = Image.open(picture).convert("RGB")
    image.thumbnail((PIXELS, PIXELS))
    image.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(GALLERY / f"{name}.png", optimize=True)


def main(henka: str, scratch: Path) -> None:
    def run(*command: str) -> None:
        subprocess.run(command, cwd=scratch, check=True)

    GALLERY.mkdir(exist_ok=True)
    for new, actions, flags in GAMES:
        (scratch / "game.henka").write_text(random_record(henka, new, actions), encoding="utf-8")
        run(henka, "export", "game.henka", "--to", "out.png", "--force", *flags.split())
        keep(scratch / "out.png", new.split()[0])
    for name, command in PAGES.items():
        run(henka, *command.split(), "--to", "out.pdf", "--force")
        run("pdftoppm", "-r", "70", "-png", "-singlefile", "out.pdf", "out")
        keep(scratch / "out.png", name)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(str(Path(sys.argv[1]).resolve()), Path(folder))
