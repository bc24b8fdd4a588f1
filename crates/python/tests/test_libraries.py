import pandas
import pyspiel
import pytest
from pettingzoo.test import api_test, parallel_api_test, seed_test

import henka

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_pettingzoo_accepts_every_variant(setup):
    api_test(henka.pettingzoo.env(setup, max_steps=80), num_cycles=100)
    seed_test(lambda: henka.pettingzoo.env(setup, max_steps=80), num_cycles=20)


@pytest.mark.parametrize("name", ["simultaneous", "parallel", "bidding-komi", "go"])
def test_pettingzoo_accepts_sealed_moves_in_parallel(name):
    parallel_api_test(henka.pettingzoo.parallel_env(f"{name} size=3"), num_cycles=300)


def test_openspiel_accepts_every_variant(setup):
    game = henka.openspiel.load(setup, max_steps=24)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_function_plays_in_the_lab_and_pandas_reads_the_results():
    def passer(request):
        assert request["seat"] == "white" and request["view"]["to_act"]
        return "pass" if "pass" in request["actions"] else "agree"

    results = henka.lab.run("go size=3 komi=0.5", bots="random", seats={"white": passer}, games=4)
    games, moves = pandas.DataFrame(results.games), pandas.DataFrame(results.moves)
    assert results.summary["wins"] == {"black": 4, "white": 0}
    assert games["score_black"].tolist() == [9] * 4
    assert set(moves[moves["seat"] == "white"]["verb"]) == {"pass", "agree"}
