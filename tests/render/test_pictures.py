import io
import os
import runpy

import numpy as np
import pytest
from helpers import ROOT

import minesweeper as ms

os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture
def pygame():
    module = pytest.importorskip("pygame")
    yield module
    module.quit()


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


class User:
    """Works the example's window through SDL's event queue."""

    def __init__(self, pygame):
        self.pygame = pygame
        self.example = runpy.run_path(str(ROOT / "examples/pygame_game.py"))
        self.window = self.example["Window"](ms.BEGINNER, seed=2)

    def send(self, kind, **details):
        self.pygame.event.post(self.pygame.event.Event(kind, **details))
        return self.window.frame()

    def click(self, target, button=1, release_at=None):
        def centre(at):
            window = self.window
            return (window.buttons[at].rect if isinstance(at, str) else window.rect_of(*at)).center

        self.send(self.pygame.MOUSEBUTTONDOWN, pos=centre(target), button=button)
        self.send(self.pygame.MOUSEBUTTONUP, pos=centre(release_at or target), button=button)

    def sees(self, cells, where=...):
        shown = self.pygame.surfarray.array3d(self.window.screen.subsurface(self.window.area))
        size = self.example["CELL"]
        same = shown.swapaxes(0, 1) == ms.render_image(cells, cell_size=size)
        return same.reshape(len(cells), size, -1, size * 3).all(axis=(1, 3))[where].all()


def test_the_window_reveals_flags_chords_loses_undoes_and_restarts(pygame):
    user = User(pygame)
    game = user.window.game
    user.click((4, 4), release_at=(4, 5))
    assert game.moves == []
    user.click((4, 4))
    board, opening = game.board, game.view.copy()
    for cell in np.argwhere(board == ms.MINE)[1:].tolist():
        user.click(cell, button=3)
    assert game.mines_left == 1
    for number, button in zip(np.argwhere(opening < ms.MINE).tolist(), [1, 2] * 40, strict=False):
        user.click(number, button)
        assert user.sees(game.view) or game.status == ms.Status.WON
    assert "chord" in {kind for kind, *_ in game.moves}
    user.click("Restart")
    assert user.sees(opening)
    hit = tuple(np.argwhere(board == ms.MINE)[0])
    user.click(hit)
    assert game.status == ms.Status.LOST
    assert user.sees(board, (board == ms.MINE) & (game.view == ms.HIDDEN))
    user.send(pygame.KEYDOWN, key=pygame.K_u)
    assert user.sees(opening)
    user.click("New")
    assert user.sees(np.full((9, 9), ms.HIDDEN))
    assert user.send(pygame.QUIT) is False


def test_the_window_never_shows_a_guess_as_certain(pygame):
    window = User(pygame).window
    for risk, shown in {0.001: "1%", 0.25: "25%", 0.999: "99%"}.items():
        window.hint = ms.Hint(0, 0, risk)
        assert window.message()[0] == f"Best guess: {shown} risk"


def test_the_window_wins_a_no_guess_game_by_hints_and_stops_the_clock(pygame):
    user = User(pygame)
    window = user.window
    user.click("Intermediate")
    user.click("No guess")
    assert (window.game.rows, window.game.no_guess, window.seconds) == (16, True, 0)
    while window.game.status == ms.Status.PLAYING:
        user.click("Hint")
        assert window.hint.risk == 0
        user.click(window.hint[:2])
    seconds = window.seconds
    window.frame()
    assert window.seconds == seconds > 0
    assert window.message()[0].startswith("You won")
    assert user.sees(np.where(window.game.board == ms.MINE, ms.FLAG, window.game.board))
