import numpy as np
import pytest

import henka


def draw(batch, dice):
    return (dice.random(batch.legal_action_mask.shape) * batch.legal_action_mask).argmax(axis=1)


def test_a_batch_is_its_games_on_any_number_of_threads():
    batches = [henka.Batch("frisbee size=3 ending=as-is", 7, 5, threads) for threads in (1, 3)]
    dice, array, ended = np.random.default_rng(0), batches[0].observation, 0
    for _ in range(60):
        actions = draw(batches[0], dice)
        for batch in batches:
            batch.step(actions)
        assert np.array_equal(array, batches[1].observation)
        game = batch.game(6)
        assert list(game.returns.values()) == batch.rewards[6].tolist()
        assert game.is_over == batch.terminated[6]
        if not game.is_over:
            assert np.array_equal(game.observation(), array[6])
            assert np.array_equal(game.legal_action_mask(), batch.legal_action_mask[6])
            assert game.seats[batch.current_player[6]] == game.to_act[0]
        ended += batch.terminated.sum()
    assert ended > 7


def test_a_game_at_the_cap_is_truncated_and_then_starts_again():
    batch = henka.Batch("go size=3", 1, max_steps=2)
    batch.step([0])
    batch.step([1])
    assert batch.truncated[0] and not batch.terminated[0] and not batch.rewards.any()
    batch.step([999])
    assert batch.game(0).steps == 0 and not batch.truncated[0]


def test_one_wrong_number_changes_no_game():
    batch = henka.Batch("go size=3", 2)
    for actions, message in [([0, 99], "game 1: no action 99"), ([0], "2 games")]:
        with pytest.raises(henka.Error, match=message):
            batch.step(actions)
    assert batch.game(0).steps == 0
