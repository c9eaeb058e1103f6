"""The pygame example."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ROOT

import minesweeper as ms


@pytest.fixture(autouse=True)
def _examples_on_the_path(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")


class User:
    """Works the example's window through SDL's event queue."""

    def __init__(self, pygame):
        self.pygame = pygame
        self.example = runpy.run_path(str(ROOT / "examples/pygame_game.py"))
        self.now = 0.0
        clock = SimpleNamespace(monotonic=lambda: self.now)
        self.example["Window"].frame.__globals__["time"] = clock
        self.window = self.example["Window"](self.example["Settings"](seed=2))

    def send(self, kind, **details):
        self.pygame.event.post(self.pygame.event.Event(kind, **details))
        return self.window.frame()

    def wait(self, seconds):
        self.now += seconds
        self.window.frame()

    def click(self, target, button=1, release_at=None, then_wait=5):
        def centre(at):
            window = self.window
            return (window.buttons[at] if isinstance(at, str) else window.rect_of(*at)).center

        self.send(self.pygame.MOUSEBUTTONDOWN, pos=centre(target), button=button)
        self.send(self.pygame.MOUSEBUTTONUP, pos=centre(release_at or target), button=button)
        self.wait(then_wait)

    def sees(self, cells, **options):
        options["geometry"] = self.window.game.geometry
        shown = self.pygame.surfarray.array3d(self.window.screen.subsurface(self.window.area))
        size = self.example["CELL"]
        same = shown.swapaxes(0, 1) == ms.render_image(cells, cell_size=size, **options)
        return same.all()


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
    assert user.sees(game.view)  # and no other mine, since the loss can be undone
    user.send(pygame.KEYDOWN, key=pygame.K_u)
    assert user.sees(opening)
    user.click("New")
    assert user.sees(np.full((9, 9), ms.HIDDEN))
    assert user.send(pygame.QUIT) is False


@pytest.mark.parametrize("shape", ["Classic", "Wrapped", "Hexagons"])
def test_a_cascade_spreads_wave_by_wave(pygame, shape):
    user = User(pygame)
    user.click(shape)
    game = user.window.game
    shown, waves = game.view.copy(), game.copy().apply(("reveal", 4, 4)).waves
    assert len(waves) > 2
    user.click((4, 4), then_wait=0.001)
    for wave in waves:
        for row, col, code in wave:
            shown[row, col] = code
        assert user.sees(shown)
        user.wait(user.example["SECONDS_PER_WAVE"])
    assert user.sees(game.view)


@pytest.mark.parametrize("key", "unrx")
def test_a_key_in_the_middle_of_a_cascade_leaves_the_true_view(pygame, key):
    user = User(pygame)
    user.click((4, 4), then_wait=0)
    assert not user.sees(user.window.game.view)
    user.send(pygame.KEYDOWN, key=ord(key))
    for seconds in 0, 5:
        user.wait(seconds)
        assert user.sees(user.window.game.view)


def test_the_window_never_shows_a_guess_as_certain(pygame):
    window = User(pygame).window
    for risk, shown in {0.001: "1%", 0.25: "25%", 0.999: "99%"}.items():
        window.session.hint = ms.Hint(0, 0, risk)
        assert window.message()[0] == f"Best guess: {shown} risk"


@pytest.mark.parametrize(
    ("shape", "boards"), [("Classic", "No guess"), ("Wrapped", "Medium"), ("Hexagons", "Hard")]
)
def test_the_window_wins_a_puzzle_by_hints_and_stops_the_clock(pygame, shape, boards):
    user = User(pygame)
    for label in shape, boards:
        user.click(label)
    window, session, game = user.window, user.window.session, user.window.game
    assert (game.geometry is None, game.no_guess) == (shape == "Classic",) * 2
    while game.status == ms.Status.PLAYING:
        assert user.sees(game.view)
        user.click("Hint")
        assert session.hint.risk == 0
        for step in list(session.steps):
            for cells, light in (step.numbers, "BLUE"), (step.mines, "RED"), (step.safe, "GREEN"):
                lit = {tuple(window.screen.get_at(window.rect_of(*c).topleft)) for c in cells}
                assert lit <= {tuple(pygame.Color(user.example[light]))}
            user.click("Hint")
        user.click(session.hint[:2])
    seconds = session.seconds
    user.wait(1)
    assert session.seconds == seconds > 0
    assert window.message()[0].startswith("You won")
    assert user.sees(np.where(game.board == ms.MINE, ms.FLAG, game.board))


def test_a_hint_avoids_a_wrong_flag_or_says_to_remove_it(pygame):
    user = User(pygame)
    user.click((4, 4))
    session = user.window.session
    user.click("Hint")
    while len(session.steps[-1].safe) == 1:
        user.click(session.hint[:2])
        user.click("Hint")
    safe, hinted = session.steps[-1].safe, []
    for _ in safe:
        assert "flag" not in user.window.message()[0]
        hinted.append(session.hint[:2])
        user.click(hinted[-1], button=3)
        user.click("Hint")
    assert sorted(hinted) == sorted(safe)
    assert user.window.message()[0] == "Take that flag away first"


def test_keys_choose_too(pygame):
    user = User(pygame)
    for key in "2ssggfx":
        user.send(pygame.KEYDOWN, key=ord(key))
    assert user.window.session.settings == ("Intermediate", "Hexagons", "Easy", True, 2)
    assert (user.window.game.rows, user.window.game.difficulty) == (16, ms.Difficulty.EASY)


@pytest.mark.parametrize("shape", ["Classic", "Hexagons"])
def test_a_fair_game_forgives_only_a_forced_guess(shape):
    from game_session import Session, Settings

    session, forgiven = Session(Settings("Expert", shape, fair=True, seed=2)), 0
    game = session.game
    session.apply("reveal", 8, 15)
    while game.status == ms.Status.PLAYING:
        risks = ms.probabilities(game.view, game.mines, geometry=game.geometry)
        safe = np.argwhere((risks == 0) & (game.view == ms.HIDDEN))
        for cell in np.argwhere((game.board == ms.MINE) & (risks < 1))[:1]:
            session.apply("reveal", *cell)
            assert (game.status == ms.Status.LOST) == bool(len(safe))
            forgiven += not (len(safe) and game.undo())
        for cell in safe:
            session.apply("reveal", *cell)
    assert (game.status, forgiven > 0) == (ms.Status.WON, True)
