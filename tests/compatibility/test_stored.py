"""What a release stored opens, whole. The files are in tests/fixtures, the recipes in stored.py."""

import dataclasses
import io
import json
import pickle

import numpy as np
import pytest
import stored
from helpers import linux_memory, run_script, snapshot

import minesweeper as ms

with_numpy_2 = pytest.mark.skipif(np.__version__.startswith("1."), reason="holds NumPy 2 arrays")


def unpickled(name):
    return pickle.loads((stored.FIXTURES / f"{name}.pickle").read_bytes())


def saved_and_loaded(game):
    game.save(file := io.StringIO())
    return ms.Game.load(io.StringIO(file.getvalue()))


def past_and_future(game):
    """All that the game showed, and what its next board shows."""
    seen = [(game.geometry, game.difficulty, game.lives, game.lives_left), snapshot(game)]
    while game.undo():
        seen.append(snapshot(game))
    game.reset()
    game.reveal(1, 1)
    return [*seen, snapshot(game)]


@pytest.mark.parametrize("version", ["v2", "v3"])
@pytest.mark.parametrize("name", stored.games())
def test_games(name, version):
    expected = past_and_future(stored.games()[name])
    for game in (
        ms.Game.load(stored.FIXTURES / f"{version}-games" / f"{name}.json"),
        unpickled(f"{version}-games")[name],
        saved_and_loaded(stored.games()[name]),
        pickle.loads(pickle.dumps(stored.games()[name])),
    ):
        assert past_and_future(game) == expected


@pytest.mark.parametrize("version", ["v2", pytest.param("v3", marks=with_numpy_2)])
@pytest.mark.parametrize("name", stored.batches())
def test_batches(name, version):
    old, fresh = unpickled(f"{version}-batches")[name], stored.batches()[name]
    renewed = pickle.loads(pickle.dumps(fresh))
    for cell in range(8, 20):
        for member in "views", "boards", "status", "indices", "mines", "seed", "geometry":
            assert np.array_equal(getattr(old, member), getattr(fresh, member))
            assert np.array_equal(getattr(renewed, member), getattr(fresh, member))
        for batch in old, fresh, renewed:
            batch.reset(batch.step([cell] * 3)[1] != 0)


@pytest.mark.parametrize("version", ["v2", pytest.param("v3", marks=with_numpy_2)])
def test_geometries(version):
    assert unpickled(f"{version}-geometries") == stored.geometries()
    assert pickle.loads(pickle.dumps(stored.geometries())) == stored.geometries()


@pytest.mark.parametrize(
    "name", ["v1-results", *(pytest.param(f"v{n}-results", marks=with_numpy_2) for n in (2, 3))]
)
def test_results(name):
    old, fresh = unpickled(name), stored.results() | stored.later_results()
    error = old.pop("error")
    assert (type(error), error.args) == (ms.TooHardError, ("too hard",))
    assert old["simulation"].won is None
    for key, result in old.items():
        assert (type(result), result) == (type(fresh[key]), fresh[key])


@with_numpy_2
def test_outcomes_and_the_sentences_of_steps():
    old = unpickled("v2-results")
    assert dataclasses.replace(old["outcomes"], seed=2).won.tolist() == [True] * 5
    assert str(dataclasses.replace(old["steps"][1])) == (
        "The 1 at (0, 2) already has its mine, so (0, 3) is safe."
    )


@pytest.mark.parametrize("protocol", range(6))
def test_steps_under_every_protocol(protocol):
    explained, built = pickle.loads(unpickled("v2-steps")[protocol])
    assert (explained.numbers, explained.safe, explained.shown) == ([(0, 2)], [(0, 3)], [1])
    assert vars(dataclasses.replace(built)) == vars(stored.steps()[1])
    for step in stored.steps():
        assert vars(pickle.loads(pickle.dumps(step, protocol))) == vars(step)


@with_numpy_2
def test_what_came_with_version_3():
    pytest.importorskip("gymnasium")

    def contents(things):
        things["mixed"].reset()
        for _ in range(4):
            observations = things["curriculum"].step([0, 0, 0])[0]
        return [
            past_and_future(things["started"]),
            past_and_future(things["with_safe_cell"]),
            things["mixed"].step([8, 8, 8])[0].tolist(),
            things["mixed"].mines.tolist(),
            things["curriculum"].current_mines.tolist(),
            observations.tolist(),
            ms.probabilities(things["hexagonal_view"], 4).tolist(),
            [repr(things[name]) for name in ("steps", "deduction", "judgement", "move_result")],
            things["records"].safe_left.tolist(),
        ]

    assert contents(unpickled("v3-newest")) == contents(stored.newest())


def test_subclasses_that_used_the_name_of_a_property():
    old = unpickled("v2-subclasses")
    assert vars(old["game"]) == {"score": 120, "lives": 5, "difficulty": "nightmare"}
    assert snapshot(old["game"]) == snapshot(stored.games()["default"])
    assert vars(old["batch"]) == {"name": "trial", "mines": 77}


def test_the_newest_version_is_always_written():
    assert ms.Game().__reduce__()[2][0]["version"] == 3
    assert ms.Batch(1).__reduce__()[2][0]["version"] == 3


def test_a_save_survives_a_program_whose_numbers_are_all_doubles():
    game = ms.Game(seed=2**64 - 3, index=2**63 + 1)
    game.save(file := io.StringIO())
    rewritten = json.dumps(json.loads(file.getvalue(), parse_int=lambda text: int(float(text))))
    loaded = ms.Game.load(io.StringIO(rewritten))
    assert (loaded.seed, loaded.index) == (game.seed, game.index)


def test_drawn_seeds_are_exact_as_doubles():
    seeds = [ms.Game().seed for _ in range(50)]
    seeds += [ms.Batch(1).seed, ms.simulate(games=1).seed, ms.Game.from_board([[0]]).seed]
    assert 2**50 < max(seeds) < 2**53


@linux_memory
@pytest.mark.parametrize("store", ["pickle.dumps(game)", "pickle.dumps(table)", "game.save(file)"])
def test_a_table_is_stored_in_little_memory(store):
    script = f"""
import io, pickle, tracemalloc, numpy as np, minesweeper as ms
cells = np.arange(300 * 300).reshape(300, 300)
steps = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
table = ms.Geometry(300, 300, neighbors=np.dstack([np.roll(cells, step, (0, 1)) for step in steps]))
game, file = ms.Game(mines=9, geometry=table), io.BytesIO()
tracemalloc.start()
{store}
print(tracemalloc.get_traced_memory()[1] // cells.size)
"""
    assert int(run_script(script)) < 150
