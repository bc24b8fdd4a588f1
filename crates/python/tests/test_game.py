import copy
import pickle

import numpy as np
import pytest

import henka


def words(game, seat=None):
    return [game.action_word(number, seat) for number in game.legal_actions(seat)]


def say(game, text):
    for word in text.split():
        game.step(game.action_number(word))


def channel(game, seat, name):
    return game.observation(seat)[game.channels.index(name)]


def knowledge(game, seat):
    return game.observation(seat).tolist(), game.legal_actions(seat), game.information_state(seat)


def test_points_come_first_and_then_pass():
    game = henka.Game("go size=3x2 ending=as-is")
    assert words(game) == ["A1", "B1", "C1", "A2", "B2", "C2", "pass"]
    assert game.legal_actions() == list(range(game.num_actions))


def test_a_game_ends_with_a_reward_for_each_seat():
    game = henka.Game("go size=3 komi=0.5")
    say(game, "B2 pass pass agree agree")
    assert game.is_over and game.to_act == [] and game.legal_actions() == []
    assert game.returns == {"black": 1, "white": -1} and game.returns[1] == -1


def test_planes_are_from_the_seats_own_side():
    game = henka.Game("go size=3x2")
    say(game, "C1")
    stone = [[0, 0, 1], [0, 0, 0]]
    assert channel(game, "black", "own stones").tolist() == stone
    assert channel(game, "white", "stones of colour +1").tolist() == stone
    assert channel(game, "white", "to act").all() and not channel(game, "black", "to act").any()


def test_any_graph_has_features_for_its_points_and_their_adjacency():
    game = henka.Game("hexagonal size=1")
    assert game.observation().shape == (len(game.channels), 6)
    assert np.bincount(game.adjacency()[0]).tolist() == [2] * 6


def test_a_compound_action_takes_several_steps_and_shows_in_the_observation():
    game = henka.Game("dagger size=3")
    daggers = "panel Daggers left to black"
    say(game, "dagger")
    assert len(words(game)) == 9 and channel(game, "black", "word chosen").all()
    assert channel(game, "white", daggers).all() and not channel(game, "white", "word chosen").any()
    say(game, "B2")
    assert game.to_act == ["black"] and not channel(game, "white", daggers).any()
    assert "black dagger B2" in game.record()


def test_a_value_has_a_number_of_its_own():
    game = henka.Game("bidding size=3")
    say(game, "offer")
    assert words(game) == [str(price) for price in range(-9, 10)]
    assert game.action_number("-9") == henka.Game("bidding size=3").action_number("-9")


@pytest.mark.parametrize(
    ("number", "reason"),
    [(4, "occupied"), (-1, "bad-input"), (999, "bad-input"), (11, "forbidden")],
)
def test_a_wrong_number_raises_and_changes_nothing(number, reason):
    game = henka.Game("go size=3")
    say(game, "B2")
    before = game.record()
    with pytest.raises(henka.Error) as raised:
        game.step(number)
    assert raised.value.reason == reason and game.record() == before and game.steps == 1


def test_a_failing_script_raises_and_changes_nothing(tmp_path):
    script = tmp_path / "fragile.rhai"
    script.write_text("fn before_turn(game) { let share = 1 / (2 - game.moves); }")
    game = henka.Game(f'"{script}" size=3')
    say(game, "A1")
    before = knowledge(game, "white")
    with pytest.raises(henka.Error, match="fragile.rhai"):
        say(game, "B2")
    script.unlink()
    assert (
        knowledge(game, "white") == before == knowledge(pickle.loads(pickle.dumps(game)), "white")
    )


def test_copies_pickles_and_undo_give_the_same_game(setup, walk):
    game, states = henka.Game(f"{setup} seed=3"), []
    for _ in walk(game, 14):
        states.append(knowledge(game, None))
    for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert knowledge(twin, None) == knowledge(game, None)
        assert twin.view("referee") == henka.Game.from_record(game.record()).view("referee")
        for state in reversed(states):
            twin.undo()
            assert knowledge(twin, None) == state


def test_games_that_a_seat_cannot_tell_apart_look_the_same_to_it():
    pairs = [
        ("phantom size=3", "B2 A1 C3 B2 A2", "B2 C1 C3 A3", "black"),
        ("simultaneous size=3", "A1", "pass", "white"),
        ("bidding-komi size=3", "bid 0", "bid 4.5", "b"),
    ]
    for setup, *lines, seat in pairs:
        games = [henka.Game(f"{setup} seed={seed}") for seed in (1, 2)]
        for game, line in zip(games, lines, strict=True):
            say(game, line)
        assert knowledge(games[0], seat) == knowledge(games[1], seat)
        assert games[0].view("referee") != games[1].view("referee")


def test_a_resampled_game_agrees_with_what_the_seat_knows_and_no_more():
    game = henka.Game("phantom size=3")
    say(game, "B2 A1 C3 A2 A1")
    samples = [game.resample("black", seed) for seed in range(12)]
    assert all(knowledge(it, "black") == knowledge(game, "black") for it in samples)
    stones = {tuple(it.view("referee")["boards"][0]["stones"]["white"]) for it in samples}
    assert len(stones) > 1 and all("A1" in it and len(it) == 2 for it in stones)
    twin = pickle.loads(pickle.dumps(samples[0]))
    assert twin.view("referee") == samples[0].view("referee")


def test_a_copy_for_a_search_does_not_foretell_the_lot():
    game = henka.Game("frisbee size=5 seed=1")

    def landing(twin):
        say(twin, "C3")
        assert henka.Game.from_record(twin.record()).view("black") == twin.view("black")
        return str(twin.view("black")["boards"])

    assert len({landing(game.copy(seed)) for seed in range(20)}) > 1
    assert len({landing(copy.deepcopy(game)) for _ in range(20)}) == 1


def test_a_bot_is_an_opponent():
    game, bots = henka.Game("capture size=5"), {"black": "random", "white": "mcts:300"}
    while not game.is_over:
        henka.Bot(bots[game.to_act[0]]).act(game, seed=1)
    assert game.returns["white"] == 1


def test_a_game_draws_itself():
    game = henka.Game("go size=3")
    assert "<svg" in game._repr_svg_() and "A B C" in str(game)


@pytest.mark.parametrize(
    "setup", ["go size=3", "go size=2x2 ko=simple", "dagger size=4", "atom size=4"]
)
def test_the_legal_points_are_those_that_the_referee_accepts(setup, walk):
    for seed in range(8):
        game = henka.Game(f"{setup} ending=as-is")
        for _ in walk(game, 60, seed):
            if "word chosen" in game.channels and channel(game, None, "word chosen").any():
                continue
            for point in range(game.observation()[0].size):
                try:
                    copy.copy(game).act(game.to_act[0], f"play {game.action_word(point)}")
                except henka.Error:
                    assert point not in game.legal_actions()
                else:
                    assert point in game.legal_actions()
