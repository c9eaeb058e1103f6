"""Bad arguments get the documented error, which names them, and change nothing."""

import numpy as np
import pytest
from helpers import cells, snapshot

import minesweeper as ms

SIZED = [ms.place_mines, ms.generate, ms.Game]


@pytest.mark.parametrize("call", SIZED)
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rows": 3.7}, TypeError, "rows must be an integer, not float 3.7"),
        ({"cols": "9"}, TypeError, "cols must be an integer"),
        ({"mines": np.array([1, 2])}, TypeError, "mines must be an integer"),
        ({"mines": None}, TypeError, "all three or not at all"),
        ({"rows": 0}, ValueError, "rows must be from 1 to 1073741824, got 0"),
        ({"cols": 2**70}, ValueError, "cols must be from 1"),
        ({"cols": 10**5000}, ValueError, "cols must be from 1"),
        ({"rows": 2**16, "cols": 2**16}, ValueError, r"at most 2\*\*30, got 65536x65536"),
        ({"mines": -1}, ValueError, "mines must be from 0 to 8[01]"),
        ({"mines": 82}, ValueError, "mines must be from 0 to 8[01].*got 82"),
        ({"mines": 2**32 + 1}, ValueError, "mines must be from 0"),
        ({"seed": -1}, ValueError, r"seed must be from 0 to 2\*\*64 - 1, got -1"),
        ({"seed": 2**64}, ValueError, "seed must be from 0"),
        ({"seed": 1.0}, TypeError, "seed must be an integer"),
        ({"index": -1}, ValueError, "index must be from 0"),
        ({"index": None}, TypeError, "index must be an integer"),
        ({"first_click": "Safe"}, ValueError, "first_click must be one of 'any', 'safe'"),
        ({"first_click": 1}, TypeError, "first_click must be one of"),
    ],
)
def test_options(call, arguments, error, message):
    with pytest.raises(error, match=message):
        call(**{"rows": 9, "cols": 9, "mines": 10} | arguments)


def frozen():
    array = np.zeros((9, 9), np.uint8)
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ms.generate(start=(9, 0)), IndexError, "start: row must be from 0 to 8, got 9"),
        (lambda: ms.generate(start=(0, -1)), IndexError, "start: col"),
        (lambda: ms.generate(start=(0.5, 1)), TypeError, "start: row must be an integer"),
        (lambda: ms.generate(start=4), TypeError, r"start must be a \(row, col\) pair"),
        (lambda: ms.generate(start=np.array(4)), TypeError, "start must be a"),
        (lambda: ms.generate(start=(1, 2, 3)), ValueError, "start must be a"),
        (lambda: ms.generate(first_click="opening"), ValueError, "needs start"),
        (lambda: ms.generate(count=-1), ValueError, "count must be from 0"),
        (lambda: ms.generate(count=2**62), MemoryError, "cannot fit"),
        (lambda: ms.generate(out=[]), TypeError, "out must be a uint8 array, not list"),
        (lambda: ms.generate(out=np.zeros((9, 9))), TypeError, "not an array of float64"),
        (lambda: ms.generate(out=np.zeros(81, np.uint8)), ValueError, r"shape \(9, 9\)"),
        (lambda: ms.generate(count=2, out=np.zeros((1, 9, 9), np.uint8)), ValueError, "shape"),
        (lambda: ms.generate(out=np.zeros((9, 9), np.uint8).T), ValueError, "strided"),
        (lambda: ms.generate(out=frozen()), ValueError, "read-only"),
        (lambda: ms.count_neighbors([[0.0]]), TypeError, "mask must be an array of integers"),
        (lambda: ms.count_neighbors(None), TypeError, "not NoneType"),
        (lambda: ms.count_neighbors([0, 1]), ValueError, r"got \(2,\)"),
        (lambda: ms.count_neighbors([[0, 1], [0]]), ValueError, "mask must be a rectangular"),
        (lambda: ms.count_neighbors([[0, 256]]), ValueError, r"got 256 at \(0, 1\)"),
        (lambda: ms.count_neighbors([[-255]]), ValueError, "got -255"),
        (lambda: ms.count_neighbors(np.broadcast_to(0, (2**20, 2**20))), ValueError, "cells"),
        (
            lambda: ms.render_text(np.full((1, 1), 12, np.uint8)),
            ValueError,
            r"from 0 to 11 or SAFE \(13\), got 12",
        ),
        (lambda: ms.render_text([[True]]), TypeError, "not of bool"),
        (lambda: ms.Game(rule="flood"), ValueError, "rule must be one of"),
        (lambda: ms.Game(2, 2, 4, first_click="any"), ValueError, "from 0 to 3"),
        (lambda: ms.Game(4, 4, 8, first_click="opening"), ValueError, "from 0 to 7"),
        (lambda: ms.Game.from_board([[True]]), ValueError, "at least one safe cell"),
        (lambda: ms.Game.from_board(cells("*2")), ValueError, r"has 2 at \(0, 1\).*make 1"),
        (lambda: ms.Game.from_board([[0, 1]]), ValueError, "dtype bool"),
        (
            lambda: ms.Game.from_board(cells("*?")),
            ValueError,
            r"from 0 to 9 or SAFE \(13\), got 10",
        ),
        (lambda: ms.Game.from_board(cells("*1"), view=cells("?")), ValueError, "view must have"),
        (lambda: ms.Game.from_board(cells("*1"), view=cells("1?")), ValueError, "view shows 1"),
        (lambda: ms.Game.from_board(cells("*1"), view=cells("?*")), ValueError, "view shows 9"),
        (lambda: ms.Game.__new__(ms.Game).view, RuntimeError, "__init__ was not called"),
        (lambda: ms.Game().flag(0, 0, "no"), TypeError, "on must be True or False"),
    ],
)
def test_calls(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("kind", ["reveal", "flag", "chord"])
@pytest.mark.parametrize(
    ("cell", "error"),
    [
        ((-1, 0), IndexError),
        ((16, 0), IndexError),
        ((0, 30), IndexError),
        ((0, 2**32), IndexError),
        ((2**70, 0), IndexError),
        ((3.7, 0), TypeError),
        ((0, None), TypeError),
    ],
)
def test_a_refused_move_changes_nothing(kind, cell, error):
    game = ms.Game(*ms.EXPERT, seed=1)
    game.reveal(np.int8(15), np.uint64(29))
    before = (snapshot(game), game.changed.tolist())
    with pytest.raises(error, match=r"^(row|col) must be"):
        getattr(game, kind)(*cell)
    with pytest.raises(ValueError, match="index"):
        game.reset(seed=5, index=-1)
    assert (snapshot(game), game.changed.tolist()) == before
