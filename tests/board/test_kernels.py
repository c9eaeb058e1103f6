"""Kernels on bits, and the paths for larger boards, each against plain references.

The shapes lie on both sides of every limit: one strip or many, a row in half a word or a whole one,
too wide for a word, and too many words.
"""

import numpy as np
import pytest
import reference
from helpers import ROOT, clears_by_probabilities, run_python

import minesweeper as ms

SHAPES = [
    (1, 1),
    (1, 9),
    (9, 1),
    (5, 5),
    (9, 9),
    (2, 31),
    (17, 31),
    (9, 32),
    (7, 33),
    (16, 30),
    (48, 30),
    (49, 30),
    (3, 62),
    (3, 63),
    (2, 64),
    (7, 69),
    (130, 2),
    (129, 20),
    (65, 40),
    (63, 65),
    (3, 1100),
]


def boards_of(shape, densities):
    rng = np.random.default_rng(shape)
    return ms.count_neighbors(
        rng.random((len(densities), *shape)) < np.reshape(densities, (-1, 1, 1))
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_metrics(shape):
    boards = boards_of(shape, [0, 0.02, 0.06, 0.12, 0.2, 0.3, 0.45, 1])
    found = ms.metrics(boards)
    expected = [reference.metrics(board.tolist()) for board in boards]
    assert list(zip(found.bbbv, found.openings, found.islands, strict=True)) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_floods_and_their_undoing(shape):
    rng = np.random.default_rng(shape)
    for board in boards_of(shape, [0, 0.03, 0.08]):
        view = np.where(rng.random(shape) < 0.04, ms.FLAG, ms.HIDDEN).astype(np.uint8)
        model = reference.Game(*shape, 0, 0, 0, "any", "cascade", board.tolist())
        model.view = dict(np.ndenumerate(view))
        game = ms.Game.from_board(board, view=view)
        for cell in rng.permutation(np.argwhere(board == 0))[:6].tolist():
            before = game.view.copy()
            model._open([tuple(cell)])
            assert game.reveal(*cell) == np.count_nonzero(game.view != before) == len(game.changed)
            assert dict(np.ndenumerate(game.view)) == model.view
        while game.undo():
            pass
        assert np.array_equal(game.view, view)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape[0] * shape[1] > 20])
def test_solvability(shape):
    start, cells = (shape[0] // 2, shape[1] // 2), shape[0] * shape[1]
    for density in 0.04, 0.13, 0.2:
        options = {"seed": 1, "start": start, "first_click": "opening", "count": 9000 // cells + 1}
        boards = ms.generate(*shape, int(cells * density), **options)
        expected = [clears_by_probabilities(board, start) for board in boards]
        assert ms.is_solvable(boards, start).tolist() == expected


def test_the_portable_tier_passes_the_same_tests():
    names = "kernels", "counting", "placement", "groups"
    files = [ROOT / f"tests/board/test_{name}.py" for name in names]
    options = ["-q", "-p", "no:cacheprovider", "-k", "not portable and not refused_words"]
    done = run_python("-m", "pytest", *options, *files, env={"MINESWEEPER_NO_AVX2": "1"})
    assert done.returncode == 0, done.stdout
