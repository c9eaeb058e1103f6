"""Environments whose number of mines changes."""

import copy
import pickle

import numpy as np
import pytest

import minesweeper as ms

gymnasium = pytest.importorskip("gymnasium")
envs_module = pytest.importorskip("minesweeper.envs")

ROWS, COLS, SIZE, SEED = 5, 6, 7, 11
CUSTOM = {"id": "minesweeper/Custom-v0", "rows": ROWS, "cols": COLS}
HOLES = np.eye(ROWS, COLS, dtype=bool)
RULES = [
    {},
    {"first_click": "opening", "no_guess": True},
    {"rule": "single", "geometry": ms.Geometry(ROWS, COLS, wrap=True)},
    {"rule": "local"},
    {"geometry": ms.Geometry(ROWS, COLS, neighbors="hex", holes=HOLES)},
]


class Slot:
    """What one slot should do, told with `Game`."""

    def __init__(self, index, stride, mines, rules):
        self.stride, self.mines, self.rules = stride, mines, rules
        self.start(index)

    def start(self, index):
        self.game = ms.Game(ROWS, COLS, int(self.mines), seed=SEED, index=index, **self.rules)
        self.safe_cells = np.count_nonzero(self.game.view == ms.HIDDEN) - self.game.mines

    def restart(self):
        self.start(self.game.index + self.stride)

    @property
    def ended(self):
        return self.game.status != ms.Status.PLAYING

    def choose(self, rng):
        return rng.choice(np.flatnonzero(self.game.view == ms.HIDDEN)) if not self.ended else 1

    def step(self, action):
        """Return the reward."""
        opened = self.game.reveal(*divmod(int(action), COLS))
        ending = {ms.Status.WON: 1, ms.Status.LOST: -1}.get(self.game.status, 0)
        return opened / self.safe_cells + ending


@pytest.mark.parametrize("rules", RULES)
def test_one_environment_plays_the_games_of_its_counts(rules):
    rng = np.random.default_rng(0)
    env, slot = gymnasium.make(**CUSTOM, mines=3, **rules), Slot(0, 1, 3, rules)
    env.reset(seed=SEED)
    for turn in range(200):
        if turn % 5 == 1:
            env.unwrapped.mines = slot.mines = rng.integers(6)
        if turn % 50 == 2:
            env = pickle.loads(pickle.dumps(env))
        action = slot.choose(rng)
        view, reward, ended, _, _ = env.step(action)
        assert reward == pytest.approx(slot.step(action))
        assert np.array_equal(view, slot.game.view)
        assert (env.unwrapped.mines, env.unwrapped.current_mines) == (slot.mines, slot.game.mines)
        if ended:
            options = {}
            if turn % 3 == 0:
                options["mines"] = slot.mines = rng.integers(6)
            env.reset(options=options)
            slot.restart()


@pytest.mark.parametrize("copied", [True, False])
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_a_vector_environment_plays_the_games_of_its_counts(mode, rules, copied):
    rng = np.random.default_rng(0)
    counts = rng.integers(6, size=SIZE)
    settings = {"autoreset_mode": mode, "copy": copied, "observation": "one_hot"}
    envs = gymnasium.make_vec(**CUSTOM, num_envs=SIZE, mines=counts, **settings, **rules)
    envs.reset(seed=SEED)
    slots = [Slot(index, SIZE, count, rules) for index, count in enumerate(counts)]
    for turn in range(80):
        if turn % 5 == 1:
            envs.mines = counts = rng.integers(6, size=SIZE if turn % 2 else None)
            for slot, count in zip(slots, np.broadcast_to(counts, SIZE), strict=True):
                slot.mines = count
        if turn % 15 == 1:
            envs = pickle.loads(pickle.dumps(envs)) if turn % 2 else copy.deepcopy(envs)

        actions = [slot.choose(rng) for slot in slots]
        planes, rewards, ended, _, _ = envs.step(actions)
        for slot, action, reward in zip(slots, actions, rewards, strict=True):
            if slot.ended:
                slot.restart()
                assert reward == 0
            else:
                assert reward == pytest.approx(slot.step(action))
            if slot.ended and mode == "SameStep":
                slot.restart()
        if mode == "Disabled" and ended.any():
            planes, _ = envs.reset(options={"reset_mask": ended})
            for number in np.flatnonzero(ended):
                slots[number].restart()

        assert np.array_equal(planes, [ms.one_hot(slot.game.view) for slot in slots])
        assert envs.current_mines.tolist() == [slot.game.mines for slot in slots]
        assert envs.mines.tolist() == [slot.mines for slot in slots]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_truncated_game_takes_the_new_count(mode):
    envs = envs_module.MinesweeperVectorEnv(2, autoreset_mode=mode, max_episode_steps=1)
    envs.reset(seed=1)
    envs.mines = [20, 30]
    envs.step([0, 0])
    envs.step([0, 0])
    assert envs.current_mines.tolist() == [20, 30]


