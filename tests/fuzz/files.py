"""On any bytes, each reader gives a sound result or a ValueError that names the file.

It never warns. Some inputs are also repeated to a large size, where a reader that takes more than
linear time runs into the fuzzer's timeout.
"""

import io
import sys
import warnings
import zlib

import numpy as np

LARGE = 50_000  # bytes


def check(data, max_cells=5000):
    import minesweeper as ms

    def attempt(load):
        try:
            with warnings.catch_warnings(action="error"):
                return load(io.BytesIO(data), max_cells=max_cells)
        except ValueError as error:
            message = str(error)
        assert message.startswith("<file>")
        assert message.isprintable()
        assert len(message) < 1000

    if (board := attempt(ms.load_board)) is not None:
        assert 0 < board.size <= max_cells
        assert np.array_equal(ms.count_neighbors(board == ms.MINE), board)
    for board in attempt(ms.load_boards) or ():
        assert np.array_equal(ms.count_neighbors(board == ms.MINE), board)
    if (position := attempt(ms.load_position)) is not None:
        view, mines = position
        assert (view.dtype, view.ndim) == (np.uint8, 2)
        assert view.max() <= ms.FLAG or getattr(view, "geometry", None)  # which may have holes
        assert (mines or 0) <= view.size <= max_cells
    if (game := attempt(ms.Game.load)) is not None:
        again = io.BytesIO()
        game.save(again)
        assert np.array_equal(ms.Game.load(io.BytesIO(again.getvalue())).view, game.view)


def check_small_and_large(data):
    check(data)
    choice = zlib.crc32(data)  # so that an input fails the same way when it is run again
    if data and choice % 64 == 0:
        start = (choice >> 8) % len(data)
        piece = data[start : start + 1 + (choice >> 24) % 16]
        check(data[:start] + piece * (LARGE // len(piece)) + data[start:], max_cells=2**20)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["minesweeper"]):
        import minesweeper._files.boards
        import minesweeper._files.saved_games  # noqa: F401

    atheris.Setup(sys.argv, check_small_and_large)
    atheris.Fuzz()
