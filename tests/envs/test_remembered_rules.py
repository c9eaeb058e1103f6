"""Observations remember a geometry or the local rule, and Numba does not forget them."""

import pickle

import numpy as np
import pytest
from helpers import run_script

import minesweeper as ms
from minesweeper._ruled import RuledArray

HEXAGONS = ms.Geometry(5, 6, neighbors="hex")
VARIANTS = [{"geometry": HEXAGONS}, {"rule": "local"}]
SIZE = {"rows": 5, "cols": 6, "mines": 5}


@pytest.fixture
def gymnasium():
    pytest.importorskip("minesweeper.envs")
    return pytest.importorskip("gymnasium")


@pytest.fixture
def numba():
    return pytest.importorskip("numba")


def assert_remembers(view, variant):
    assert (view.geometry, view.local) == (variant.get("geometry"), "rule" in variant)
    if "geometry" in variant and ms.MINE not in view:
        expected = ms.probabilities(np.array(view), 5, geometry=HEXAGONS)
        assert np.array_equal(ms.probabilities(view, 5), expected)


def assert_plain(*values):
    for value in values:
        if isinstance(value, dict):
            assert_plain(*value.values())
        assert not isinstance(value, RuledArray)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_single_environment(gymnasium, variant):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make("minesweeper/Custom-v0", action_mask=True, **SIZE, **variant)
    check_env(env.unwrapped)
    assert_remembers(env.reset(seed=1)[0], variant)
    view, *rest = env.step(8)
    assert_remembers(view, variant)
    assert_plain(*rest, env.unwrapped.action_masks())
    assert getattr(env.unwrapped.board, "geometry", None) == variant.get("geometry")


@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_vector_environment(gymnasium, variant, copy):
    settings = {"autoreset_mode": "SameStep", "max_episode_steps": 2, "action_mask": True}
    settings |= SIZE | variant | {"copy": copy}
    envs = gymnasium.make_vec("minesweeper/Custom-v0", 3, **settings)
    planes = gymnasium.make_vec("minesweeper/Custom-v0", 3, observation="one_hot", **settings)
    assert_remembers(envs.reset(seed=1)[0], variant)
    assert_plain(*planes.reset(seed=1))
    envs = pickle.loads(pickle.dumps(envs))
    for _ in range(2):
        views, *rest, info = envs.step([8, 9, 10])
        assert_remembers(views, variant)
        assert_plain(*rest, info, envs.action_masks())
        assert_plain(*(last := planes.step([8, 9, 10])))
    for view in info["final_obs"]:
        assert_remembers(view, variant)
    assert_plain(*last[4]["final_obs"])
    assert getattr(envs.boards, "geometry", None) == variant.get("geometry")


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_gymnasiums_wrappers_give_the_same_numbers(gymnasium, variant):
    wrappers = gymnasium.wrappers.vector
    bare, inner = (
        gymnasium.make_vec("minesweeper/Custom-v0", 3, **SIZE, **variant) for _ in range(2)
    )
    wrapped = wrappers.DtypeObservation(wrappers.FlattenObservation(inner), np.float32)
    wrapped = wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(wrapped))
    bare.reset(seed=1), wrapped.reset(seed=1)
    for actions in np.random.default_rng(0).integers(0, 30, (20, 3)):
        normalized, views = wrapped.step(actions)[0], np.array(bare.step(actions)[0])
        restored = normalized * np.sqrt(wrapped.obs_rms.var + wrapped.epsilon)
        assert np.allclose(restored + wrapped.obs_rms.mean, views.reshape(3, -1), atol=1e-3)


@pytest.mark.filterwarnings("ignore")  # the framework's own
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_sb3(variant):
    contrib = pytest.importorskip("sb3_contrib")
    from minesweeper.envs.sb3 import MinesweeperVecEnv

    envs = MinesweeperVecEnv(2, max_episode_steps=1, **SIZE, **variant)
    envs.set_options([{"index": 3}, {}])
    assert_remembers(envs.reset(), variant)
    views, *rest, infos = envs.step(np.array([8, 9]))
    assert_remembers(views, variant)
    for info in infos:
        assert_remembers(info.pop("terminal_observation"), variant)
    assert_plain(*rest, *infos, *envs.env_method("action_masks"))
    model = contrib.MaskablePPO("MlpPolicy", envs, n_steps=8, batch_size=16, n_epochs=1)
    assert model.learn(16).num_timesteps == 16


@pytest.mark.filterwarnings("ignore")  # the framework's own
@pytest.mark.parametrize("mode", ["single", "Disabled", "SameStep"])
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_torchrl(gymnasium, variant, mode):
    torchrl_envs = pytest.importorskip("torchrl.envs")
    settings = {"id": "minesweeper/Custom-v0", **SIZE, **variant}
    if mode == "single":
        env = gymnasium.make(**settings)
    else:
        env = gymnasium.make_vec(num_envs=2, autoreset_mode=mode, **settings)
    wrapped = torchrl_envs.GymWrapper(env, categorical_action_encoding=True)
    steps = wrapped.rollout(60, break_when_any_done=False)
    lost = steps["next", "reward"].squeeze(-1) == -1
    assert lost.any()
    assert (steps["next", "observation"] == ms.MINE).flatten(-2).any(-1).equal(lost)


