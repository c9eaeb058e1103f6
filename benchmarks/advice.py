"""Games that are played by hints, reviews, worked solutions, and the solver's calls on stacks."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from timing import Race, cpu_seconds, duration, race, take_turns

import minesweeper as ms

Adviser = Callable[[ms.Game], ms.Hint | None]


def play(advise: Adviser, level: tuple[int, int, int], games: int = 1, lives: int = 1) -> None:
    for index in range(games):
        game = ms.Game(*level, seed=1, index=index, first_click="opening", lives=lives)
        game.reveal(3, 3)
        while game.status == ms.Status.PLAYING:
            row, col, _ = advise(game)
            game.reveal(row, col)


def from_the_view(game: ms.Game) -> ms.Hint | None:
    return ms.hint(game.view, game.mines)


def by_hints(name: str, level: tuple[int, int, int], games: int, lives: int) -> Race:
    ours, plain = (
        partial(play, advise, level, games, lives) for advise in (ms.Game.hint, from_the_view)
    )
    return race(f"a game by game.hint(), {name}", ours, "hint(view)", plain, runs=3, per=games)


def mid_game_views(count: int) -> np.ndarray:
    views, game = [], ms.Game(*ms.EXPERT, seed=1, first_click="opening")
    while len(views) < 8 * count:
        game.reveal(*game.hint()[:2])
        if game.status == ms.Status.PLAYING:
            views.append(game.view.copy())
        else:
            game.reset()
    return np.array(views[::8])


def worked_solution(side: int) -> str:
    """Half the numbers of a board are shown, and every other cell is asked about."""
    mines = side * side // 5
    board = ms.generate(side, side, mines, seed=1)
    hidden = (board == ms.MINE) | (np.random.default_rng(1).random(board.shape) < 0.5)
    work = partial(ms.explain, np.where(hidden, ms.HIDDEN, board), mines, cells=hidden)
    steps = len(work())
    (seconds,) = take_turns(partial(cpu_seconds, work), runs=3, per=steps)
    return f"a step of a {side}x{side} worked solution, of {steps:,} steps: {duration(seconds)}"


def reviews(count: int) -> Race:
    """Whole Expert games, played by hints and won."""
    games, stacks, index = [], [], 0
    while len(games) < count:
        game, views = ms.Game(*ms.EXPERT, seed=1, index=index), []
        while game.status == ms.Status.PLAYING:
            views.append(game.view.copy())
            game.reveal(*game.hint()[:2])
        if game.status == ms.Status.WON:
            games.append(game)
            stacks.append(np.array(views))
        index += 1

    def review() -> None:
        for game in games:
            game.review()

    def weigh() -> None:
        for views in stacks:
            ms.probabilities(views, 99)

    return race("a review of an Expert game", review, "probabilities(views)", weigh, per=count)


def run() -> Iterator[Race | str]:
    yield by_hints("Expert", ms.EXPERT, games=100, lives=1)
    yield by_hints("100x100", (100, 100, 1500), games=1, lives=100)
    yield reviews(30)
    for side in 316, 1000:
        mines = side * side * 15 // 100
        whole_game = partial(play, ms.Game.hint, (side, side, mines), lives=mines)
        (seconds,) = take_turns(partial(cpu_seconds, whole_game), runs=3)
        yield f"a {side}x{side} game by game.hint(): {duration(seconds)}"
    yield from map(worked_solution, (20, 50, 100, 200))
    views = mid_game_views(2000)
    for name, work, per in [
        ("a hint, in a stack", partial(ms.hint, views, 99), len(views)),
        ("a sampled board", partial(ms.sample_boards, views[:200], 99, count=100), 20_000),
    ]:
        (seconds,) = take_turns(partial(cpu_seconds, work), per=per)
        yield f"{name}: {duration(seconds)}"
