"""`deduce`, unknown totals, safe cells and grading from a view, beside the plain references."""

import itertools
import pickle
from collections import Counter

import logic
import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, assert_even, cells, cells_where, geometries

import minesweeper as ms

KINDS = pytest.mark.parametrize("kind", [None, *KINDS_OF_GEOMETRY], ids=str)
TOTALS = pytest.mark.parametrize("total", [True, False])
H, GUESS = ms.HIDDEN, ms.Difficulty.GUESS


def geometry_of(kind, rows, cols):
    return geometries(rows, cols, *kind) if kind else (None, reference.classic(rows, cols))


def is_closed(view):
    return (view == ms.HIDDEN) | (view == ms.FLAG)


def levels(rows, cols, mines, count, geometry):
    """Boards with some SAFE cells, and views of them with scattered numbers, mines and flags."""
    rng = np.random.default_rng(5)
    boards = np.array(ms.generate(rows, cols, mines, seed=3, count=count, geometry=geometry))
    boards[(boards < ms.MINE) & (rng.random(boards.shape) < 0.1)] = ms.SAFE
    share = np.where(boards == ms.MINE, 0.05, rng.uniform(0.2, 0.7, (count, 1, 1)))
    shown = (rng.random(boards.shape) < share) | (boards == ms.VOID)
    closed = np.where(rng.random(boards.shape) < 0.1, ms.FLAG, ms.HIDDEN)
    return boards, np.where(shown, boards, closed).astype(np.uint8)


def position_of(links, board, view, total):
    mined, shown = cells_where(board == ms.MINE), cells_where(~is_closed(view)) & set(links)
    blank = cells_where(board == ms.SAFE)
    return logic.Position(links, mined, shown - mined, shown & mined, blank, total)


def fitting_masks(links, view):
    """Every layout that fits the numbers, whatever its total."""
    closed = is_closed(view)
    choices = list(itertools.product([False, True], repeat=closed.sum()))
    masks = np.repeat([view == ms.MINE], len(choices), axis=0)
    masks[:, closed] = choices
    for cell in cells_where(view < ms.MINE):
        around = sum((masks[:, row, col] for row, col in links[cell]), np.zeros(len(masks), int))
        masks = masks[around == view[cell]]
    return masks


@KINDS
@TOTALS
def test_deductions_are_those_of_the_reference(kind, total):
    geometry, links = geometry_of(kind, 6, 6)
    boards, views = levels(6, 6, 9, 3000, geometry)
    found = ms.deduce(views, 9 if total else None, geometry=geometry, threads=2)
    for level in ms.Difficulty:
        chosen = np.flatnonzero((found.difficulty == level).any(axis=(1, 2)))[:8]
        assert len(chosen) > 0
        for i in chosen:
            proved, difficulty = views[i].copy(), np.where(is_closed(views[i]), GUESS, 0)
            for cell, its in position_of(links, boards[i], views[i], total).closure().items():
                proved[cell] = ms.MINE if boards[i][cell] == ms.MINE else ms.SAFE
                difficulty[cell] = its
            assert found.cells[i].tolist() == proved.tolist()
            assert found.difficulty[i].tolist() == difficulty.tolist()


@pytest.mark.parametrize("size", [(5, 5, 3), (5, 5, 20), (9, 9, 20), (12, 14, 35)])
@TOTALS
def test_it_proves_the_cells_whose_risk_is_certain(size, total):
    _, views = levels(*size, 300, None)
    mines = size[2] if total else None
    risks, proved = ms.probabilities(views, mines), ms.deduce(views, mines).cells
    assert np.array_equal(proved == ms.MINE, risks == 1)
    assert np.array_equal(is_closed(proved), (risks > 0) & (risks < 1))


@KINDS
def test_any_view_is_answered_or_refused_as_its_layouts_say(kind):
    """The numbers are random, so many of the views have no layout."""
    geometry, links = geometry_of(kind, 4, 4)
    rng, refused = np.random.default_rng(1), 0
    for _ in range(120):
        view = np.full((4, 4), ms.VOID, np.uint8)
        for cell in links:
            view[cell] = rng.choice([1, 1, 2, ms.SAFE, ms.SAFE, H, H, H, H, ms.FLAG, ms.MINE])
        all_masks = fitting_masks(links, view)
        for mines in None, int(rng.integers(2, 8)):
            masks = all_masks if mines is None else all_masks[all_masks.sum(axis=(1, 2)) == mines]
            if len(masks) == 0:
                refused += 1
                for call in ms.deduce, ms.probabilities, ms.sample_boards:
                    with pytest.raises(ValueError, match=f"no board fits view with mines={mines}"):
                        call(view, mines, geometry=geometry)
                continue
            risks = masks.mean(axis=0)
            assert np.allclose(ms.probabilities(view, mines, geometry=geometry), risks)
            proved = np.asarray(ms.deduce(view, mines, geometry=geometry).cells)
            assert np.array_equal(proved == ms.MINE, risks == 1)
            assert np.array_equal(is_closed(proved), (risks > 0) & (risks < 1))
    assert 20 < refused < 230


