"""Draw the manual's pictures with the package's own renderer: python docs/pictures/draw.py."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper._render.image import encode_png

Picture = NDArray[np.uint8]


def partly_played(game: ms.Game, safe_left: int) -> ms.Game:
    """Follow the hints until so many safe cells are left, and flag the mines that are certain."""
    while game.safe_left > safe_left:
        hint = game.hint()
        game.reveal(hint.row, hint.col)
    for row, col in np.argwhere(game.probabilities() == 1):
        game.flag(row, col)
    return game


def side_by_side(left: Picture, right: Picture) -> Picture:
    """Join two pictures of one height, with a white gap."""
    gap = np.full((len(left), 24, 3), 255, np.uint8)
    return np.hstack([left, gap, right])


def pictures() -> Iterator[tuple[str, Picture]]:
    """Yield each picture with its name."""
    game = ms.Game(6, 8, 7, seed=22, first_click="opening")
    game.reveal(0, 0)
    yield "first_click", ms.render_image(game.view, cell_size=32)
    game.flag(3, 0)
    game.chord(3, 1)
    yield "chord", ms.render_image(game.view, cell_size=32)

    game = partly_played(ms.Game(*ms.EXPERT, seed=7, difficulty="hard"), safe_left=170)
    yield "expert", ms.render_image(game.view)

    hexagons = ms.Geometry(8, 12, neighbors="hex")
    game = partly_played(ms.Game(mines=16, seed=1, no_guess=True, geometry=hexagons), safe_left=35)
    yield "hexagons", ms.render_image(game.view, cell_size=32)

    view, board = ms.pencil_puzzle(6, 6, 8, seed=1, difficulty="hard")
    puzzle, answer = ms.render_image(view, cell_size=32), ms.render_image(board, cell_size=32)
    yield "pencil", side_by_side(puzzle, answer)


if __name__ == "__main__":
    for name, picture in pictures():
        Path(__file__).with_name(f"{name}.png").write_bytes(encode_png(picture))
