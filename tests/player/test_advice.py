"""A game's own advice, against the stateless calls on its view."""

import math
import random
import signal
import threading

import numpy as np
import pytest
from helpers import posix_only

import minesweeper as ms

ROWS, COLS = 8, 10
SHAPES = {
    "classic": None,
    "hexagons": {"neighbors": "hex"},
    "torus": {"wrap": True},
    "knight": {"neighbors": "knight"},
    "holes": {"holes": np.eye(ROWS, COLS, dtype=bool)},
}


def is_protected(game):
    return game.board is None and game.first_click != "any"


def check_hint(game):
    """Return the game's hint, once it has proved as good as the stateless one."""
    found, expected = game.hint(), ms.hint(game.view, game.mines)
    if is_protected(game):
        assert found.risk == 0
        assert game.view[found[:2]] == ms.HIDDEN
    elif expected is None:
        assert found is None
    elif expected.risk == 0:
        risks = ms.probabilities(np.asarray(game.view), game.mines, geometry=game.geometry)
        assert found.risk == risks[found[:2]] == 0
        assert game.view[found[:2]] == game.view[expected[:2]]  # flagged only if all are
    else:
        assert found[:2] == expected[:2]
        assert found.risk == pytest.approx(expected.risk, rel=1e-12, nan_ok=True)
    return found


def check_risks_and_steps(game):
    assert game.explain() == ms.explain(game.view, game.mines)
    if game.rule == "local":
        with pytest.raises(ValueError, match="rule='local'"):
            game.probabilities()
    elif is_protected(game):
        assert not game.probabilities().any()
    else:
        assert np.array_equal(game.probabilities(), ms.probabilities(game.view, game.mines))


def act_at_random(game, hint, rng):
    """Return the game to go on with."""
    weights = {"hinted": 30, "reveal": 4, "flag": 4, "flag hinted": 8, "unflag": 4, "chord": 6}
    weights |= {"undo": 3, "redeal": 2, "copy": 1, "reset": 0.3}
    if game.status != ms.Status.PLAYING:
        weights = {"undo": 2, "reset": 1}
    [action] = rng.choices(list(weights), list(weights.values()))
    cell = rng.choice(np.argwhere(game.view != ms.VOID))
    flags = np.argwhere(game.view == ms.FLAG)
    if action == "hinted" and hint:
        game.flag(hint.row, hint.col, False)
        game.reveal(hint.row, hint.col)
    elif action == "flag hinted" and hint:
        game.flag(hint.row, hint.col)
    elif action == "unflag" and len(flags):
        game.flag(*rng.choice(flags))
    elif action in ("reveal", "flag", "chord"):
        getattr(game, action)(*cell)
    elif action in ("undo", "reset"):
        getattr(game, action)()
    elif action == "redeal" and game.board is not None and game.rule != "local":
        game.redeal(ms.sample_boards(game.view, game.mines, seed=rng.randrange(100)))
    elif action == "copy":
        return game.copy(history=rng.random() < 0.5)
    return game


@pytest.mark.parametrize(
    ("shape", "rule"),
    [(shape, "cascade") for shape in SHAPES] + [("classic", "local"), ("hexagons", "single")],
)
def test_advice_follows_any_sequence_of_calls(shape, rule):
    rng = random.Random(f"{shape} {rule}")
    geometry = SHAPES[shape] and ms.Geometry(ROWS, COLS, **SHAPES[shape])
    seen = set()
    for seed in range(12):
        options = {"seed": seed, "rule": rule, "geometry": geometry, "lives": rng.choice([1, 3, 9])}
        first_click = rng.choice(["any", "safe", "opening"])
        game = ms.Game(ROWS, COLS, rng.randint(8, 20), first_click=first_click, **options)
        if seed % 4 == 3:
            game.reveal(1, 2)
            game = ms.Game.from_board(game.board, view=game.view, **options)
        hint = None
        for _ in range(150):
            if rng.random() < 0.7:  # otherwise several changes pile up
                hint = check_hint(game)
                seen.add(hint and (hint.risk == 0, game.view[hint[:2]]))
            if rng.random() < 0.1:
                check_risks_and_steps(game)
            game = act_at_random(game, hint, rng)
    assert seen >= {(True, ms.HIDDEN), (True, ms.FLAG), (False, ms.HIDDEN)}


@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
def test_games_by_hints_end_as_the_simulation_does(first_click):
    options = {"seed": 5, "first_click": first_click}
    game, won = ms.Game(*ms.EXPERT, **options), []
    for _ in range(60):
        if first_click == "any":
            game.reveal(0, 0)
        while game.status == ms.Status.PLAYING:
            game.reveal(*game.hint()[:2])
        won.append(game.status == ms.Status.WON)
        game.reset()
    assert won == ms.simulate(*ms.EXPERT, games=60, outcomes=True, **options).won.tolist()


