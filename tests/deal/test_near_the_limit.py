"""Seeds that release 0.2 deals close to the solver's work limit.

A seed keeps its board, so a solver that spends more steps must not lose these. The hashes are of
that release's boards: never write new ones.
"""

import hashlib

import pytest

import minesweeper as ms

# Size, seed, difficulty (None for no_guess), geometry and hash, under the share of the limit used.
PINNED = [
    # 100%, and the sweep 44%
    ((16, 30, 138), 92, None, None, "0049b2c1b81a03b7"),
    # 94%
    ((9, 9, 42), 17, None, None, "a0b7ff67bee6446b"),
    # 88%
    ((100, 100, 2150), 26, None, None, "1188cf2fbf34e88b"),
    # 98%, and the sweep 45%
    ((16, 30, 130), 27, None, {"neighbors": "hex"}, "6052f1521666ddc4"),
    # 84%, and the sweep 53%
    ((16, 30, 136), 6, None, {}, "1fb8177214afc74e"),
    # 94%
    ((100, 100, 5000), 11, "extreme", None, "4bf15417eb26f1e6"),
    # 92%
    ((50, 50, 1300), 2, "extreme", {"wrap": (True, True)}, "064a900c2b9ea05b"),
]


@pytest.mark.parametrize(("size", "seed", "difficulty", "shape", "digest"), PINNED, ids=str)
def test_the_seed_keeps_its_board(size, seed, difficulty, shape, digest):
    rows, cols, _ = size
    board = ms.generate(
        *size,
        seed=seed,
        start=(rows // 2, cols // 2),
        no_guess=difficulty is None,
        difficulty=difficulty,
        geometry=None if shape is None else ms.Geometry(rows, cols, **shape),
    )
    assert hashlib.sha256(board.tobytes()).hexdigest()[:16] == digest
