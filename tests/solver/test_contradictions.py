"""What the error says when no board fits a view."""

import re

import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, cells, geometries, outside_cases

import minesweeper as ms


def message(view, mines, call=ms.probabilities, **options):
    with pytest.raises(ValueError, match="no board fits") as caught:
        call(view, mines, **options)
    return str(caught.value)


def named_numbers(text):
    found = re.findall(r"the (\d) at \((\d+), (\d+)\)", text)
    return {(int(row), int(col)): int(value) for value, row, col in found}


def named_totals(text):
    ranges = re.findall(r"(\d+)(?: to (\d+))?", text.split("a total of")[1])
    return {total for low, high in ranges for total in range(int(low), int(high or low) + 1)}


@pytest.mark.parametrize("call", [ms.probabilities, ms.hint, ms.sample_boards, ms.explain])
@pytest.mark.parametrize(
    ("view", "mines", "cause"),
    [
        ("4??/???", 4, "the 4 at (0, 0) touches only 3 cells that could hold a mine"),
        ("10?/00?", 1, "the 1 at (0, 0) touches no cell that could hold a mine"),
        ("*1*?", 2, "the 1 at (0, 1) touches 2 known mines"),
        ("1?/2?", 2, "the 1 at (0, 0) and the 2 at (1, 0) cannot both be right"),
        ("1?1?1", 2, "the 1 at (0, 0), the 1 at (0, 2) and the 1 at (0, 4) cannot all be right"),
        ("3???/????", 2, "its numbers allow a total of 3 to 7"),
        ("*1?", 0, "its numbers allow a total of 1"),
    ],
)
def test_sentences(view, mines, cause, call):
    assert message(cells(view), mines, call) == f"no board fits view with mines={mines}: {cause}"


def test_recorded_contradictions():
    for case in outside_cases("contradictory.jsonl"):
        view = cells("/".join(case["view"]))
        if case["mines"] <= view.size:
            text = message(view, case["mines"])
            assert named_numbers(text) or named_totals(text)


def every_layout(view, links):
    """The total of each way to fill the hidden cells, and for each number the ways that meet it."""
    hidden = np.nonzero((view == ms.HIDDEN) | (view == ms.FLAG))
    count = len(hidden[0])
    layouts = np.repeat([view == ms.MINE], 2**count, axis=0)
    layouts[:, hidden[0], hidden[1]] = np.arange(2**count)[:, None] >> np.arange(count) & 1
    met = {}
    for row, col in np.argwhere(view < ms.MINE).tolist():
        around = sum(layouts[:, y, x].astype(int) for y, x in links[row, col])
        met[row, col] = np.broadcast_to(around == view[row, col], 2**count)
    return layouts.sum(axis=(1, 2)), met


@pytest.mark.parametrize("kind", [None, *KINDS_OF_GEOMETRY], ids=str)
def test_causes_against_brute_force(kind):
    geometry, links = geometries(4, 5, *kind) if kind else (None, reference.classic(4, 5))
    rng, seen = np.random.default_rng(0), set()
    for seed in range(250):
        view = ms.generate(4, 5, 6, seed=seed, geometry=geometry).copy()
        hidden = rng.random(view.shape) < np.where(view == ms.MINE, 0.9, 0.35)
        view[hidden & (view != ms.VOID)] = ms.FLAG if seed % 5 == 0 else ms.HIDDEN
        wrong = tuple(rng.choice(np.argwhere(view < ms.MINE)))
        view[wrong] = np.clip(int(view[wrong]) + rng.integers(-1, 2), 0, 8)
        mines = int(rng.integers(2, 11))
        totals, met = every_layout(view, links)
        allowed = set(totals[np.all(list(met.values()), axis=0)].tolist())
        if mines in allowed:
            continue
        text = message(view, mines, geometry=geometry)
        named = named_numbers(text)
        seen.add(min(len(named), 3))
        if allowed:
            assert named_totals(text) == allowed
            continue
        assert named
        assert all(view[cell] == value for cell, value in named.items())
        assert not np.all([met[cell] for cell in named], axis=0).any()
        for spared in named:
            assert np.all([met[cell] for cell in named if cell != spared], axis=0).any()
        if len(named) > 1:
            assert all(ways.any() for ways in met.values())
        if len(named) > 2:
            assert all((one & other).any() for one in met.values() for other in met.values())
    assert seen == {0, 1, 2, 3}


def stars(count):
    """Stars whose three 1s share a centre and have a tip each, so each holds 1 mine or 3."""
    table = np.full((count, 7, 3), -1)
    for col, around in enumerate([[1, 2, 3], [0, 4], [0, 5], [0, 6], [1], [2], [3]]):
        table[:, col, : len(around)] = 7 * np.arange(count)[:, None] + around
    return np.repeat(cells("?111???"), count, axis=0), ms.Geometry(count, 7, neighbors=table)


@pytest.mark.parametrize(
    ("count", "mines", "ending"),
    [
        (2, 3, "allow a total of 2, 4 or 6"),
        (20, 31, "allow some totals from 20 to 60, of which the nearest is 30 or 32"),
        (20, 70, "allow some totals from 20 to 60, of which the nearest is 60"),
    ],
)
def test_totals_with_gaps(count, mines, ending):
    view, geometry = stars(count)
    assert message(view, mines, geometry=geometry).endswith(ending)


def odd_ring(ones):
    """1s and hidden cells in turn. Only counting shows that an odd number of 1s cannot be met."""
    return np.tile(cells("1?"), ones), ms.Geometry(1, 2 * ones, wrap=(False, True))


def test_a_long_clash_is_cut_short():
    view, geometry = odd_ring(31)
    text = message(view, 15, geometry=geometry)
    assert text.endswith("the 1 at (0, 22) and 19 more cannot all be right")


def test_a_clash_that_is_too_much_work_gets_a_general_message():
    view, geometry = odd_ring(20_001)
    assert message(view, 10_000, geometry=geometry).endswith("whatever the total of mines")


def test_a_clash_is_found_in_a_large_view():
    view = ms.generate(400, 400, 25_000, seed=1)
    mined = view == ms.MINE
    mined[199:202, 199:206] = True
    view = np.where(mined, ms.HIDDEN, ms.count_neighbors(mined))
    view[199:202, 199:206] = cells("*******/*8?7?8*/*******")
    assert named_numbers(message(view, 25_000)) == {(200, 200): 8, (200, 202): 7, (200, 204): 8}
