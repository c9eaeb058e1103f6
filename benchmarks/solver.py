"""Probabilities, deduction, no-guess boards and whole games."""

from collections.abc import Iterator
from itertools import islice

import ms_toollib
import numpy as np
import peers
from timing import Race, race

import minesweeper as ms


def stuck_views(count: int) -> Iterator[np.ndarray]:
    """Expert positions in which the player has to guess."""
    game = ms.Game(*ms.EXPERT, seed=1)
    while count:
        game.reset()
        game.reveal(0, 0)
        while count and game.status == ms.Status.PLAYING:
            row, col, risk = ms.hint(game.view, game.mines)
            if risk:
                count -= 1
                yield game.view.copy()
            game.reveal(row, col)


def views_in_play(game: ms.Game) -> Iterator[np.ndarray]:
    """The position before each of the player's moves, game after game."""
    while True:
        game.reset()
        game.reveal(0, 0)
        while game.status == ms.Status.PLAYING:
            yield game.view.copy()
            row, col, _ = ms.hint(game.view, game.mines)
            game.reveal(row, col)


def probabilities(count: int = 200) -> Race:
    views = list(stuck_views(count))
    lists = [view.tolist() for view in views]
    return race(
        "probabilities, Expert",
        lambda: [ms.probabilities(view, 99) for view in views],
        "ms_toollib",
        lambda: [ms_toollib.cal_probability_onboard(view, 99) for view in lists],
        per=count,
    )


def deduction(count: int = 200) -> Race:
    """The peer leaves out the cells that need the total of mines, and grades none."""
    game = ms.Game(*ms.EXPERT, seed=1)
    views = np.array(list(islice(views_in_play(game), 0, 25 * count, 25)))
    lists = views.tolist()
    return race(
        "all that a view proves, Expert",
        lambda: ms.deduce(views, 99),
        "ms_toollib",
        lambda: [ms_toollib.get_all_not_and_is_mine_on_board(view) for view in lists],
        per=count,
    )


def no_guess(count: int = 200) -> Race:
    return race(
        "a no-guess Expert board",
        lambda: ms.generate(*ms.EXPERT, seed=1, start=(8, 15), no_guess=True, count=count),
        "ms_toollib",
        lambda: [ms_toollib.laymine_solvable(*ms.EXPERT, 8, 15, 10**6) for _ in range(count)],
        runs=3,
        per=count,
    )


def whole_games(games: int = 400) -> Race:
    return race(
        "a whole Expert game",
        lambda: ms.simulate(*ms.EXPERT, games=games, seed=1),
        "greedy bot",
        lambda: [peers.greedy_game(*ms.EXPERT) for _ in range(games)],
        runs=2,
        per=games,
    )


def win_chances(games: int = 100) -> Race:
    """Each side's time for one game. Ours plays on from ten cells in each of ten positions."""
    early = (view for view in stuck_views(1000) if np.count_nonzero(view == ms.HIDDEN) > 200)
    views = list(islice(early, 10))  # too open for the exact search
    cells = [np.argwhere(view == ms.HIDDEN) for view in views]
    cells = [hidden[np.linspace(0, len(hidden) - 1, 10, dtype=int)] for hidden in cells]
    return race(
        "a game of win_chances, Expert",
        lambda: [
            ms.win_chances(view, 99, cells=some, games=games, seed=1)
            for view, some in zip(views, cells, strict=True)
        ],
        "simulate",
        lambda: ms.simulate(*ms.EXPERT, games=100 * games, seed=1),
        runs=2,
        per=100 * games,
    )


def run() -> Iterator[Race]:
    yield from (probabilities(), deduction(), no_guess(), whole_games(), win_chances())
