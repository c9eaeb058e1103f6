import inspect
import pickle
import re

import numpy as np
import pytest
from helpers import ROOT, cells, run_python

import minesweeper as ms

gymnasium = pytest.importorskip("gymnasium")
envs_module = pytest.importorskip("minesweeper.envs")

MODES = ["NextStep", "SameStep", "Disabled"]
SMALL = {"id": "minesweeper/Custom-v0", "rows": 3, "cols": 4, "mines": 2}


@pytest.mark.parametrize(
    "render_mode", [None, *envs_module.MinesweeperEnv.metadata["render_modes"]]
)
@pytest.mark.parametrize("name", ["Beginner", "Intermediate", "Expert", "Custom"])
def test_check_env(name, render_mode):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(f"minesweeper/{name}-v0", render_mode=render_mode)
    check_env(env.unwrapped)  # a warning is an error in this suite
    assert env.observation_space.shape == getattr(ms, name.upper(), ms.BEGINNER)[:2]


def test_rewards_masks_and_rendering():
    rewards = {"reward_progress": 71, "reward_win": 1000, "reward_mine": -5, "reward_wasted": -2}
    env = gymnasium.make("minesweeper/Beginner-v0", render_mode="ansi", **rewards).unwrapped
    game = ms.Game(seed=3, index=5)
    first, _ = env.reset(seed=3, options={"index": 5})
    assert env.step(40)[1] == game.reveal(4, 4)
    assert (first == ms.HIDDEN).all()
    assert env.render() == ms.render_text(game.view)
    assert np.array_equal(env.action_masks(), game.view.ravel() == ms.HIDDEN)
    assert env.step(40)[1:4] == (-2, False, False)
    winner = pickle.loads(pickle.dumps(env))
    assert env.step(game.board.argmax())[1:4] == (-5, True, False)
    assert env.step(0)[1:4] == (0, True, False)
    total = 0
    while (choices := winner.action_masks() & (game.board.ravel() != ms.MINE)).any():
        _, reward, ended, _, info = winner.step(choices.argmax())
        total += reward
    assert (total, ended, info["is_success"]) == (game.safe_left + 1000, True, True)
    with pytest.raises(IndexError, match="action must be from 0 to 80"):
        env.step(81)


def test_clicking_an_open_cell_for_ever_is_truncated():
    env = gymnasium.make("minesweeper/Beginner-v0")
    env.reset(seed=0)
    assert [env.step(40)[3] for _ in range(82)] == [False] * 81 + [True]


class InSlot(gymnasium.Wrapper):
    """Gives a single Env the boards of one slot of a batch."""

    def __init__(self, env, slot, size):
        super().__init__(env)
        self.indices = iter(range(slot, 10**9, size))

    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=9, options={"index": next(self.indices)})


def assert_same_info(ours, theirs):
    assert set(ours) == set(theirs)
    for key in (key for key in ours if not key.startswith("_") and key != "t"):
        mask = ours.get(f"_{key}", ...)
        assert np.array_equal(mask, theirs.get(f"_{key}", ...))
        if isinstance(ours[key], dict):
            assert_same_info(ours[key], theirs[key])
        else:
            assert np.array_equal(list(ours[key][mask]), list(theirs[key][mask]))


@pytest.mark.parametrize("limits", [{"max_wasted_clicks": 3}, {"max_episode_steps": 4}])
@pytest.mark.parametrize("mode", MODES)
def test_the_vector_env_equals_single_envs_under_gymnasiums_wrappers(mode, limits):
    native = gymnasium.make_vec(num_envs=5, autoreset_mode=mode, **SMALL, **limits)
    assert isinstance(native, envs_module.MinesweeperVectorEnv)
    makers = [lambda i=i: InSlot(gymnasium.make(**SMALL, **limits), i, 5) for i in range(5)]
    singles = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=mode)
    wrappers = gymnasium.wrappers.vector
    ours, theirs = (wrappers.ClipReward(envs, -0.5, 1.5) for envs in (native, singles))
    if mode != "SameStep":  # Gymnasium's observation wrappers refuse that mode
        ours, theirs = map(wrappers.FlattenObservation, (ours, theirs))

    def compare(call):
        (*arrays, info), (*expected, expected_info) = call(ours), call(theirs)
        for array, other in zip(arrays, expected, strict=True):
            assert (array.dtype, array.tolist()) == (other.dtype, other.tolist())
        assert_same_info(info, expected_info)
        assert np.array_equal(native.action_masks(), singles.call("action_masks"))
        return arrays

    compare(lambda envs: envs.reset(seed=9))
    endings = np.zeros(2)
    for actions in np.random.default_rng(0).integers(0, 12, (300, 5)):
        _, _, terminated, truncated = compare(lambda envs, a=actions: envs.step(a))
        endings += terminated.sum(), truncated.sum()
        if mode == "Disabled" and (ended := terminated | truncated).any():
            compare(lambda envs, mask=ended: envs.reset(options={"reset_mask": mask}))
    assert endings.min() > 10


