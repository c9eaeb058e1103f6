"""Stored environments."""

import copy
import pickle

import numpy as np
import pytest
from compatibility import stored

pytest.importorskip("gymnasium")
envs_module = pytest.importorskip("minesweeper.envs")


def assert_plays_alike(env, fresh):
    actions = np.random.default_rng(0).integers(0, 24, (80, *fresh.action_space.shape))
    for turn, action in enumerate(actions):
        step, expected = env.step(action), fresh.step(action)
        assert type(step[0]) is type(expected[0])
        finals = [list(result[4].pop("final_obs", [])) for result in (step, expected)]
        assert list(map(type, finals[0])) == list(map(type, finals[1]))
        np.testing.assert_equal(*finals)
        np.testing.assert_equal(step, expected)
        assert env.render() == fresh.render()
        if turn % 9 == 8:
            np.testing.assert_equal(env.reset(), fresh.reset())
    assert env.np_random.random() == fresh.np_random.random()


@pytest.mark.skipif(np.__version__.startswith("1."), reason="the fixture holds arrays of NumPy 2")
@pytest.mark.parametrize("stored_again", [False, True])
@pytest.mark.parametrize("version", ["v2", "v3"])
def test_environments_pickled_by_a_release_play_on(version, stored_again):
    opened = pickle.loads((stored.FIXTURES / f"{version}-environments.pickle").read_bytes())
    if stored_again:
        opened = pickle.loads(pickle.dumps(opened))
    fresh = stored.environments()
    assert opened.keys() == fresh.keys()
    for name, env in opened.items():
        assert_plays_alike(env, fresh[name])


@pytest.mark.parametrize("name", ["MinesweeperEnv", "MinesweeperVectorEnv"])
def test_a_newer_version_is_refused(name):
    cls = getattr(envs_module, name)
    state = cls().__getstate__()
    assert state["_episodes"]["version"] == 3
    state["_episodes"]["version"] = 4
    with pytest.raises(ValueError, match=r"version 4, .* up to 3: upgrade"):
        cls.__new__(cls).__setstate__(state)


@pytest.mark.parametrize(
    ("name", "attribute"),
    [
        ("MinesweeperEnv", "board"),
        ("MinesweeperVectorEnv", "boards"),
        ("MinesweeperVectorEnv", "autoreset_mode"),
    ],
)
def test_a_property_is_read_only_but_a_stored_value_of_its_name_is_kept(name, attribute):
    env = getattr(envs_module, name)()
    with pytest.raises(AttributeError):
        setattr(env, attribute, "mine")
    vars(env)[attribute] = "mine"  # as a subclass could under release 0.2
    assert vars(pickle.loads(pickle.dumps(env)))[attribute] == "mine"


def test_a_pickle_has_exactly_these_keys():
    stored_keys = envs_module.MinesweeperVectorEnv().__getstate__()["_episodes"].keys()
    assert stored_keys == {
        *("version", "batch", "restart", "kept", "max_steps", "max_wasted_clicks"),
        *("reward_progress", "reward_win", "reward_mine", "reward_wasted"),
        *("observation", "dtype", "action_mask", "seeded", "steps", "wasted_clicks", "ended"),
    }


def test_a_shallow_copy_sees_the_moves_of_its_original():
    env = envs_module.MinesweeperVectorEnv(copy=False, observation="one_hot")
    env.reset(seed=1)
    twin = copy.copy(env)
    after_move = env.step([40])[0].copy()
    np.testing.assert_equal(twin.step([40])[0], after_move)


@pytest.mark.skipif(np.__version__.startswith("1."), reason="the fixture holds arrays of NumPy 2")
def test_environments_pickled_by_release_0_2_take_a_new_count():
    opened = pickle.loads((stored.FIXTURES / "v2-environments.pickle").read_bytes())
    for env in opened.values():
        game = env.unwrapped
        before = game.current_mines
        assert np.array_equal(game.mines, before)
        game.mines = before + 1
        env.reset()
        assert np.array_equal(game.current_mines, before + 1)