def test_the_option_holds_for_the_games_that_are_reset():
    envs = envs_module.MinesweeperVectorEnv(3)
    envs.mines = 5  # before the first reset
    envs.reset()
    envs.reset(options={"mines": [1, 2, 3], "reset_mask": np.array([True, False, True])})
    assert envs.current_mines.tolist() == [1, 5, 3]
    for arguments in {}, {"seed": 2}, {"options": {"index": 9}}:
        envs.reset(**arguments)
        assert envs.current_mines.tolist() == [1, 5, 3]


def test_a_position_has_its_own_count_for_one_episode():
    env = envs_module.MinesweeperEnv()
    env.reset(options={"board": ms.generate(9, 9, 30, seed=1), "mines": 4})
    assert (env.mines, env.current_mines) == (4, 30)
    env.reset()
    assert (env.mines, env.current_mines) == (4, 4)


@pytest.mark.parametrize("bad", [-1, 81, 2**32 + 5, 2**70, 2.5, "5", [5, 81], [5] * 3, [[5]]])
@pytest.mark.parametrize("vector", [False, True])
def test_a_bad_count_changes_nothing(vector, bad):
    env = envs_module.MinesweeperVectorEnv(2) if vector else envs_module.MinesweeperEnv()
    env.reset(seed=1)
    env.step([0, 0] if vector else 0)
    env.mines = 7
    before = pickle.dumps(env)
    with pytest.raises((TypeError, ValueError), match="mines"):
        env.mines = bad
    with pytest.raises((TypeError, ValueError), match="mines"):
        env.reset(seed=2, options={"mines": bad})
    assert pickle.dumps(env) == before


@pytest.mark.parametrize(
    ("seed", "options"), [(-1, {}), (1.5, {}), (None, {"index": -1}), (None, {"board": [[0]]})]
)
def test_a_reset_that_fails_keeps_the_count(seed, options):
    env = envs_module.MinesweeperEnv()
    with pytest.raises((TypeError, ValueError), match=r"seed|index|board"):
        env.reset(seed=seed, options=options | {"mines": 5})
    assert (env.mines, env.current_mines) == (10, 10)


def test_an_assignment_that_would_be_lost_is_refused():
    envs = envs_module.MinesweeperVectorEnv(2)
    with pytest.raises(ValueError, match="read-only"):
        envs.mines[0] = 5
    with pytest.raises(AttributeError):
        envs.current_mines = 5


@pytest.mark.parametrize("rules", RULES)
def test_gymnasiums_checker_accepts_a_change_of_stage(rules):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(**CUSTOM, mines=2, **rules).unwrapped
    env.mines = 4
    check_env(env)
    assert env.current_mines == 4


class OnlyGame(gymnasium.Env):
    """A vector environment of one game, since Gymnasium's checker takes no vector environment."""

    def __init__(self, envs):
        self.envs = envs
        self.observation_space = envs.single_observation_space
        self.action_space = envs.single_action_space

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        views, info = self.envs.reset(seed=seed, options=options)
        return views[0], info

    def step(self, action):
        views, rewards, terminated, truncated, info = self.envs.step([action])
        assert views in self.envs.observation_space
        return views[0], rewards.item(), terminated.item(), truncated.item(), info


@pytest.mark.parametrize("rules", RULES)
def test_gymnasiums_checker_accepts_a_game_of_the_vector_environment(rules):
    from gymnasium.utils.env_checker import check_env

    envs = gymnasium.make_vec(**CUSTOM, mines=[2], **rules)
    envs.mines = [4]
    check_env(OnlyGame(envs), skip_render_check=True)
    assert envs.current_mines.tolist() == [4]


@pytest.mark.parametrize("keywords", [{}, {"wrap": True}, {"holes": HOLES}])
def test_every_geometry_has_the_same_observation_space(keywords):
    geometry = ms.Geometry(ROWS, COLS, **keywords)
    space = gymnasium.spaces.Box(0, 12, (ROWS, COLS), np.uint8)
    assert envs_module.MinesweeperEnv(mines=2, geometry=geometry).observation_space == space
    envs = envs_module.MinesweeperVectorEnv(2, mines=2, geometry=geometry)
    assert envs.single_observation_space == space
    assert (envs_module.MinesweeperEnv().observation_space.high == 10).all()