def test_a_reset_mask_reaches_wrappers():
    native = gymnasium.make_vec("minesweeper/Beginner-v0", 2, autoreset_mode="Disabled")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(native)
    envs.reset(seed=0)
    envs.step([0, 0])
    envs.reset(options={"reset_mask": np.array([True, False])})
    assert envs.episode_lengths.tolist() == [0, 1]


@pytest.mark.parametrize("copy", [True, False])
def test_a_seed_deals_the_boards_of_a_batch(copy):
    envs = gymnasium.make_vec("minesweeper/Expert-v0", 4, copy=copy, render_mode="ansi")
    first, _ = envs.reset(seed=6)
    batch = ms.Batch(4, *ms.EXPERT, seed=6)
    batch.step([1, 2, 3, 4])
    assert np.array_equal(envs.step([1, 2, 3, 4])[0], batch.views)
    assert (first == ms.HIDDEN).all() == copy
    assert envs.render() == tuple(map(ms.render_text, batch.views))


def test_misuse():
    envs = gymnasium.make_vec(num_envs=2, autoreset_mode="Disabled", max_episode_steps=1, **SMALL)
    with pytest.raises(ValueError, match="one integer"):
        envs.reset(seed=[1, 2])
    with pytest.raises(ValueError, match="mask"):
        envs.reset(seed=1, options={"reset_mask": np.ones(2, bool)})
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(RuntimeError, match="has ended"):
        envs.step([1, 1])
    with pytest.raises(TypeError, match="action must be an integer"):
        envs_module.MinesweeperEnv().step(3.7)
    with pytest.raises(IndexError, match="action must be from 0 to 80"):
        envs_module.MinesweeperEnv().step(81)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("render_mode", "x", ValueError),
        ("max_wasted_clicks", 0, ValueError),
        ("max_wasted_clicks", 2.5, TypeError),
        ("max_episode_steps", 0, ValueError),
        ("max_episode_steps", "", TypeError),
        ("reward_win", np.nan, ValueError),
        ("reward_mine", "-1", TypeError),
        ("reward_wasted", None, TypeError),
        ("observation", "planes", ValueError),
        ("dtype", complex, TypeError),
        ("action_mask", "yes", TypeError),
        ("autoreset_mode", "never", ValueError),
    ],
)
def test_a_bad_setting_is_named(name, value, error):
    with pytest.raises(error, match=f"{name} must be"):
        envs_module.MinesweeperVectorEnv(**{name: value})


def test_the_example_agent_learns():
    done = run_python(ROOT / "examples/learn_beginner.py", "--steps", 600)
    before, after = map(float, re.findall(r"([\d.]+)%", done.stdout))
    assert before < 2
    assert after > 20
    stages = [int(mines) for mines in re.findall(r"on to (\d+) mines", done.stdout)]
    assert stages[:3] == [5, 6, 7]


