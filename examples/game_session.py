"""What the player of pygame_game.py can do, apart from any window."""

from typing import NamedTuple

import numpy as np

import minesweeper as ms

LEVELS = {"Beginner": ms.BEGINNER, "Intermediate": ms.INTERMEDIATE, "Expert": ms.EXPERT}
SHAPES = {"Classic": None, "Wrapped": {"wrap": True}, "Hexagons": {"neighbors": "hex"}}
BOARDS = {"Any": {}, "No guess": {"no_guess": True}} | {
    grade.name.title(): {"difficulty": grade} for grade in list(ms.Difficulty)[:-1]
}


class Settings(NamedTuple):
    level: str = "Beginner"
    shape: str = "Classic"
    boards: str = "Any"
    fair: bool = False  # a guess that was forced never loses
    seed: int | None = None


class Session:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        level, shape = LEVELS[settings.level], SHAPES[settings.shape]
        self.geometry = shape and ms.Geometry(level.rows, level.cols, **shape)
        self.game = ms.Game(
            *level,
            seed=settings.seed,
            first_click="opening",
            geometry=self.geometry,
            **BOARDS[settings.boards],
        )
        self.seconds = 0.0
        self.forget_hint()

    def forget_hint(self) -> None:
        self.hint: ms.Hint | None = None
        self.steps: list[ms.Step] = []  # the first is the one on show

    def apply(self, kind: str, row: int, col: int) -> ms.MoveResult:
        if kind == "reveal" and self.settings.fair and self.is_running():
            self.forgive_a_forced_guess(row, col)
        result = self.game.apply((kind, row, col))
        self.forget_hint()
        return result

    def forgive_a_forced_guess(self, row: int, col: int) -> None:
        game = self.game
        if game.board[row, col] == ms.MINE:
            risks = game.probabilities()
            closed = np.isin(game.view, (ms.HIDDEN, ms.FLAG))
            if risks[closed].min() > 0 and risks[row, col] < 1:
                safe = np.zeros(game.view.shape, bool)
                safe[row, col] = True
                board = ms.sample_boards(game.view, game.mines, safe=safe, geometry=self.geometry)
                game.redeal(board)

    def is_running(self) -> bool:
        return self.game.status == ms.Status.PLAYING and self.game.board is not None

    def new_board(self) -> None:
        self.game.reset()
        self.seconds = 0

    def restart(self) -> None:
        """The first reveal decides where the mines lie, so it stays."""
        reveals = [(row, col) for kind, row, col in self.game.moves if kind == "reveal"]
        self.game.reset(index=self.game.index)
        if reveals:
            self.game.reveal(*reveals[0])
        self.seconds = 0

    def ask_for_hint(self) -> None:
        """Asking again shows the next step of the explanation."""
        game = self.game
        if self.steps:
            self.steps.append(self.steps.pop(0))
        elif game.status == ms.Status.PLAYING:
            self.steps = game.explain()
            if self.steps:
                # A click on a flag does nothing, so a cell without one comes first.
                row, col = min(self.steps[-1].safe, key=lambda cell: game.view[cell] == ms.FLAG)
                self.hint = ms.Hint(row, col, 0.0)
            else:
                self.hint = game.hint()