@pytest.mark.parametrize("mines", [None, 4])
def test_samples_are_even_and_keep_safe_cells(mines):
    view = np.array([[H, 1, H, 1, H, ms.SAFE, H, 1, H, H, H]], np.uint8)
    masks = fitting_masks(reference.classic(*view.shape), view)
    outcomes = [mask.tobytes() for mask in masks if mines in (None, mask.sum())]
    boards = ms.sample_boards(view, mines, count=4000, seed=1)
    assert ((boards == view) | is_closed(view)).all()
    counts = Counter(mask.tobytes() for mask in boards == ms.MINE)
    assert set(counts) == set(outcomes)
    assert_even(counts.values(), len(outcomes))


def test_without_a_total_many_components_stay_within_the_work_limit():
    view = np.tile(np.array([[H, 1, H, 1, H, ms.SAFE]], np.uint8), 50_000)
    assert (ms.probabilities(view, None)[view == H] == 0.5).all()


@KINDS
@TOTALS
def test_grades_from_a_view_are_those_of_the_reference(kind, total):
    geometry, links = geometry_of(kind, 6, 6)
    boards, views = levels(6, 6, 9, 3000, geometry)
    options = {"total": total, "geometry": geometry}
    grades = ms.grade(boards, view=views, threads=2, **options)
    assert len(set(grades)) >= 4
    assert np.array_equal(ms.is_solvable(boards, view=views, **options), grades < GUESS)
    for grade in ms.Difficulty:
        for i in np.flatnonzero(grades == grade)[:6]:
            assert position_of(links, boards[i], views[i], total).play() == grade
            assert ms.grade(boards[i], view=views[i], **options) is grade
            assert ms.is_solvable(boards[i], view=views[i], **options) is (grade < GUESS)


@KINDS
@TOTALS
def test_a_start_is_a_view_with_one_open_cell(kind, total):
    geometry, _ = geometry_of(kind, 6, 6)
    boards, _ = levels(6, 6, 4, 500, geometry)
    boards = boards[boards[:, 0, 0] != ms.MINE]
    views = np.where(boards == ms.VOID, ms.VOID, H)
    views[:, 0, 0] = boards[:, 0, 0]
    options = {"total": total, "geometry": geometry}
    grades = ms.grade(boards, view=views, **options)
    assert 0 < np.count_nonzero(grades == GUESS) < len(boards)
    assert np.array_equal(ms.grade(boards, (0, 0), **options), grades)
    assert np.array_equal(ms.is_solvable(boards, (0, 0), **options), grades < GUESS)


@KINDS
def test_a_game_advises_on_a_board_with_safe_cells(kind):
    geometry, _ = geometry_of(kind, 6, 6)
    for board in levels(6, 6, 5, 40, geometry)[0]:
        game = ms.Game.from_board(board, geometry=geometry)
        while game.status == ms.Status.PLAYING:
            advice, afresh = game.hint(), ms.hint(game.view, 5)
            assert game.view[advice.row, advice.col] == H
            assert advice.risk == pytest.approx(afresh.risk)
            assert advice.risk == 0 or advice[:2] == afresh[:2]
            game.reveal(advice.row, advice.col)


def test_a_deduction_is_a_record_whose_cells_remember_their_geometry():
    game = ms.Game(6, 6, 5, seed=1, start=(3, 3), geometry=ms.Geometry(6, 6, neighbors="hex"))
    found = ms.deduce(game.view, 5)
    assert found.cells.geometry == game.geometry
    assert found.cells.dtype == found.difficulty.dtype == np.uint8
    assert pickle.loads(pickle.dumps(found)) == found
    assert ms.deduce(found.cells, 5) != found
    assert np.array_equal(ms.deduce(found.cells, 5).cells, found.cells)


def test_each_view_of_a_stack_may_have_its_own_total():
    views = [cells("1??")] * 2
    assert ms.deduce(views, [1, 2]).cells[:, 0, 2].tolist() == [ms.SAFE, ms.MINE]
    for wrong in -(2**31), -(2**40):
        with pytest.raises(ValueError, match="mines must be"):
            ms.deduce(views, [1, wrong])


def test_a_hint_needs_the_total():
    with pytest.raises(TypeError, match="hint needs the total of mines"):
        ms.hint(cells("1??"), None)


@pytest.mark.parametrize("call", [ms.grade, ms.is_solvable])
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, TypeError, "give either start"),
        ({"start": (0, 0), "view": [[1, H, H]]}, TypeError, "not both"),
        ({"view": [[1, H]]}, ValueError, r"view must have shape \(1, 3\)"),
        ({"view": [[2, H, H]]}, ValueError, r"view shows 2 at \(0, 0\), where the board has 1"),
        ({"view": [[1, H, 99]]}, ValueError, r"99 at \(0, 2\)"),
        ({"start": (0, 0), "total": "no"}, TypeError, "total must be True or False"),
        ({"view": [[1, H, H]], "total": 10}, TypeError, "total must be True or False"),
    ],
)
def test_bad_beginnings(call, options, error, message):
    with pytest.raises(error, match=message):
        call(cells("1*1"), **options)