@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("dtype", "threads"), [(np.float32, 2), (bool, 1), (np.float64, 1)])
def test_planes_and_masks_follow_the_views(mode, copy, dtype, threads):
    common = {
        "num_envs": 700,
        "autoreset_mode": mode,
        "max_episode_steps": 4,
        "id": SMALL["id"],
        "rows": 6,
        "cols": 12,
        "mines": 7,
    }
    plain = gymnasium.make_vec(**common)
    rich = gymnasium.make_vec(
        observation="one_hot", dtype=dtype, action_mask=True, copy=copy, threads=threads, **common
    )

    def planes_of(views):
        return np.array(list(views))[:, None] == np.arange(11)[:, None, None]

    def compare(call):
        (views, *expected, plain_info), (planes, *arrays, info) = call(plain), call(rich)
        assert np.array_equal(planes, planes_of(views))
        assert np.array_equal(arrays, expected)
        assert np.array_equal(info["action_mask"], plain.action_masks())
        assert planes in rich.observation_space
        assert (info["action_mask"].dtype, planes.flags.writeable) == (np.int8, copy)
        if "final_obs" in info:
            finals = planes_of(plain_info["final_obs"][ended := info["_final_obs"]])
            assert np.array_equal(list(info["final_obs"][ended]), finals)
            assert np.array_equal(
                info["final_info"]["action_mask"][ended], finals[:, 10].reshape(-1, 72)
            )
        return arrays

    board = ms.generate(6, 12, 20, seed=1)
    start = {"board": board, "view": np.where(board == 2, 2, ms.HIDDEN)}
    compare(lambda envs: envs.reset(seed=1, options=start))
    for actions in np.random.default_rng(0).integers(0, 72, (14, 700)):
        _, terminated, truncated = compare(lambda envs, a=actions: envs.step(a))
        if mode == "Disabled":
            options = {"reset_mask": terminated | truncated}
            compare(lambda envs, o=options: envs.reset(options=o))


def test_one_hot_and_the_mask_in_a_single_env():
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(**SMALL, observation="one_hot", action_mask=True).unwrapped
    check_env(env)
    first, info = env.reset(seed=1)
    assert env.board is None
    for _ in range(2):
        planes, reward, *_, info = env.step(env.action_space.sample(info["action_mask"]))
        assert reward != -0.1
    assert (first[ms.HIDDEN] == 1).all()
    assert ((planes.argmax(axis=0) == env.board) | (planes[ms.HIDDEN] == 1)).all()


def test_starting_from_a_position():
    board, view = cells("*100/1100/0000"), cells("?1??/????/????")
    env = gymnasium.make(**SMALL, reward_progress=11, reward_win=0).unwrapped
    assert np.array_equal(env.reset(seed=1, options={"board": board, "view": view})[0], view)
    with pytest.raises(ValueError, match="view shows"):
        env.reset(options={"board": board, "view": view[::-1]})
    with pytest.raises(ValueError, match="needs options"):
        env.reset(options={"view": view})
    assert env.step(11)[1:3] == (10, True)
    assert env.reset()[1]["index"] == 1
    envs = gymnasium.make_vec(num_envs=3, **SMALL)
    boards = np.array([board, board[::-1], board[:, ::-1]])
    envs.reset(options={"board": boards})
    envs.reset(options={"board": boards[::-1], "reset_mask": np.array([True, False, False])})
    assert np.array_equal(envs.unwrapped.boards, boards[[2, 1, 2]])


def test_indices():
    envs = gymnasium.make_vec(num_envs=3, **SMALL)
    index = envs.reset(seed=1, options={"index": 100})[1]["index"]
    assert (index.dtype, index.tolist()) == (np.int64, [100, 101, 102])
    envs.step([0, 0, 0])
    assert np.array_equal(
        envs.boards, ms.generate(3, 4, 2, seed=1, index=100, start=(0, 0), count=3)
    )
    index = envs.reset(options={"index": 2**63 - 1})[1]["index"]
    assert (index.dtype, index.tolist()) == (np.uint64, [2**63 - 1, 2**63, 2**63 + 1])


def test_the_drawn_seed_repeats_an_episode():
    for env, action in (
        (gymnasium.make("minesweeper/Expert-v0").unwrapped, 9),
        (gymnasium.make_vec("minesweeper/Expert-v0", 2), [9, 9]),
    ):
        boards = []
        for again in False, True:
            env.reset(seed=env.np_random_seed if again else None)
            env.step(action)
            boards.append(env.board if action == 9 else env.boards)
        assert np.array_equal(*boards)


def test_vector_wrappers_keep_the_mask_reachable():
    wrappers = gymnasium.wrappers.vector
    envs = gymnasium.make_vec(num_envs=4, action_mask=True, copy=False, **SMALL)
    wrapped = wrappers.RecordEpisodeStatistics(
        wrappers.NormalizeReward(wrappers.FlattenObservation(envs))
    )
    listed = wrappers.DictInfoToList(wrapped)
    listed.reset(seed=1)
    views, *_, infos = listed.step([0, 1, 2, 3])
    assert np.array_equal([info["action_mask"] for info in infos], views == ms.HIDDEN)
    assert np.array_equal(listed.unwrapped.action_masks(), views == ms.HIDDEN)


