"""`explain(cells=)`, the clues of a step and their signs, beside the plain reference."""

import pickle
from collections import Counter

import logic
import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, cells, cells_where, geometries

import minesweeper as ms


def proved_by_signs(step):
    """The safe cells and the mines that follow from the step's clues alone."""
    weights = Counter()
    for clue in step.clues:
        for cell in clue.undecided:
            weights[cell] += clue.sign
    slack = sum(weight for weight in weights.values() if weight > 0)
    slack -= sum(clue.sign * clue.mines for clue in step.clues)
    safe = sorted(cell for cell in weights if weights[cell] < -slack)
    return safe, sorted(cell for cell in weights if weights[cell] > slack)


def has_signs(step):
    signs = {clue.sign for clue in step.clues}
    if signs == {0}:
        return False
    assert signs <= {-1, 1}
    assert proved_by_signs(step) == (step.safe, step.mines)
    return True


def check_steps(steps, view, board, links):
    """Return the cells that they decide."""
    mined, decided = cells_where(board == ms.MINE), set()
    hidden = cells_where(view == ms.HIDDEN)
    for step in steps:
        assert [clue.cell for clue in step.clues] == step.numbers + [None] * step.total
        for clue in step.clues:
            held = hidden if clue.cell is None else hidden.intersection(links[clue.cell])
            assert clue.undecided == sorted(held - decided)
            assert clue.mines == len(mined.intersection(clue.undecided))
        found = logic.implied([(frozenset(clue.undecided), clue.mines) for clue in step.clues])
        assert found
        assert found == dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)
        assert has_signs(step) or len(step.clues) > 2
        assert str(step).endswith(("safe.", "mine.", "mines."))
        decided |= set(found)
    return decided


@pytest.mark.parametrize("kind", [None, *KINDS_OF_GEOMETRY], ids=str)
@pytest.mark.parametrize("mines", [8, None])
def test_the_steps_decide_what_was_asked(kind, mines):
    geometry, links = geometries(6, 5, *kind) if kind else (None, reference.classic(6, 5))
    rng, sizes = np.random.default_rng(1), set()
    for board in np.asarray(ms.generate(6, 5, 8, seed=1, count=25, geometry=geometry)):
        shown = ((rng.random(board.shape) < 0.5) & (board != ms.MINE)) | (board == ms.VOID)
        view = np.where(shown, board, ms.HIDDEN)
        view[(view < ms.MINE) & (rng.random(board.shape) < 0.1)] = ms.SAFE
        risks = ms.probabilities(view, mines, geometry=geometry)
        certain = cells_where((view == ms.HIDDEN) & ((risks == 0) | (risks == 1)))

        whole = ms.explain(view, mines, cells=view == ms.HIDDEN, geometry=geometry)
        assert check_steps(whole, view, board, links) == certain
        check_steps(ms.explain(view, mines, geometry=geometry), view, board, links)
        sizes |= {len(step.clues) for step in whole}
        for cell in sorted(cells_where(view == ms.HIDDEN))[::4]:
            steps = ms.explain(view, mines, cells=[cell], geometry=geometry)
            assert bool(steps) == (cell in certain)
            check_steps(steps, view, board, links)
            assert not steps or cell in steps[-1].safe + steps[-1].mines
    assert {1, 2} <= sizes


def test_nearly_every_step_of_an_expert_game_has_signs():
    signed = []
    for seed in range(10):
        game = ms.Game(*ms.EXPERT, seed=seed, difficulty="hard" if seed % 2 else "extreme")
        game.reveal(8, 15)
        while game.status == ms.Status.PLAYING:
            steps = game.explain()
            signed += map(has_signs, steps)
            for cell in steps[-1].safe:
                game.reveal(*cell)
    assert np.mean(signed) >= 0.99


def test_only_the_steps_that_a_cell_needs():
    view = cells("1?1?1??0?")
    steps = ms.explain(view, None, cells=[(0, 3)])
    assert [(step.safe, step.mines) for step in steps] == [([], [(0, 1)]), ([(0, 3)], [])]
    assert ms.explain(view, None, cells=[]) == ms.explain(view, None, cells=[(0, 0)]) == []


def test_a_flag_that_is_asked_about_counts_as_hidden():
    view = cells("1F1???")
    assert len(ms.explain(view, 2, cells=[(0, 3)])) == 1
    assert ms.explain(view, 2, cells=[(0, 1), (0, 3)])[0].mines == [(0, 1)]


@pytest.mark.parametrize("asked", [None, [(0, 2)]])
def test_a_step_without_the_total_is_preferred(asked):
    steps = ms.explain(cells("????/11oo"), 1, cells=asked)
    assert not steps[0].total


def test_a_game_explains_as_its_view_does():
    game = ms.Game(*ms.EXPERT, seed=1, no_guess=True)
    game.reveal(8, 15)
    hidden = game.view == ms.HIDDEN
    steps = ms.explain(game.view, 99, cells=hidden)
    assert steps
    for asked in hidden, hidden.tolist(), np.argwhere(hidden), cells_where(hidden):
        assert game.explain(cells=asked) == steps


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        (3, TypeError),
        ("", TypeError),
        (np.where([[False, True, False, True]]), TypeError),
        ((0, 1), (TypeError, ValueError)),
        ([(0, 9)], IndexError),
        (np.ones((2, 2), bool), ValueError),
    ],
)
def test_bad_cells(asked, error):
    with pytest.raises(error):
        ms.explain(cells("1?1???"), 2, cells=asked)


@pytest.mark.parametrize("name", ["", "A1", {}])
def test_a_name_must_be_a_function(name):
    with pytest.raises(TypeError, match="name must be a function"):
        ms.explain(cells("0?"), 0)[0].text(name)


def test_the_text_shows_the_counting():
    (step,) = ms.explain(cells("???/12o"), None, cells=[(0, 2)])
    assert step.clues == [
        ms.Clue((1, 0), [(0, 0), (0, 1)], 1, -1),
        ms.Clue((1, 1), [(0, 0), (0, 1), (0, 2)], 2, 1),
    ]
    assert pickle.loads(pickle.dumps(step)).clues == step.clues
    assert step.text(lambda row, col: f"{'ABC'[col]}{row + 1}") == (
        "The 2 at B2 needs 2 mines among A1, B1 and C1. The 1 at A2 allows only 1 in A1 and B1. "
        "So C1 is a mine."
    )


def test_the_text_where_a_mine_counts_twice():
    a, b, c, d = [(1, col) for col in range(4)]
    clues = [
        ms.Clue((0, 0), [a, b], 1, 1),
        ms.Clue((0, 1), [a, c], 1, 1),
        ms.Clue((0, 2), [b, c, d], 1, -1),
    ]
    step = ms.Step([clue.cell for clue in clues], False, [], [(1, 0)], [1, 1, 1], clues)
    assert has_signs(step)
    assert step.text(lambda row, col: ["XYZ", "abcd"][row][col]).endswith(
        "Subtract the last of these from the rest: 1 + 1 - 1 = 1. "
        "A mine in a adds 2 to that result. A mine in d takes 1 from that result. "
        "A mine anywhere else cancels out. The result could be 2 at most. "
        "So it comes to 1 only if a is a mine."
    )


def test_a_step_with_no_clues_still_prints():
    step = ms.Step([(0, 1)], True, [(0, 3)], [], [1])
    assert str(step) == (
        "Taken together, the 1 at (0, 1) and the total of mines work out only if (0, 3) is safe."
    )