@pytest.mark.parametrize(
    ("options", "start"),
    [({}, (0, 0)), ({"first_click": "opening"}, (3, 3)), ({"no_guess": True}, (3, 3))],
)
def test_a_protected_first_click_has_no_risk(options, start):
    game = ms.Game(*ms.EXPERT, seed=1, **options)
    for _ in range(2):
        assert game.hint() == ms.Hint(*start, 0.0)
        risks = game.probabilities()
        assert (risks.shape, risks.dtype, risks.any()) == ((16, 30), np.float64, False)
        assert game.explain() == []
        game.reveal(*start)
        assert game.probabilities().sum() == pytest.approx(99)
        game.hint()
        game.undo()  # which takes the mines up again


def test_an_unprotected_first_click_has_the_boards_risk():
    fixed = ms.Game.from_board(ms.generate(*ms.EXPERT, seed=1))
    for game in fixed, ms.Game(*ms.EXPERT, first_click="any"):
        assert game.hint() == (0, 0, pytest.approx(99 / 480))
        assert np.allclose(game.probabilities(), 99 / 480)


def test_a_first_click_keeps_off_flags_while_it_can():
    game = ms.Game(1, 3, 1)
    for col in 0, 1, 2, 0:
        assert game.hint() == (0, col, 0)
        game.flag(0, col)


def test_a_guess_under_the_local_rule_has_no_known_risk():
    assert math.isnan(ms.Game(rule="local", first_click="any").hint().risk)
    assert ms.Game(rule="local").hint().risk == 0


def test_a_game_that_is_made_again_forgets_its_adviser():
    game = ms.Game(*ms.EXPERT, seed=1, first_click="any")
    game.hint()
    game.__init__(2, 2, 1, first_click="any")
    assert game.hint() == (0, 0, 0.25)
    for ask in ms.Game.hint, ms.Game.probabilities, ms.Game.explain:
        with pytest.raises(RuntimeError, match="__init__"):
            ask(ms.Game.__new__(ms.Game))


def test_a_cascade_too_large_for_a_quick_hint():
    game = ms.Game(300, 300, 2000, seed=2, first_click="any", lives=2000)
    while game.safe_left > 40_000:
        game.reveal(*check_hint(game)[:2])
    assert len(game.changed) > 256 * 64
    check_hint(game)


def scattered_game():
    """Its numbers are too tangled for the solver, and no one or two of them decide a cell."""
    board = ms.generate(120, 120, 6000, seed=1)
    view = np.full(board.shape, ms.HIDDEN, np.uint8)
    view[1:-1:2, 1:-1:2] = board[1:-1:2, 1:-1:2]
    view[(view < 2) | (view > 5)] = ms.HIDDEN
    return ms.Game.from_board(board, view=view)


def open_all_but_a_corner(game):
    for row, col in np.argwhere(game.board != ms.MINE):
        if max(row, col) > 4:
            game.reveal(row, col)


def test_advice_goes_on_after_a_position_that_was_too_hard():
    game = scattered_game()
    with pytest.raises(ms.TooHardError):
        game.hint()
    open_all_but_a_corner(game)
    check_hint(game)


@posix_only
@pytest.mark.parametrize("ask", [ms.Game.hint, ms.Game.probabilities, ms.Game.explain])
def test_advice_goes_on_after_ctrl_c(ask):
    game = scattered_game()

    def ask_for_ever():
        while True:
            try:
                ask(game)
            except ms.TooHardError:
                continue

    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.02)
    try:
        with pytest.raises(KeyboardInterrupt):
            ask_for_ever()
    finally:
        signal.signal(signal.SIGALRM, previous)
    open_all_but_a_corner(game)
    check_hint(game)


def test_threads_that_share_a_game_take_turns():
    game = ms.Game(60, 60, 600, seed=3, lives=600)
    wrong = []

    def play():
        while hint := game.hint():
            game.reveal(hint.row, hint.col)
            if hint.risk == 0 and game.view[hint[:2]] == ms.MINE:
                wrong.append(hint)

    game.reveal(0, 0)
    threads = [threading.Thread(target=play) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (game.status, wrong) == (ms.Status.WON, [])


@pytest.mark.parametrize(
    ("view", "mines"),
    [
        ([[0, ms.HIDDEN, ms.HIDDEN, 1, ms.HIDDEN]], 0),
        ([[0, ms.HIDDEN, ms.HIDDEN, 1, ms.HIDDEN]], 2),
        ([[0, ms.HIDDEN, ms.HIDDEN]], 2),
    ],
)
def test_a_safe_cell_does_not_hide_a_total_that_cannot_fit(view, mines):
    assert ms.hint(view, 1) == (0, 1, 0)
    with pytest.raises(ValueError, match="no board fits"):
        ms.hint(view, mines)
