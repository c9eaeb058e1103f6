"""What objects and records show, and how they compare."""

import dataclasses

import numpy as np
import pytest

import minesweeper as ms


def test_no_text_of_a_game_or_a_batch_depends_on_the_seed():
    for make in lambda seed: ms.Game(seed=seed, index=seed), lambda seed: ms.Batch(2, seed=seed):
        assert (repr(make(123)), str(make(123))) == (repr(make(456)), str(make(456)))


@pytest.mark.parametrize("name", ["rows", "cols", "mines", "safe_left", "geometry"])
def test_properties_are_read_only_and_documented(name):
    for thing in ms.Batch(2), ms.Game():
        assert getattr(type(thing), name).__doc__
        with pytest.raises(AttributeError):
            setattr(thing, name, 77)


def test_records_of_stacks_compare_to_a_bool():
    boards = ms.generate(seed=1, count=3)
    views = np.full_like(boards, ms.HIDDEN)
    assert (ms.metrics(boards) == ms.metrics(boards)) is True
    assert (ms.metrics(boards) == ms.metrics(boards[::-1])) is False
    assert ms.metrics(boards) != ms.metrics(boards[0])
    assert (ms.hint(views, 10) == ms.hint(views, 10)) is True
    assert (ms.hint(views, 10) != ms.hint(views, 11)) is True
    assert len({ms.metrics(boards[0]), ms.metrics(boards[0]), ms.hint(views[0], 10)}) == 2


def test_replace_keeps_the_outcomes():
    result = ms.simulate(games=20, seed=1, outcomes=True)
    assert dataclasses.replace(result, seed=2).won.sum() == result.wins


def test_geometries_that_differ_in_holes_or_neighbours_hash_apart():
    cells = np.arange(100).reshape(10, 10)
    holed = [ms.Geometry(10, 10, holes=cells == hole) for hole in range(100)]
    named = [ms.Geometry(10, 10, neighbors=name) for name in ("king", "cross", "knight", "hex")]
    assert len(set(map(hash, holed + named))) == 104
    assert hash(holed[5]) == hash(ms.Geometry(10, 10, holes=(cells == 5).astype(int).tolist()))


def test_risks_are_not_written_over_their_views():
    out = np.zeros((2, 3, 3))
    views = out.view(np.uint8).ravel()[:18].reshape(2, 3, 3)
    views[:] = ms.HIDDEN
    with pytest.raises(ValueError, match="overlap"):
        ms.probabilities(views, 1, out=out)
    assert (views == ms.HIDDEN).all()


@pytest.mark.parametrize("writeable", [False, True])
def test_a_negative_cell_is_named_and_left_as_it_was(writeable):
    boards = ms.generate(seed=1, count=2)
    cells = np.array([[0, 0], [-3, 0]], np.int32)
    cells.flags.writeable = writeable
    with pytest.raises(IndexError, match="got -3"):
        ms.is_solvable(boards, cells)
    with pytest.raises(IndexError, match="got -3"):
        ms.reveal(boards, np.full_like(boards, ms.HIDDEN), cells[1], cells[0])