@pytest.mark.skipif(np.__version__.startswith("1."), reason="the fixture holds arrays of NumPy 2")
def test_environments_pickled_by_release_0_1_play_on():
    env, envs = pickle.loads((ROOT / "tests/fixtures/v1-environments.pickle").read_bytes())
    settings = {"rows": 4, "cols": 5, "mines": 3, "max_wasted_clicks": 3, "rule": "local"}
    settings |= {"reward_progress": 0.7, "reward_win": 2.0}
    fresh = envs_module.MinesweeperEnv(**settings)
    fresh.reset(seed=1, options={"index": 4})
    fresh.step(0), fresh.step(0)
    many = envs_module.MinesweeperVectorEnv(5, max_episode_steps=6, **settings)
    many.reset(seed=1)
    for actions in [0] * 5, [0, 0, 19, 19, 19], [0, 7, 7, 12, 13]:
        many.step(actions)
    for actions in np.random.default_rng(0).integers(0, 20, (60, 5)):
        np.testing.assert_equal(envs.step(actions), many.step(actions))
        np.testing.assert_equal(env.step(actions[0]), fresh.step(actions[0]))
        if actions[1] < 3:
            np.testing.assert_equal(env.reset(), fresh.reset())
            envs = pickle.loads(pickle.dumps(envs))
    assert (env.mines, envs.mines.tolist()) == (3, [3] * 5)


def test_the_labelling_example(tmp_path):
    done = run_python(
        ROOT / "examples/label_positions.py", "--positions", 3000, "--output", tmp_path
    )
    assert done.returncode == 0, done.stderr
    views, risks = np.load(tmp_path / "views.npy"), np.load(tmp_path / "risks.npy")
    assert len({view.tobytes() for view in views}) > 2000
    assert np.allclose(risks[::300], [ms.probabilities(view, 99) for view in views[::300]])


@pytest.mark.parametrize("copy", [True, False])
def test_holes_are_masked_and_on_no_plane(copy):
    holes = np.eye(4, 5, dtype=bool)
    common = {"id": SMALL["id"], "mines": 2, "geometry": ms.Geometry(4, 5, wrap=True, holes=holes)}
    plain = gymnasium.make_vec(num_envs=9, render_mode="ansi", **common)
    rich = gymnasium.make_vec(
        num_envs=9, observation="one_hot", action_mask=True, copy=copy, **common
    )
    plain.reset(seed=1), rich.reset(seed=1)
    assert plain.step([0] * 9)[1].tolist() == rich.step([0] * 9)[1].tolist() == [-0.1] * 9
    for actions in np.random.default_rng(0).integers(0, 20, (30, 9)):
        views, (planes, *_, info) = plain.step(actions)[0], rich.step(actions)
        assert views in plain.observation_space
        assert np.array_equal(planes, views[:, None] == np.arange(11)[:, None, None])
        assert np.array_equal(info["action_mask"], (views == ms.HIDDEN).reshape(9, -1))
    assert plain.render()[0].startswith("~")
    env = gymnasium.make(**common, reward_win=0).unwrapped
    env.reset(seed=1)
    total = env.step(1)[1] + sum(
        env.step(c)[1] for c in np.flatnonzero(env.board < ms.MINE) if env.action_masks()[c]
    )
    assert total == pytest.approx(1)


def test_the_signature_shows_the_keywords_and_no_others_are_taken():
    from minesweeper.envs import MinesweeperEnv

    parameters = inspect.signature(MinesweeperEnv).parameters
    defaults = {name: parameter.default for name, parameter in parameters.items()}
    assert defaults.items() >= {"rule": "cascade", "difficulty": None, "reward_win": 1.0}.items()
    assert MinesweeperEnv(**defaults).observation_space.shape == (9, 9)
    for name in "seed", "index", "threads", "kept", "reward":
        with pytest.raises(TypeError, match=f"unexpected keyword argument '{name}'"):
            MinesweeperEnv(**{name: 1})
