"""The options and the seeds of `reset`."""

import json
import pickle
import tracemalloc

import numpy as np
import pytest

import minesweeper as ms

gymnasium = pytest.importorskip("gymnasium")
envs_module = pytest.importorskip("minesweeper.envs")

BOARD = ms.generate(seed=1)


@pytest.fixture(params=["single", "vector"])
def env(request):
    if request.param == "single":
        return gymnasium.make("minesweeper/Beginner-v0")
    return gymnasium.make_vec("minesweeper/Beginner-v0", 3)


def dealt(env, **arguments):
    env.reset(**arguments)
    env.step(np.zeros(env.action_space.shape, int)[()])
    inner = env.unwrapped
    return (inner.boards if hasattr(inner, "boards") else inner.board).tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"options": {"boards": BOARD}}, "no option 'boards'"),
        ({"options": {"board": BOARD, 1: 2}}, "no option 1"),
        ({"options": {"board": BOARD[:5]}}, "shape"),
        ({"options": {"board": np.ones_like(BOARD)}, "seed": 5}, "board"),
        ({"options": {"board": BOARD, "view": BOARD[::-1]}}, "view"),
        ({"options": {"board": BOARD, "index": -1}}, "index must be"),
        ({"options": {"board": BOARD}, "seed": -1}, "seed must be"),
    ],
)
def test_a_bad_reset_is_refused_and_changes_nothing(env, arguments, message):
    dealt(env, seed=1)
    before = pickle.dumps(env.unwrapped)
    with pytest.raises(ValueError, match=message):
        env.unwrapped.reset(**arguments)
    assert pickle.dumps(env.unwrapped) == before


@pytest.mark.parametrize("form", [np.array, list, np.ndarray.tolist])
def test_a_stack_for_all_the_slots_or_for_the_chosen(form):
    envs, mask = envs_module.MinesweeperVectorEnv(3, copy=False), np.array([True, False, True])
    boards = ms.generate(seed=2, count=3)
    for stack in boards, boards[mask]:
        others = dealt(envs, seed=1)
        envs.reset(options={"board": form(stack), "reset_mask": mask})
        assert np.array_equal(envs.boards, [boards[0], others[1], boards[2]])
    envs.reset(options={"board": form(boards), "reset_mask": np.zeros(3, bool)})
    expected = envs.boards[::-1].copy()
    envs.reset(options={"board": envs.boards[::-1]})  # live, and about to be replaced
    assert np.array_equal(envs.boards, expected)
    with pytest.raises(ValueError, match=r"reset_mask.*shape \(3,\)"):
        envs.reset(options={"board": form(boards), "reset_mask": mask[:2]})


def test_resetting_one_slot_copies_no_other():
    resource = pytest.importorskip("resource")
    envs = envs_module.MinesweeperVectorEnv(65536, *ms.EXPERT, copy=False)
    envs.reset(seed=1)
    options = {"board": ms.generate(*ms.EXPERT, seed=1), "reset_mask": np.arange(65536) == 7}
    envs.reset(options=options)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    envs.reset(options=options)
    new_pages = resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before
    assert new_pages * resource.getpagesize() < envs.boards.nbytes / 4


def test_resetting_one_slot_copies_no_other_board_of_a_stack():
    envs = envs_module.MinesweeperVectorEnv(4096, *ms.EXPERT, copy=False)
    boards = ms.generate(*ms.EXPERT, seed=1, count=4096)
    for stack in boards, list(boards):
        tracemalloc.start()
        envs.reset(options={"board": stack, "reset_mask": np.arange(4096) == 7})
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < boards.nbytes / 4


def test_an_assigned_generator_decides_the_boards(env):
    runs = []
    for seed in 1, 1, 2:
        env.np_random = np.random.default_rng(seed)
        runs.append([dealt(env), dealt(env)])
        assert env.unwrapped._episodes.batch.seed < 2**53
    assert runs[0] == runs[1] != runs[2]
    assert runs[0][0] != runs[0][1]


@pytest.mark.parametrize("asked_first", [None, "np_random", "np_random_seed"])
def test_a_drawn_seed_survives_json_that_has_only_floats(env, asked_first):
    if asked_first:
        getattr(env, asked_first)
    boards, numbers = dealt(env), env.np_random.random()
    seed = int(json.loads(json.dumps(env.np_random_seed), parse_int=float))
    assert seed < 2**53
    assert (dealt(env, seed=seed), env.np_random.random()) == (boards, numbers)


def test_copies_of_an_unseeded_environment_deal_different_boards(env):
    twin = pickle.loads(pickle.dumps(env))
    assert dealt(twin) != dealt(env)
