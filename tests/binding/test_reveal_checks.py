"""`reveal` refuses what is no board, and after any error no view has moved."""

import signal

import numpy as np
import pytest

import minesweeper as ms

HOLES = np.arange(120).reshape(10, 12) % 17 == 16
SHAPES = {
    "small": ((9, 9, 10), None),
    "narrow": ((20, 3, 6), None),
    "tiny": ((7, 4, 5), None),
    "one row": ((1, 40, 6), None),
    "large": ((12, 70, 90), None),
    "hexagons": ((10, 12, 14), ms.Geometry(10, 12, neighbors="hex", holes=HOLES)),
}


@pytest.fixture(params=SHAPES)
def dealt(request):
    size, geometry = SHAPES[request.param]
    return np.array(ms.generate(*size, seed=3, geometry=geometry)), geometry


def hidden(board):
    return np.where(board == ms.VOID, ms.VOID, ms.HIDDEN).astype(np.uint8)


def assert_refused(board, view, cell, geometry):
    before = view.copy()
    with pytest.raises(ValueError, match="board"):
        ms.reveal(board, view, *cell, geometry=geometry)
    assert np.array_equal(view, before)


def test_every_cell_of_a_true_board_opens(dealt):
    board, geometry = dealt
    for cell in np.argwhere(board != ms.VOID):
        game = ms.Game.from_board(board, geometry=geometry)
        game.reveal(*cell)
        view = hidden(board)
        ms.reveal(board, view, *cell, geometry=geometry)
        assert np.array_equal(view, game.view)


@pytest.mark.parametrize("mark", [1, 2, 9, 10, 255])
@pytest.mark.parametrize("flagged", [False, True])
def test_no_click_on_a_mask_gives_a_wrong_result(dealt, mark, flagged):
    board, geometry = dealt
    mines = board == ms.MINE
    mask = np.where(board == ms.VOID, ms.VOID, mines * mark).astype(np.uint8)
    view = hidden(board)
    if flagged:
        view[mines] = ms.FLAG
    for cell in map(tuple, np.argwhere(view == ms.HIDDEN)):
        if mask[cell] == ms.MINE:
            assert ms.reveal(mask, view.copy(), *cell, geometry=geometry) == -1
        else:
            assert_refused(mask, view, cell, geometry)


@pytest.mark.parametrize("code", [9, 10, 12, 128, 255])
@pytest.mark.parametrize("shape", [(5, 5), (16, 30), (70, 130)])
def test_a_cascade_opens_no_mine_and_no_unknown_code(shape, code):
    mask = np.zeros(shape, bool)
    mask[0, 0] = True
    board = np.array(ms.count_neighbors(mask))
    board[-1, -1] = code
    assert_refused(board, np.full(shape, ms.HIDDEN, np.uint8), (2, 2), None)


def test_a_hole_opens_nothing():
    size, geometry = SHAPES["hexagons"]
    board = ms.generate(*size, seed=3, geometry=geometry)
    view = np.full(board.shape, ms.HIDDEN, np.uint8)
    assert ms.reveal(board, view, *np.argwhere(HOLES)[0], geometry=geometry) == 0


@pytest.mark.parametrize("shape", SHAPES)
def test_a_bad_board_takes_back_the_moves_before_it(shape):
    size, geometry = SHAPES[shape]
    rng = np.random.default_rng(0)
    boards = np.array(ms.generate(*size, seed=1, count=200, geometry=geometry))
    views = np.where(rng.random(boards.shape) < 0.1, boards, hidden(boards))
    views[(rng.random(boards.shape) < 0.05) & (views == ms.HIDDEN)] = ms.FLAG
    rows, cols = rng.integers(0, size[:2], (200, 2)).T
    rows[-1] = cols[-1] = 0
    boards[-1, 0, 0], views[-1, 0, 0] = 99, ms.HIDDEN
    before = views.copy()
    with pytest.raises(ValueError, match=r"board\[199\]"):
        ms.reveal(boards, views, rows, cols, geometry=geometry)
    assert np.array_equal(views, before)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_an_interrupt_takes_back_the_moves_before_it():
    geometry = ms.Geometry(500, 500)  # whose cascades are slow enough to interrupt
    boards = np.zeros((300, 500, 500), np.uint8)
    views = np.full_like(boards, ms.HIDDEN)
    corners = np.zeros(300, int)

    def interrupt_once_one_has_moved(*_):
        if views[0, 0, 0] != ms.HIDDEN:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    old = signal.signal(signal.SIGALRM, interrupt_once_one_has_moved)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
        with pytest.raises(KeyboardInterrupt):
            ms.reveal(boards, views, corners, corners, geometry=geometry)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, old)
    assert views.min() == ms.HIDDEN
