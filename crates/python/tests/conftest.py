import random

import pytest

import henka

# The options without which a variant cannot be small, or has no game.
SMALL = {"three-fronts": "sizes=3,4,5", "cube": "size=3", "cubic": "size=3"}


def small(name):
    """The setup of a variant on the smallest of a few boards that it takes."""
    for options in [SMALL.get(name, "size=5"), "size=6", "size=3", ""]:
        try:
            henka.Game(f"{name} {options}")
        except henka.Error:
            continue
        return f"{name} {options}"
    raise AssertionError(f"{name} does not start")


@pytest.fixture(params=henka.variants())
def setup(request):
    return small(request.param)


@pytest.fixture
def walk():
    def steps(game, count, seed=0):
        """Takes random steps, and yields before each."""
        dice = random.Random(seed)
        while not game.is_over and game.steps < count:
            yield
            game.step(dice.choice(game.legal_actions()))

    return steps
