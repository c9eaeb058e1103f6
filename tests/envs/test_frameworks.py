"""The training frameworks themselves. They are large, so .ci/frameworks installs them."""

import numpy as np
import pytest
from helpers import mid_game_views

import minesweeper as ms

gymnasium = pytest.importorskip("gymnasium")
envs_module = pytest.importorskip("minesweeper.envs")
pytestmark = pytest.mark.filterwarnings("ignore")  # the frameworks' own

SMALL = {"rows": 4, "cols": 4, "mines": 2}


@pytest.fixture
def vec_env():
    pytest.importorskip("sb3_contrib")
    from minesweeper.envs.sb3 import MinesweeperVecEnv

    return MinesweeperVecEnv


def test_sb3_steps_as_its_own_vec_env_does(vec_env):
    from envs.test_envs import InSlot
    from sb3_contrib.common.maskable.utils import get_action_masks
    from stable_baselines3.common.vec_env import DummyVecEnv

    settings = {**SMALL, "max_episode_steps": 4, "observation": "one_hot", "action_mask": True}
    ours = vec_env(5, **settings)
    theirs = DummyVecEnv(
        [
            lambda i=i: InSlot(gymnasium.make("minesweeper/Custom-v0", **settings), i, 5)
            for i in range(5)
        ]
    )
    ours.seed(9)
    assert np.array_equal(ours.reset(), theirs.reset())
    endings = set()
    for actions in np.random.default_rng(0).integers(0, 16, (200, 5)):
        step = ours.step(actions)
        np.testing.assert_equal(step, theirs.step(actions))
        np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
        assert np.array_equal(get_action_masks(ours), get_action_masks(theirs))
        endings |= {(info["TimeLimit.truncated"], info["is_success"]) for info in step[3]}
    assert len(endings) == 3


def test_maskable_ppo_learns(vec_env):
    from sb3_contrib import MaskablePPO

    pytest.importorskip("torch").set_num_threads(1)
    envs = vec_env(64, **SMALL, observation="one_hot")
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=32, batch_size=512, learning_rate=2e-3, gamma=0.5, seed=1
    )

    def policy(views):
        hidden = (views == ms.HIDDEN).reshape(len(views), -1)
        return model.predict(ms.one_hot(views), action_masks=hidden, deterministic=True)[0]

    before = ms.simulate(**SMALL, games=3000, seed=99, policy=policy).win_rate
    model.learn(150_000)
    after = ms.simulate(**SMALL, games=3000, seed=99, policy=policy).win_rate
    assert after > before + 0.2


@pytest.mark.parametrize("mode", [None, "single", "Disabled", "SameStep"])
def test_torchrl_rolls_out(mode):
    torchrl_envs = pytest.importorskip("torchrl.envs")
    name = "minesweeper.envs:minesweeper/Beginner-v0"  # so that its workers import us
    options = {"categorical_action_encoding": True}
    if mode is None:
        env = torchrl_envs.GymEnv(name, num_envs=2, **options)
    elif mode == "single":
        env = torchrl_envs.GymEnv(name, **options)
    else:
        env = torchrl_envs.GymWrapper(gymnasium.make_vec(name, 2, autoreset_mode=mode), **options)
    steps = env.rollout(30, break_when_any_done=False)
    env.close()
    assert steps["observation"].shape[-3:] == (30, 9, 9)
    lost = steps["next", "reward"].squeeze(-1) == -1
    assert lost.any()
    assert steps["next", "terminated"][lost].all()
    if mode:  # around Gymnasium's own vector environment, TorchRL drops the last observation
        assert (steps["next", "observation"] == ms.MINE).flatten(-2).any(-1).equal(lost)


def test_jax_calls_stacks_under_jit_and_vmap():
    jax = pytest.importorskip("jax")
    views = mid_game_views(ms.BEGINNER, 40)

    def label(view):
        shapes = jax.ShapeDtypeStruct(view.shape, np.float32), jax.ShapeDtypeStruct((), np.int32)

        def on_host(view):
            return ms.probabilities(view, 10, out=np.empty(view.shape, np.float32)), np.int32(
                ms.hint(view, 10).row
            )

        return jax.pure_callback(on_host, shapes, view, vmap_method="expand_dims")

    risks, rows = jax.jit(jax.vmap(label))(views)
    assert np.allclose(risks, ms.probabilities(views, 10))
    assert np.array_equal(rows, ms.hint(views, 10).row)
    assert np.allclose(jax.jit(label)(views[0])[0], risks[0])


def test_sb3_takes_options_for_each_game(vec_env):
    envs = vec_env(4, **SMALL, action_mask=True)
    board = ms.generate(4, 4, 5, seed=1, start=(0, 0))
    view = np.where(board == ms.MINE, ms.HIDDEN, board)
    view[0, 0] = ms.HIDDEN
    envs.seed(9)
    envs.set_options([{"board": board, "view": view}, {}, {"index": 2}, {"index": 2**64 - 1}])
    views = envs.reset()
    assert np.array_equal(views[0], view)
    assert (views[1:] == ms.HIDDEN).all()
    assert [info["index"] for info in envs.reset_infos] == [0, 1, 2, 2**64 - 1]
    assert np.array_equal(envs.reset_infos[0]["action_mask"], view.ravel() == ms.HIDDEN)
    assert np.array_equal(envs.get_attr("board", 0)[0], board)

    for options, indices in ([{"index": 3}] * 4, [3] * 4), ({"index": 3}, [3, 4, 5, 6]):
        envs.set_options(options)
        envs.reset()
        assert [info["index"] for info in envs.reset_infos] == indices
        envs.step(np.zeros(4, int))
        expected = [ms.generate(**SMALL, seed=9, index=index, start=(0, 0)) for index in indices]
        assert np.array_equal(envs.get_attr("board"), expected)

    envs.set_options([{"board": board}, {}, {}, {"boards": board}])
    with pytest.raises(ValueError, match="no option 'boards'"):
        envs.reset()
    assert np.array_equal(envs.get_attr("board"), expected)
    with pytest.raises(ValueError, match="must have 4 dicts"):
        envs.set_options([{}])


