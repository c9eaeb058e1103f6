"""Other geometries against the reference, and the general path against the classic one."""

import copy
import dataclasses
import io
import pickle

import brute_force
import numpy as np
import pytest
import reference
from helpers import (
    KINDS_OF_GEOMETRY,
    cells,
    clears_by_probabilities,
    geometries,
    mid_game_views,
    snapshot,
)

import minesweeper as ms

each_kind = pytest.mark.parametrize("kind", KINDS_OF_GEOMETRY, ids=str)


@each_kind
@pytest.mark.parametrize("shape", [(2, 1), (2, 2), (4, 3), (6, 13)])
def test_neighbours_boards_and_metrics(kind, shape):
    geometry, links = geometries(*shape, *kind)
    assert all(geometry.around(*cell) == links.get(cell, []) for cell in np.ndindex(shape))
    for share, first_click in (0.15, "opening"), (0.4, "any"), (1, "safe"):
        mines = int(share * (len(links) - 1 - len(links[0, 0])))
        options = {
            "mines": mines,
            "seed": 5,
            "start": (0, 0),
            "first_click": first_click,
            "geometry": geometry,
        }
        boards = ms.generate(count=9, **options)
        for index, board in enumerate(boards.tolist()):
            assert board == reference.board(*shape, mines, 5, index, (0, 0), first_click, links)
            found = dataclasses.astuple(ms.metrics(board, geometry=geometry))
            assert found == reference.metrics(board, lambda *cell: links[cell])
        assert np.array_equal(
            ms.count_neighbors(ms.place_mines(**options), geometry=geometry), boards[0]
        )


@each_kind
def test_the_solver_against_brute_force(kind):
    geometry, links = geometries(4, 4, *kind)
    rng = np.random.default_rng(0)
    for board in ms.generate(mines=4, seed=1, count=8, geometry=geometry):
        view = np.where((rng.random((4, 4)) < 0.3) | (board == ms.VOID), board, ms.HIDDEN)
        fitting = brute_force.fitting_boards(view, 4, links)
        risks = ms.probabilities(view, 4, geometry=geometry)
        assert np.allclose(risks, (fitting == ms.MINE).mean(axis=0))
        assert np.array_equal(risks == 0, (fitting != ms.MINE).all(axis=0))
        drawn = ms.sample_boards(view, 4, count=20, seed=1, geometry=geometry)
        assert {one.tobytes() for one in drawn} <= {one.tobytes() for one in fitting}
        hint = ms.hint(view, 4, geometry=geometry)
        assert hint.risk == pytest.approx(risks[hint[:2]])
        assert (hint.risk == 0) == (risks[view == ms.HIDDEN] == 0).any()


