import io

import numpy as np
import pytest

import minesweeper as ms


@pytest.mark.parametrize("size", [4, 9, 24, 100])
def test_each_code_has_its_own_tile_in_its_own_place(size):
    codes = np.arange(12).reshape(3, 4)
    image = ms.render_image(codes, cell_size=size)
    assert (image.shape, image.dtype) == ((3 * size, 4 * size, 3), np.uint8)
    tiles = image.reshape(3, size, 4, size, 3).swapaxes(1, 2).reshape(12, size, size, 3)
    assert len({tile.tobytes() for tile in tiles}) == 12
    for code, tile in enumerate(tiles):
        assert np.array_equal(ms.render_image([[code]], cell_size=size), tile)


def test_the_familiar_colours():
    for code, colour in {1: (0, 0, 255), 2: (0, 123, 0), ms.MINE: (0, 0, 0)}.items():
        assert (ms.render_image([[code]]) == colour).all(axis=2).sum() > 20


@pytest.mark.parametrize(
    ("size", "error"), [(0, ValueError), (10**6, ValueError), (2.5, TypeError)]
)
def test_a_bad_cell_size(size, error):
    with pytest.raises(error, match="cell_size"):
        ms.render_image([[0]], cell_size=size)


def test_jupyter_gets_a_png_of_the_view(pygame):
    game = ms.Game(4, 7, 3, seed=1)
    game.reveal(0, 0)
    decoded = pygame.surfarray.array3d(pygame.image.load(io.BytesIO(game._repr_png_())))
    assert np.array_equal(decoded.swapaxes(0, 1), ms.render_image(game.view))
    assert ms.Game(1, 5000, 1)._repr_png_() is None


def test_the_mines_of_a_game_that_was_won_are_flags():
    game = ms.Game.from_board([[True, False, False, False, True, False]])
    game.reveal(0, 2)
    unfinished = ms.render_image(game.view, board=game.board)
    game.reveal(0, 5)
    flagged = np.where(game.view == ms.HIDDEN, ms.FLAG, game.view)
    assert np.array_equal(ms.render_image(game.view, board=game.board), ms.render_image(flagged))
    assert not np.array_equal(unfinished[:, :24], ms.render_image([[ms.FLAG]]))