def test_sb3_attributes_are_those_of_one_game(vec_env):
    envs, single = vec_env(2, **SMALL), envs_module.MinesweeperEnv(**SMALL)
    for name in "action_space", "observation_space", "render_mode", "board":
        assert envs.get_attr(name, 0) == [getattr(single, name)]
    assert np.array_equal(envs.get_attr("action_masks", -1)[0](), single.action_masks())
    assert not envs.has_attr("boards")

    envs.set_attr("reward_mine", -5)
    board = ms.generate(**SMALL, seed=1)
    envs.set_options({"board": board})
    envs.reset()
    assert envs.step(np.full(2, board.argmax()))[1].tolist() == [-5, -5]
    assert envs.get_attr("reward_mine") == [-5, -5]
    with pytest.raises(AttributeError, match="'current_mines' cannot be set"):
        envs.set_attr("current_mines", 5)
    with pytest.raises(ValueError, match="must be finite"):
        envs.set_attr("reward_win", np.nan)
    with pytest.raises(ValueError, match="indices must be None"):
        envs.set_attr("reward_win", 2, 0)


def test_sb3_sets_the_mines_of_each_game(vec_env):
    envs = vec_env(4, 4, 4, [1, 2, 3, 4])
    envs.seed(9)
    envs.reset()
    envs.set_attr("mines", 5, indices=-1)
    envs.set_attr("mines", [7, 6], indices=[2, 0])
    assert envs.get_attr("mines") == [6, 2, 7, 5]
    assert envs.get_attr("current_mines", [3, 0]) == [4, 1]

    for value, indices in (16, 1), ([3, -1], [0, 1]), ([3, 3], None), (2.5, 0):
        with pytest.raises((TypeError, ValueError), match="mines"):
            envs.set_attr("mines", value, indices)
    for options in [{"mines": 3}, {"mines": 16}, {}, {}], [{"mines": 3}, {"index": -1}, {}, {}]:
        envs.set_options(options)
        with pytest.raises(ValueError, match=r"mines|index"):
            envs.reset()
    assert envs.get_attr("mines") == [6, 2, 7, 5]
    assert envs.get_attr("current_mines") == [1, 2, 3, 4]

    envs.set_options([{"mines": 3, "index": 50}, {"mines": 0}, {"index": 60}, {}])
    envs.reset()
    assert envs.get_attr("mines") == envs.get_attr("current_mines") == [3, 0, 7, 5]
    envs.step(np.zeros(4, int))
    for slot, mines, index in (0, 3, 50), (2, 7, 60), (3, 5, 7):
        expected = ms.generate(4, 4, mines, seed=9, index=index, start=(0, 0))
        assert np.array_equal(envs.get_attr("board", slot)[0], expected)

    envs.set_options({"mines": [4, 3, 2, 1]})
    envs.reset()
    assert envs.get_attr("current_mines") == [4, 3, 2, 1]


def test_sb3_changes_stage_while_it_learns(vec_env):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.callbacks import BaseCallback
    from stable_baselines3.common.vec_env import VecMonitor

    pytest.importorskip("torch").set_num_threads(1)
    totals, endings = [], []

    class RaiseMines(BaseCallback):
        def _on_step(self):
            if self.n_calls == 10:
                self.training_env.set_attr("mines", 4)
            totals.append(self.training_env.get_attr("current_mines"))
            endings.append(self.locals["dones"])
            return True

    holes = np.ones((5, 5), bool)
    holes[:4, :4] = False
    small = VecMonitor(vec_env(16, mines=2, geometry=ms.Geometry(5, 5, holes=holes)))
    model = MaskablePPO("MlpPolicy", small, n_steps=32, n_epochs=1, seed=1)
    model.learn(16 * 32, callback=RaiseMines())
    restarted = np.logical_or.accumulate(endings[10:])
    assert np.equal(totals[:10], 2).all()
    assert np.array_equal(totals[10:], np.where(restarted, 4, 2))
    assert restarted[-1].all()
    assert not restarted[0].all()

    full = VecMonitor(vec_env(16, mines=6, geometry=ms.Geometry(5, 5)))
    model.set_env(full)  # which refuses another observation space
    model.learn(16 * 32, reset_num_timesteps=False)
    assert full.episode_count > 0


def test_sb3_reaches_the_mines_of_wrapped_single_environments(vec_env):
    from stable_baselines3.common.env_util import make_vec_env

    envs = make_vec_env(lambda: gymnasium.make("minesweeper/Beginner-v0"), 2)
    envs.set_attr("mines", 7)  # which stays on the wrapper, as the manual warns
    envs.reset()
    assert envs.get_attr("current_mines") == [10, 10]

    envs = make_vec_env(lambda: gymnasium.make("minesweeper/Beginner-v0"), 2)
    envs.env_method("set_wrapper_attr", "mines", 5)
    envs.reset()
    assert envs.get_attr("current_mines") == [5, 5]