@each_kind
def test_no_guess_boards_and_the_player(kind):
    geometry, links = geometries(8, 9, *kind)
    options = {"mines": len(links) // 6, "seed": 1, "geometry": geometry}
    boards = ms.generate(start=(0, 0), first_click="opening", count=40, **options)
    solvable = ms.is_solvable(boards, (0, 0), geometry=geometry)
    assert solvable.tolist() == [clears_by_probabilities(b, (0, 0), geometry) for b in boards]
    assert ms.simulate(games=10, no_guess=True, start=(0, 0), **options).wins == 10

    def safest(views):
        risks = ms.probabilities(views, options["mines"], geometry=geometry) + (views != ms.HIDDEN)
        return risks.reshape(len(views), -1).argmin(axis=1)

    options["mines"] = len(links) // 5
    ours, theirs = (
        ms.simulate(games=400, outcomes=True, policy=p, **options).won for p in (None, safest)
    )
    assert ours.sum() >= theirs.sum() - (ours != theirs).sum() ** 0.5


@pytest.mark.parametrize("size", [ms.EXPERT, (7, 2, 3), (1, 40, 6), (70, 70, 400)])
def test_the_general_path_equals_the_classic_one(size):
    plain, mines = ms.Geometry(*size[:2]), size[2]
    views = mid_game_views(size, 60)

    def results(geometry):
        options = {"seed": 2, "geometry": geometry}
        boards = ms.generate(*size, start=(0, 1), count=20, **options)
        batch, steps = ms.Batch(50, *size, **options), []
        for actions in np.random.default_rng(0).integers(0, boards[0].size, (9, 50)):
            steps.append((batch.step(actions), batch.views.copy()))
        return (
            boards,
            steps,
            ms.generate(*size[:2], mines // 2 + 1, start=(0, 0), no_guess=size[1] > 2, **options),
            dataclasses.astuple(ms.metrics(boards, geometry=geometry)),
            ms.probabilities(views, mines, geometry=geometry).round(12),
            ms.simulate(*size, games=10 if mines > 99 else 60, outcomes=True, **options).won,
        )

    np.testing.assert_equal(results(plain), results(None))


@each_kind
def test_batches_and_stateless_moves_equal_games(kind):
    geometry, _ = geometries(6, 13, *kind)
    batch = ms.Batch(30, mines=7, seed=1, geometry=geometry)
    games = [ms.Game(mines=7, seed=1, index=slot, geometry=geometry) for slot in range(30)]
    for actions in np.random.default_rng(0).integers(0, 78, (5, 30)):
        views, playing = batch.views.copy(), batch.status == 0
        opened, _ = batch.step(actions)
        assert opened.tolist() == [
            g.reveal(*divmod(a, 13)) for g, a in zip(games, actions, strict=True)
        ]
        assert np.array_equal(batch.views, [game.view for game in games])
        ms.reveal(batch.boards, views, *np.divmod(actions, 13), geometry=geometry)
        assert np.array_equal(views[playing], batch.views[playing])
        batch.load(batch.boards[9], batch.views[9], slots=[9]) if games[9].moves else None
        batch = pickle.loads(pickle.dumps(batch.copy()))
    assert batch.geometry == batch.game(3).geometry == geometry
    assert snapshot(batch.game(3)) == snapshot(games[3]) | {"moves": []}


def test_a_geometry_is_a_value():
    holes = np.eye(4, 5, dtype=bool)
    made = [
        ms.Geometry(4, 5),
        ms.Geometry(5, 4),
        ms.Geometry(4, 5, holes=holes),
        ms.Geometry(4, 5, wrap=True),
        ms.Geometry(4, 5, wrap=(True, False)),
        ms.Geometry(4, 5, neighbors="hex"),
        ms.Geometry(4, 5, neighbors=[(0, 1), (0, -1), (0, 0)]),
        ms.Geometry(4, 5, neighbors=[]),
        geometries(4, 5, "table")[0],
    ]
    holes[:] = False
    for twins in pickle.loads(pickle.dumps(made)), copy.deepcopy(made), list(map(copy.copy, made)):
        assert np.array_equal(
            [[one == other for one in made] for other in twins], np.eye(len(made))
        )
        assert set(twins) == set(made)
    assert made[0] == ms.Geometry(4, 5, holes=holes)
    assert made[6].around(1, 0) == [(1, 1)]
    with pytest.raises(AttributeError):
        made[0].rows = 5
    with pytest.raises(ValueError, match="read-only"):
        made[2].holes[0, 0] = False


HOLED = ms.Geometry(2, 3, holes=[[0, 0, 1], [0, 0, 0]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: ms.Geometry(9, 9, neighbors=[(0, i) for i in range(-5, 6)] + [(1, 0), (-1, 0)]),
            r"cell \(0, 3\) has more than eight",
        ),
        (lambda: ms.Geometry(2, 2, neighbors=[(1, 0)]), r"cell \(0, 0\) .* not mutual"),
        (lambda: ms.Geometry(1, 2, neighbors=[[[1], [2]]]), r"cell \(0, 1\) .* off the board"),
        (
            lambda: ms.Geometry(1, 2, neighbors=[[[2**32 + 1], [0]]]),
            r"cell \(0, 0\) .* off the board",
        ),
        (
            lambda: ms.Geometry(3, 4, neighbors="hex", wrap=True),
            r"cell \(\d, \d\) .* even number of rows",
        ),
        (lambda: ms.Geometry(1, 2, neighbors=[[[1], [0]]], wrap=True), "wrap does not go"),
        (lambda: ms.Geometry(2, 2, neighbors="queen"), "neighbors must be"),
        (lambda: ms.Geometry(2, 2, neighbors=[1, 2, 3]), "neighbors must be"),
        (lambda: ms.Geometry(2, 2, holes=np.ones((2, 2), bool)), "at least one cell"),
        (lambda: ms.Geometry(2, 2, holes=[[True]]), "holes must have shape"),
        (lambda: ms.Geometry(4097, 4096), r"at most 2\*\*24"),
        (lambda: ms.Game(3, 3, 1, geometry=HOLED), "the geometry's 2x3"),
        (lambda: ms.Game(mines=5, geometry=HOLED), "mines must be from 0 to 4"),
        (lambda: ms.Game(mines=1, rule="local", geometry=HOLED), "does not go with a geometry"),
        (lambda: ms.generate(mines=1, start=(0, 2), geometry=HOLED), "start must not be a hole"),
        (
            lambda: ms.is_solvable([cells("*1~/110")], [(0, 2)], geometry=HOLED),
            "must not be a hole",
        ),
        (lambda: ms.count_neighbors([[0, 0, 1], [0, 0, 0]], geometry=HOLED), r"mine at \(0, 2\)"),
        (lambda: ms.metrics(cells("*1/11"), geometry=HOLED), "geometry's shape"),
        (
            lambda: ms.metrics(cells("*10/110"), geometry=HOLED),
            r"0 at \(0, 2\), where its geometry has a hole",
        ),
        (
            lambda: ms.hint(cells("~?~/???"), 1, geometry=HOLED),
            r"12 at \(0, 0\), where its geometry has no hole",
        ),
        (
            lambda: ms.Game.from_board(cells("*1~/110"), view=cells("???/???"), geometry=HOLED),
            r"\(0, 2\)",
        ),
        (lambda: ms.probabilities(cells("??~/???"), 1), "needs a geometry"),
        (lambda: ms.Game.from_board(cells("*1~/110")), "needs a geometry"),
        (lambda: ms.render_image(cells("*1~/110")), "needs a geometry"),
        (lambda: ms.load_board(io.StringIO("*1~\n110")), "'~' is not a cell"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_holes_in_text_planes_and_files():
    game = ms.Game(mines=1, seed=1, geometry=HOLED)
    assert (game.reveal(0, 2), game.flag(0, 2), game.board, game.moves) == (0, False, None, [])
    assert ms.render_text(game.view, geometry=HOLED) == "? ? ~ \n? ? ? "
    assert ms.one_hot(game.view).sum(axis=0).tolist() == [[1, 1, 0], [1, 1, 1]]
    assert (
        ms.render_text(cells("1*/11"), geometry=ms.Geometry(2, 2, neighbors="hex")) == "1 * \n 1 1"
    )
    game.save(file := io.BytesIO())
    assert ms.load_position(io.BytesIO(file.getvalue()))[0].geometry == HOLED


def test_an_offset_wraps_round_a_board_many_times():
    ring = ms.Geometry(1, 5, neighbors=[(0, -12), (0, 12)], wrap=True)
    assert ring.around(0, 0) == [(0, 2), (0, 3)]


def test_a_game_leaves_room_for_the_largest_opening():
    hexagons = ms.Geometry(5, 5, neighbors="hex")
    game = ms.Game(mines=25 - 7, first_click="opening", geometry=hexagons)
    assert (game.reveal(2, 2), game.status) == (7, ms.Status.WON)
    with pytest.raises(ValueError, match="18"):
        ms.Game(mines=25 - 6, first_click="opening", geometry=hexagons)


def test_the_first_hint_is_the_cell_with_the_fewest_neighbours():
    cylinder = ms.Geometry(4, 4, wrap=(True, False), holes=np.arange(16).reshape(4, 4) == 10)
    view = ms.Game(mines=3, geometry=cylinder).view
    assert ms.hint(view, 3, geometry=cylinder)[:2] == (1, 3)
