"""`hint` in views with flags."""

import brute_force
import numpy as np
import pytest
from helpers import KINDS_OF_GEOMETRY, cells, geometries

import minesweeper as ms


def with_flags(view, where):
    return np.where((view == ms.HIDDEN) & where, ms.FLAG, view)


@pytest.mark.parametrize("kind", [None, *KINDS_OF_GEOMETRY], ids=str)
@pytest.mark.parametrize("size", [(6, 5, 7), (10, 12, 26)])
def test_hints_end_a_game_whose_flags_are_right(size, kind):
    geometry = geometries(*size[:2], *kind)[0] if kind else None
    rng = np.random.default_rng(0)
    for seed in range(20):
        game = ms.Game(*size, seed=seed, geometry=geometry)
        game.reveal(0, 0)
        flags = (game.board == ms.MINE) & (rng.random(size[:2]) < 0.7)
        while game.status == ms.Status.PLAYING:
            row, col, _ = ms.hint(with_flags(game.view, flags), game.mines, geometry=geometry)
            assert not flags[row, col]
            game.reveal(row, col)


@pytest.mark.parametrize("size", [(4, 4, 5), (9, 9, 20), ms.EXPERT])
def test_a_guess_keeps_off_flags_until_only_mines_are_left(size):
    """Each hint is flagged in turn, which takes away every way of choosing one."""
    for seed in range(6):
        game = ms.Game(*size, seed=seed)
        while seed and (hint := ms.hint(game.view, game.mines)):
            if hint.risk and (game.view != ms.HIDDEN).any():
                break
            game.reveal(*hint[:2])
        view, risks = game.view.copy(), ms.probabilities(game.view, game.mines)
        unflagged = ms.hint(view, game.mines)
        for _ in range(min(np.count_nonzero((view == ms.HIDDEN) & (risks < 1)), 90)):
            row, col, risk = ms.hint(view, game.mines)
            assert view[row, col] == ms.HIDDEN
            assert risk == pytest.approx(risks[row, col])
            assert risk < 1
            view[row, col] = ms.FLAG
        assert ms.hint(with_flags(view, risks < 1), game.mines) == unflagged


def test_an_endgame_gets_its_best_unflagged_guess():
    rng, checked = np.random.default_rng(1), 0
    for seed in range(150):
        game = ms.Game(3, 4, 3, seed=seed)
        game.reveal(seed % 3, seed % 4)
        hint = ms.hint(game.view, 3)
        if not hint or not hint.risk:
            continue
        view = with_flags(game.view, rng.random((3, 4)) < 0.4)
        view[hint[:2]] = ms.FLAG
        wins = brute_force.wins_by_first_move(brute_force.fitting_boards(view, 3))
        wins[view != ms.HIDDEN] = 0
        if wins.any():
            assert wins[ms.hint(view, 3)[:2]] == wins.max()
            checked += 1
        if checked == 12:
            break
    assert checked == 12


def test_a_fifty_fifty_is_taken_on_its_unflagged_side():
    view = np.full((16, 30), ms.HIDDEN)
    view[:3, :3] = cells("F?*/36*/***")
    assert ms.hint(view, 99) == (0, 1, pytest.approx(0.5))
    view[:3, :3] = cells("?F*/36*/***")
    assert ms.hint(view, 99) == (0, 0, pytest.approx(0.5))
    view[:3, :3] = cells("FF*/36*/***")
    assert view[ms.hint(view, 99)[:2]] == ms.HIDDEN


def test_a_flagged_safe_cell_comes_after_other_safe_cells_and_before_a_guess():
    assert ms.hint(cells("F0???"), 1) == (0, 2, 0)
    assert ms.hint(cells("0F??"), 1) == (0, 1, 0)


def test_each_view_of_a_stack_has_its_own_flags():
    views = np.array([cells(view) for view in ("F1?", "?1?", "?1F", "F1F")])
    assert ms.hint(views, 1).col.tolist() == [2, 0, 0, 0]
