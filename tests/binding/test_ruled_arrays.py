"""Arrays remember their geometry and their rule, or a call on them is refused."""

import copy
import io
import pickle

import numpy as np
import pytest

import minesweeper as ms

# Square, so that no shape gives a transposed array away.
HEXAGONS = ms.Geometry(7, 7, neighbors="hex")
TORUS = ms.Geometry(7, 7, wrap=True)


def begun(**options):
    game = ms.Game(7, 7, 9, seed=2, first_click="opening", **options)
    game.reveal(3, 3)
    return game


def plain(grids):
    return np.array(grids, order="C")


def opened_by_reveal(board, **geometry):
    view = np.full((7, 7), ms.HIDDEN, np.uint8)
    ms.reveal(board, view, 3, 3, **geometry)
    return view


CALLS = {
    "probabilities": lambda board, view, **more: ms.probabilities(view, 9, **more),
    "hint": lambda board, view, **more: ms.hint(view, 9, **more),
    "explain": lambda board, view, **more: repr(ms.explain(view, 9, **more)),
    "sample_boards": lambda board, view, **more: ms.sample_boards(view, 9, seed=1, **more),
    "count_neighbors": lambda board, view, **more: ms.count_neighbors(board == ms.MINE, **more),
    "metrics": lambda board, view, **more: ms.metrics(board == ms.MINE, **more),
    "what is left": lambda board, view, **more: ms.metrics(plain(board), view=view, **more),
    "grade": lambda board, view, **more: ms.grade(board, (3, 3), **more),
    "is_solvable": lambda board, view, **more: ms.is_solvable(board, (3, 3), **more),
    "reveal": lambda board, view, **more: opened_by_reveal(board, **more),
    "from_board": lambda board, view, **more: ms.Game.from_board(board, **more).reveal(3, 3),
    "render_text": lambda board, view, **more: ms.render_text(view, **more),
    "render_image": lambda board, view, **more: ms.render_image(view, board=board, **more),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_call_uses_the_geometry_of_its_arrays(call):
    game = begun(geometry=HEXAGONS)
    told = call(plain(game.board), plain(game.view), geometry=HEXAGONS)
    assert np.array_equal(call(game.board, game.view), told)


def test_hints_on_hexagons_never_call_a_mine_safe():
    for seed in range(30):
        game = ms.Game(mines=9, seed=seed, geometry=HEXAGONS)
        game.reveal(3, 3)
        while game.status == ms.Status.PLAYING:
            row, col, risk = ms.hint(game.view, game.mines)
            assert risk > 0 or game.board[row, col] != ms.MINE
            game.reveal(row, col)


def returned_arrays(**options):
    game, batch = begun(**options), ms.Batch(2, 7, 7, 9, **options)
    out = np.empty((2, 7, 7), np.uint8)
    return [
        game.view,
        game.board,
        batch.views,
        batch.boards,
        batch.game(0).view,
        ms.generate(7, 7, 9, **options),
        ms.generate(7, 7, 9, count=2, out=out, **options),
        ms.generate(7, 7, 9, start=(3, 3), no_guess=True, **options),
        ms.place_mines(7, 7, 9, **options),
        ms.count_neighbors(np.eye(7, dtype=bool), **options),
        ms.sample_boards([game.view] * 2, 9, count=3),
    ]


def test_all_that_is_returned_for_a_geometry_remembers_it():
    assert {array.geometry for array in returned_arrays(geometry=TORUS)} == {TORUS}


@pytest.mark.parametrize("geometry", [None, ms.Geometry(7, 7)])
def test_arrays_of_the_classic_game_stay_plain(geometry):
    assert set(map(type, returned_arrays(geometry=geometry))) == {np.ndarray}


KEEPING = {
    "copy": lambda view: view.copy(),
    "np.copy": np.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda view: pickle.loads(pickle.dumps(view, 5)),
    "astype": lambda view: view.astype(int),
    "arithmetic": lambda view: np.minimum(view + 0, 12),
    "where": lambda view: np.where(view == ms.FLAG, ms.HIDDEN, plain(view)),
    "select": lambda view: np.select([view == ms.FLAG], [np.uint8(ms.HIDDEN)], plain(view)),
    "item": lambda view: np.stack([view, view])[1],
    "loop": lambda view: next(iter(np.stack([view, view]))),
    "masked items": lambda view: np.stack([view, view])[np.array([False, True])][0],
    "reversed stack": lambda view: np.stack([view, view])[::-1, ...][0, :, :],
    "concatenate": lambda view: np.concatenate([plain(view)[None], view[None]])[1],
    "stack of stacks": lambda view: view[None, None].swapaxes(0, 1)[0, 0],
    "flat and back": lambda view: view.reshape(-1).reshape(7, 7),
    "list": lambda view: [view],
}


@pytest.mark.parametrize("operation", KEEPING.values(), ids=KEEPING)
def test_operations_that_leave_cells_in_place_keep_the_geometry(operation):
    view = begun(geometry=HEXAGONS).view
    risks = ms.probabilities(operation(view), 9).reshape(7, 7)
    assert np.array_equal(risks, ms.probabilities(plain(view), 9, geometry=HEXAGONS))


MOVING = {
    "T": lambda view: view.T,
    "copy of T": lambda view: view.T.copy(),
    "pickle of T": lambda view: pickle.loads(pickle.dumps(view.T)),
    "sum with T": lambda view: view.T + 0 * view,
    "transpose": np.transpose,
    "swapaxes": lambda view: view[None].swapaxes(1, 2),
    "moveaxis": lambda view: np.moveaxis(view, 0, 1),
    "rot90": np.rot90,
    "fliplr": np.fliplr,
    "flip of a stack": lambda view: view[None][:, ::-1],
    "flip after dots": lambda view: view[None][..., ::-1],
    "other rows": lambda view: view[[1, 0, 2, 3, 4, 5, 6]],
    "take": lambda view: view.take([1, 0, 2, 3, 4, 5, 6], axis=1),
    "roll": lambda view: np.roll(view, 1, 0),
    "crop": lambda view: view[1:, :5],
    "pad": lambda view: np.pad(view, 1),
    "shifted": lambda view: np.concatenate([view, view])[1:8],
    "crops joined": lambda view: np.concatenate([view[4:], view[:4]]),
    "mixed": lambda view: np.stack([view, begun(geometry=TORUS).view]),
    "mixed list": lambda view: [view, begun(geometry=TORUS).view],
}


@pytest.mark.parametrize("operation", MOVING.values(), ids=MOVING)
def test_operations_that_move_cells_make_the_geometry_necessary(operation):
    with pytest.raises(ValueError, match=r"^view .*pass geometry="):
        ms.probabilities(operation(begun(geometry=HEXAGONS).view), 9)


def test_an_explicit_geometry_wins():
    mines = begun(geometry=HEXAGONS).board.T == ms.MINE
    for geometry in TORUS, ms.Geometry(7, 7):
        expected = ms.count_neighbors(plain(mines), geometry=geometry)
        assert np.array_equal(ms.count_neighbors(mines, geometry=geometry), expected)


def test_reductions_and_conversions_are_plain():
    board = begun(geometry=HEXAGONS).board
    assert type((board == ms.MINE).sum()) is np.intp
    assert type(board.max()) is type(board[0, 0]) is np.uint8
    np.save(file := io.BytesIO(), board)
    for array in np.array(board), np.asarray(board), np.load(io.BytesIO(file.getvalue())):
        assert type(array) is np.ndarray


def test_out_cannot_be_left_with_the_wrong_geometry():
    out = ms.generate(mines=9, geometry=HEXAGONS)
    assert ms.generate(mines=9, geometry=HEXAGONS, out=out) is out
    with pytest.raises(ValueError, match="out remembers"):
        ms.generate(7, 7, 9, out=out)


def test_classic_files_refuse_a_geometry():
    game = begun(geometry=TORUS)
    with pytest.raises(ValueError, match="classic"):
        ms.save_board(io.BytesIO(), game.board == ms.MINE)
    with pytest.raises(ValueError, match="classic"):
        ms.save_position(io.BytesIO(), game.view, 9)


def local_views():
    game, batch = ms.Game(7, 7, 9, seed=2, rule="local"), ms.Batch(2, 7, 7, 9, rule="local")
    game.save(file := io.BytesIO())
    loaded, _ = ms.load_position(io.BytesIO(file.getvalue()))
    resumed = ms.Game.from_board(ms.generate(7, 7, 9, seed=2), view=game.view)
    return [game.view, game.view.T.copy(), [game.view], batch.views, loaded, resumed.view]


@pytest.mark.parametrize("view", local_views())
def test_no_chance_is_given_under_the_local_rule(view):
    assert np.isnan(ms.hint(view, 9).risk).all()
    for call in ms.probabilities, ms.sample_boards:
        with pytest.raises(ValueError, match=r"rule='local'.*not equally likely"):
            call(view, 9)


def test_the_local_rule_is_dropped_only_on_request():
    game = ms.Game(seed=27, rule="local", start=(4, 4))
    assert ms.Game.from_board(game.board, view=game.view, rule="cascade").rule == "cascade"
    with pytest.raises(ValueError, match="cannot hold rule='local'"):
        ms.save_position(io.BytesIO(), game.view, game.mines)


def test_what_is_certain_holds_under_the_local_rule():
    game = ms.Game.from_board([[False, False, False, False, True]], rule="local")
    game.reveal(0, 0)
    assert ms.hint(game.view, 1) == (0, 2, 0.0)
    assert ms.explain(game.view, 1)[-1].safe == [(0, 2)]


@pytest.mark.parametrize(
    "call",
    [
        lambda view: ms.probabilities(view, 9),
        lambda view: ms.hint([view, view], 9),
        lambda view: ms.Game.from_board(view.data, view=view),
        lambda view: ms.reveal(view.data, view, 0, 0),
        ms.render_text,
        ms.one_hot,
    ],
)
def test_a_masked_array_is_refused(call):
    game = begun()
    with pytest.raises(TypeError, match=r"\.filled\(HIDDEN\)"):
        call(np.ma.array(game.board, mask=game.view == ms.HIDDEN))
