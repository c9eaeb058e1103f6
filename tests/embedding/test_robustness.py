"""Failing allocations, random inputs for the fuzz targets, and memory that stays flat."""

import random
import runpy

import pytest
from files import test_notations
from helpers import ROOT, call, linux_memory, run_script

FUZZ = ROOT / "tests" / "fuzz"


@pytest.mark.compiler
def test_each_allocation_fails_in_turn(build_c):
    assert int(call(build_c(ROOT / "tests/embedding/failing_allocations.c"))) > 300


@pytest.mark.compiler
def test_null_pointers_and_the_largest_boards(build_c):
    assert call(build_c(ROOT / "tests/embedding/edge_cases.c")) == ""


@pytest.mark.compiler
@pytest.mark.parametrize("target", ["games", "batches", "views"])
def test_the_c_fuzz_targets_on_random_inputs(build_c, target):
    assert call(build_c(FUZZ / f"{target}.c", FUZZ / "random_inputs.c")) == ""


def test_the_file_fuzz_target_on_mutated_samples():
    check, rng = runpy.run_path(str(FUZZ / "files.py"))["check"], random.Random(0)
    samples = test_notations.samples()
    samples += [path.read_bytes() for path in sorted(ROOT.glob("tests/fixtures/*.json"))]
    for _ in range(3000):
        data = bytearray(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 2)] = rng.choices(
                b'\0\n \t,.*?019xF|-#["\xff', k=rng.randint(0, 2)
            )
        check(bytes(data))


@linux_memory
def test_a_million_games_leave_memory_flat():
    script = """
import pickle, minesweeper as ms
def churn(count):
    for seed in range(count):
        game = ms.Game(seed=seed)
        game.reveal(4, 4)
        game.view
        if seed % 200 == 0:
            pickle.loads(pickle.dumps(game.copy(history=False))).changed
            ms.Batch(4).step([0] * 4), ms.hint(game.view, 10), ms.metrics(game.board), game.moves
    return int(open("/proc/self/statm").read().split()[1])
print(-churn(20_000) + churn(1_000_000))
"""
    assert int(run_script(script)) < 100  # pages
