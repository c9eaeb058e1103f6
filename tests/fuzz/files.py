"""On any bytes, each reader gives a sound result or a ValueError that names the file."""

import io
import sys
import warnings

import numpy as np


def check(data):
    import minesweeper as ms

    def attempt(load):
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                return load(io.BytesIO(data), max_cells=5000)
        except ValueError as error:
            message = str(error)
        assert message.startswith("<file>")
        assert "\n" not in message

    if (board := attempt(ms.load_board)) is not None:
        assert 0 < board.size <= 5000
        assert np.array_equal(ms.count_neighbors(board == ms.MINE), board)
    for board in attempt(ms.load_boards) or ():
        assert np.array_equal(ms.count_neighbors(board == ms.MINE), board)
    if (position := attempt(ms.load_position)) is not None:
        view, mines = position
        assert (view.dtype, view.ndim) == (np.uint8, 2)
        assert view.max() <= ms.FLAG
        assert (mines or 0) <= view.size <= 5000
    if (game := attempt(ms.Game.load)) is not None:
        again = io.BytesIO()
        game.save(again)
        assert np.array_equal(ms.Game.load(io.BytesIO(again.getvalue())).view, game.view)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["minesweeper"]):
        import minesweeper._files.boards
        import minesweeper._files.saved_games  # noqa: F401

    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