@pytest.mark.parametrize("form", [lambda stack: stack, list])
def test_reset_sees_what_a_board_knows(gymnasium, form):
    envs = gymnasium.make_vec("minesweeper/Custom-v0", 2, geometry=HEXAGONS, mines=5)
    classic = gymnasium.make_vec("minesweeper/Custom-v0", 2, **SIZE)
    boards = ms.generate(mines=5, geometry=HEXAGONS, seed=1, count=2)
    for options in {}, {"reset_mask": np.array([False, True])}:
        envs.reset(seed=1)
        envs.reset(options=options | {"board": form(boards == ms.MINE)})
        assert np.array_equal(envs.boards[1], boards[1])
        with pytest.raises(ValueError, match="board"):
            classic.reset(options=options | {"board": form(boards)})
        covered = np.ma.array(np.array(boards), mask=True)
        with pytest.raises((TypeError, ValueError), match="filled"):
            envs.reset(options=options | {"board": boards, "view": form(covered)})


@pytest.mark.parametrize(
    "call",
    [
        lambda views: ms.hint(views[0], 5),
        lambda views: ms.probabilities(views[0].copy(), 5),
        lambda views: ms.metrics(views[0, :, ::-1].astype(np.int64)),
        lambda views: ms.count_neighbors(views[0].T),
        lambda views: ms.reveal(ms.generate(5, 6, 5), views.copy()[0], 0, 0),
        lambda views: ms.generate(5, 6, 5, out=views.copy()[0]),
        lambda views: [ms.hint(view, 5) for view in views],
    ],
)
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_our_functions_refuse_it_inside_numba(numba, variant, call):
    with pytest.raises(numba.TypingError, match="knows only the classic game"):
        numba.njit(call)(ms.Batch(2, **SIZE, **variant).views)


def test_numba_refuses_it_at_the_first_call_and_after_a_classic_one(numba):
    script = """
import minesweeper as ms, numba
first = numba.njit(lambda view: ms.probabilities(view, 10)[0, 0])
for geometry in ms.Geometry(9, 9, wrap=True), None, ms.Geometry(9, 9, wrap=True):
    try:
        print(round(81 * first(ms.Game(9, 9, 10, geometry=geometry).view)))
    except (numba.TypingError, ValueError) as error:
        print("only the classic game" in str(error))
"""
    assert run_script(script).split() == ["True", "10", "True"]


@pytest.mark.parametrize(
    "call",
    [
        lambda views: ms.hint(views[1], 5),
        lambda views: ms.probabilities(views[1, ::-1], 5),
        lambda views: ms.metrics(views[1]),
        lambda views: ms.count_neighbors(views[1]),
        lambda views: ms.reveal(views[1], np.zeros((5, 6), np.uint8), 0, 0),
        lambda views: ms.reveal(np.zeros((5, 6), np.uint8), views[1], 0, 0),
        lambda views: ms.generate(5, 6, 5, out=views[1]),
    ],
)
def test_code_compiled_for_classic_arrays_refuses_it_too(numba, call):
    declared = numba.njit("(uint8[:, :, ::1],)", nogil=True)(call)
    views = ms.Batch(2, mines=5, geometry=HEXAGONS).views.copy()
    with pytest.raises(ValueError, match="knows only the classic game"):
        declared(views)
    assert (views == ms.HIDDEN).all()


def test_numba_does_not_take_classic_arrays_for_it_afterwards(numba):
    ruled = ms.Batch(2, mines=5, geometry=HEXAGONS).views.astype(np.int16)[None, None, None]
    numba.njit(lambda views: views.size)(ruled)  # of a kind that Numba has not seen before
    declared = numba.njit("(int16[:, :, :, :, :, ::1],)")(lambda views: views.size)
    assert declared(np.array(ruled)) == 60


@pytest.mark.slow
def test_a_users_own_compiled_code_reads_it(numba):
    def read(views, flip):
        chosen = views[0] if flip else np.zeros(views.shape[1:], np.uint8)
        other = np.ones(views.shape[1:], np.uint8) if flip else views[1]
        total = (views == ms.HIDDEN).sum() + views.ravel()[3] + views.copy().T[1, 2, 0]
        total += np.ascontiguousarray(views[:, ::2]).astype(np.int64).reshape(-1).argmin()
        total += np.where(chosen < other, chosen, 1).sum() + len(np.nonzero(views)[0])
        total += np.zeros_like(views).size + np.sort(views.flatten())[7] + views.sum(axis=0)[1, 1]
        for slot in numba.prange(len(views)):
            total += views[slot].max()
        return total

    batch = ms.Batch(2, mines=5, geometry=HEXAGONS, seed=1)
    batch.step([8, 9])
    expected = read(np.array(batch.views, np.int64), True)
    assert numba.njit(read)(batch.views, True) == expected
    declared = numba.njit("int64(uint8[:, :, :])", parallel=True)(lambda views: views.sum())
    assert declared(batch.views.copy()) == batch.views.sum()
    assert numba.njit(parallel=True)(lambda views: (views + 1).sum())(batch.views) == (
        batch.views.sum() + 60
    )
